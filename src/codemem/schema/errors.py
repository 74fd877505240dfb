"""Failures that name their cause and the way out."""

from collections.abc import Callable

Warn = Callable[[str], None]
Progress = Callable[[str, int, int], None]  # The step, how much of it is done, and its total or 0.


class CodememError(Exception):
    """The request could not be done. The message says why, and what to do instead."""


class NotFoundError(CodememError):
    """No memory or code answers to that name, or more than one does."""


class ConflictError(CodememError):
    """The memory changed after it was read, so the edit was not applied."""


class DamagedCacheError(CodememError):
    """Something that can be rebuilt cannot be read."""


class BusyError(CodememError):
    """Another process kept a database for longer than this one can wait."""


class TooEarlyError(Exception):
    """An early answer would take every file to know. The operation is repeated, and waits."""


class CodememWarning(UserWarning):
    """Something was left out or looks wrong, and the request went ahead."""


def ignore_warning(message: str) -> None:
    """For work that nobody watches. A person gets the same warning from any command."""


def no_progress(step: str, done: int, total: int) -> None:
    pass
