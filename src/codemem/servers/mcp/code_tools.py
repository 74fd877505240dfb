"""The tools on code and the graph. Their docstrings are what the model reads."""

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
from codemem.wording.explanation import explanation_lines
from codemem.wording.status import status_lines
from codemem.wording.tables import tables_in_brief


class CodeTools:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def explain(
        self,
        text: Annotated[Texts, described("A task or question; or names, paths and routes")],
        budget: Budget = 4000,
        repeat: Annotated[bool, described("Also what earlier answers held")] = False,
    ) -> str:
        """Use this first, instead of grep and reading files. Gives all that an edit needs, within
        `budget` tokens (4000): numbered source, calling lines, routes, tests, the team's notes and
        rules, and commits.
        """
        answer = self._connection.project.explain(text, budget=budget, repeat=repeat)
        return "\n".join(line.for_model() for line in explanation_lines(answer))

    def search(
        self,
        text: str,
        within: Texts = (),
        source: bool = True,
        limit: int = 8,
        everywhere: Everywhere = None,
        budget: Budget = DEFAULT_BUDGET,
    ) -> str:
        """List the code that best matches a name, question or bug report."""
        answer = self._connection.project.search(
            text, within=within, source=source, limit=limit, everywhere=everywhere
        )
        return code_answers.fitted_search(answer, budget)

    def history(
        self,
        target: str,
        limit: int = 20,
        budget: Budget = DEFAULT_BUDGET,
    ) -> str:
        """The commits that made some code, who knows it, and what changes with it."""
        answer = self._connection.project.history(target, limit=limit)
        return code_answers.fitted(answer, budget)

    def graph(
        self,
        command: Literal[
            "outline", "callers", "callees", "hierarchy", "deps", "hotspots", "unused"
        ],
        target: str = "",
        depth: int = 1,
        limit: Omittable[int] = None,
        everywhere: Everywhere = None,
        from_: Annotated[str, Field(alias="from")] = "",
        budget: Budget = DEFAULT_BUDGET,
    ) -> str:
        """Ask the static graph about a target. outline and deps also take none. With `from`,
        callers gives the shortest ways from there.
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
        tests: bool = False,
        budget: Budget = DEFAULT_BUDGET,
    ) -> str:
        """What a change to `target`, or a `diff`, can affect. `tests`: only those to run."""
        graph = self._connection.project.graph
        if tests:
            return fit(graph.tests(target, diff=diff or None), budget) or "No test reaches it."
        answer = graph.impact(
            target, diff=diff or None, depth=depth, limit=limit, everywhere=everywhere
        )
        return code_answers.fitted(answer, budget)

    def query(
        self,
        cypher: str = "",
        param: Omittable[dict[str, Any]] = None,
        budget: Budget = DEFAULT_BUDGET,
    ) -> str:
        """Run read-only Cypher (Kuzu) on code and memories. With none, list the tables."""
        if not cypher.strip():
            return tables_in_brief()
        return code_answers.table(self._connection.project.query(cypher, param), budget)

    def status(self) -> str:
        """What is indexed."""
        return "\n".join(code_answers.texts(status_lines(self._connection.project.status())))
