"""Runs native code in a child process, so that a crash or a hang there cannot take us down.

`multiprocessing` does not serve: forking a process that has threads is unsafe, and spawning runs
the main module of whichever program uses codemem as a library a second time.
"""

import faulthandler
import marshal
import os
import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from importlib import import_module
from itertools import cycle
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from codemem.schema.errors import CodememError
from codemem.workspace.task import waiting

if TYPE_CHECKING:
    from queue import SimpleQueue

# -P keeps the current folder, which is untrusted, off the child's import path.
_START = (
    "import sys; sys.path.append(sys.argv[1]); from codemem.workspace.child import serve; serve()"
)
_JOB_SECONDS = 600

_answers: IO[bytes]  # In a child, its pipe to the parent,
_requests: "SimpleQueue[bytes]"  # and what has come from there.


class ChildFailedError(CodememError):
    """The child died, or ran out of time."""


class Child:
    """A process that calls the functions of one module. Values cross as `marshal` data."""

    def __init__(self, module: str) -> None:
        import subprocess

        package_home = str(Path(__file__).parents[2])
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-X", "utf8", "-c", _START, package_home, module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def call(self, function: str, *arguments: Any, seconds: float) -> Any:
        self.send(function, *arguments, seconds=seconds)
        return self.receive()

    def send(self, function: str, *arguments: Any, seconds: float) -> None:
        """Start a call. Calls run in order, and each needs its own `receive`."""
        self.reply((function, arguments, seconds))

    def reply(self, value: Any) -> None:
        """Give a value to a child that waits for one, as it does in `ask_parent`."""
        assert self._process.stdin
        with suppress(OSError):  # `receive` reports a child that has died.
            _write(self._process.stdin, value)

    def receive(self) -> Any:
        assert self._process.stdout
        try:
            with waiting(end_wait=self._process.kill):
                error, result = marshal.loads(_read(self._process.stdout))
        except (EOFError, OSError, ValueError):
            self.close()
            raise ChildFailedError("it crashed or ran out of time") from None
        except BaseException:
            self.close()  # Otherwise the next call would get this one's answer.
            raise
        if error:
            raise CodememError(error)
        return result

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        for pipe in (self._process.stdin, self._process.stdout):
            with suppress(OSError):
                assert pipe
                pipe.close()


def map_in_children(module: str, function: str, jobs: Iterable[Any], count: int) -> Iterator[Any]:
    """Like `map`, for jobs of about the same size."""
    with ExitStack() as stack:
        children = [stack.enter_context(closing(Child(module))) for _ in range(count)]
        busy: list[Child] = []
        for child, job in zip(cycle(children), jobs):
            done = [busy.pop(0).receive()] if child in busy else []
            child.send(function, job, seconds=_JOB_SECONDS)
            busy.append(child)
            yield from done
        yield from (child.receive() for child in busy)


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def ask_parent(value: Any) -> Any:
    """In the middle of a call, give a value to the parent's `receive` and wait for its `reply`."""
    _write(_answers, ("", value))
    return marshal.loads(_requests.get())


def serve() -> None:
    """Answer calls until the parent closes the pipe or dies."""
    from queue import SimpleQueue
    from threading import Thread

    global _answers, _requests
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A stray print must not corrupt an answer.
    _requests, requests = SimpleQueue(), os.fdopen(os.dup(0), "rb")
    # On Windows, loading a library waits for whoever is reading standard input.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    Thread(target=_listen, args=(requests,), daemon=True).start()
    module = import_module(sys.argv[2])
    with suppress(EOFError, OSError):
        while True:
            function, arguments, seconds = marshal.loads(_requests.get())
            faulthandler.dump_traceback_later(seconds, exit=True)
            try:
                answer = ("", getattr(module, function)(*arguments))
            except Exception as error:
                answer = (str(error) or type(error).__name__, None)
            faulthandler.cancel_dump_traceback_later()
            _write(_answers, answer)
    os._exit(0)


def _listen(pipe: IO[bytes]) -> None:
    """End this process with its parent, even in the middle of a call."""
    with suppress(OSError):
        while request := _read(pipe):
            _requests.put(request)
    os._exit(0)


def _write(pipe: IO[bytes], value: Any) -> None:
    data = marshal.dumps(value)
    pipe.write(len(data).to_bytes(8) + data)
    pipe.flush()


def _read(pipe: IO[bytes]) -> bytes:
    """Return nothing once the other side has gone."""
    return pipe.read(int.from_bytes(pipe.read(8)))
