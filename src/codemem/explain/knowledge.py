"""What is known of some code: the notes and rules, and the commits that explain it."""

from codemem.linker.extents import with_overlapping
from codemem.recall import rank
from codemem.schema.memory import COMMIT, DERIVED, WRITTEN_SCOPES, Filters, Place
from codemem.schema.results import Memory
from codemem.sync.view import View
from codemem.text.times import timestamp

_MOST_NOTES, _MOST_FOR_QUESTION, _MOST_COMMITS = 50, 3, 2
_MOST_TRACED = 2  # Each takes a walk through the history of its file.


def notes_on(view: View, places: list[Place], question: str) -> list[Memory]:
    """Rules come first, since an edit must keep them."""
    filters = Filters(scopes=WRITTEN_SCOPES, current_at=timestamp())
    places = with_overlapping(places, view.code)
    found: list[Memory] = []
    with view.catalog.reading():
        if places:
            found += rank.recall(view.catalog, "", places, filters, _MOST_NOTES)
        if question:
            found += rank.recall(view.catalog, question, [], filters, _MOST_FOR_QUESTION)
    return sorted({memory.id: memory for memory in found}.values(), key=lambda m: not m.rule)


def commits_on(view: View, places: list[Place]) -> list[Memory]:
    if not (places and view.reads_history):
        return []
    traced = places[:_MOST_TRACED]
    filters = Filters(scopes=(DERIVED,), categories=(COMMIT,), current_at=timestamp())
    makers = view.makers(traced)
    with view.catalog.reading():
        return rank.recall(view.catalog, "", traced, filters, _MOST_COMMITS, makers=makers)
