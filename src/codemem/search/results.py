"""Turns what was found into results, with the lines that matched."""

from collections.abc import Iterable

from codemem.graph.reader import GraphReader
from codemem.indexer.source import shown_source
from codemem.linker.masking import shown_lines
from codemem.schema.answers import Found, MatchedLine
from codemem.schema.code import USES
from codemem.schema.memory import Place
from codemem.search.corpus import Corpus
from codemem.search.lines import telling_lines
from codemem.search.ranking import Hit
from codemem.search.routes import RouteHit
from codemem.search.texts import TextHit
from codemem.text.display import shortened

_LONGEST_LINE = 200
_AROUND_MATCH = 10  # Lines of a text, which may be any length, that count as its source.


class Presenter:
    def __init__(self, corpus: Corpus, reader: GraphReader, *, with_source: bool) -> None:
        self._corpus, self._reader, self._with_source = corpus, reader, with_source

    def passage(self, hit: Hit) -> Found:
        passage, source = self._corpus.passage(hit.number)
        extent = range(1, len(source.splitlines()) + 1)
        if definition := passage.definition:
            extent = range(definition.first_line, definition.last_line + 1)
        place = self._corpus.place(hit.number)
        # Masking is slow. It needs what stands above a definition, and nothing below.
        above = b"\n".join(source.split(b"\n", extent.stop)[: extent.stop])
        dialect = self._corpus.code.dialect(place.path)
        lines = shown_source(dialect, above, self._corpus.may_hold_secrets(hit.number)).split("\n")
        own = {
            number
            for start, end in passage.spans
            if source and start < end
            for number in range(_line_at(start, source), _line_at(end - 1, source) + 1)
        }
        matched = telling_lines(((n, lines[n - 1]) for n in sorted(own)), hit.terms)
        return self._found(place, lines, extent, matched, hit.why, hit.score)

    def text(self, hit: TextHit, why: str) -> Found:
        lines = shown_lines(hit.path, self._corpus.code)
        matched = telling_lines(enumerate(lines, 1), hit.terms)
        first = matched[0] if matched else 1
        count = len(lines) if lines[-1] else len(lines) - 1
        extent = range(max(first - _AROUND_MATCH, 1), min(first + _AROUND_MATCH, count) + 1)
        return self._found(Place(hit.path), lines, extent, matched, why)

    def route(self, hit: RouteHit) -> list[Found]:
        """Return the route, and then its handlers."""
        route = hit.route
        place = Place(hit.path, route.key, route.kind, route.line)
        lines = shown_lines(hit.path, self._corpus.code)
        extent = range(route.line, route.last_line + 1)
        first = [route.line] if route.line <= len(lines) else []
        declared = self._found(place, lines, extent, first, hit.why)
        steps = self._reader.steps([place], [USES], backward=False)
        handlers = self._corpus.numbered({s.place: s for s in steps if s.relation == "handler"})
        return [declared, *(self.passage(Hit(n, 0, f"handles {route.key}", [])) for n in handlers)]

    def _found(
        self,
        place: Place,
        lines: list[str],
        extent: range,
        matched: Iterable[int],
        why: str,
        score: float = 0,
    ) -> Found:
        source = "\n".join(lines[extent.start - 1 : extent.stop - 1])
        return Found(
            **self._reader.describe(place),
            end_line=extent.stop - 1,
            score=round(score, 2),
            why=why,
            matches=[
                MatchedLine(line=number, text=shortened(lines[number - 1].strip(), _LONGEST_LINE))
                for number in matched
            ],
            source=source if self._with_source else None,
            source_line=extent.start if self._with_source else None,
        )


def _line_at(offset: int, source: bytes) -> int:
    return source.count(b"\n", 0, offset) + 1
