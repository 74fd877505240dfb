"""Finds other repositories' notes: on the code that this one uses, or on a question's subject."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial

from codemem.graph.reader import GraphReader
from codemem.hub.asking import Question, ask
from codemem.hub.crossings import Crossing, Crossings
from codemem.hub.edges import leaving
from codemem.hub.far_ends import current_notes, origins_of
from codemem.hub.notes import is_admitted
from codemem.hub.publication import word_terms
from codemem.schema import hub, trails
from codemem.schema.frozen import replace
from codemem.schema.memory import DERIVED, Filters, Place
from codemem.schema.results import Memory
from codemem.store.hub import reading
from codemem.store.hub.trips import Trips, together
from codemem.sync.view import View

_MOST_TERMS, _NOTES_PER_TERM, _MOST_CANDIDATES = 24, 200, 50
_ON_USED, _ON_IMPORTED, _AROUND, _ON_SUBJECT = 0.5, 0.35, 0.25, 0.4
_NEAR_THE_BEST = 0.7


def with_outside_notes(
    view: View, own: list[Memory], question: str, places: list[Place], filters: Filters, limit: int
) -> list[Memory]:
    """Outside notes follow the project's written ones, and are sure of a third of the room."""
    reader = GraphReader(view)
    inside = [inner for place in places for inner in reader.within(place)]
    terms = list(dict.fromkeys(word_terms(question)))[:_MOST_TERMS]
    if not (inside or terms):
        return own
    questions = partial(_on_used, leaving(view, inside)), partial(_on_subject, terms)
    on_used, on_subject = ask(view, *questions).answers
    # With code to go by, the question only reorders the notes on it.
    matching = {(note.repository, note.id) for note in on_subject}
    found = [_raised(n) if (n.repository, n.id) in matching else n for n in on_used] or on_subject
    outside = best_first(note for note in found if is_admitted(note, filters))
    written = sum(memory.scope != DERIVED for memory in own)
    outside = outside[: max(limit // 3, limit - written)]
    own = _cut(own, limit - len(outside))
    at = max((n for n, memory in enumerate(own, 1) if memory.scope != DERIVED), default=0)
    return [*own[:at], *outside, *own[at:]]


def notes_at(crossing: Crossing) -> Iterator[Memory]:
    (path, key), far = crossing.here, crossing.there
    why = f"{key or path} {crossing.verb} {far.code.symbol or far.code.path}"
    on_it = _ON_IMPORTED if crossing.how == trails.IMPORTED else _ON_USED
    for notes, strength in ((far.notes, on_it), (far.notes_around, _AROUND)):
        yield from (_scored(note, strength, why) for note in notes)


def best_first(notes: Iterable[Memory]) -> list[Memory]:
    best: dict[tuple[str | None, str], Memory] = {}
    for note in sorted(notes, key=lambda note: -(note.score or 0)):
        best.setdefault((note.repository, note.id), note)
    return list(best.values())


def _on_used(used: Question[Crossing], crossings: Crossings) -> Trips[list[Memory]]:
    found = yield from used(crossings)
    return [note for each in found for note in notes_at(each)]


def _on_subject(terms: list[str], crossings: Crossings) -> Trips[list[Memory]]:
    """A dependency's note needs half of the words. Any other needs more than half."""
    suppliers = crossings.suppliers()
    found = yield from reading.some_with_terms(hub.NoteTerm, terms, _NOTES_PER_TERM, suppliers)
    counts = Counter((project, row.note) for project, row in found if project != crossings.own_id)
    shares = {
        (project, note): count / len(terms) * (1 if project in suppliers else 0.8)
        for (project, note), count in counts.items()
        if count * 2 > len(terms) or (count * 2 == len(terms) and project in suppliers)
    }
    least = _NEAR_THE_BEST * max(shares.values(), default=0)
    best = sorted((key for key in shares if shares[key] >= least), key=lambda key: -shares[key])
    if not (best := best[:_MOST_CANDIDATES]):
        return []
    projects, ids = map(set, zip(*best, strict=True))
    rows, origins = yield from together(
        reading.where(hub.Note, project=projects, note=ids), origins_of(projects, suppliers)
    )
    return [
        _scored(note, _ON_SUBJECT * shares[key], "its words match the question")
        for key, note in current_notes(rows, origins).items()
        if key in best
    ]


def _cut(own: list[Memory], room: int) -> list[Memory]:
    """Make room by leaving out derived memories first."""
    kept = sorted(own, key=lambda memory: memory.scope == DERIVED)[:room]
    return [memory for memory in own if memory in kept]


def _scored(note: Memory, strength: float, why: str) -> Memory:
    return replace(note, score=round(strength * (0.5 + note.importance), 4), why=why)


def _raised(note: Memory) -> Memory:
    return replace(note, score=round((note.score or 0) + _ON_SUBJECT, 4))
