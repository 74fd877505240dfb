"""The index of the terms in code: the indexer makes it, the store keeps it, search reads it."""

from array import array
from typing import NamedTuple

# Terms with these prefixes say what a passage is called, and not what it holds.
IN_NAME, IN_OWNER, SPELLED = "name:", "owner:", "spelled:"
IN_FILE_NAME, IN_FOLDER = "file:", "folder:"  # A file's first passage has these.
WHOLE = 4  # Counts are in quarters: a word in the details of a doc comment counts as one.
HIGHEST_COUNT = 255
NUMBERS = "I"  # The type code of arrays of passage numbers and of lengths.


class SearchedFile(NamedTuple):
    first: int  # The number of its first passage.
    path: str
    digest: str  # Or, for a file that is not source, its stamp.
    role: str  # A test, an example, generated or vendored; empty for the project's own code.
    lengths: "array[int]"  # How many words each passage has.


class Holders(NamedTuple):
    """The passages that hold a term, and how often. Each spelling of it has its own entry."""

    passages: "array[int]"
    counts: bytes
