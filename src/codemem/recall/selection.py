"""Picks from ranked memories a list that is worth reading."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from codemem.schema.memory import COMMIT, DERIVED, EPISODIC, Filters
from codemem.store.catalog_tables.memory_rows import Entry, MemoryRows

_SAME = 0.8  # The share of their words that near-duplicates have in common.
_MOST_COMPARED = 30
_WORD = re.compile(r"\w+")
_TURNS_THE_SENSE = re.compile(r"\d|^(?:no|not|never|t|cannot|without|before|after)$")
_REPEATED_KIND = 0.85  # What is left of a score, for each better memory of its kind.
_ASKS_FOR_HISTORY = (
    r"(?i)\b(?:history|commits?|recent(?:ly)?|lately|introduc\w+|regress\w+|revert\w*|broken?"
    r"|fix\w*|who|no longer|used to|when (?:was|were|did)|what(?: has|'s)? changed)\b"
)


class Candidate(NamedTuple):
    score: float
    id: str
    derived_kind: str  # Its category, or "" for a written memory.
    entry: int | Entry  # Its number, until it is loaded.
    why: str


def asks_for_history(question: str, filters: Filters) -> bool:
    is_filtered_for = EPISODIC in filters.types or COMMIT in filters.categories
    is_of_a_time = filters.since or filters.until
    return bool(is_filtered_for or is_of_a_time or re.search(_ASKS_FOR_HISTORY, question))


def mixed(candidates: list[Candidate]) -> list[Candidate]:
    """Put them in order, so that no one kind of derived memory fills the top.

    Commits have been ranked against each other already.
    """
    earlier: Counter[str] = Counter()
    lowered = []
    for candidate in _in_order(candidates):
        kind = candidate.derived_kind
        lowered.append(candidate._replace(score=candidate.score * _REPEATED_KIND ** earlier[kind]))
        if kind not in ("", COMMIT):
            earlier[kind] += 1
    return _in_order(lowered)


def _in_order(candidates: list[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda candidate: (-candidate.score, candidate.id))


def select(
    ranked: list[Candidate],
    rows: MemoryRows,
    limit: int,
    commits_wanted: int,
    is_shown: Callable[[Entry], bool],
) -> list[tuple[Candidate, Entry]]:
    """Return the best, in order and without near-duplicates.

    Half of the places are kept for written memories, as far as there are any.
    """
    reserved = [each for each in ranked if not each.derived_kind][: (limit + 1) // 2]
    wanted = [each.entry for each in {each.id: each for each in (*reserved, *ranked)}.values()]
    chosen: list[tuple[Entry, set[str]]] = []
    for entry in filter(is_shown, _loaded(wanted, rows, limit)):
        is_commit = entry.record.scope == DERIVED and entry.record.category == COMMIT
        if is_commit and not commits_wanted:
            continue
        words = set(_WORD.findall(entry.record.titled_text.lower()))
        if not any(_repeats(entry, words, *other) for other in chosen[-_MOST_COMPARED:]):
            chosen.append((entry, words))
            if is_commit:
                commits_wanted -= 1
        if len(chosen) == limit:
            break
    by_id = {entry.record.id: entry for entry, _ in chosen}
    return [(candidate, by_id[candidate.id]) for candidate in ranked if candidate.id in by_id]


def _loaded(wanted: list[int | Entry], rows: MemoryRows, at_once: int) -> Iterator[Entry]:
    for start in range(0, len(wanted), at_once):
        batch = wanted[start : start + at_once]
        read = {e.number: e for e in rows.entries(each for each in batch if isinstance(each, int))}
        yield from filter(None, (read.get(e) if isinstance(e, int) else e for e in batch))


def _repeats(entry: Entry, words: set[str], other: Entry, other_words: set[str]) -> bool:
    """The same words say something else of other code, with other figures, or with a "not"."""
    shared = len(words & other_words)
    if not shared or shared < _SAME * (len(words) + len(other_words) - shared):
        return False
    places, other_places = ({link.place for link in each.links} for each in (entry, other))
    if (
        entry.record.scope != DERIVED
        and places
        and other_places
        and places.isdisjoint(other_places)
    ):
        return False
    return not any(map(_TURNS_THE_SENSE.search, words ^ other_words))
