"""Puts doubts into an answer: the unresolved lines, and one sentence for each kind of doubt."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from codemem.graph.reader import GraphReader
from codemem.graph.unseen.doubts import Doubts
from codemem.graph.unseen.spellings import Spelling
from codemem.schema.answers import NO_EDGE_LEADS, Unresolved
from codemem.schema.code import symbol_of
from codemem.store.catalog import HIDDEN
from codemem.text.display import first_few, plural, shortened
from codemem.text.spelling import may_hold_code

_MOST_NAMED = 3
_LONGEST_LINE = 200


class Told(NamedTuple):
    """The fields of an answer that say what it has not seen."""

    blind_spots: list[str]
    unresolved: list[Unresolved]
    unresolved_count: int


def tell(reader: GraphReader, doubts: Doubts, limit: int) -> Told:
    lines = _one_a_line(doubts)
    return Told(sentences(reader, doubts), _described(reader, lines[:limit]), len(lines))


def _one_a_line(doubts: Doubts) -> list[Spelling]:
    """Return one spelling for each line, the likeliest first."""
    by_line: dict[tuple[str, int], Spelling] = {}
    for each in sorted(doubts.spellings, key=lambda each: not each.is_likely):
        by_line.setdefault((each.place.path, each.line), each)
    return list(by_line.values())


def _described(reader: GraphReader, spellings: list[Spelling]) -> list[Unresolved]:
    found = []
    for each in spellings:
        name = symbol_of(each.origin.key)
        text = shown_line(reader, each.place.path, each.line, name)
        fields = reader.describe(each.place._replace(line=each.line))
        found.append(Unresolved(**fields, text=text, may_mean=name))
    return found


def _masked_lines(reader: GraphReader) -> Callable[[str], list[str]]:
    from codemem.linker.masking import shown_lines

    return cache(lambda path: shown_lines(path, reader.view.code))


def shown_line(reader: GraphReader, path: str, line: int, symbol: str) -> str:
    """A minified line is shown from shortly before the name."""
    text = "".join(reader.shared(_masked_lines)(path)[line - 1 : line]).strip()
    start = text.find(symbol.rpartition(".")[2]) - _LONGEST_LINE // 2
    is_far = start > 0 and len(text) > _LONGEST_LINE
    return shortened(f"…{text[start:]}" if is_far else text, _LONGEST_LINE)


def sentences(reader: GraphReader, doubts: Doubts) -> list[str]:
    kinds = _kinds(reader, doubts)
    found = [f"{cause}: {first_few(items, _MOST_NAMED)}." for cause, items in kinds if items]
    if doubts.unexamined:
        found.append(
            f"The names of {plural(doubts.unexamined, 'more definition')} were not sought."
        )
    return found


def _kinds(reader: GraphReader, doubts: Doubts) -> Iterator[tuple[str, list[str]]]:
    yield NO_EDGE_LEADS, [f"{each.place.path}:{each.line}" for each in _one_a_line(doubts)]
    by_cause: dict[str, dict[str, str]] = {}
    for reason in doubts.reasons:
        name = reason.origin.name
        item = f"{name} ({reason.detail})" if reason.detail else name
        by_cause.setdefault(reason.cause, {}).setdefault(name, item)
    yield from ((cause, list(items.values())) for cause, items in by_cause.items())
    yield (
        "Too common a name to look at everywhere",
        [
            f"{place.name} ({plural(count, 'more file')})"
            for place, count in doubts.too_common.items()
        ],
    )
    absent = filter(may_hold_code, reader.catalog.note(HIDDEN, ()))
    yield "Could not be searched", [*absent, *reader.view.words.unreadable]
