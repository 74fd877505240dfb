"""Follows a definition through git's history, from each commit in which it went to the next."""

from collections.abc import Iterator
from typing import NamedTuple

from codemem.code.likeness import NEEDED, Clues, Verdict, offered, ranked, winner
from codemem.code.view import CodeView
from codemem.git import versions
from codemem.linker.anchor_text import Anchor, read_anchor
from codemem.linker.describing import describe_in_file
from codemem.linker.following.sought import Sought, SoughtFromHistory
from codemem.linker.following.step import UNCOMMITTED, changeset

_MOST_STEPS = 12
_MOST_DATED = 6
_MOST_COMMITS = 200
_COMMITS_AT_ONCE = 10


class Departure(NamedTuple):
    """The change in which a definition left its place, and its key just before."""

    parent: str
    commit: str
    key: str


class History:
    """What git knows, for one pass over the links. What commits settle is kept for good."""

    def __init__(self, code: CodeView) -> None:
        self._code = code
        self._head = code.workspace.head()
        self._depth = versions.depth_token(code.workspace)

    def trace(self, sought: Sought) -> Verdict | None:
        """Return None if history does not show the definition going."""
        verdict = None
        for _ in range(_MOST_STEPS if self._head else 0):
            if not (departure := self._departure(sought)):
                break
            verdict = self._successor(sought.path, departure)
            if not verdict.is_found or departure.commit == UNCOMMITTED:
                return verdict
            sought = self._as_it_came(departure.commit, verdict.path, verdict.key)
            if holder := sought.holder_in(self._code.source_file(sought.path)):
                return verdict._replace(key=holder.key)
        return verdict and Verdict(verdict.path, verdict.key, False)

    def new_since(self, sought: Sought, candidates: list[Clues]) -> list[Clues]:
        """Drop what stood beside it in the anchor's commit, and what is too weak to ask about."""
        commit = sought.anchor.commit if self._head else ""

        def was_there(path: str, key: str) -> bool:
            def look() -> bool:
                file = self._code.source_file_at(commit, path)
                return bool(file and file.definition(key))

            return self._code.memos.once(f"held {self._depth} {commit} {path}::{key}", look)

        return [
            one
            for one in ranked(candidates)[:_MOST_DATED]
            if not (commit and was_there(one.path, one.key))
            or (one.may_be_its_former_self and not was_there(sought.path, sought.key))
        ]

    def _departure(self, sought: Sought) -> Departure | None:
        """The answer for an earlier HEAD stands, if no commit between the two touched the file."""
        name = f"departure {self._depth} {sought.identity}"
        head, found = self._code.memos.get(name) or ("", None)
        if not head or self._was_touched(sought.path, head):
            found = next(map(tuple, self._departures(sought)), None)
        if head != self._head:
            self._code.memos.put(name, (self._head, found))
        departure = Departure(*found) if found else None
        is_pending = departure and departure.commit == UNCOMMITTED
        return departure._replace(parent=self._head) if departure and is_pending else departure

    def _was_touched(self, path: str, head: str) -> bool:
        def listed() -> list[set[str] | None]:
            return [versions.paths_touched(self._code.workspace, head, self._head)]

        if head == self._head:
            return False
        (paths,) = self._code.memos.once(f"touched {head} {self._head}", listed)
        return paths is None or path in paths

    def _departures(self, sought: Sought) -> Iterator[Departure]:
        """Yield the newest first."""
        if held := self._key_at(self._head, sought):
            yield Departure(self._head, UNCOMMITTED, held)
        since = sought.anchor.commit
        commits = versions.commits_touching(
            self._code.workspace, [sought.path], _MOST_COMMITS, since
        )
        for start in range(0, len(commits), _COMMITS_AT_ONCE):
            pairs = commits[start : start + _COMMITS_AT_ONCE]
            self._code.read_ahead([side for pair in pairs for side in pair], [sought.path])
            for commit, parent in pairs:
                if (held := self._key_at(parent, sought)) and not self._key_at(commit, sought):
                    yield Departure(parent, commit, held)

    def _key_at(self, commit: str, sought: Sought) -> str | None:
        file = self._code.source_file_at(commit, sought.path)
        holder = sought.holder_in(file) if file and sought.name.encode() in file.source else None
        return holder.key if holder else None

    def _successor(self, path: str, departure: Departure) -> Verdict:
        def decide() -> tuple[str, str, bool, tuple[str, ...]]:
            file = self._code.source_file_at(departure.parent, path)
            definition = file.definition(departure.key) if file else None
            found = []
            if file and definition:
                sought = SoughtFromHistory(file, definition)
                found = changeset(departure.parent, departure.commit, sought, self._code).weigh(
                    sought
                )
            if best := winner(found, NEEDED):
                return best.path, best.key, True, ()
            return path, departure.key, False, offered(found)

        if departure.commit == UNCOMMITTED:
            return Verdict(*decide())
        return Verdict(*self._code.memos.once(f"successor {path} {departure}", decide))

    def _as_it_came(self, commit: str, path: str, key: str) -> Sought:
        """Anchor a successor in its commit, so that the next step starts from there."""

        def describe() -> str:
            file = self._code.source_file_at(commit, path)
            definition = file.definition(key) if file else None
            anchor = describe_in_file(file, definition) if file and definition else Anchor("")
            return str(anchor._replace(commit=commit))

        line = self._code.memos.once(f"anchor {commit} {path}::{key}", describe)
        return Sought(path, key, read_anchor(line) or Anchor(""))
