"""Names the installed code, grammars and plugins by their content, so each has its own cache.

An install from git changes without a new version number, and one in CI has new times on every run.
So the content decides. It is read only when the files' sizes or times differ from the last run's.
"""

import os
import sys
import time
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

from codemem.text.times import DAY
from codemem.workspace import plugins
from codemem.workspace.disk import write_whole

PACKAGE = Path(__file__).parents[1]
# Nothing that these do is kept in the cache.
_PASSED_OVER = {"cli", "servers", "setup", "agent", "views", "api", "rules", "__pycache__"}
_SHAPING = ("tree_sitter", "pystemmer", "chardet")  # Libraries whose results are kept in it.
_LAST_SEEN = "installed"
_MOST_OTHERS = 2
_KEPT_FOR = 7 * DAY


@cache
def build_name(cache_folder: Path) -> str:
    files: list[os.DirEntry[str] | Path] = [*_files(), *plugins.source_files()]
    files.sort(key=os.fspath)
    parsers = _parser_versions()
    stats = (entry.stat() for entry in files)
    stamps = [(stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for stat in stats]
    seen = f"{zlib.crc32(repr((parsers, stamps)).encode()):08x}"
    with suppress(OSError, ValueError), open(cache_folder / _LAST_SEEN) as file:
        seen_before, content = file.read(100).split()
        if seen_before == seen:
            return f"build-{int(content, 16):08x}"
    checksum = zlib.crc32(repr(parsers).encode())
    for entry in files:
        checksum = zlib.crc32(entry.name.encode() + Path(entry).read_bytes(), checksum)
    with suppress(OSError):
        write_whole(cache_folder / _LAST_SEEN, f"{seen} {checksum:08x}".encode())
    return f"build-{checksum:08x}"


def remove_old_builds(cache_folder: Path) -> None:
    """An editor or an agent may run another version, so those that were used lately stay."""
    own, used_at = build_name(cache_folder), {}
    for folder in cache_folder.glob("build-*"):
        with suppress(OSError):  # Opening a catalog makes a file beside it, which dates its folder.
            used_at[folder] = folder.stat().st_mtime
    others = sorted((one for one in used_at if one.name != own), key=lambda one: -used_at[one])
    for rank, folder in enumerate(others):
        if rank >= _MOST_OTHERS or time.time() - used_at[folder] > _KEPT_FOR:
            import shutil

            shutil.rmtree(folder, ignore_errors=True)


def _files() -> list[os.DirEntry[str]]:
    with os.scandir(PACKAGE) as packages:
        pending = [
            each.path for each in packages if each.is_dir() and each.name not in _PASSED_OVER
        ]
    files = []
    while pending:
        for entry in os.scandir(pending.pop()):
            if entry.is_file():
                files.append(entry)
            elif entry.name != "__pycache__":
                pending.append(entry.path)
    return files


def _parser_versions() -> list[str]:
    """Read versions from the names of folders: `importlib.metadata` is slow to import."""
    names = [f"python-{sys.version_info.major}.{sys.version_info.minor}"]
    for folder in sys.path:
        with suppress(OSError):
            names += (n for n in os.listdir(folder) if n.lower().startswith(_SHAPING) and "-" in n)
    if plugins.entry_points():  # There is no telling which libraries shape what a plugin reads.
        names += map(os.path.basename, plugins.installed_packages())
    return sorted(set(names))
