"""What a test run measured."""

from typing import NamedTuple


class Measured(NamedTuple):
    """One function's coverage, or one file's."""

    ran: int  # Lines; or statements, where the report counts those.
    runnable: int
    is_old: bool  # It has changed since.
    tests: list[tuple[str, str]]  # The path and key of each test that ran it.

    @property
    def share(self) -> float:
        return round(self.ran / self.runnable, 3)


class CoveredLines(NamedTuple):
    """A line that is in neither list has nothing to run."""

    ran: list[int]
    missed: list[int]
