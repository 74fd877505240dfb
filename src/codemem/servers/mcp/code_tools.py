"""The tools on code and the graph. Their docstrings are what the model reads."""

from inspect import getdoc
from typing import Annotated, Any, Literal

from pydantic import Field

from codemem.schema.errors import CodememError
from codemem.servers.mcp import code_answers
from codemem.servers.mcp.arguments import (
    DEFAULT_BUDGET,
    Budget,
    Diff,
    Everywhere,
    Omittable,
    Targets,
    Texts,
    described,
)
from codemem.servers.mcp.budget import fit
from codemem.servers.mcp.connection import Connection
from codemem.wording import worded
from codemem.wording.tables import tables_in_brief


class CodeTools:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def search(
        self,
        text: Annotated[
            str, described("A name in any spelling, a question, or a whole bug report")
        ],
        within: Annotated[Texts, described("Only in these files or folders")] = (),
        source: Annotated[bool, described("Include the code, as far as it fits")] = True,
        limit: int = 8,
        everywhere: Everywhere = None,
        budget: Budget = DEFAULT_BUDGET,
    ) -> str:
        """Find code: the definitions that best match, with their source and their memories, so
        that the files need not be read next. It ranks by names, comments, strings, paths, the
        frames of a traceback, and the notes and commits on the same subject.
        """
        answer = self._connection.project.search(
            text, within=within, source=source, limit=limit, everywhere=everywhere
        )
        return code_answers.fitted_search(answer, budget)

    def history(
        self,
        target: Annotated[str, described("path, path::Class.method, Class.method or folder/")],
        limit: int = 20,
        budget: Budget = DEFAULT_BUDGET,
    ) -> str:
        """Say how some code came to be: the commits that made it, across renames and moves; who
        knows it; and what tends to change with it.
        """
        answer = self._connection.project.history(target, limit=limit)
        return code_answers.fitted(answer, budget)

    def graph(
        self,
        command: Literal[
            "outline", "callers", "callees", "hierarchy", "deps", "hotspots", "unused"
        ],
        target: Annotated[
            str, described("path, path:line, path::Class.method, Class.method or folder/")
        ] = "",
        depth: Annotated[int, described("Steps to follow, for callers, callees and deps")] = 1,
        limit: Omittable[int] = None,
        everywhere: Everywhere = None,
        from_: Annotated[
            str, Field(alias="from", description="For callers: only the shortest ways from there")
        ] = "",
        budget: Budget = DEFAULT_BUDGET,
    ) -> str:
        """Answer a question about code from resolved names and types, with the memories met on
        the way. The analysis is static: it marks guesses, and says what it could not see.
        outline: the definitions of a file or class, with signatures and lines; for a folder, or
        with no target, its parts, entry points and most used code.
        callers, callees: the calls and other uses into or out of a function, class, constant,
        field, route ("GET /items/{id}"), file or folder.
        hierarchy: a class's bases and subclasses, or a method's overrides.
        deps: what a file or folder imports and is imported by; with no target, the import cycles.
        hotspots: the riskiest functions of the project, or of a target.
        unused: the definitions that nothing can be seen to need, in the project or a folder.
        """
        if not target and command not in ("deps", "hotspots", "outline", "unused"):
            raise CodememError(f"{command} needs a target, such as src/x.py or Class.method.")
        if from_ and command != "callers":
            raise CodememError("`from` goes only with callers.")
        options: dict[str, Any] = {"from_": from_} if from_ else {}
        if limit is not None and command not in ("outline", "unused"):
            options["limit"] = limit
        if command in ("callers", "callees", "deps"):
            options |= {"depth": depth, "everywhere": everywhere}
        answer = getattr(self._connection.project.graph, command)(target or None, **options)
        return code_answers.fitted(answer, budget)

    def impact(
        self,
        target: Targets = (),
        diff: Diff = "",
        depth: int = 10,
        limit: int = 15,
        everywhere: Everywhere = None,
        tests: Annotated[
            bool, described("Give only the tests to run, as a runner takes them")
        ] = False,
        budget: Budget = DEFAULT_BUDGET,
    ) -> str:
        """Say what a change can affect: the code that depends on it, nearest first, the tests that
        reach it, and the memories to read first. Give `target` before changing code, or `diff` for
        changes already made. The lists may be short of what "Not seen" names.
        """
        graph = self._connection.project.graph
        if tests:
            return fit(graph.tests(target, diff=diff or None), budget) or "No test reaches it."
        answer = graph.impact(
            target, diff=diff or None, depth=depth, limit=limit, everywhere=everywhere
        )
        return code_answers.fitted(answer, budget)

    def query(
        self,
        cypher: str,
        param: Annotated[
            Omittable[dict[str, Any]], described("Values for the query's $names")
        ] = None,
        budget: Budget = DEFAULT_BUDGET,
    ) -> str:
        """Run read-only Cypher (Kuzu's dialect) on the graph of code and memories, for what `graph`
        and `recall` cannot answer. Return columns, not whole nodes, and use LIMIT.
        """
        return code_answers.table(self._connection.project.query(cypher, param), budget)

    query.__doc__ = f"{getdoc(query)}\n{tables_in_brief()}"

    def status(self) -> str:
        """Say which project is served, what is indexed, and how many memories it has."""
        return "\n".join(code_answers.texts(worded(self._connection.project.status())))
