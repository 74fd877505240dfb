"""`search`: brings the index of words up to date, asks the memories for hints, then ranks."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from codemem.api.arguments import positive, valid_text
from codemem.api.core import Core
from codemem.api.lookups.semantic_model import meanings
from codemem.code.view import ROOT_FOLDER
from codemem.graph.reader import GraphReader
from codemem.recall import rank
from codemem.schema.answers import SearchResults
from codemem.schema.errors import CodememError, Progress
from codemem.schema.memory import DERIVED, MISSING, Filters, Place
from codemem.search.answer import Search, TextsWantedError
from codemem.search.corpus import Corpus
from codemem.search.question import Question, read_question
from codemem.search.ranking import Hint
from codemem.store.catalog import Catalog
from codemem.sync.need import ALL_CODE, CURRENT, MAY_LAG, NOTHING, Need
from codemem.sync.view import View
from codemem.text.times import timestamp

if TYPE_CHECKING:
    from codemem.recall.meaning import Meanings

_MOST_HINTS = 8
_DERIVED_HINT = 0.4


def search(
    core: Core,
    text: str,
    within: tuple[str, ...],
    limit: int,
    *,
    with_source: bool,
    progress: Progress | None = None,
    everywhere: bool = False,
) -> SearchResults:
    core.workspace.require_project()
    text, limit = valid_text(text).strip(), positive("limit", limit)
    if not text:
        raise CodememError("Say what to search for: a name, a question or a bug report.")
    view = core.view(Need(ALL_CODE, targets=within, derived=MAY_LAG, terms=True), progress)
    model = meanings(core, view, progress)

    def find() -> SearchResults:
        with view.catalog.reading():
            searched = search_in(view, read_question(text), model)
        shown = view
        if searched.may_mean_a_route:
            shown = core.view(NOTHING._replace(edges=CURRENT), progress)
        with shown.catalog.reading():
            return searched.results(GraphReader(shown), limit, with_source=with_source)

    found = with_texts_if_wanted(find, core, progress)
    if not everywhere or within:
        return found
    from codemem.hub.searching import with_outside_code

    return with_outside_code(view, found, text, limit)


def with_texts_if_wanted(
    find: Callable[[], SearchResults], core: Core, progress: Progress | None
) -> SearchResults:
    """Indexing the texts that are not source may take as long again, so it waits for a need."""
    try:
        return find()
    except TextsWantedError:
        core.view(NOTHING._replace(terms=True, text_terms=True), progress)
        return find()


def search_in(view: View, question: Question, model: "Meanings | None") -> Search:
    starts = tuple(place.path.removeprefix(ROOT_FOLDER) for place in view.places)
    corpus = Corpus(view.code)
    closeness = {}
    if model and corpus.files:
        from codemem.search.meaning import close_in_meaning

        closeness = close_in_meaning(question.text, corpus, model.encoder)
    hints = _hints(view.catalog, question.text)
    return Search(question, corpus, lambda path: _is_within(path, starts), hints, closeness)


def _is_within(path: str, starts: tuple[str, ...]) -> bool:
    inside = (path == start or (start[-1:] in "/" and path.startswith(start)) for start in starts)
    return not starts or any(inside)


def _hints(catalog: Catalog, text: str) -> dict[Place, Hint]:
    """Return the code that the notes, docs and commits on the question's subject point to."""
    hints: dict[Place, Hint] = {}
    for memory in rank.recall(catalog, text, [], Filters(current_at=timestamp()), _MOST_HINTS):
        kind, _, name = (memory.source or "").partition(":")
        if kind == "comment":  # Its words are the code's own.
            continue
        links = [link for link in memory.links if link.status != MISSING]
        is_written = memory.scope != DERIVED
        strength = (1 if is_written else _DERIVED_HINT) / max(len(links), 1) ** 0.5
        what = {"commit": f"commit {name[:10]}", "doc": name}.get(kind, f"memory {memory.id}")
        for link in links:
            place = Place(link.path, link.symbol or "")
            hints.setdefault(place, Hint(strength, f"{what} matches, and points to it", is_written))
    return hints
