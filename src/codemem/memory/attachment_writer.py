"""Keeps the files of attachments beside their memories.

A file is in place before a memory names it, and goes only after none does. So a kill can leave a
spare file, and never a memory without one. Each file comes from, and goes to, the recovery copies.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from codemem.memory.attached_files import bytes_of, missing_files
from codemem.memory.folders import MemoryFolders
from codemem.memory.recovery import Recovery
from codemem.schema.errors import CodememError
from codemem.schema.memory import TEAM, Record
from codemem.workspace.disk import remove_file, write_whole
from codemem.workspace.root import Workspace


class AttachmentWriter:
    def __init__(self, workspace: Workspace, folders: MemoryFolders, recovery: Recovery) -> None:
        self._workspace, self._folders, self._recovery = workspace, folders, recovery

    def keep(self, scope: str, file: str, data: bytes) -> None:
        """Make a recovery copy. That is also how a new file is handed over."""
        if self._kept(scope, file) != data:
            self._write(self._recovery.attached_folder(scope), file, data)

    @contextmanager
    def placed(self, record: Record, path: str, before: Record | None) -> Iterator[None]:
        """Put a record's files in place while it is written at a path."""
        folder, added = self._folders.attached_folder(path), []
        try:
            for file in missing_files(record._replace(attached_in=folder)).values():
                if (data := self._content(record.scope, file, before)) is not None:
                    self._place(record.scope, Path(folder), file, data)
                    added.append(file)
            yield
        except BaseException:
            self._remove_unused(folder, added)
            raise

    def bring_back(self, record: Record) -> bool:
        """Replace the files that are missing. Say whether there was a copy of any."""
        files = missing_files(record).values()
        copies = {file: data for file in files if (data := self._kept(record.scope, file))}
        for file, data in copies.items():
            self._place(record.scope, Path(record.attached_in), file, data)
        return bool(copies)

    def release(self, before: Record, still_used: Iterable[str] = ()) -> None:
        """Take away the files that a memory had before it was changed, moved or removed."""
        copied = []
        for file in set(before.attachments.values()).difference(still_used):
            if (data := bytes_of(before.attached_in, file)) is not None:
                self.keep(before.scope, file, data)
                copied.append(file)
        self._remove_unused(before.attached_in, copied)

    def _content(self, scope: str, file: str, before: Record | None) -> bytes | None:
        """A file that somebody deleted by hand is not brought back by just any change."""
        if before and file in before.attachments.values():
            return bytes_of(before.attached_in, file)
        return self._kept(scope, file)

    def _kept(self, scope: str, file: str) -> bytes | None:
        folder = self._recovery.attached_folder(scope)
        return None if self._workspace.guard.objection(folder) else bytes_of(folder, file)

    def _place(self, scope: str, folder: Path, file: str, data: bytes) -> None:
        self.keep(scope, file, data)
        self._write(folder, file, data)
        repository = self._workspace.repository
        if scope == TEAM and repository and repository.ignores(folder / file):
            self._workspace.warn(f"git ignores {folder / file}. Add it with `git add --force`.")

    def _write(self, folder: Path, file: str, data: bytes) -> None:
        if os.path.islink(folder):
            raise CodememError(f"{folder} is a symbolic link. Remove it.")
        self._workspace.prepare(folder)
        write_whole(folder / file, data)

    def _remove_unused(self, folder: str, files: Iterable[str]) -> None:
        for file in self._folders.not_named_by_memories(folder, files):
            with suppress(FileNotFoundError):
                remove_file(os.path.join(folder, file))
