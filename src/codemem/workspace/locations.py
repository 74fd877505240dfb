"""Where a project starts, and where the user's own folders are."""

import os
import sys
import zlib
from pathlib import Path

from codemem.git.running import Repository, find_repository

DATA_FOLDER = ".codemem"


def user_folder(kind: str) -> Path:
    """Return our folder among the user's `data` or `cache` folders."""
    if os.path.isabs(chosen := os.environ.get(f"XDG_{kind.upper()}_HOME", "")):
        return Path(chosen, "codemem")
    if sys.platform == "linux":  # There, loading platformdirs takes a tenth of a hook's time.
        default = "~/.local/share" if kind == "data" else "~/.cache"
        return Path(os.path.expanduser(default), "codemem")
    import platformdirs

    find = platformdirs.user_data_path if kind == "data" else platformdirs.user_cache_path
    return find("codemem", appauthor=False)


def nearest_root(start: Path) -> Path | None:
    wide = _wide_folders()
    for folder in (start, *start.parents):
        is_wide = folder == folder.parent or folder in wide
        if os.path.isdir(folder / DATA_FOLDER) and (folder == start or not is_wide):
            return folder
        if is_wide:
            return None
        if os.path.exists(folder / ".git"):
            return folder
    return None


def repository_of(root: Path) -> Repository | None:
    """A home folder kept in git is not the repository of every project in it."""
    repository = find_repository(root)
    if repository and repository.top != root:
        between = (folder for folder in root.parents if folder.is_relative_to(repository.top))
        return None if any(map(is_too_wide, between)) else repository
    return repository


def is_too_wide(folder: Path) -> bool:
    """Say whether a folder holds unrelated things: a drive, the home or a temporary folder."""
    return folder == folder.parent or folder in _wide_folders()


def _wide_folders() -> set[Path]:
    named = (os.environ.get(name, "") for name in ("TMPDIR", "TEMP", "TMP"))
    folders = (os.path.expanduser("~"), "/tmp", "/var/tmp", *named)
    return {Path(os.path.realpath(folder)) for folder in folders if os.path.isabs(folder)}


def folder_name(path: str) -> str:
    """Return a name for what is kept about a path."""
    if path == ".":
        return "root"
    return f"{os.path.basename(path)[:40]}-{zlib.crc32(os.fsencode(path)):08x}"
