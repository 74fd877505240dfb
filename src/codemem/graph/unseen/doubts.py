"""All that is not known of who uses some code, and the unsure steps that follow from it."""

from collections.abc import Iterable, Iterator
from typing import Any

from codemem.graph.reader import GraphReader, Step
from codemem.graph.unseen.files import SearchedFiles
from codemem.graph.unseen.reasons import Reason, reasons_for, reasons_for_route
from codemem.graph.unseen.sought import Sought
from codemem.graph.unseen.spellings import Spelling, unresolved_spellings
from codemem.graph.unseen.urls import unresolved_urls
from codemem.schema import code
from codemem.schema.memory import Place
from codemem.text.use_verbs import UNRESOLVED

_MOST_BYTES_PARSED = 3_000_000  # For one question. It takes about a second.
_MOST_UNLIKELY = 30  # More of them are the uses of a common word, and are not walked through.


class Doubts:
    """It is false if everything is accounted for."""

    def __init__(
        self,
        spellings: Iterable[Spelling] = (),
        reasons: Iterable[Reason] = (),
        too_common: dict[Place, int] | None = None,
    ) -> None:
        self.spellings, self.reasons = list(spellings), list(reasons)
        self.too_common = too_common or {}  # How many files were not opened.
        self.unexamined = 0  # Definitions past a limit.

    def __bool__(self) -> bool:
        return bool(self.spellings or self.reasons or self.too_common or self.unexamined)

    def add(self, other: "Doubts") -> None:
        self.spellings += other.spellings
        self.reasons += other.reasons
        self.too_common |= other.too_common
        self.unexamined += other.unexamined


def doubts_of(reader: GraphReader, place: Place) -> Doubts:
    """Nothing names a file or a test case, so they have none."""
    return reader.shared(_Examined)[place]


class Examiner:
    """Gathers the doubts of definitions, up to a number and to a cost. It counts the rest."""

    def __init__(self, reader: GraphReader, most: int) -> None:
        self._reader, self._left = reader, most
        self.doubts = Doubts()

    def examine(self, places: Iterable[Place]) -> list[Place]:
        """Return those that were examined."""
        examined = []
        known = self._reader.shared(_Examined)
        for place in (place for place in places if place.key):
            if self._left <= 0:
                self.doubts.unexamined += 1
                continue
            self.doubts.add(known[place])
            examined.append(place)
            self._left = self._left - 1 if known.bytes_parsed < _MOST_BYTES_PARSED else 0
        return examined


def doubts_about(reader: GraphReader, places: Iterable[Place], most: int) -> Doubts:
    """Examine the first few places, and count the others."""
    examiner = Examiner(reader, most)
    examiner.examine(dict.fromkeys(places))
    return examiner.doubts


def unsure_steps(reader: GraphReader, place: Place) -> Iterator[Step]:
    """Yield a step to whatever may use a place with no edge."""
    doubts = doubts_of(reader, place)
    is_rare = sum(not each.is_likely for each in doubts.spellings) <= _MOST_UNLIKELY
    ends = [(each.place, [each.line]) for each in doubts.spellings if each.is_likely or is_rare]
    ends += [(route, lines) for end, lines in ends for route in routes_at(reader, end, lines[0])]
    ends += [(reason.through, []) for reason in doubts.reasons if reason.through]
    for end, lines in ends:
        in_any_file = Step(place, end, code.USES, UNRESOLVED, [], False, False)
        for step in reader.step_to(place, end, code.USES) or [in_any_file]:
            yield step._replace(relation=UNRESOLVED, lines=lines)


def routes_at(reader: GraphReader, holder: Place, line: int) -> list[Place]:
    nodes = reader.resolved(holder.path).nodes
    there = (node for node in nodes if node.line <= line <= node.last_line)
    return [Place(holder.path, node.key, node.kind, node.line) for node in there]


class _Examined(dict[Place, Doubts]):
    """What is kept counts at its first cost, so that an answer does not depend on earlier ones."""

    def __init__(self, reader: GraphReader) -> None:
        self._reader = reader
        self._plain = reader.view.kept("doubts", self._as_plain_values)
        self._parsed: dict[str, int] = {}

    @property
    def bytes_parsed(self) -> int:
        return sum(self._parsed.values())

    def __missing__(self, place: Place) -> Doubts:
        spellings, reasons, too_common, parsed = self._plain(*place)
        self._parsed |= parsed
        self[place] = Doubts(
            [Spelling(Place(*origin), Place(*at), *rest) for origin, at, *rest in spellings],
            [
                Reason(Place(*origin), cause, detail, through and Place(*through))
                for origin, cause, detail, through in reasons
            ],
            {Place(*origin): count for origin, count in too_common},
        )
        return self[place]

    def _as_plain_values(self, *fields: Any) -> tuple[Any, ...]:
        files = self._reader.shared(SearchedFiles)
        files.parsed = {}
        found = _examine(self._reader, Place(*fields))
        lists = found.spellings, found.reasons, found.too_common.items()
        return *([_plain(record) for record in each] for each in lists), dict(files.parsed)


def _plain(record: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(tuple(each) if isinstance(each, Place) else each for each in record)


def _examine(reader: GraphReader, place: Place) -> Doubts:
    if place.kind == code.ROUTE:
        return Doubts([*unresolved_urls(reader, place)], [*reasons_for_route(reader, place)])
    sought = Sought.at(reader, place) if place.key else None
    if not sought or reader.is_test_case(place.path, place.key, sought.definition.flags):
        return Doubts()
    spellings, unopened = unresolved_spellings(reader, sought)
    # What a runner calls in a test file is run with that file, which is reached already.
    reasons = [] if sought.file.is_test else list(dict.fromkeys(reasons_for(reader, sought)))
    return Doubts(spellings, reasons, {place: unopened} if unopened else {})
