"""Keeps what questions work out from many files, for as long as no file changes."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from codemem.code.memos import Memos
from codemem.schema.errors import BusyError
from codemem.store.catalog import WritableCatalog
from codemem.store.database import pack, unpack
from codemem.store.state import LocalState
from codemem.store.state_tables.imported_edges import imported_version
from codemem.workspace.disk import UNSETTLED, differs

Value = TypeVar("Value")
Function = TypeVar("Function", bound=Callable[..., Any])


class Findings:
    """Serves one operation. What depends on one file's content alone belongs in `memos`."""

    def __init__(
        self, catalog: WritableCatalog, memos: Memos, local: LocalState, start: str
    ) -> None:
        """`start` is the folder in which the question is asked, which runners heed."""
        self._catalog, self._memos, self._local, self._start = catalog, memos, local, start
        self._tables: dict[tuple[str, str], dict[Any, Any]] = {}  # By topic and state.
        self._grown: set[tuple[str, str]] = set()

    def kept(self, topic: str, work_out: Function) -> Function:
        """Like `functools.cache`, for builtin values. It may read the files and their edges."""
        name = topic, self._state()
        known = self._table(name)

        def look_up(*arguments: Any) -> Any:
            if arguments not in known:
                known[arguments] = work_out(*arguments)
                self._grown.add(name)
            return known[arguments]

        return cast("Function", look_up)

    def kept_by_file(self, topic: str, work_out: Callable[[str], Value]) -> Callable[[str], Value]:
        """The same for what reads only the file at a path. It outlasts changes to the others."""
        name, stamps = (topic, ""), self._catalog.files.stamps()
        known = self._table(name)
        for gone in known.keys() - stamps.keys():
            del known[gone]

        def look_up(path: str) -> Any:
            stamp = stamps.get(path, UNSETTLED)
            if path not in known or differs(stamp, known[path][0]):
                known[path] = stamp, work_out(path)
                self._grown.add(name)
            return known[path][1]

        return look_up

    def _table(self, name: tuple[str, str]) -> dict[Any, Any]:
        if name not in self._tables:
            state, packed = self._catalog.memos.get(f"findings {name[0]}") or (None, b"")
            self._tables[name] = unpack(packed) if state == name[1] else {}
        return self._tables[name]

    def save(self) -> None:
        """Keep the new findings and memos, unless that would mean waiting for another writer."""
        if not (self._grown or self._memos.has_unsaved):
            return
        with suppress(BusyError), self._catalog.database.writing(wait=False):
            for topic, state in self._grown:
                self._memos.put(f"findings {topic}", (state, pack(self._tables[topic, state])))
            self._memos.save()
        self._grown.clear()

    def _state(self) -> str:
        """The stamps tell of a file that was changed and put back, and may have been read so."""
        versions = [*self._catalog.code_versions(), imported_version(self._local)]
        return ascii((versions, self._catalog.files.sum_of_stamps(), self._start))
