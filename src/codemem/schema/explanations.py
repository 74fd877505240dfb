"""What `explain` returns."""

from codemem.schema.answers import Code, MatchedLine, Unresolved
from codemem.schema.results import Memory, Result

MOST_STARTS = 4  # That are named, of one way.


class Piece(Code):
    """Some code, with those of its lines that are shown."""

    end_line: int
    lines: list[MatchedLine]


class CallingLine(Code):
    """`line` is the line that uses a piece, in the definition `symbol`."""

    text: str
    why: str  # Such as "calls Cart.total".


class Way(Result):
    """Each of `starts` leads to the first of `through`, and each of those to the next."""

    starts: list[str]
    through: list[str]
    is_unsure: bool  # A call on it may go elsewhere.


class Explanation(Result):
    code: list[Piece]  # Best first.
    callers: list[CallingLine]
    unresolved: list[Unresolved]
    ways: list[Way]
    tests: list[Code]  # The nearest.
    memories: list[Memory]  # Notes and rules, and then commits.
    blind_spots: list[str]
    told_before: dict[str, int]  # Counts of what is not repeated, by what it is.
    told_code: list[str]  # The first few of those places, as targets.
    left_out: dict[str, int]  # The same two, for what did not fit.
    more_code: list[str]
