"""Where memory files live, and reading them."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from codemem.memory.ids import derived_id
from codemem.schema.errors import CodememError
from codemem.schema.memory import PRIVATE, TEAM, USER, WORKING, Record
from codemem.text.decoding import decode
from codemem.text.times import timestamp
from codemem.workspace.disk import remove_if_abandoned, stamp
from codemem.workspace.root import Workspace
from codemem.workspace.scope_guard import comparable

LARGEST_FILE = 2_000_000
ATTACHED_FOLDER = "attached"
_SUFFIXES = (".md", ".markdown")


class MemoryFolders:
    """The memory files that one project sees. Paths are absolute."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._refused: tuple[str, ...] = ()

    def folder_for(self, record: Record) -> Path:
        workspace = self._workspace
        if record.scope == USER:
            return workspace.user_folder / "memories"
        workspace.require_project()
        if record.scope == TEAM:
            return workspace.team_folder
        if record.type == WORKING:
            return workspace.private_folder / "working" / workspace.worktree_name
        return workspace.private_folder / "memories"

    @cached_property
    def scopes(self) -> dict[str, str]:
        """The scope of each folder that is read, by its path with a closing separator."""
        workspace = self._workspace
        folders = {workspace.user_folder / "memories": USER}
        if workspace.is_project:
            gitless = workspace.gitless_private_folder
            folders |= {
                workspace.team_folder: TEAM,
                workspace.private_folder / "memories": PRIVATE,
                workspace.private_folder / "working" / workspace.worktree_name: PRIVATE,
                gitless / "memories": PRIVATE,
                gitless / "working" / "main": PRIVATE,
            }
        return {os.path.join(folder, ""): scope for folder, scope in folders.items()}

    def stamps(self, skipping: tuple[str, ...] = ()) -> dict[str, int]:
        """Return the stamp of every memory file, but for those in some folders."""
        stamps = {}
        self._refused = tuple(self._impostors())
        pending = [each for each in self.scopes if not (each in skipping or self._is_refused(each))]
        while pending:
            try:
                entries = list(os.scandir(pending.pop()))
            except (FileNotFoundError, NotADirectoryError):
                continue
            except OSError as error:
                self._workspace.warn(f"{error.filename} cannot be read: {error.strerror}.")
                continue
            for entry in entries:
                if self._is_refused(entry.path):
                    continue
                if entry.name.startswith("."):
                    remove_if_abandoned(entry.path)
                elif entry.is_dir(follow_symlinks=False):
                    pending.append(entry.path)
                elif not entry.name.lower().endswith(_SUFFIXES):
                    continue
                elif entry.name.isprintable():
                    try:
                        stamps[entry.path] = stamp(entry.stat(follow_symlinks=False))
                    except FileNotFoundError:
                        continue
                else:
                    self._workspace.warn(f"{entry.path!r} is skipped: give it a plain name.")
        return stamps

    def _impostors(self) -> Iterator[str]:
        """Yield the folders and files that are not of the scope that their place suggests."""
        workspace = self._workspace
        for folder in self.scopes:
            if objection := workspace.guard.objection(Path(folder)):
                workspace.warn(f"{folder} {objection}, so it is not read.")
                yield comparable(folder)
        if workspace.is_project and (tracked := workspace.guard.tracked_as_private()):
            workspace.warn(
                f"git tracks files in {workspace.gitless_private_folder}, so they are not private, "
                "and are not read. `codemem doctor` says what to do."
            )
            yield from map(comparable, tracked)

    def _is_refused(self, path: str) -> bool:
        return bool(self._refused) and comparable(path).startswith(self._refused)

    def read_text(self, path: str) -> str:
        if self._is_refused(path):  # It may have been read before the link or the commit came.
            raise FileNotFoundError(path)
        found = os.lstat(path)
        if not stat.S_ISREG(found.st_mode):
            raise CodememError("it is a symbolic link or a device, not a file")
        if found.st_size > LARGEST_FILE:
            raise CodememError(f"it is larger than {LARGEST_FILE // 10**6} MB")
        with open(path, "rb", buffering=0) as file:
            return decode(file.read())

    def scope_of(self, path: str) -> str:
        return self.scopes[self._folder_of(path)]

    def own_id(self, path: str) -> str:
        """Return the id of a file that states none, or another file's: the same in every clone."""
        name = path.removeprefix(self._folder_of(path)).replace(os.sep, "/")
        return derived_id(self.scope_of(path), name)

    def parse(self, path: str, text: str) -> Record:
        from codemem.memory.markdown import parse

        record = parse(
            text, self.scope_of(path), self.own_id(path), timestamp(os.stat(path).st_mtime)
        )
        if record.attachments:
            return record._replace(attached_in=self.attached_folder(path))
        return record

    def attached_folder(self, path: str) -> str:
        """Return where the attachments of the memory at a path are."""
        return self._folder_of(path) + ATTACHED_FOLDER

    def not_named_by_memories(self, attached_folder: str, files: Iterable[str]) -> list[str]:
        """Going by the text also covers a copy of a memory, and one with a merge conflict."""
        unnamed = list(files)
        others = tuple(each for each in self.scopes if each + ATTACHED_FOLDER != attached_folder)
        for path in self.stamps(skipping=others) if unnamed else ():
            with suppress(CodememError, OSError):
                text = self.read_text(path)
                unnamed = [file for file in unnamed if file not in text]
        return unnamed

    def _folder_of(self, path: str) -> str:
        return next(folder for folder in self.scopes if path.startswith(folder))
