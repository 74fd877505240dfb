"""Another tool's file: read exactly, backed up, and replaced in one step."""

import os
import stat
import time
import zlib
from contextlib import suppress
from pathlib import Path

from codemem.schema.errors import CodememError
from codemem.workspace.disk import write_whole
from codemem.workspace.root import Workspace

_MARK = "\ufeff"


class SettingsFile:
    """Text keeps its line ends, and bytes that are not UTF-8. An absent file has no text."""

    def __init__(self, path: Path, workspace: Workspace) -> None:
        if is_in_checkout(path, workspace) and not workspace.contains(path):
            raise CodememError("it leads outside the project. Remove the symbolic link")
        self.path = Path(os.path.realpath(path))  # A link into someone's dotfiles stays a link.
        name = f"{path.name.lstrip('.')}-{zlib.crc32(os.fsencode(path)):08x}"
        self._backups = workspace.user_folder / "backups" / name
        self.exists = self.path.exists()
        if self.exists and not self.path.is_file():
            raise CodememError("it is not a file. Move it away")
        self._raw = self.path.read_bytes() if self.exists else b""
        if b"\0" in self._raw:
            raise CodememError("it is not UTF-8 text. Save it as that")
        self.text = _text(self._raw)

    def last_backup(self) -> str | None:
        newest = max(self._backups.glob("*.bak"), default=None)
        return _text(newest.read_bytes()) if newest else None

    def replace(self, text: str | None, *, is_script: bool) -> Path | None:
        """Write the file, or with None remove it. Return where the old one is kept."""
        backup, mode = None, 0o755 if is_script else None
        if self.exists:
            mode = stat.S_IMODE(self.path.stat().st_mode)
            if not mode & stat.S_IWUSR:
                raise CodememError("it is read-only. Make it writable")
            backup = self._backups / f"{time.time_ns()}.bak"
            write_whole(backup, self._raw, mode=0o600)
        if text is None:
            self.path.unlink()
            with suppress(OSError):  # A skill lies in skills/codemem/ of the client's folder.
                for folder in self.path.parents[: 3 if self.path.name == "SKILL.md" else 1]:
                    folder.rmdir()
        else:
            mark = _MARK if self._raw.startswith(_MARK.encode()) else ""
            write_whole(self.path, (mark + text).encode(errors="surrogateescape"), mode=mode)
        return backup


def is_in_checkout(path: Path, workspace: Workspace) -> bool:
    """Say whether a file may have come with the repository, and so deserves no trust."""
    is_gits_own = workspace.repository and path.is_relative_to(workspace.repository.common_dir)
    return workspace.is_project and path.is_relative_to(workspace.root) and not is_gits_own


def _text(raw: bytes) -> str:
    return raw.decode(errors="surrogateescape").removeprefix(_MARK)
