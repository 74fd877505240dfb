"""Keeps what questions work out from many files, for as long as no file changes."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from codemem.code.memos import Memos
from codemem.schema.errors import BusyError
from codemem.store.catalog import CODE, FILES, RESOLVED, WritableCatalog

Function = TypeVar("Function", bound=Callable[..., Any])


class Findings:
    """Serves one operation. What depends on one file's content alone belongs in `memos`."""

    def __init__(self, catalog: WritableCatalog, memos: Memos, start: str) -> None:
        """`start` is the folder in which the question is asked, which runners heed."""
        self._catalog, self._memos, self._start = catalog, memos, start
        self._tables: dict[tuple[str, str], dict[Any, Any]] = {}  # By topic and state.
        self._grown: set[tuple[str, str]] = set()

    def kept(self, topic: str, work_out: Function) -> Function:
        """Like `functools.cache`, for builtin values. It may read the files and their edges."""
        name = topic, self._state()
        if name not in self._tables:
            state, table = self._catalog.memos.get(f"findings {topic}") or ("", {})
            self._tables[name] = table if state == name[1] else {}
        known = self._tables[name]

        def look_up(*arguments: Any) -> Any:
            if arguments not in known:
                known[arguments] = work_out(*arguments)
                self._grown.add(name)
            return known[arguments]

        return cast("Function", look_up)

    def save(self) -> None:
        """Keep the new findings and memos, unless that would mean waiting for another writer."""
        if not (self._grown or self._memos.has_unsaved):
            return
        with suppress(BusyError), self._catalog.database.writing(wait=False):
            for topic, state in self._grown:
                self._memos.put(f"findings {topic}", (state, self._tables[topic, state]))
            self._memos.save()
        self._grown.clear()

    def _state(self) -> str:
        """The stamps tell of a file that was changed and put back, and may have been read so."""
        versions = [self._catalog.version(half) for half in (FILES, CODE, RESOLVED)]
        return ascii((versions, self._catalog.files.sum_of_stamps(), self._start))
