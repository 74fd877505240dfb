"""Answers first where a large project's first index would be long, and has that finished after."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from codemem.indexer.registry import dialect_of
from codemem.schema.errors import TooEarlyError
from codemem.store.catalog import LENDER, RESOLVED
from codemem.store.catalog_tables.route_rows import ANY_ROUTE
from codemem.sync.engine import Sync
from codemem.sync.need import MAY_LAG, Need

if TYPE_CHECKING:
    from subprocess import Popen

    from codemem.sync.draft import Draft

Answer = TypeVar("Answer")

MANY_SOURCES = 500  # Fewer are indexed in a second or two, which is worth the whole answer.
_MOST_MEMORIES_FOR_HOOK = 2000  # It has no time to read more.

NEIGHBOURS = "notes on the code that this code uses"
LINKS = "links to code that is only mentioned, or that has moved and changed much"
DOUBTS = "doubts that take other files to find"
DERIVED = "what commits, comments and docs say"


class EarlyAnswers:
    def __init__(self) -> None:
        self.lacks: list[str] = []  # Of the answer in hand.
        self._unfinished: Sync | None = None  # Whose work that answer has not waited for.
        self._draft: Draft | None = None
        self._is_on_draft = False  # In this operation.
        self._waits_for_scan = False
        self._finisher: Popen[bytes] | None = None

    def begin_operation(self) -> None:
        self.lacks, self._unfinished, self._is_on_draft = [], None, False

    def answer(self, work: Callable[[], Answer]) -> Answer:
        """Do some work, and say what it lacks. Repeat it if a draft was not enough."""
        try:
            answer = work()
        except TooEarlyError:
            self._waits_for_scan = True
            self.begin_operation()
            answer = work()
        if sync := self._unfinished:
            sync.workspace.warn(
                f"This answer is early, so it may lack: {'; '.join(self.lacks)}. The first index "
                "goes on in the background, and `codemem index` waits for it."
            )
            self._finish(sync)
        return answer

    def draft_for(self, need: Need, sync: Sync) -> "Draft | None":
        """An operation that has begun on a draft stays on it."""
        if self._is_on_draft or not need.early:
            return self._draft if self._is_on_draft else None
        # One that was copied from another checkout has little left to scan.
        is_empty = not (sync.was_ever_scanned or sync.catalog.files.count())
        if not is_empty or self._waits_for_scan or self._has_failed():
            self.close()
            return None
        self._draft = self._draft or _new_draft(sync)
        if self._draft:
            self._draft.begin_operation()
            self._is_on_draft = True
            self._leave(sync, LINKS, DOUBTS, *_unread_by_draft(need))
            if sync.is_quick:  # A hook may be ended before it has answered.
                self._finish(sync)
        return self._draft

    def puts_off_edges(self, need: Need, sync: Sync) -> bool:
        """Only those that were never worked out, cannot be borrowed, and decide no status."""
        catalog = sync.catalog
        if not (need.early and need.edges == MAY_LAG) or catalog.version(RESOLVED):
            return False
        is_long = sum(catalog.files.count_by_language().values()) >= MANY_SOURCES
        is_read = catalog.links.is_watched(ANY_ROUTE)
        if not is_long or is_read or catalog.note(LENDER) or self._has_failed():
            return False
        self._leave(sync, NEIGHBOURS)
        return True

    def close(self) -> None:
        if self._draft:
            self._draft.catalog.close()
        self._draft, self._is_on_draft = None, False

    def _leave(self, sync: Sync, *lacks: str) -> None:
        self.lacks, self._unfinished = list(lacks), sync

    def _has_failed(self) -> bool:
        return bool(self._finisher and self._finisher.poll())

    def _finish(self, sync: Sync) -> None:
        from codemem.sync.quick import start_scan

        if not self._finisher or self._finisher.poll() is not None:
            self._finisher = start_scan(sync, wait=0)


def _new_draft(sync: Sync) -> "Draft | None":
    from codemem.workspace.discovery import discover

    listing = discover(sync.workspace)
    if sum(bool(dialect_of(path)) for path in listing.stamps) < MANY_SOURCES:
        return None
    if sync.is_quick and len(sync.folders.stamps()) > _MOST_MEMORIES_FOR_HOOK:
        return None
    from codemem.sync.draft import Draft

    return Draft(sync, listing)


def _unread_by_draft(need: Need) -> list[str]:
    parts = {NEIGHBOURS: need.edges, DERIVED: need.derived}
    return [part for part, how_current in parts.items() if how_current == MAY_LAG]
