"""Follows one piece of code back through the whole history, to the commit that wrote it first."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from itertools import tee
from typing import NamedTuple

from codemem.code.memos import Memos
from codemem.code.spans import hunks_between, says_something, squeezed
from codemem.git import file_log
from codemem.git.blobs import name_at, read_blobs
from codemem.git.file_log import Revision
from codemem.git.patches import FileDiff, split_lines
from codemem.git.renames import origins
from codemem.history.formatting import is_reformatting, lines_changed
from codemem.history.origins import from_another_file
from codemem.history.stepping import is_untouched, step_back
from codemem.history.version import Version
from codemem.workspace.root import Workspace

ADDED, CHANGED, RENAMED, MOVED = "added", "changed", "renamed", "moved"


class Event(NamedTuple):
    """What one commit did to the code, which it left at this path and symbol."""

    commit: str
    change: str
    path: str
    symbol: str
    lines: int  # How many it wrote or removed. None at all, for a mere move.
    written: Sequence[bytes] = ()  # The lines that it gave a part of a file.


class Trace(NamedTuple):
    events: list[Event]
    cut_off_at: str = ""  # The commit at which a shallow clone ended it.


class Tracer:
    """Traces code at one HEAD. Pieces of one file share its diffs, and answers are kept."""

    def __init__(self, workspace: Workspace, memos: Memos, since: str = "") -> None:
        """With `since`, that commit and its ancestors are not looked at."""
        self._workspace, self._memos = workspace, memos
        self._bounds = [f"^{since}"] if since else []
        self._head = workspace.head()
        self._cut_off = workspace.repository.cut_off_at() if workspace.repository else []
        self._logs: dict[object, Iterator[Revision]] = {}

    def trace(self, on_disk: Version) -> Trace:
        version = self._committed(on_disk) if self._head else None
        if not version:
            return Trace([])
        # Commits to other files leave the answer as it is.
        start = self._last_commit(version.path)
        if not start:
            return Trace([])
        asked = (start, version.path, version.span, version.symbol, self._cut_off, self._bounds)
        events, cut_off_at = self._memos.once(
            f"trace {asked!a}", lambda: self._walk(version, start)
        )
        return Trace(list(map(Event._make, events)), cut_off_at)

    def trace_folder(self, path: str) -> Trace:
        def walk() -> list[str]:
            return file_log.commits_under(self._workspace, self._head, path, "--no-merges")

        asked = (self._head, path, self._cut_off)
        commits = self._memos.once(f"commits under {asked!a}", walk) if self._head else []
        events = [
            Event(name, CHANGED, path, "", 1) for name in commits if name not in self._cut_off
        ]
        return Trace(events, next((name for name in commits if name in self._cut_off), ""))

    def _committed(self, on_disk: Version) -> Version | None:
        """Step back over what is not committed yet."""
        workspace, path = self._workspace, on_disk.path
        [found] = read_blobs(workspace, [name_at(self._head, path)])
        if not found and (path := origins(workspace.root, self._head).get(path, "")):
            [found] = read_blobs(workspace, [name_at(self._head, path)])
        if not found:
            return None
        blob, content = found
        lines = split_lines(content)
        if on_disk.span is None:
            return Version(path, blob, lines)
        diff = FileDiff(path, on_disk.path, blob, "", hunks_between(lines, on_disk.lines))
        older = step_back(on_disk, diff, self._memos)
        return replace(older, lines=lines) if older else None

    def _last_commit(self, path: str) -> str:
        def find() -> str:
            return "".join(
                file_log.commits_under(self._workspace, self._head, path, "-1", *self._bounds)
            )

        asked = (self._head, path, self._cut_off, self._bounds)
        return self._memos.once(f"last commit {asked!a}", find)

    def _walk(self, newest: Version, start: str) -> tuple[list[tuple[object, ...]], str]:
        """Read one path's log at a time, until each version has met the commit that made it."""
        events: dict[str, Event] = {}
        cut_off_at = ""
        waiting = {newest.path: {start: newest}}  # By path, then by a commit that has the version.
        while waiting:
            path = next(iter(waiting))
            starts = waiting.pop(path)
            unexplained = {version.blob: version for version in starts.values()}
            for revision in self._log(
                (*starts, *self._bounds), path, as_text=newest.span is not None
            ):
                made = next((diff.blob for diff in revision.diffs.values()), "")
                version = unexplained.pop(made, None)
                if version and revision.commit in self._cut_off:
                    cut_off_at = revision.commit
                elif version:
                    earlier = self._before(version, revision)
                    if event := _event(revision, version, list(earlier.values())):
                        events[revision.commit] = event
                    for parent, older in earlier.items():
                        if older.path == path:
                            unexplained.setdefault(older.blob, older)
                        else:
                            waiting.setdefault(older.path, {})[parent] = older
                if not unexplained:
                    break
        return [tuple(event) for event in events.values()], cut_off_at

    def _log(self, starts: tuple[str, ...], path: str, *, as_text: bool) -> Iterator[Revision]:
        key = (starts, path, as_text)
        if key not in self._logs:
            revisions = file_log.revisions(self._workspace, starts, path, as_text=as_text)
            [self._logs[key]] = tee(revisions, 1)
        return copy(self._logs[key])

    def _before(self, version: Version, revision: Revision) -> dict[str, Version]:
        """Return the code by parent. A merge that took it whole from one leads only there."""
        earlier = {}
        untouched_first = sorted(
            revision.diffs.items(), key=lambda pair: not is_untouched(version, pair[1])
        )
        for parent, diff in untouched_first:
            older = self._in_parent(version, revision, parent, diff) if parent else None
            if older and older.span is not None and older.text == version.text:
                return {parent: older}
            if older:
                earlier[parent] = older
        return earlier

    def _in_parent(
        self, version: Version, revision: Revision, parent: str, diff: FileDiff
    ) -> Version | None:
        workspace, commit, older = self._workspace, revision.commit, None
        if diff.old_blob:
            older = step_back(version, diff, self._memos)
        elif old_path := origins(workspace.root, parent, commit).get(version.path):
            edit = file_log.diff_of_rename(workspace, parent, commit, old_path, version.path)
            only_moved = FileDiff(old_path, diff.path, diff.blob, diff.blob, [])
            older = step_back(version, edit or only_moved, self._memos)
        if older or version.span is None or len(revision.diffs) > 1:
            return older
        return from_another_file(version, workspace, parent, commit, self._memos)


