"""Lets one thread watch the work of another, and stop it.

Work stops where it reports a step, waits for a lock or talks to a child process, so never in the
middle of writing a file.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class Cancelled(BaseException):
    """Like Ctrl+C, it is no error for an operation to handle."""


class Task:
    def __init__(self) -> None:
        self.step = ""
        self.is_cancelled = False
        self.end_wait: Callable[[], object] | None = None

    @contextmanager
    def running(self) -> Iterator[None]:
        before = _running.set(self)
        try:
            stop_if_cancelled()
            yield
        finally:
            _running.reset(before)

    def cancel(self) -> None:
        self.is_cancelled = True
        if end_wait := self.end_wait:
            end_wait()


_running: ContextVar[Task | None] = ContextVar("task", default=None)


def stop_if_cancelled() -> None:
    if (task := _running.get()) and task.is_cancelled:
        raise Cancelled


def report_step(step: str, done: int, total: int) -> None:
    """The `Progress` of work whose caller gave none."""
    stop_if_cancelled()
    if task := _running.get():
        task.step = f"{step}: {done:,} of {total:,}" if total else step


@contextmanager
def waiting(end_wait: Callable[[], object]) -> Iterator[None]:
    """Surround a wait that cannot look up, and that another thread ends by calling `end_wait`."""
    task = _running.get() or Task()
    task.end_wait = end_wait
    try:
        stop_if_cancelled()
        yield
    finally:
        task.end_wait = None
        stop_if_cancelled()
