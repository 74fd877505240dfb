"""What tends to change together with some code."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from codemem.code.view import ROOT_FOLDER, CodeView
from codemem.history.facts import CommitFacts
from codemem.schema.memory import FOLDER, Place
from codemem.text.words import is_part_of

_MOST_FILES = 20  # A commit that changes more says nothing of what belongs together.
_FEWEST_COMMITS, _LEAST_SHARE = 2, 0.2
_MOST_COMPANIONS = 8
_CHANGELOG = (
    r"(?i)(?:^|/)(?:change(?:s|log)|history|news|release[-_ ]?notes|what[-_]?s[-_]?new|authors)\b"
)


def companions_of(
    target: Place, commits: Iterable[CommitFacts], code: CodeView
) -> list[tuple[Place, int, float]]:
    """Return places that are still there, each with its number and its share of the commits.

    A file is named only where none of its definitions is.
    """
    focused = list(filter(is_focused, commits))
    counts = Counter(place for each in focused for place in set(_changed(each, code)))
    least = max(_FEWEST_COMMITS, _LEAST_SHARE * len(focused))
    often = [place for place in counts if counts[place] >= least and not _overlaps(place, target)]
    with_definitions = {place.path for place in often if place.key}
    chosen = [place for place in often if place.key or place.path not in with_definitions]
    chosen.sort(key=lambda place: (-counts[place], place))
    return [(p, counts[p], round(counts[p] / len(focused), 2)) for p in chosen[:_MOST_COMPANIONS]]


def is_focused(commit: CommitFacts) -> bool:
    return not commit.is_chore and len(commit.paths) <= _MOST_FILES


def _changed(commit: CommitFacts, code: CodeView) -> Iterator[Place]:
    files = (code.listed_at(path) for path in commit.paths if not re.search(_CHANGELOG, path))
    yield from filter(None, files)
    yield from filter(None, (code.definition(*symbol) for symbol in commit.changed))


def _overlaps(place: Place, target: Place) -> bool:
    if target.kind == FOLDER:
        return place.path.startswith(target.path.removeprefix(ROOT_FOLDER))
    if place.path != target.path:
        return False
    shorter, longer = sorted((place.key, target.key), key=len)
    return not shorter or is_part_of(longer, shorter)
