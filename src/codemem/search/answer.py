"""Puts one answer together: routes first, then source, and other texts below it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain, islice

from codemem.graph.reader import GraphReader
from codemem.schema.answers import Found, SearchResults
from codemem.schema.frozen import replace
from codemem.schema.memory import Place
from codemem.search import routes, typos
from codemem.search.corpus import Corpus, Index
from codemem.search.question import Question, read_question
from codemem.search.ranking import Hint, Hit, Ranking
from codemem.search.results import Presenter
from codemem.search.routes import RouteHit
from codemem.search.texts import TextHit, TextRanking
from codemem.store.catalog import TEXTS_INDEXED

_SOURCE_BEFORE_TEXTS, _MOST_TEXTS_LIFTED = 3, 3
_SEARCHED_FOR_ROUTE = 10


class TextsWantedError(Exception):
    """Source does not answer the question, and the other texts have never been indexed."""


class Search:
    """One question. Nothing in it depends on how many results are shown."""

    def __init__(
        self,
        typed: Question,
        corpus: Corpus,
        is_wanted: Callable[[str], bool],
        hints: Mapping[Place, Hint],
        closeness: Mapping[int, float],
    ) -> None:
        self._typed, self._corpus, self._is_wanted = typed, corpus, is_wanted
        self._meant = typos.corrections(typed, corpus, lambda: self._text_index)
        question = read_question(typos.corrected(typed.text, self._meant)) if self._meant else typed
        question = question._replace(is_report=typed.is_report)
        self._ranking = Ranking(question, corpus, hints, closeness, is_wanted)

    @cached_property
    def may_mean_a_route(self) -> bool:
        """Routes are known only once calls are resolved, which no other search waits for."""
        if routes.requests_in(self._typed):
            return True
        if self._ranking.is_exact or not self._typed.is_one_word:
            return False
        best = islice(self._ranking.hits(), _SEARCHED_FOR_ROUTE)
        texts = (self._corpus.text(hit.number).decode(errors="replace") for hit in best)
        return routes.may_name_a_route(self._typed.text, texts)

    def results(self, reader: GraphReader, limit: int, *, with_source: bool) -> SearchResults:
        show = Presenter(self._corpus, reader, with_source=with_source)
        source = (show.passage(self._saying_typos(hit)) for hit in self._ranking.hits())
        # A name that only a text has is not answered by source that has a part of it.
        before_texts = 0 if self._typed.is_one_word else _SOURCE_BEFORE_TEXTS
        found = chain(
            chain.from_iterable(map(show.route, self._routes())),
            islice(source, before_texts),
            (self._shown_text(hit, show) for hit in self._lifted_texts()),
            source,
            (self._shown_text(hit, show) for hit in self._other_texts()),
        )
        results = list(islice(self._with_falling_scores(_each_once(found)), limit))
        return SearchResults(results=results, memories=reader.met())

    def _routes(self) -> list[RouteHit]:
        known = self._corpus.code.catalog.routes.every() if self.may_mean_a_route else []
        return [hit for hit in routes.routes_meant(self._typed, known) if self._is_wanted(hit.path)]

    @cached_property
    def _text_index(self) -> Index:
        catalog = self._corpus.code.catalog
        if catalog.note(TEXTS_INDEXED) is None:
            raise TextsWantedError
        return Index(catalog.text_terms)

    @cached_property
    def _texts(self) -> TextRanking:
        """Most questions are answered by source before this is needed."""
        return TextRanking(self._typed, self._text_index, self._corpus.code.workspace)

    def _lifted_texts(self) -> Iterator[TextHit]:
        """Yield those that have a whole short question, where no source has."""
        ranking = self._ranking
        if not (self._typed.is_report or ranking.is_exact or ranking.wording.holders_of_all()):
            yield from islice(self._texts.with_whole(self._is_wanted), _MOST_TEXTS_LIFTED)

    def _other_texts(self) -> Iterator[TextHit]:
        yield from self._texts.relevant(self._is_wanted)

    def _shown_text(self, hit: TextHit, show: Presenter) -> Found:
        why = self._typed.saying_matched(hit.terms) if hit.terms else "its name matches"
        return show.text(hit, f"{why}; searched as text")

    def _saying_typos(self, hit: Hit) -> Hit:
        taken = (f'"{typed}" taken as "{meant}"' for typed, meant in self._meant.items())
        return hit._replace(why="; ".join([hit.why, *taken]))

    def _with_falling_scores(self, results: Iterable[Found]) -> Iterator[Found]:
        """Only source is scored. Any other result has the score of the one above it."""
        best = next(self._ranking.hits(), None)
        score = round(best.score, 2) if best else 0
        for result in results:
            score = min(result.score or score, score)
            yield replace(result, score=score)


def _each_once(results: Iterable[Found]) -> Iterator[Found]:
    seen = set()
    for result in results:
        if (key := (result.path, result.symbol, result.line)) not in seen:
            seen.add(key)
            yield result
