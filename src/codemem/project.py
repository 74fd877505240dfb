"""The one facade. Each method imports what it needs when it is called, to keep start-up short."""

import os
import threading
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from codemem.api.arguments import OneOrMore, make_filters, rule_options, several, tag_list
from codemem.api.core import Core, Operations, operation
from codemem.api.graph import Graph
from codemem.api.memories import Memories
from codemem.schema.errors import Progress, Warn
from codemem.schema.memory import SEMANTIC
from codemem.schema.results import Enhancement, Memory
from codemem.workspace.user_settings import looks_everywhere

if TYPE_CHECKING:
    from codemem.schema.answers import History, SearchResults
    from codemem.schema.explanations import Explanation
    from codemem.schema.findings import CheckReport
    from codemem.schema.reports import IndexReport, PublishReport, Status
    from codemem.schema.review import Review
    from codemem.schema.suggestions import Suggestion, Suggestions


class Project(Operations):
    """A project's code and memories. It is safe to share between threads.

    The project is the nearest folder at or above `path` that has `.codemem/` or `.git`. If there
    is none, `path` becomes one, unless `create` is False: then only user memories are available.
    `agent` names the coding agent on whose behalf memories are written; those are private unless
    a scope is given. Warnings go to `on_warning`, or else are raised as CodememWarning.
    """

    def __init__(
        self,
        path: str | os.PathLike[str] = ".",
        *,
        create: bool = True,
        agent: str | None = None,
        on_warning: Warn | None = None,
    ) -> None:
        super().__init__(Core(Path(path), create=create, agent=agent, on_warning=on_warning))
        self.memories = Memories(self)
        self.graph = Graph(self)

    @property
    def root(self) -> Path:
        return self._core.workspace.root

    @property
    def lacks(self) -> list[str]:
        """What the last answer may lack, if it came before a large project's first index ended."""
        return self._core.freshness.early.lacks

    @operation
    def index(
        self,
        *,
        full: bool = False,
        history: int | None = None,
        semantic: bool | None = None,
        model: str | os.PathLike[str] | None = None,
        progress: Progress | None = None,
    ) -> "IndexReport":
        """Bring the catalog and the graph up to date. `full` rebuilds both.

        `history` is how many commits become memories. `semantic` turns recall by meaning on or off,
        and `model` names its folder or Hugging Face model. Each holds until it is given again.
        """
        from codemem.api.index.indexing import index
        from codemem.api.lookups.semantic_model import choose_model

        choose_model(self._core, semantic, model)
        return index(self._core, full=full, history=history, progress=progress)

    def watch(
        self,
        *,
        full: bool = False,
        history: int | None = None,
        progress: Progress | None = None,
        stop: threading.Event | None = None,
    ) -> "Iterator[IndexReport]":
        """Do `index`, then do it again after each burst of changes, until `stop` is set."""
        from codemem.api.index.watching import Watcher

        return Watcher(self._core, stop).reports(full, history, progress)

    @operation
    def remember(
        self,
        text: str,
        *,
        at: OneOrMore = None,
        type: str | None = None,
        category: str | None = None,
        tags: OneOrMore = None,
        importance: float | None = None,
        scope: str | None = None,
        title: str | None = None,
        key: str | None = None,
        ttl: str | None = None,
        due: str | None = None,
        context: Mapping[str, str] | None = None,
        supersedes: OneOrMore = None,
        derives_from: OneOrMore = None,
        builds_on: OneOrMore = None,
        metadata: Mapping[str, Any] | None = None,
        attach: OneOrMore = None,
        must_use: OneOrMore = None,
        each: str | None = None,
        never_use: OneOrMore = None,
        only_from: OneOrMore = None,
        changes_with: OneOrMore = None,
        query: str | None = None,
        allow_secrets: bool = False,
    ) -> Memory:
        """Store a memory, linked to the targets `at` and to the code that its text names.

        The metadata keys `code_file`, `class_name`, `function_name` and `line_number` name a
        target too. What looks like a token, key or password is refused without `allow_secrets`.
        `attach` names pictures and logs to keep with it.
        `must_use` and what follows it make the memory a rule, which `check` enforces.
        """
        from codemem.api.changes.attaching import read_files, with_attachments
        from codemem.api.changes.remembering import draft, linked, store

        options = {
            "type": type,
            "category": category,
            "tags": tag_list(tags),
            "importance": importance,
            "title": title,
            "key": key,
            "ttl": ttl,
            "due": due,
            "context": context,
            "supersedes": several(supersedes),
            "derives_from": several(derives_from),
            "builds_on": several(builds_on),
            "metadata": metadata,
            "allow_secrets": allow_secrets,
        }
        files = read_files(self._core, attach, allow_secrets=allow_secrets)
        given = rule_options(must_use, each, never_use, only_from, changes_with, query)
        if rule := {key: value for key, value in given.items() if value}:
            from codemem.api.changes.ruling import linked_rule

            # Whatever its text sounds like, a rule is to last.
            record = draft(self._core, text, scope, options | {"type": type or SEMANTIC})
            record = linked_rule(self._core, record, several(at), rule)
        else:
            record = linked(self._core, draft(self._core, text, scope, options), several(at))
        return store(self._core, with_attachments(self._core, record, files))

    @operation
    def recall(
        self,
        query: str | None = None,
        *,
        file: str | os.PathLike[str] | None = None,
        line: int | None = None,
        at: OneOrMore = None,
        diff: str | None = None,
        type: OneOrMore = None,
        category: OneOrMore = None,
        tags: OneOrMore = None,
        scope: OneOrMore = None,
        status: OneOrMore = None,
        key: str | None = None,
        entity: str | None = None,
        context: Mapping[str, str] | None = None,
        since: str | None = None,
        until: str | None = None,
        limit: int = 10,
        budget: int | None = None,
        everywhere: bool | None = None,
    ) -> list[Memory]:
        """Return the memories that bear on a question, on some code, or both; best first.

        With neither, return what is core, due and in hand. `diff` asks about the code that changed
        since the merge base with a revision. With `budget`, return what fits in that many tokens;
        a long text may then be cut short. `everywhere` adds the hub's notes on outside code.
        """
        from codemem.api.lookups.recalling import recall

        filters = make_filters(
            type, category, tags, scope, status, key, entity, context, since, until
        )
        path = next(iter(several(file)), None)
        return recall(
            self._core,
            query,
            path,
            line,
            several(at),
            filters,
            limit,
            budget,
            diff,
            everywhere=looks_everywhere(everywhere),
        )

    @operation
    def search(
        self,
        text: str,
        *,
        within: OneOrMore = None,
        source: bool = False,
        limit: int = 10,
        progress: Progress | None = None,
        everywhere: bool | None = None,
    ) -> "SearchResults":
        """Rank code for a name in any spelling, a question or a whole bug report; best first.

        `within` keeps to some files or folders. With `source`, each result has its code.
        """
        from codemem.api.lookups.searching import search

        return search(
            self._core,
            text,
            several(within),
            limit,
            with_source=source,
            progress=progress,
            everywhere=looks_everywhere(everywhere),
        )

    @operation
    def explain(
        self,
        text: OneOrMore,
        *,
        budget: int = 4000,
        repeat: bool = True,
        progress: Progress | None = None,
    ) -> "Explanation":
        """Return all that is needed before an edit, for targets, a question or a task.

        In words, it takes at most `budget` tokens. Without `repeat`, it only names what this
        object's earlier answers held.
        """
        from codemem.api.lookups.explaining import explain

        return explain(self._core, several(text), budget, progress, repeat=repeat)

    @operation
    def history(self, target: str | os.PathLike[str], *, limit: int = 20) -> "History":
        """Return the commits that made some code, who knows it, and what changes with it."""
        from codemem.api.lookups.code_history import history

        return history(self._core, several(target), limit)

    @operation
    def generate_memories(self, text: str | Iterable[Mapping[str, Any]]) -> list[Memory]:
        """Learn from prose, or from messages with a `role` and `content`; return what is new.

        What is learned is private and redacted, and is marked as captured until it is reviewed.
        """
        from codemem.api.changes.learning import learn

        return learn(self._core, text)

    def attach_memories(self, prompt: str, *, limit: int = 10, budget: int = 1000) -> Enhancement:
        """Put the memories that bear on a prompt in front of it, in at most `budget` tokens."""
        from codemem.recall.render import enhance

        found = self.recall(prompt, limit=limit, budget=budget) if prompt.strip() else []
        return enhance(prompt, found)

    @operation
    def check(
        self, diff: str | None = None, fix: bool = False, fail_on: str = "missing"
    ) -> "CheckReport":
        """Find the memories whose code changed or went, and what breaks a rule.

        `diff` keeps to what changed since the merge base with a revision. `fix` rewrites the
        anchors of moved code, and drops the exceptions that are mended. A breach or missing code
        fails the check. So does, with `fail_on="doubtful"`, a change that bears on a memory, or
        with `"changed"`, any change to linked code.
        """
        from codemem.api.lookups.checking import check

        return check(self._core, diff, fix, fail_on)

    @operation
    def review(self, diff: str | None = None, fail_on: str = "missing") -> "Review":
        """Say what a branch changes, breaks and leaves untested. It fails as `check` does.

        It is compared with its merge base with `diff`, or else with the default branch.
        """
        from codemem.api.lookups.reviewing import review

        return review(self._core, diff, fail_on)

    @operation
    def suggest(
        self,
        folder: str | os.PathLike[str] | None = None,
        *,
        limit: int = 10,
        accept: "str | Iterable[str | Suggestion] | None" = None,
        reject: "str | Iterable[str | Suggestion] | None" = None,
        text: str | None = None,
    ) -> "Suggestions":
        """Offer the rules that the code keeps and the lessons in its history, and store nothing.

        With `accept`, store those for the team instead, a single one perhaps with another `text`.
        A derived memory's id is accepted too. What is in `reject` is not offered again.
        """
        from codemem.api.changes.suggesting import decide, suggest

        if accept or reject or text is not None:
            return decide(self._core, accept or (), reject or (), text)
        return suggest(self._core, several(folder), limit)

    @operation
    def query(self, cypher: str, params: Mapping[str, Any] | None = None) -> list[dict[str, Any]]:
        """Run read-only Cypher on the graph. Rows are keyed by column, and hold JSON's types."""
        self._core.workspace.require_project()
        return self._core.cypher.query(cypher, params or {})

    @operation
    def publish(
        self, *, force: bool = False, progress: Progress | None = None
    ) -> "list[PublishReport]":
        """Send this project to the hub; or, in a folder that holds repositories, each of them.

        Only `force` replaces a newer commit.
        """
        from codemem.api.transfer.publishing import publish

        return publish(self._core, force=force, progress=progress)

    @operation
    def withdraw(self, name: str | None = None) -> "PublishReport":
        """Remove this project from the hub, or the one with that name or id."""
        from codemem.api.transfer.publishing import withdraw

        return withdraw(self._core, name)

    @operation
    def status(self) -> "Status":
        from codemem.api.index.indexing import status

        return status(self._core)

    def close(self) -> None:
        """Release the open files and the graph's process. A later call opens them again."""
        self._core.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
