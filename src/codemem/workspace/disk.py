"""Careful file handling: change stamps, writes that survive a crash, and locks."""

import os
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from codemem.workspace.task import stop_if_cancelled

UNSETTLED = 0  # The stamp of a file so new that another write could leave its times as they are.
ABSENT = -1
_TEMPORARY = ".codemem-writing-"
_LONGEST_WRITE_SECONDS = 60
_FINE_CLOCK_TICK_NS = 20_000_000
_COARSE_CLOCK_TICK_NS = 2_000_000_000


def stamp(stat: os.stat_result) -> int:
    """Return a number that changes whenever the file does. UNSETTLED never means unchanged."""
    modified, changed = stat.st_mtime_ns, stat.st_ctime_ns
    # On Windows, ctime is when the file was made.
    latest = max(modified, changed) if os.name == "nt" else changed
    tick = _FINE_CLOCK_TICK_NS if latest % 1_000_000 else _COARSE_CLOCK_TICK_NS
    if abs(time.time_ns() - latest) < tick:
        return UNSETTLED
    return hash((stat.st_size, modified, changed))


def stamp_of(path: str | Path) -> int:
    try:
        return stamp(os.lstat(path))
    except (OSError, ValueError):
        return ABSENT


def differs(found: int, known: int | None) -> bool:
    return found != known or found == UNSETTLED


def write_whole(
    path: Path, content: bytes, *, durable: bool = True, mode: int | None = None
) -> None:
    """Replace a file in one step, so that nobody ever sees part of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(_TEMPORARY + os.urandom(6).hex())
    try:
        with open(temporary, "xb") as file:
            if mode is not None:
                temporary.chmod(mode)
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        _once_closed(os.replace, temporary, path)
    except BaseException:
        temporary.unlink(missing_ok=True)
        raise
    if durable:
        _flush_folder(path.parent)


def remove_if_abandoned(path: str) -> None:
    """Remove a file if it is the temporary one of a `write_whole` that was killed."""
    with suppress(OSError):
        is_old = time.time() - os.lstat(path).st_mtime > _LONGEST_WRITE_SECONDS
        if is_old and os.path.basename(path).startswith(_TEMPORARY):
            os.unlink(path)


def remove_file(path: str | Path) -> None:
    _once_closed(os.unlink, path)


def _once_closed(change: Callable[..., None], *paths: str | Path) -> None:
    """Windows refuses to replace or remove a file for as long as a reader has it open."""
    for _ in range(50 if os.name == "nt" else 0):
        with suppress(PermissionError):
            return change(*paths)
        time.sleep(0.02)
    return change(*paths)


def _flush_folder(folder: Path) -> None:
    # Windows and some network file systems cannot; the file's own bytes are safe by now.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def make_ignored_folder(folder: Path) -> None:
    """Create a folder that keeps itself out of git."""
    if not os.path.lexists(folder / ".gitignore"):
        folder.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError), open(folder / ".gitignore", "xb") as file:
            file.write(b"*\n")
    elif not os.lstat(folder / ".gitignore").st_size:
        write_whole(folder / ".gitignore", b"*\n")


def folder_size(folder: Path) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):
                total += os.lstat(os.path.join(parent, name)).st_size
    return total


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait for a lock that the system releases when its holder dies."""
    from filelock import FileLock, Timeout

    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path)
    while not lock.is_locked:
        stop_if_cancelled()
        with suppress(Timeout):
            lock.acquire(timeout=0.2, poll_interval=0.01)
    try:
        yield
    finally:
        lock.release()


def checksum_of(path: Path) -> int:
    checksum = 0
    with open(path, "rb") as file:
        while block := file.read(2**20):
            checksum = zlib.crc32(block, checksum)
    return checksum
