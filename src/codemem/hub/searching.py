"""Finds other repositories' definitions whose names are made of a question's words."""

from itertools import combinations

from codemem.hub.asking import ask
from codemem.hub.crossings import Crossings
from codemem.hub.far_ends import Far, FarKey, describe
from codemem.hub.publication import word_terms
from codemem.schema import hub
from codemem.schema.answers import Found, SearchResults
from codemem.schema.frozen import replace
from codemem.store.hub import reading
from codemem.store.hub.trips import Trips
from codemem.sync.view import View

_MOST_TERMS, _LONGEST_NAME = 8, 3
_ROWS_PER_NAME = 30
_NOT_DEPENDED_ON = 0.8


def with_outside_code(view: View, found: SearchResults, text: str, limit: int) -> SearchResults:
    """The hub has names and no bodies, so its results are ranked by how much a name covers."""
    terms = list(dict.fromkeys(word_terms(text.partition("\n")[0])))[:_MOST_TERMS]
    (named,) = ask(view, lambda crossings: _named(crossings, terms, limit)).answers
    named = named[: max(limit // 2, limit - len(found.results))]
    own = found.results[: limit - len(named)]
    best = max((result.score for result in own), default=1)
    outside = [_result(far, round(best * share, 4)) for far, share in named]
    # Names that hold the whole question come first, and of those the project's own.
    results = sorted(
        [*own, *outside],
        key=lambda r: (
            not set(terms) <= set(word_terms(r.symbol or "")),
            bool(r.repository),
            -r.score,
        ),
    )
    ceiling = best
    for position, result in enumerate(results):
        ceiling = min(ceiling, result.score) if position else result.score
        results[position] = replace(result, score=ceiling)
    notes = {(note.repository, note.id): note for far, _ in named for note in far.notes}
    return replace(found, results=results, memories=[*found.memories, *notes.values()])


def _named(crossings: Crossings, terms: list[str], limit: int) -> Trips[list[tuple[Far, float]]]:
    suppliers = crossings.suppliers()
    sizes = {*range(1, _LONGEST_NAME + 1), len(terms)} - {0}
    names = {" ".join(sorted(some)) for size in sizes for some in combinations(terms, size)}
    shares: dict[FarKey, float] = {}
    found = yield from reading.some_with_terms(hub.Defined, names, _ROWS_PER_NAME, suppliers)
    for project, defined in found:
        in_symbol = set(word_terms(defined.symbol_key)).intersection(terms)
        in_path = set(word_terms(defined.path)).intersection(terms) - in_symbol
        share = (len(in_symbol) + len(in_path) / 2) / len(terms)
        is_enough = share >= 0.5 if project in suppliers else share > 0.5
        if is_enough and project != crossings.own_id:
            weight = 1 if project in suppliers else _NOT_DEPENDED_ON
            shares[project, defined.path, defined.symbol_key] = share * weight
    best = sorted(shares, key=lambda key: (-shares[key], len(key[2]), key))[:limit]
    far = yield from describe(best, suppliers)
    return [(far[key], shares[key]) for key in best if key in far]


def _result(far: Far, score: float) -> Found:
    why = "its name matches"
    return Found(**far.fields(), end_line=far.last_line, score=score, why=why, matches=[])
