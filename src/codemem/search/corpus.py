"""The passages that can be found, by their numbers."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cache, cached_property

from codemem.code.view import CodeView, indexed_source, place_of
from codemem.indexer.passages import Passage, passages_of
from codemem.schema.code import Definition
from codemem.schema.memory import Place
from codemem.schema.postings import SearchedFile


class Corpus:
    def __init__(self, code: CodeView) -> None:
        self.code = code
        self.terms = code.catalog.terms
        self.files = sorted(self.terms.files())
        self._firsts = [file.first for file in self.files]
        end = self.files[-1].first + len(self.files[-1].lengths) if self.files else 0
        # By number. A passage that an edit has outdated has a length of -1.
        self.lengths = [-1] * end
        for file in self.files:
            self.lengths[file.first : file.first + len(file.lengths)] = file.lengths
        self._definitions = cache(self._read_definitions)
        self._passages = cache(self._read_passages)

    @cached_property
    def by_path(self) -> dict[str, SearchedFile]:
        return {file.path: file for file in self.files}

    def holds(self, number: int) -> bool:
        return number < len(self.lengths) and self.lengths[number] >= 0

    def file_of(self, number: int) -> SearchedFile:
        return self.files[bisect_right(self._firsts, number) - 1]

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

    def passage(self, number: int) -> tuple[Passage, bytes]:
        """Return a passage with the source of its file, which is empty if that has just changed."""
        file = self.file_of(number)
        passages, source = self._passages(file.path)
        return passages[number - file.first], source

    def text(self, number: int) -> bytes:
        passage, source = self.passage(number)
        return passage.text(source)

    def _read_definitions(self, path: str) -> Sequence[Definition | None]:
        facts = self.code.catalog.files.outline(self.by_path[path].digest)
        return [None, *facts.definitions, *facts.fields]

    def _read_passages(self, path: str) -> tuple[list[Passage], bytes]:
        digest = self.by_path[path].digest
        source = indexed_source(self.code.workspace, self.code.catalog, path, digest) or b""
        return passages_of(self.code.catalog.files.outline(digest), source), source
