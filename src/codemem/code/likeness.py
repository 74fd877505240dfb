"""Weighs the evidence that one piece of code became another, and says if it is beyond doubt.

Links, `history` and the commits that are memories all judge a rename or a move here.
"""

from collections.abc import Iterable
from typing import NamedTuple

from codemem.schema.memory import Place

# Scores, after doubt.
NEEDED = 0.6
NEEDED_AGAINST_HISTORY = 0.9  # When nothing took its place in the commit in which it went.
BEYOND_DOUBT = 1.3  # Nothing that history could tell would change the answer.
WORTH_OFFERING = 0.45

LEAD = 0.08  # Over the next best.
SOMEWHAT_ALIKE = 0.12  # Below this, callers may only have turned to other code.
_TELLING_SIZE = 16  # Code with fewer features is as it is by chance, in part.
_BOILERPLATE = 8  # The features that any two short definitions may share, such as `def`, `self`.
_MOSTLY_ALIKE = 0.6
_LIKE_NAME = 0.2
_ANCHOR_VOUCHES = 0.2  # The doubt of a candidate that the anchor is likely to have marked.
MOST_OFFERED = 3


class Clues(NamedTuple):
    """What speaks for one candidate. Each measure runs from 0 to 1."""

    path: str
    key: str
    size: int  # Of the code that is sought, in features.
    content: float  # 1 when it is the same apart from its name.
    name: float
    home: float  # It is in the same class and file, or in what they seem to have become.
    position: float  # It stands between the same neighbours.
    callers: bool = False  # What used the old name now uses this one.
    doubt: float = 0  # It may have been there all along.

    @property
    def score(self) -> float:
        telling = min(1, 0.4 + 0.6 * self.size / _TELLING_SIZE)
        return (
            telling * self.content
            + 0.35 * self.name
            + (0.08 if self.name == 1 else 0)
            + 0.15 * self.home
            + 0.25 * self.position
            + (0.38 if self.callers and self.content >= SOMEWHAT_ALIKE else 0)
            - self.doubt
        )

    @property
    def may_be_its_former_self(self) -> bool:
        """Whether it may be what was renamed, without a commit, before the anchor was made.

        That rename can be taken back. Then only the anchor can tell it from what stood beside.
        """
        return self.content >= _MOSTLY_ALIKE and self.doubt <= _ANCHOR_VOUCHES

    @property
    def only_fills_the_gap(self) -> bool:
        """Whether it stands where the code stood, as any newcomer might, and has little else."""
        shares_code = self.content >= _MOSTLY_ALIKE or self.content * self.size >= _BOILERPLATE
        return self.position > 0 and not (shares_code or self.name >= _LIKE_NAME or self.callers)


class Verdict(NamedTuple):
    """Where code is now. If that is not known: where it was last seen, and where it may be."""

    path: str
    key: str
    is_found: bool
    candidates: tuple[str, ...] = ()


def ranked(evidence: Iterable[Clues]) -> list[Clues]:
    return sorted(evidence, key=lambda one: (-one.score, one.path, one.key))


def winner(evidence: Iterable[Clues], needed: float) -> Clues | None:
    top = ranked(evidence)[:2]
    runner_up = top[1].score if len(top) > 1 else 0
    leads = top and top[0].score >= max(needed, runner_up + LEAD)
    return top[0] if leads and not top[0].only_fills_the_gap else None


def offered(evidence: Iterable[Clues]) -> tuple[str, ...]:
    likely = [one for one in ranked(evidence) if one.score + one.doubt >= WORTH_OFFERING]
    return tuple(Place(one.path, one.key).target for one in likely[:MOST_OFFERED])
