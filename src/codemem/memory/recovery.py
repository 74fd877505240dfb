"""Private copies of what was written, replaced or forgotten."""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from codemem.memory.folders import ATTACHED_FOLDER
from codemem.schema.memory import PRIVATE, TEAM, USER, WRITTEN_SCOPES, Record
from codemem.workspace.disk import remove_file, write_whole
from codemem.workspace.root import Workspace
from codemem.workspace.scope_guard import comparable

WRITTEN = "written"
REPLACED = "replaced"
FORGOTTEN = "forgotten"
MOST_COPIES = 10  # Of one memory. The wordings of older ones are gathered in `<id>.older.md`.
_DIVIDER = b"\n* * *\n\n"


class Copy(NamedTuple):
    """One kept text, in a file named `<id>.<nanoseconds>.<scope>.<event>.md`."""

    memory_id: str
    time_ns: int
    scope: str
    event: str
    path: Path


class Recovery:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._last_ns = 0
        # Listed once, so that changing many memories does not list them all for each.
        self._listed: dict[Path, dict[str, list[Copy]]] = {}

    def keep(self, record: Record, text: str, event: str) -> None:
        self._workspace.prepare(folder := self._folder(record.scope))
        # Windows' clock may not move between two copies, whose names must still tell their order.
        self._last_ns = max(time.time_ns(), self._last_ns + 1)
        path = folder / f"{record.id}.{self._last_ns}.{record.scope}.{event}.md"
        # What was just written is on the disk once already.
        write_whole(path, text.encode(), durable=event != WRITTEN)
        kept = Copy(record.id, self._last_ns, record.scope, event, path)
        if path.parent in self._listed:
            self._listed[path.parent].setdefault(record.id, []).insert(0, kept)
        if event != WRITTEN:
            with suppress(OSError):
                self._thin_out(path.parent, record.id)

    def attached_folder(self, scope: str) -> Path:
        """Each scope has its own, so that no team memory can call up a private file by name."""
        return self._folder(scope) / ATTACHED_FOLDER / scope

    def _folder(self, scope: str) -> Path:
        workspace = self._workspace
        return (workspace.user_folder if scope == USER else workspace.private_folder) / "recovery"

    def _thin_out(self, folder: Path, memory_id: str) -> None:
        """Keep one copy of each of a memory's newest texts, and the wording of the rest."""
        if folder not in self._listed:
            self._listed[folder] = _by_memory(_copies_in(folder, WRITTEN_SCOPES))
        texts = {
            copy: copy.path.read_bytes()
            for copy in self._listed[folder].get(memory_id, [])
            if copy.path.exists()
        }
        newest_of = {(copy.scope, text): copy for copy, text in reversed(texts.items())}
        kept = sorted(newest_of.values(), key=lambda copy: -copy.time_ns)[:MOST_COPIES]
        dropped = [copy for copy in reversed(texts) if copy not in kept]
        wordings = {_wording(texts[copy]) for copy in kept}
        older = [text for copy in dropped if (text := _wording(texts[copy])) not in wordings]
        _gather(folder / f"{memory_id}.older.md", list(dict.fromkeys(older)))
        for copy in dropped:
            remove_file(copy.path)
        self._listed[folder][memory_id] = kept

    def copies(self) -> dict[str, list[Copy]]:
        """Return each memory's copies, newest first. A project holds none of the user's."""
        workspace = self._workspace
        homes: dict[Path, tuple[str, ...]] = {workspace.user_folder: (USER,)}
        tracked: tuple[str, ...] = ()
        if workspace.is_project:
            own = (workspace.private_folder, workspace.gitless_private_folder)
            homes |= dict.fromkeys(own, (TEAM, PRIVATE))
            tracked = tuple(map(comparable, workspace.guard.tracked_as_private()))
        found = {
            copy.path.name: copy
            for home, scopes in homes.items()
            if not workspace.guard.objection(home / "recovery")
            for copy in _copies_in(home / "recovery", scopes)
            if not comparable(copy.path).startswith(tracked)
        }
        return _by_memory(found.values())


def _copies_in(folder: Path, scopes: tuple[str, ...]) -> list[Copy]:
    copies = []
    with suppress(FileNotFoundError, NotADirectoryError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.count(".") == 4:
                memory_id, time_ns, scope, event, _ = entry.name.split(".")
                if time_ns.isdecimal() and scope in scopes and entry.is_file(follow_symlinks=False):
                    copies.append(Copy(memory_id, int(time_ns), scope, event, Path(entry.path)))
    return copies


def _by_memory(copies: Iterable[Copy]) -> dict[str, list[Copy]]:
    by_memory: dict[str, list[Copy]] = {}
    for copy in sorted(copies, key=lambda copy: -copy.time_ns):
        by_memory.setdefault(copy.memory_id, []).append(copy)
    return by_memory


def _wording(text: bytes) -> bytes:
    _, has_front_matter, body = text.partition(b"\n---\n")
    return body if has_front_matter and text.startswith(b"---") else text


def _gather(file: Path, wordings: list[bytes]) -> None:
    if wordings:
        before = file.read_bytes() if file.is_file() and not file.is_symlink() else _DIVIDER
        new = [wording + _DIVIDER for wording in wordings]
        write_whole(file, before + b"".join(each for each in new if _DIVIDER + each not in before))