def _event(revision: Revision, version: Version, earlier: list[Version]) -> Event | None:
    if version.span is not None and any(map(version.is_same_as, earlier)):
        return None
    inherited = set()
    if version.span is not None or len(revision.diffs) > 1:
        inherited = {squeezed(line) for older in earlier for line in older.text}

    def event(change: str, lines: int) -> Event:
        text = version.text if lines and version.span is not None else ()
        written = [
            ln.strip() for ln in text if says_something(ln) and squeezed(ln) not in inherited
        ]
        return Event(revision.commit, change, version.path, version.symbol, lines, written)

    if not earlier:
        return event(ADDED, lines_changed([], version.text))
    if len(revision.diffs) > 1:  # A merge counts for the lines that neither side had.
        own = set(map(squeezed, version.text)) - inherited - {b""}
        return event(CHANGED, len(own)) if own else None
    [older], [diff] = earlier, revision.diffs.values()
    lines = _lines_changed(older, version, diff)
    if older.path != version.path:
        return event(MOVED, lines)
    if older.symbol != version.symbol:
        return event(RENAMED, lines)
    return event(CHANGED, lines) if lines else None


def _lines_changed(older: Version, version: Version, diff: FileDiff) -> int:
    old, new = older.text, version.text
    if version.span is None and diff.old_blob:
        if not diff.hunks:  # Git takes the file for binary.
            return 1
        # Looking at a whole file each time is slow, and seldom needed.
        removed = [line for each in diff.hunks for line in each.removed]
        added = [line for each in diff.hunks for line in new[each.new.start : each.new.stop]]
        if not is_reformatting(removed, added, ""):
            return lines_changed(removed, added)
    return 0 if old == new or is_reformatting(old, new, version.path) else lines_changed(old, new)
