"""Lists a project's files on another core, while a command is still importing what it needs.

Only the `codemem` command begins this, before it has any thread, which is when forking is safe.
"""

import marshal
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, BinaryIO

_GOOD_FOR = 1.0  # Seconds. A command may have waited for another process meanwhile.
_begun: list[tuple[int, BinaryIO, float]] = []  # The child, its pipe, and when it was forked.


def begin(work: Callable[[], Any]) -> None:
    """If the work fails, it is done again by whoever wants it, who can then say why."""
    if sys.platform == "win32":
        return
    with suppress(OSError):
        reading, writing = os.pipe()
        if child := os.fork():
            os.close(writing)
            _begun.append((child, os.fdopen(reading, "rb"), time.monotonic()))
            return
        try:
            os.close(reading)
            os.closerange(0, 3)  # Whoever reads the command's output must not wait for this.
            with os.fdopen(writing, "wb") as pipe:
                pipe.write(marshal.dumps(work()))
        finally:
            os._exit(0)


def result() -> Any:
    """Return what the work gave, once. None means that it failed, or is too old to be trusted."""
    if not _begun:
        return None
    child, pipe, started = _begun.pop()
    with pipe:
        written = pipe.read() if time.monotonic() - started < _GOOD_FOR else b""
    with suppress(OSError):
        os.waitpid(child, 0)
    try:
        return marshal.loads(written)
    except EOFError:
        return None
