"""`index --watch`: indexes again whenever a burst of changes has ended."""

import os
import threading
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from watchfiles import Change, watch

from codemem.api.core import Core
from codemem.api.index.indexing import index
from codemem.schema.errors import CodememError, Progress
from codemem.schema.reports import IndexReport
from codemem.sync.need import NOTHING
from codemem.workspace.discovery import NEVER_INDEXED
from codemem.workspace.root import DATA_FOLDER, Workspace

_QUIET_SECONDS = 0.4
_LONGEST_WAIT = 15  # For changes that never stop, or a lock that git left behind.
_TICK_MS = 100
_SECONDS_BETWEEN_POLLS = 3


class Watcher:
    def __init__(self, core: Core, stop: threading.Event | None) -> None:
        self._core = core
        self._stop = stop or threading.Event()
        self._listed: set[str] = set()
        self._snapshot: str | None = None

    def reports(
        self, full: bool, history: int | None, progress: Progress | None
    ) -> Iterator[IndexReport]:
        self._core.workspace.require_project()
        is_first = True
        for _ in self._lulls():
            before = self._snapshot
            try:
                report = self._core.run(partial(self._index, full, history, progress))
            except CodememError as error:
                if is_first:
                    raise
                self._core.warn(f"{error} Still watching.")
                continue
            is_first, full, history, progress = False, False, None, None
            if self._snapshot != before:
                yield report

    def _index(self, full: bool, history: int | None, progress: Progress | None) -> IndexReport:
        report = index(self._core, full=full, history=history, progress=progress)
        view = self._core.view(NOTHING)
        self._listed = set(view.catalog.files.stamps())
        if snapshot := self._core.cypher.current(view):
            self._snapshot = snapshot.name
        return report

    def _lulls(self) -> Iterator[None]:
        """Yield once as soon as nothing can be missed, then after each burst of changes."""
        try:
            ticks = self._ticks()
            next(ticks, None)
            yield
            first = last = None
            for changed in ticks:
                now = time.monotonic()
                if changed:
                    first, last = first or now, now
                if first and last:
                    is_quiet = now - last > _QUIET_SECONDS and not self._git_is_busy()
                    if is_quiet or now - first > _LONGEST_WAIT:
                        first = last = None
                        yield
        except (OSError, RuntimeError) as error:
            self._core.warn(f"Files cannot be watched ({error}), so they are polled instead.")
            yield
            while not self._stop.wait(_SECONDS_BETWEEN_POLLS):
                yield

    def _ticks(self) -> Iterator[bool]:
        """Say, several times a second, whether anything that matters has changed."""
        for changes in watch(
            *_folders(self._core.workspace),
            watch_filter=None,
            debounce=_TICK_MS,
            rust_timeout=_TICK_MS,
            yield_on_timeout=True,
            stop_event=self._stop,
            ignore_permission_denied=True,
        ):
            yield any(self._matters(change, Path(path)) for change, path in changes)

    def _matters(self, change: Change, path: Path) -> bool:
        workspace = self._core.workspace
        if path.is_relative_to(workspace.root / DATA_FOLDER / "cache"):
            return False
        if path.suffix in (".md", ".toml") or path.name == "HEAD":  # Memories, settings, commits.
            return "node_modules" not in path.parts
        if not path.is_relative_to(workspace.root):
            return False
        within = path.relative_to(workspace.root)
        # An ignored log or database may be written to all day.
        is_known = change != Change.modified or within.as_posix() in self._listed
        return is_known and NEVER_INDEXED.isdisjoint(within.parts)

    def _git_is_busy(self) -> bool:
        repository = self._core.workspace.repository
        return repository is not None and os.path.exists(repository.git_dir / "index.lock")


def _folders(workspace: Workspace) -> list[Path]:
    elsewhere = [workspace.private_folder, workspace.user_folder]
    if workspace.repository:
        elsewhere.append(workspace.repository.git_dir / "logs")
    return [
        workspace.root,
        *(path for path in elsewhere if path.is_dir() and not path.is_relative_to(workspace.root)),
    ]
