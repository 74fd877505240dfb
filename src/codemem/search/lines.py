"""Chooses the lines of a passage that show why it was found."""

from collections.abc import Iterable
from itertools import islice

from codemem.indexer.terms import terms_of

_MOST_LINES = 3
_LONGEST_PIECE = 600
_MOST_LOOKED_AT = 200  # For each term.


def terms_by_line(lines: Iterable[tuple[int, str]], terms: list[str]) -> dict[int, set[str]]:
    """Return which of some terms each line holds. Of a very long line, its best piece counts."""
    pieces = [
        (number, piece, piece.lower().replace("_", ""))
        for number, line in lines
        for piece in _pieces_of(line)
    ]
    # Splitting into terms is slow, and a stem is the start of its word but for its last letter.
    likely: set[tuple[int, str]] = set()
    for start in (term[: max(len(term) - 1, 2)] for term in terms):
        holding = ((number, piece) for number, piece, plain in pieces if start in plain)
        likely.update(islice(holding, _MOST_LOOKED_AT))
    held: dict[int, set[str]] = {}
    for number, piece in sorted(likely):
        own = set(terms_of(piece.encode())).intersection(terms)
        if len(own) > len(held.get(number, ())):
            held[number] = own
    return held


def _pieces_of(line: str) -> list[str]:
    """They overlap by half, so that no word is only ever cut."""
    if len(line) <= _LONGEST_PIECE:
        return [line]
    return [line[at : at + _LONGEST_PIECE] for at in range(0, len(line), _LONGEST_PIECE // 2)]


def telling_lines(lines: Iterable[tuple[int, str]], terms: list[str]) -> list[int]:
    """Choose each line for the terms that those chosen before it lack. The first count most."""
    worth = {term: 1 / rank**0.5 for rank, term in enumerate(terms, 1)}
    held = terms_by_line(lines, terms)
    chosen: list[int] = []
    while len(chosen) < _MOST_LINES and any(held.values()):
        best = max(held, key=lambda number: round(sum(map(worth.__getitem__, held[number])), 6))
        chosen.append(best)
        held = {number: own - held[best] for number, own in held.items()}
    return sorted(chosen)
