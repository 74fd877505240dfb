"""Keeps a symbolic link or a tracked file from making one scope's folder stand for another's."""

import os
from pathlib import Path
from typing import NamedTuple

from codemem.git.running import Repository
from codemem.workspace.locations import DATA_FOLDER

_OUTSIDE = "leads outside the project"
_OTHER_SCOPE = "leads to a folder that is kept for something else"


class ScopeGuard(NamedTuple):
    root: Path
    repository: Repository | None
    user_folder: Path

    def objection(self, folder: Path) -> str:
        """Say what is wrong with using one of our folders, or return "" if nothing is."""
        data, real = self.root / DATA_FOLDER, _real(folder)
        if real == folder:
            return ""
        if self.repository and folder.is_relative_to(self.repository.common_dir / "codemem"):
            return _OTHER_SCOPE
        if not folder.is_relative_to(data):
            is_users = folder.is_relative_to(self.user_folder)
            return _OTHER_SCOPE if is_users and self._is_of_the_project(real) else ""
        if not real.is_relative_to(self.root):
            return _OUTSIDE
        if folder.is_relative_to(data / "memories"):
            return _OTHER_SCOPE if self._is_personal(real) else ""
        # Where git could have brought a link, none is followed to a private folder.
        is_in_place = not self.repository and real == _real(data) / folder.relative_to(data)
        return "" if is_in_place else _OTHER_SCOPE

    def tracked_as_private(self) -> list[Path]:
        """Return what git tracks in the folder that holds private memories when there is no git."""
        private = self.root / DATA_FOLDER / "private"
        is_there = self.repository and os.path.lexists(private)
        return self.repository.tracked_under(private) if self.repository and is_there else []

    def _is_of_the_project(self, real: Path) -> bool:
        kept = [self.root / DATA_FOLDER, *self._git_folders()]
        return comparable(real).startswith(tuple(map(comparable, kept)))

    def _is_personal(self, real: Path) -> bool:
        """The team's folder may be a link to any other part of the project, such as its docs."""
        data = _real(self.root / DATA_FOLDER)
        kept = [data / "private", data / "cache", _real(self.user_folder), *self._git_folders()]
        # These may be a subproject's or a submodule's.
        nested = (Path(os.sep, ".git"), Path(os.sep, DATA_FOLDER, "private"))
        inside = comparable(os.sep / real.relative_to(self.root))
        return any(_overlap(real, folder) for folder in kept) or any(
            comparable(name) in inside for name in nested
        )

    def _git_folders(self) -> list[Path]:
        return [self.repository.common_dir] if self.repository else []


def comparable(path: str | Path) -> str:
    """Return a text that starts that of every path below, even where names ignore case."""
    return os.path.join(path, "").casefold()


def _overlap(one: Path, other: Path) -> bool:
    shorter, longer = sorted((comparable(one), comparable(other)), key=len)
    return longer.startswith(shorter)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))
