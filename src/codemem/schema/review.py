"""What `review` returns."""

from codemem.schema.answers import Code, Companion, Remnant
from codemem.schema.findings import CheckReport


class Changed(Code):
    """What was removed is given where it was."""

    change: str  # added, removed, signature, body or moved
    is_test: bool


class ChangedRoute(Code):
    change: str  # added, removed or changed
    reason: str  # What a changed one now runs, or no longer does, if that is what changed.


class Forgotten(Companion):
    """A file that did not change, though it usually does when another does."""

    changes_with: str


class Review(CheckReport):
    """All that `check` finds in a diff, and more. `memories` holds the `notes` too."""

    diff: str  # The revision that was compared with.
    changes: list[Changed]
    left_behind: list[Remnant]
    routes: list[ChangedRoute]
    docs: list[Remnant]
    notes: list[str]  # The ids of memories that are not in doubt, on what changed or uses that.
    untested: list[Code]
    usually_changed: list[Forgotten]
    tests: list[str]  # As their runners take them.
    test_total: int  # How many the project has, counted in the same way.
    blind_spots: list[str]
