"""Takes back one action of the viewer, and nothing that was done to the memory since."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

from codemem.api.arguments import ids_of
from codemem.api.changes import writing
from codemem.api.changes.remembering import yielding_key
from codemem.api.core import Core
from codemem.schema.errors import ConflictError, NotFoundError
from codemem.schema.memory import Record
from codemem.store.catalog_tables.memory_rows import Entry
from codemem.sync.need import Need
from codemem.sync.view import View

_MOST_KEPT = 50


class Step(NamedTuple):
    """What an action did to one memory."""

    before: Record
    text_before: str
    after: Record | None  # None if it was forgotten.


class Actions:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._done: dict[str, Callable[[], None]] = {}

    def perform(self, memory_ids: Sequence[str], action: Callable[[], object]) -> str:
        """Do something to memories, and return the name by which it can be undone."""
        core = self._core
        entries = core.view(Need(memory_ids=ids_of(*memory_ids))).entries
        with self._locks([entry.record for entry in entries]):
            before = [self._read(entry) for entry in entries]
            action()
            view = core.view(Need())
            steps = [Step(record, text, self._now(view, record.id)) for record, text in before]
        return self.undone_by(partial(self._retrace, steps))

    def created(self, memory_id: str) -> str:
        """Return the name by which a memory that was just written is forgotten again."""
        (entry,) = self._core.view(Need(memory_ids=[memory_id])).entries
        return self.undone_by(partial(self._remove, self._read(entry)[0]))

    def undone_by(self, take_back: Callable[[], None]) -> str:
        name = secrets.token_hex(8)
        self._done = dict([*self._done.items(), (name, take_back)][-_MOST_KEPT:])
        return name

    def undo(self, name: str) -> None:
        if name not in self._done:
            raise NotFoundError("That can no longer be undone.")
        self._done[name]()
        del self._done[name]

    def _retrace(self, steps: list[Step]) -> None:
        with self._locks([step.before for step in steps]):
            view = self._core.view(Need(right_now=True))
            for step in steps:
                self._require_as_left(view, step.before.id, step.after)
            for step in steps:
                self._take_back(view, step)

    def _remove(self, record: Record) -> None:
        with self._locks([record]):
            view = self._core.view(Need(right_now=True, memory_ids=[record.id]))
            self._require_as_left(view, record.id, record)
            writing.remove(self._core, view.entries[0])

    def _require_as_left(self, view: View, memory_id: str, left: Record | None) -> None:
        if self._now(view, memory_id) != left:
            raise ConflictError(
                f"Nothing was undone, because memory {memory_id} has changed since."
            )

    def _take_back(self, view: View, step: Step) -> None:
        if live := view.catalog.memories.get(step.before.id):
            writing.rewrite(self._core, live, lambda _: step.before)
        else:
            writing.create(self._core, yielding_key(view, step.before), step.text_before)

    def _now(self, view: View, memory_id: str) -> Record | None:
        entry = view.catalog.memories.get(memory_id)
        return self._read(entry)[0] if entry else None

    def _read(self, entry: Entry) -> tuple[Record, str]:
        return self._core.writer.read(writing.file_of(self._core, entry), entry.record.id)

    def _locks(self, records: list[Record]) -> ExitStack:
        with ExitStack() as held:
            for scope in sorted({record.scope for record in records}):
                held.enter_context(self._core.writer.lock(scope))
            return held.pop_all()
