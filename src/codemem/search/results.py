"""Turns the best passages into results, with the lines that matched."""

from codemem.graph.reader import GraphReader
from codemem.indexer.terms import terms_of
from codemem.schema.answers import Found, MatchedLine
from codemem.search.corpus import Corpus
from codemem.search.ranking import Hit
from codemem.text.display import shortened
from codemem.text.masking import masked

_MOST_LINES = 3
_LONGEST_LINE = 200


def present(hit: Hit, corpus: Corpus, reader: GraphReader, *, with_source: bool) -> Found:
    passage, source = corpus.passage(hit.number)
    lines, definition = source.split(b"\n"), passage.definition
    first = definition.first_line if definition else 1
    last = definition.last_line if definition else len(source.splitlines())
    numbers = {
        number
        for start, end in passage.spans
        if start < end
        for number in range(source.count(b"\n", 0, start) + 1, source.count(b"\n", 0, end - 1) + 2)
    }
    shown = masked(source.decode(errors="replace"), is_code=True).split("\n")
    matched = _telling(
        {number: lines[number - 1] for number in sorted(numbers)} if source else {}, hit.terms
    )
    return Found(
        **reader.describe(corpus.place(hit.number)),
        end_line=last,
        score=round(hit.score, 2),
        why=hit.why,
        matches=[
            MatchedLine(line=number, text=shortened(shown[number - 1].strip(), _LONGEST_LINE))
            for number in sorted(matched)
        ],
        source="\n".join(shown[first - 1 : last]) if with_source else None,
        source_line=first if with_source else None,
    )


def _telling(lines: dict[int, bytes], terms: list[str]) -> list[int]:
    """Choose each line for the terms that those chosen before it lack. Rarer ones count more."""
    worth = {term: 1 / rank**0.5 for rank, term in enumerate(terms, 1)}
    held = {number: worth.keys() & terms_of(line) for number, line in lines.items()}
    chosen: list[int] = []
    while len(chosen) < _MOST_LINES and any(held.values()):
        best = max(held, key=lambda number: round(sum(map(worth.__getitem__, held[number])), 6))
        chosen.append(best)
        held = {number: own - held[best] for number, own in held.items()}
    return chosen
