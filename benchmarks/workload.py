"""The commands that are timed on Django, in the order in which they run."""

import itertools
import json
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import corpus
from measuring import Cost, median_cost, run

CACHE = ".codemem/cache"
EDITED = "django/db/models/query.py"
CALLED = "get_object_or_404"
SOUGHT = "bulk create"
IN_DOCS = "how are committers elected"
_edits = itertools.count()


class Timed(NamedTuple):
    work: str
    cost: Cost
    like: str = ""  # The peer's work that it is held against.


def editor(root: Path) -> Callable[[], None]:
    """Return a function that adds a statement, with a call in it, to one function."""

    def edit() -> None:
        heading = "    def in_bulk(self"
        before, after = (root / EDITED).read_text().split(heading, 1)
        after = after.replace(
            "        if self", f"        self.count({next(_edits)})\n        if self", 1
        )
        (root / EDITED).write_text(before + heading + after)

    return edit


def eraser(folder: Path) -> Callable[[], None]:
    return lambda: shutil.rmtree(folder, ignore_errors=True)


def timings(
    codemem: list[str], root: Path, texts: list[str], memories: int, repeats: int
) -> Iterator[Timed]:
    """Quick commands run three times as often as `repeats`."""
    index, edit, erase = [*codemem, "index"], editor(root), eraser(root / CACHE)
    search = [*codemem, "search", SOUGHT]
    recall = [*codemem, "recall", "--file", EDITED]
    target = f"django/shortcuts.py::{CALLED}"
    callers, impact = [*codemem, "callers", target], [*codemem, "impact", target]
    query = [*codemem, "query", "MATCH (m:SemanticMemory) RETURN count(m)"]

    def slow(command: list[str], before: Callable[[], object] | None = None) -> Cost:
        return median_cost(command, root, repeats, before)

    def quick(command: list[str], before: Callable[[], object] | None = None) -> Cost:
        return median_cost(command, root, 3 * repeats, before)

    def remember() -> None:
        run([*codemem, "remember", f"Note {next(_edits)}.", "--at", EDITED], root)

    yield Timed("Cold index", slow(index, erase), "cold")
    yield Timed("Index, nothing changed", quick(index), "same")
    yield Timed("Index, one function edited", slow(index, edit), "edit")
    yield Timed("First callers in a new worktree", _in_new_worktree(callers, root), "cold")
    yield Timed("First search after an index", run(search, root), "cold")
    yield Timed("First search that source cannot answer", run([*codemem, "search", IN_DOCS], root))
    yield Timed("search", quick(search), "query")

    corpus.add_memories(root, texts, memories)
    yield Timed(f"Index that first meets {memories:,} memories", run(index, root))
    yield Timed("recall --file", quick(recall), "callers")
    yield Timed("recall --file, after an edit", quick(recall, edit), "callers")
    yield Timed("A hook after a read", _hook(codemem, root, "Read", repeats, None))
    yield Timed("A hook after an edit", _hook(codemem, root, "Edit", repeats, edit))
    run(index, root)
    yield Timed("callers", quick(callers), "callers")
    yield Timed("query, after remember", slow(query, remember))
    yield Timed("callers, after an edit", quick(callers, edit), "edit")
    yield Timed("impact, after an edit", quick(impact, edit), "edit")
    yield Timed("impact", quick(impact))
    yield Timed("impact --tests", quick([*impact, "--tests"]))
    erase()
    yield Timed("First recall --file in a new clone", run(recall, root), "cold")
    run(index, root)  # It waits for what that has left to the background.


def _in_new_worktree(command: list[str], root: Path) -> Cost:
    worktree = root.with_name("worktree")
    run(["git", "worktree", "add", "--detach", str(worktree)], root)
    cost = run(command, worktree)
    run(["git", "worktree", "remove", "--force", str(worktree)], root)
    return cost


def _hook(
    codemem: list[str], root: Path, tool: str, repeats: int, before: Callable[[], None] | None
) -> Cost:
    event = {"hook_event_name": "PostToolUse", "tool_name": tool, "cwd": str(root)}
    event["tool_input"] = {"file_path": str(root / EDITED)}
    costs = []
    for _ in range(3 * repeats):
        if before:
            before()
        stdin = json.dumps(event | {"session_id": str(next(_edits))})
        costs.append(run([*codemem, "hook"], root, stdin))
    return Cost.median(costs)
