"""What an operation must have current. It says so once, and `Freshness` does the rest."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

# How much of the code is looked at. The files that a need names always are.
NO_CODE = "none"
NAMED_CODE = "named"  # No more than those. A scan is left to a process in the background.
LINKED_CODE = "linked"  # Also what memories are linked to, and every file if some of that is gone.
ALL_CODE = "all"

# How current the derived memories, or the edges, must be.
NOT_READ = "not read"
MAY_LAG = "may lag"  # They are worked out only if they never were, or were lost with the cache.
CURRENT = "current"


class Need(NamedTuple):
    code: str = LINKED_CODE
    files: Collection[str] = ()  # Paths from the root.
    memories: bool = True  # Whether to look at every memory file.
    memory_files: Collection[str] = ()  # Those to read in any case, as after writing them.
    right_now: bool = False  # Otherwise, in a large project, a look in the last moments stands.
    new_commits: bool = False  # Take in what a commit, fetch or switch of branch has changed.
    early: bool = False  # In a large project, answer before the first index ends. See `early.py`.

    # These are looked up for the view. If one is not found, everything is looked at first.
    targets: Sequence[str] = ()
    overloads: bool = False  # Whether a target may stand for each overload of a function.
    memory_ids: Sequence[str] = ()  # Or unique starts of them.
    diff: str | None = None  # A revision: what has changed since the merge base with it.

    derived: str = NOT_READ
    commits: int | None = None  # How many give derived memories, from now on.
    edges: str = NOT_READ
    borders: bool = False  # With the edges, what crosses to and from other projects.
    spellings: bool = False  # The index of which files spell a name.
    terms: bool = False  # The index of the words in source, and that of other texts if it exists.
    text_terms: bool = False  # With `terms`: make the latter if it does not.


NOTHING = Need(NO_CODE, memories=False)
MEMORY_FILES = Need(NO_CODE)  # Enough to see, under a lock, what others have written.
EVERY_FILE = Need(ALL_CODE, right_now=True)
