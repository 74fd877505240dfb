"""Chooses the lines of a passage that show why it was found."""

from collections.abc import Iterable
from itertools import islice

from codemem.indexer.terms import terms_of

_MOST_LINES = 3
_MOST_LOOKED_AT = 200  # For each term.


def terms_by_line(lines: Iterable[tuple[int, str]], terms: list[str]) -> dict[int, set[str]]:
    """Return which of some terms each line holds, for the lines that hold any."""
    # Splitting a line into terms is slow, and a stem is the start of its word but for its end.
    squeezed = [(number, line, line.lower().replace("_", "")) for number, line in lines]
    likely: dict[int, str] = {}
    for start in (term[: max(len(term) - 1, 2)] for term in terms):
        holding = ((number, line) for number, line, plain in squeezed if start in plain)
        likely.update(islice(holding, _MOST_LOOKED_AT))
    held = {n: set(terms_of(likely[n].encode())).intersection(terms) for n in sorted(likely)}
    return {number: own for number, own in held.items() if own}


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
