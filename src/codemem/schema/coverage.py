"""What a test run measured: as a report has it, and by function."""

from typing import NamedTuple


class FileCoverage(NamedTuple):
    ran: set[int]  # Lines.
    runnable: set[int] | None  # None where the report leaves that to the source.
    contexts: dict[int, set[str]]  # By line, the tests that ran it, as the report names them.


class Measured(NamedTuple):
    """One function's coverage."""

    share: float  # Of its lines, from 0 to 1.
    is_old: bool  # It has changed since.
    tests: list[tuple[str, str]]  # The path and key of each test that ran it.


def new_file_coverage() -> FileCoverage:
    return FileCoverage(set(), set(), {})
