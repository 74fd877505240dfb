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
from codemem.wording.suggestions import suggestions_lines

_NEEDED = {"edit": {"id"}, "link": {"id", "target"}, "unlink": {"id", "target"}, "list": set[str]()}
_OPTIONAL = {
    "list": {"type", "category", "tag", "scope", "status"},
    "edit": {"text", "type", "category", "tag", "importance", "title", "due"},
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
Importance = Annotated[
    Omittable[float],
    Field(ge=0, le=1, description="0.5 is usual; from 0.9 it opens every conversation"),
]
Due = Annotated[str, described("A date (2027-03-31) or a time from now (2w)")]
Day = Annotated[str, described("A date, or a time ago (2w)")]


class MemoryTools:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def recall(
        self,
        query: Annotated[str, described("A question or keywords")] = "",
        file: Annotated[str, described("A file that you are working on")] = "",
        line: Annotated[Omittable[int], described("Narrows `file` to the definition there")] = None,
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
        """Find what is known about a question, about some code, or both: decisions, gotchas,
        how-tos, past commits and TODOs, best first, with stale ones marked. Use it before changing
        unfamiliar code, or to learn why code is as it is. With no arguments it gives what is core,
        due and in hand.
        """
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
        text: Annotated[str, described("One fact and its reason, clear without this conversation")],
        at: Targets = (),
        type: Annotated[
            Kind,
            described(
                "semantic: a fact or decision; procedural: a how-to; episodic: what happened; "
                "prospective: to do; working: the task in hand, for a day. Else it is inferred"
            ),
        ] = None,
        category: Annotated[str, described("decision, pattern, error, lesson, or your own")] = "",
        tag: Texts = (),
        importance: Importance = None,
        scope: Annotated[
            Omittable[Literal["private", "team", "user"]],
            described("private (default): this clone; team: a file to commit; user: every project"),
        ] = None,
        title: str = "",
        key: Annotated[str, described("Replaces the memory that has this key")] = "",
        ttl: Annotated[str, described("Expire after 12h, 30d, 2w")] = "",
        due: Due = "",
        supersedes: Annotated[Texts, described("Ids of memories that this one retires")] = (),
        must_use: Annotated[Texts, described("Rule: each route in `at` reaches one")] = (),
        each: Annotated[str, described("Or each function named so")] = "",
        never_use: Texts = (),
        only_from: Texts = (),
        changes_with: Texts = (),
        query: Annotated[str, described("Rule: Cypher with no rows")] = "",
    ) -> str:
        """Store something that a later conversation or a teammate will need and cannot read from
        the code: a decision and why, a trap, a procedure, a user's preference. Pin it with `at`, so
        that it comes up at that code, follows it, and is flagged when the code changes. It is
        private unless scope="team", and bears your name. No secrets, and no diary of your work.
        """
        options = _given(type=type, category=category, scope=scope, title=title, key=key)
        options |= _given(ttl=ttl, due=due, importance=importance, each=each, query=query)
        options |= _given(must_use=must_use, never_use=never_use)
        options |= _given(only_from=only_from, changes_with=changes_with)
        memory = self._connection.project.remember(
            text, at=at, tags=tag, supersedes=supersedes, **options
        )
        return f"Stored.\n{memory_answers.receipt(memory)}{memory_answers.exceptions(memory)}"

    def memories(
        self,
        command: Literal[
            "list", "show", "edit", "forget", "restore", "done", "link", "unlink", "share"
        ],
        id: Annotated[str, described("A memory's id, or a unique start of it")] = "",
        text: str = "",
        target: Annotated[str, described("Code, as path::Class.method or the like")] = "",
        why: str = "",
        instead_of: str = "",
        type: Kind = None,
        category: str = "",
        tag: Texts = (),
        importance: Importance = None,
        title: str = "",
        due: Due = "",
        scope: Scope = None,
        status: Status = None,
        failed: bool = False,
        budget: Budget = DEFAULT_BUDGET,
    ) -> str:
        """Manage memories. Every command but list takes `id`.
        list: newest first; filter by type, category, tag, scope, status.
        show: the whole text, and how its code has changed.
        edit: set text, type, category, tag, importance, title or due.
        forget: remove it. restore: undo that, or the last edit.
        done: close a thing to do, or record a run of a procedure (`failed`).
        link, unlink: pin it to `target` (`why`, `instead_of`), or drop that link.
        share: move a private memory to the team.
        """
        given = _given(id=id, text=text, target=target, why=why, type=type, category=category)
        given |= _given(tag=tag, importance=importance, title=title, due=due)
        given |= _given(scope=scope, status=status, failed=failed or None, instead_of=instead_of)
        _check_arguments(command, set(given))
        if "tag" in given:
            given["tags"] = given.pop("tag")
        memories = self._connection.project.memories
        if command == "list":
            return memory_answers.listing(memories.list(**given), budget) or "There are none."
        if command == "show":
            return memory_answers.whole(memories.show(id), memories.changes(id), budget)
        return f"{_DONE[command]}\n{memory_answers.receipt(getattr(memories, command)(**given))}"

    def check(
        self,
        diff: Diff = "",
        budget: Budget = DEFAULT_BUDGET,
        all: Annotated[bool, described("Minor changes too")] = False,
    ) -> str:
        """List the memories that a change to code may have made false, each with why and the
        code's diff. Use it after editing. Then, for each: confirm it if it still holds, edit it and
        confirm it if it partly does, or forget it.
        """
        report = self._connection.project.check(diff=diff or None)
        return memory_answers.findings(report, budget, show_all=all)

    def confirm(self, id: Annotated[Texts, described("As check gave them: ID@FINGERPRINT")]) -> str:
        """Say that stale memories still hold, which clears the mark. Do it only after reading each
        against its code as it is now: your name goes on the confirmation.
        """
        confirmed = self._connection.project.memories.confirm(*id)
        return "Confirmed.\n" + "".join(map(memory_answers.receipt, confirmed))

    def suggest(self, folder: str = "", accept: Texts = (), reject: Texts = ()) -> str:
        """Offer rules that the code keeps and lessons from its history. Accept ids, for the team,
        only when the user says so.
        """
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
