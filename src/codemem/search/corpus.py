"""The passages that can be found, by their numbers."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import TypeVar

from codemem.code.view import CodeView, indexed_source, place_of
from codemem.indexer.passages import Passage, passages_of
from codemem.indexer.source import blotted_source
from codemem.schema.code import Definition, FileFacts
from codemem.schema.memory import Place
from codemem.schema.postings import Holders, SearchedFile
from codemem.store.catalog_tables.term_rows import TermRows

Value = TypeVar("Value")


class Index:
    """The files of an index of terms, and which numbers are theirs."""

    def __init__(self, terms: TermRows) -> None:
        self.terms = terms
        self.files = list(terms.files())
        end = self.files[-1].first + len(self.files[-1].lengths) if self.files else 0
        # By number. A passage that an edit has outdated has no path.
        self.lengths, self.paths = [0] * end, [""] * end
        for file in self.files:
            numbers = slice(file.first, file.first + len(file.lengths))
            self.lengths[numbers] = file.lengths
            self.paths[numbers] = [file.path] * len(file.lengths)
        self.by_path = {file.path: file for file in self.files}

    def counts(self, *found: Holders) -> dict[int, int]:
        """Add up the counts of each passage that is not outdated."""
        paths, end = self.paths, len(self.paths)
        counts: dict[int, int] = {}
        for holders in found:
            for number, count in zip(*holders, strict=True):
                if number < end and paths[number]:
                    counts[number] = counts.get(number, 0) + count
        return counts

    def holding(self, terms: Iterable[str]) -> dict[str, dict[int, int]]:
        """Return the counts of those of the terms that some passage has."""
        found = {term: self.counts(holders) for term, holders in self.terms.holders(terms).items()}
        return {term: counts for term, counts in found.items() if counts}

    def file_of(self, number: int) -> SearchedFile:
        return self.by_path[self.paths[number]]


class Corpus(Index):
    """The source files."""

    def __init__(self, code: CodeView) -> None:
        super().__init__(code.catalog.terms)
        self.code = code
        self._outline = cache(self._read_outline)
        self._definitions = cache(self._read_definitions)
        self._passages = cache(self._read_passages)

    def definition(self, number: int) -> Definition | None:
        """Return None for the top level of a file."""
        file = self.file_of(number)
        return self._definitions(file.path)[number - file.first]

    def place(self, number: int) -> Place:
        path, definition = self.file_of(number).path, self.definition(number)
        return place_of(path, definition) if definition else Place(path)

    def number_of(self, place: Place) -> int | None:
        if not (file := self.by_path.get(place.path)):
            return None
        keys = [each.key if each else "" for each in self._definitions(file.path)]
        return file.first + keys.index(place.key) if place.key in keys else None

    def numbered(self, by_place: Mapping[Place, Value]) -> dict[int, Value]:
        found = ((self.number_of(place), value) for place, value in by_place.items())
        return {number: value for number, value in found if number is not None}

    def passage(self, number: int) -> tuple[Passage, bytes]:
        """Return a passage with the source of its file, which is empty if that has just changed."""
        file = self.file_of(number)
        passages, source = self._passages(file.path)
        return passages[number - file.first], source

    def text(self, number: int) -> bytes:
        passage, source = self.passage(number)
        text, dialect = passage.text(source), self.code.dialect(self.paths[number])
        return blotted_source(dialect, text) if self.may_hold_secrets(number) else text

    def may_hold_secrets(self, number: int) -> bool:
        return self._outline(self.paths[number]).may_hold_secrets

    def _read_outline(self, path: str) -> FileFacts:
        return self.code.catalog.files.outline(self.by_path[path].digest)

    def _read_definitions(self, path: str) -> Sequence[Definition | None]:
        facts = self._outline(path)
        return [None, *facts.definitions, *facts.fields]

    def _read_passages(self, path: str) -> tuple[list[Passage], bytes]:
        digest = self.by_path[path].digest
        source = indexed_source(self.code.workspace, self.code.catalog, path, digest) or b""
        return passages_of(self._outline(path), source), source
