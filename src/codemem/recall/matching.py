"""Finds the memories that share words with a question, and tells a match from a coincidence."""

import math
import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from codemem.store.catalog_tables.word_rows import WordRows
from codemem.text.human_languages import language_of
from codemem.text.words import VAGUE_WORDS, search_words, spelled_out

_LONGEST_QUESTION = 20_000
_MOST_WORDS = 64
LONGEST_ABBREVIATED = 300  # In a longer text, some run of words has any initials.
_MANY_HOLDERS = 500  # A word that more memories hold is only looked for among the likeliest.
_LIKELIEST = 100
_COMMONEST = 0.05  # As a share of the memories.
_SMALLEST_SAMPLE = 20  # Counts among fewer memories say little of how rare a word is.
_CLAUSE_BREAK = re.compile(r"[.?!;:]\s|\n\n|\sand\s")
# A few memories cannot show that these say nothing of a subject.
_VAGUE_WEIGHT = 0.3
# A relevant match has this share of a clause, or this many telling words. A strong one has both,
# or much more of either.
_LEAST_SHARE, _LEAST_WORDS = 0.28, 2
_STRONG_SHARE, _STRONG_WORDS = 0.55, 4


class Match(NamedTuple):
    """The words that some memories share with the question."""

    weight: float  # The sum of BM25's weights for them.
    words: list[str]  # The most telling first.
    is_relevant: bool
    is_strong: bool
    share: float  # Of the clause that it covers best.


def find_matches(question: str, rows: WordRows, also: Collection[int]) -> dict[int, Match]:
    """Return the relevant matches by memory, and whatever words the memories `also` hold."""
    parts, language = _CLAUSE_BREAK.split(question[:_LONGEST_QUESTION]), language_of(question)
    clauses = [search_words(part, language) for part in parts]
    words = list(dict.fromkeys(word for clause in clauses for word in clause))[:_MOST_WORDS]
    if not words:
        return {}
    total = rows.count() + _SMALLEST_SAMPLE
    counts = _worth_reading({word: rows.count_holding(word) for word in words}, total)
    weights = {word: _weight(word, count, total) for word, count in counts.items()}
    held = _words_held(counts, rows, also)
    shares = [_shares(clause, weights) for clause in clauses[:_MOST_WORDS]]
    words = list(counts)
    runs = spelled_out(question[:LONGEST_ABBREVIATED])
    for abbreviation, memory in rows.abbreviating(runs):
        for word in counts.keys() & runs[abbreviation]:
            _mark(held, [memory], words.index(word))
    matches = {bits: _match([*_chosen(words, bits)], weights, shares) for bits in {*held.values()}}
    relevant = {bits for bits, match in matches.items() if match.is_relevant}
    return {n: matches[bits] for n, bits in held.items() if bits in relevant or n in also}


def _worth_reading(counts: dict[str, int], total: int) -> dict[str, int]:
    """Order words from the rarest. Leave out the commonest, which cost most and say least."""
    kept: dict[str, int] = {}
    for word in sorted(counts, key=counts.__getitem__):
        is_costly = counts[word] > max(_MANY_HOLDERS, total * _COMMONEST)
        if is_costly and sum(map(bool, kept.values())) >= _LEAST_WORDS:
            break
        kept[word] = counts[word]
    return kept


def _weight(word: str, count: int, total: int) -> float:
    count = max(count, 1)  # A word that nobody used is no rarer than one that was used once.
    rarity = math.log(1 + (total - count + 0.5) / (count + 0.5))
    return rarity * (_VAGUE_WEIGHT if word in VAGUE_WORDS else 1)


def _words_held(counts: dict[str, int], rows: WordRows, also: Collection[int]) -> dict[int, int]:
    """Return a bit for each word that a memory holds. Words are given from the rarest."""
    held: dict[int, int] = {}
    common = [word for word, count in counts.items() if count > _MANY_HOLDERS]
    first_common = len(counts) - len(common)
    for position, word in enumerate(list(counts)[:first_common]):
        _mark(held, rows.holding(word) if counts[word] else [], position)
    likeliest = {*also, *held, *_holding_most(common, rows)} if common else ()
    for position, word in enumerate(common, first_common):
        _mark(held, rows.holding_among(word, likeliest), position)
    return held


def _mark(held: dict[int, int], holders: list[int], position: int) -> None:
    bit = 1 << position
    known = {memory: held[memory] | bit for memory in held.keys() & holders}
    held |= dict.fromkeys(holders, bit)
    held |= known


def _chosen(words: list[str], bits: int) -> Iterator[str]:
    while bits:
        position = bits.bit_length() - 1
        bits ^= 1 << position
        yield words[position]


def _holding_most(words: list[str], rows: WordRows) -> set[int]:
    """Look for all the words, and then for ever fewer of the first, until there are enough."""
    found: set[int] = set()
    while words and len(found) < _LIKELIEST // 5:
        found.update(rows.holding_all(words, _LIKELIEST))
        words = words[: len(words) * 3 // 4]
    return found


def _shares(clause: list[str], weights: dict[str, float]) -> dict[str, float]:
    """Return the part of a clause that each of its words stands for.

    One telling word of two is enough, even if it is the subject of half of the memories.
    """
    known = weights.keys() & clause
    whole = sum(weights[word] for word in known)
    least = _LEAST_SHARE if len(known) <= _LEAST_WORDS else 0
    shares = {word: weights[word] / whole for word in known}
    return shares | {word: max(shares[word], least) for word in known - VAGUE_WORDS}


def _match(words: list[str], weights: dict[str, float], clauses: list[dict[str, float]]) -> Match:
    words.sort(key=weights.__getitem__, reverse=True)
    share = max(sum(clause.get(word, 0) for word in words) for clause in clauses)
    telling = sum(word not in VAGUE_WORDS for word in words)
    signs = (share >= _LEAST_SHARE, telling >= _LEAST_WORDS)
    return Match(
        weight=sum(weights[word] for word in words),
        words=words,
        share=share,
        is_relevant=any(signs),
        is_strong=all(signs) or share >= _STRONG_SHARE or telling >= _STRONG_WORDS,
    )
