"""The tools on memories. Their docstrings are what the model reads."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import Field

from codemem.schema.errors import CodememError
from codemem.servers.mcp import memory_answers
from codemem.servers.mcp.arguments import (
    DEFAULT_BUDGET,
    Budget,
    Diff,
    Everywhere,
    Kind,
    Omittable,
    Targets,
    Texts,
    described,
)
from codemem.servers.mcp.connection import Connection
from codemem.wording.attachments import log_lines
from codemem.wording.suggestions import suggestions_lines

_NEEDED = {"edit": {"id"}, "link": {"id", "target"}, "unlink": {"id", "target"}, "list": set[str]()}
_OPTIONAL = {
    "list": {"type", "category", "tag", "scope", "status"},
    "edit": {"text", "type", "category", "tag", "importance", "title", "due", "attach", "detach"},
    "link": {"why", "instead_of"},
    "done": {"failed"},
}
_DONE = {
    "edit": "Edited.",
    "forget": 'Forgotten. command="restore" brings it back.',
    "restore": "Restored.",
    "done": "Recorded.",
    "link": "Linked.",
    "unlink": "Unlinked.",
    "share": "Shared: its file in .codemem/memories/ is ready to commit.",
}

Scope: TypeAlias = Omittable[Literal["team", "private", "user", "derived"]]
Status: TypeAlias = Omittable[Literal["fresh", "moved", "unverified", "changed", "missing"]]
Importance = Annotated[Omittable[float], Field(ge=0, le=1, description="0 to 1; usually 0.5")]
Day = Annotated[str, described("A date, or 2w")]


class MemoryTools:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def recall(
        self,
        query: str = "",
        file: str = "",
        line: Omittable[int] = None,
        at: Targets = (),
        diff: Diff = "",
        type: Kind = None,
        category: str = "",
        tag: Texts = (),
        scope: Scope = None,
        status: Status = None,
        key: str = "",
        entity: str = "",
        context: Omittable[dict[str, str]] = None,
        since: Day = "",
        until: Day = "",
        limit: int = 10,
        everywhere: Everywhere = None,
        budget: Budget = DEFAULT_BUDGET,
    ) -> str:
        """Find notes, docs and commits on a question or on code. Stale ones are marked."""
        found = self._connection.project.recall(
            query,
            file=file or None,
            line=line,
            at=at,
            diff=diff or None,
            type=type,
            category=category or None,
            tags=tag,
            scope=scope,
            limit=limit,
            everywhere=everywhere,
            **_given(status=status, key=key, entity=entity, context=context),
            **_given(since=since, until=until),
        )
        advice = " `search` looks in the code itself." if query else ""
        return memory_answers.listing(found, budget) or f"No memory bears on this.{advice}"

    def remember(
        self,
        text: Annotated[str, described("One fact and its reason")],
        at: Targets = (),
        type: Kind = None,
        category: str = "",
        tag: Texts = (),
        importance: Importance = None,
        scope: Omittable[Literal["private", "team", "user"]] = None,
        title: str = "",
        key: Annotated[str, described("Replaces the memory with this key")] = "",
        ttl: Annotated[str, described("12h, 30d")] = "",
        due: Day = "",
        supersedes: Texts = (),
        attach: Annotated[Texts, described("Pictures, logs")] = (),
        must_use: Texts = (),
        each: Annotated[str, described("must_use binds functions named so, not routes")] = "",
        never_use: Texts = (),
        only_from: Texts = (),
        changes_with: Texts = (),
        query: Annotated[str, described("Cypher")] = "",
    ) -> str:
        """Store what lasts and cannot be read from the code: a decision, trap or how-to. Pin it
        with `at`. Leave it private. must_use, never_use, only_from, changes_with or query make it
        a checked rule.
        """
        options = _given(type=type, category=category, scope=scope, title=title, key=key)
        options |= _given(ttl=ttl, due=due, importance=importance, each=each, query=query)
        options |= _given(must_use=must_use, never_use=never_use)
        options |= _given(only_from=only_from, changes_with=changes_with)
        memory = self._connection.project.remember(
            text, at=at, tags=tag, supersedes=supersedes, attach=attach, **options
        )
        return f"Stored.\n{memory_answers.receipt(memory)}{memory_answers.exceptions(memory)}"

    def memories(
        self,
        command: Literal[
            "list", "show", "edit", "forget", "restore", "done", "link", "unlink", "share"
        ],
        id: str = "",
        text: str = "",
        target: str = "",
        why: str = "",
        instead_of: str = "",
        type: Kind = None,
        category: str = "",
        tag: Texts = (),
        importance: Importance = None,
        title: str = "",
        due: Day = "",
        attach: Texts = (),
        detach: Texts = (),
        scope: Scope = None,
        status: Status = None,
        failed: bool = False,
        budget: Budget = DEFAULT_BUDGET,
    ) -> str:
        """Manage memories. All but list take `id`; link and unlink take `target` too. restore
        undoes forget or edit, done closes a to-do, and share moves a private one to the team.
        """
        given = _given(id=id, text=text, target=target, why=why, type=type, category=category)
        given |= _given(tag=tag, importance=importance, title=title, due=due)
        given |= _given(attach=attach, detach=detach)
        given |= _given(scope=scope, status=status, failed=failed or None, instead_of=instead_of)
        _check_arguments(command, set(given))
        if "tag" in given:
            given["tags"] = given.pop("tag")
        memories = self._connection.project.memories
        if command == "list":
            return memory_answers.listing(memories.list(**given), budget) or "There are none."
        if command == "show":
            memory = memories.show(id)
            logs = log_lines(memory, memories.attachment)
            return memory_answers.whole(memory, memories.changes(id), logs, budget)
        return f"{_DONE[command]}\n{memory_answers.receipt(getattr(memories, command)(**given))}"

    def check(
        self,
        diff: Diff = "",
        budget: Budget = DEFAULT_BUDGET,
        all: Annotated[bool, described("Minor changes too")] = False,
        review: Annotated[bool, described("Also broken callers, routes, tests")] = False,
    ) -> str:
        """After editing: the rules broken and the memories put in doubt."""
        if review:
            page = self._connection.project.review(diff=diff or None)
            return memory_answers.review_page(page, budget, show_all=all)
        report = self._connection.project.check(diff=diff or None)
        return memory_answers.findings(report, budget, show_all=all)

    def confirm(self, id: Annotated[Texts, described("ID@FINGERPRINT")]) -> str:
        """Say that stale memories still hold, after reading each against its code."""
        confirmed = self._connection.project.memories.confirm(*id)
        return "Confirmed.\n" + "".join(map(memory_answers.receipt, confirmed))

    def suggest(self, folder: str = "", accept: Texts = (), reject: Texts = ()) -> str:
        """Offer rules and lessons from the code and its history. `accept` keeps them privately."""
        answer = self._connection.project.suggest(folder or None, accept=accept, reject=reject)
        lines = (f"{line.for_model()}\n" for line in suggestions_lines(answer))
        return "".join([*map(memory_answers.receipt, answer.memories), *lines])


def _given(**arguments: Any) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if value not in ("", (), [], None)}


def _check_arguments(command: str, given: set[str]) -> None:
    needed = _NEEDED.get(command, {"id"})
    taken = needed | _OPTIONAL.get(command, set())
    if lacking := needed - given:
        raise CodememError(f"{command} needs {' and '.join(sorted(lacking))}.")
    if spare := given - taken:
        raise CodememError(
            f"{command} does not take {', '.join(sorted(spare))}. "
            f"It takes: {', '.join(sorted(taken))}."
        )
