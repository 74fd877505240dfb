"""Chooses the lines of source that are shown: each once, and as many as there is room for."""

from bisect import bisect
from collections.abc import Hashable
from functools import cache
from itertools import groupby

from codemem.explain.room import Room, size_of
from codemem.explain.subjects import Subject
from codemem.graph.reader import GraphReader
from codemem.linker.masking import shown_lines
from codemem.schema.answers import MatchedLine
from codemem.schema.explanations import Piece
from codemem.schema.memory import Place
from codemem.text.display import inert, shortened

_LONGEST_LINE = 400
_SHORTEST_REPEAT = 4  # After an edit, a few lines may have an old line's text and number by chance.
_GAP = 4  # Bytes for the mark of lines that are left out.
_HEADING = 12  # Bytes for the numbers in it.


class Source:
    def __init__(self, reader: GraphReader, room: Room, told: set[Hashable]) -> None:
        self._reader, self._room, self._told = reader, room, told
        self._file = cache(self._read)
        self._shown: dict[Place, tuple[Subject, list[int]]] = {}
        self.told_before: list[Place] = []

    @property
    def met(self) -> list[Place]:
        """The places of which the reader has source, from this answer or from an earlier one."""
        return [*self._shown, *self.told_before]

    def text(self, path: str, number: int) -> str:
        return "".join(self._file(path)[number - 1 : number])

    def key(self, path: str, number: int) -> Hashable:
        """A line is new again once its text or its number has changed."""
        return path, number, self.text(path, number)

    def has(self, path: str, number: int) -> bool:
        return number in self._numbers_in(path)

    def keys(self) -> list[Hashable]:
        return [self.key(place.path, n) for place, (_, own) in self._shown.items() for n in own]

    def show(self, subject: Subject, most_if_whole: float, most_for_part: float) -> None:
        place, missing = subject.place, self._missing(subject)
        if not missing:
            was_told = any(self.key(place.path, n) in self._told for n in self._extent(subject))
            if was_told and place not in self.met:
                self.told_before.append(place)
            return
        fits = self._size(subject, missing) <= min(most_if_whole, self._room.left)
        if chosen := missing if fits else self._part(subject, missing, most_for_part):
            self._room.left -= self._size(subject, chosen)
            self._shown.setdefault(place, (subject, []))[1].extend(chosen)

    def not_shown(self, subjects: list[Subject]) -> list[Place]:
        lacking = {each.place: each for each in subjects if each.place not in self._shown}
        return [place for place, subject in lacking.items() if self._missing(subject)]

    def lines_cut(self) -> int:
        cut = {(p.path, n) for p, (each, _) in self._shown.items() for n in self._missing(each)}
        return len(cut)

    def pieces(self) -> list[Piece]:
        best_first = sorted(self._shown.items(), key=lambda shown: -shown[1][0].score)
        return [
            Piece(
                **self._reader.describe(place),
                end_line=self._extent(subject).stop - 1,
                lines=[MatchedLine(line=n, text=self.text(place.path, n)) for n in sorted(numbers)],
            )
            for place, (subject, numbers) in best_first
        ]

    def _part(self, subject: Subject, missing: list[int], most: float) -> list[int]:
        """Return as many as fit of its telling lines, or else of its first."""
        wanted = list(filter(set(missing).__contains__, dict.fromkeys(subject.telling or missing)))
        counts, most = range(1, len(wanted) + 1), min(most, self._room.left)
        return wanted[: bisect(counts, most, key=lambda n: self._size(subject, wanted[:n]))]

    def _missing(self, subject: Subject) -> list[int]:
        """Return the lines that neither this answer nor an earlier one has."""
        path, extent = subject.place.path, self._extent(subject)
        here, missing = self._numbers_in(path), list[int]()
        for was_told, run in groupby(extent, lambda n: self.key(path, n) in self._told):
            numbers = list(run)
            if not was_told or len(numbers) < min(_SHORTEST_REPEAT, len(extent)):
                missing += (number for number in numbers if number not in here)
        return missing

    def _numbers_in(self, path: str) -> set[int]:
        return {n for place, (_, own) in self._shown.items() if place.path == path for n in own}

    def _extent(self, subject: Subject) -> range:
        return subject.lines or range(1, len(self._file(subject.place.path)) + 1)

    def _size(self, subject: Subject, numbers: list[int]) -> int:
        place = subject.place
        heading = 0 if place in self._shown else size_of(place.name, place.path) + _HEADING
        text = "".join(f"{number}: {self.text(place.path, number)}\n" for number in numbers)
        gaps = {number + 1 for number in numbers}.difference(numbers)
        return heading + len(inert(text).encode()) + _GAP * len(gaps)

    def _read(self, path: str) -> list[str]:
        lines = shown_lines(path, self._reader.view.code)
        is_binary = any("\0" in line for line in lines)
        kept = [] if is_binary else lines[:-1] if lines[-1:] == [""] else lines
        return [shortened(line.rstrip("\r"), _LONGEST_LINE) for line in kept]
