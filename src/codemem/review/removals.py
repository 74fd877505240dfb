"""Finds the code that still uses what a diff removed."""

import re
from collections.abc import Iterator

from codemem.code.changes import REMOVED
from codemem.code.view import place_of
from codemem.graph.leftovers import gone_definitions, remnant, takers_of_withdrawn
from codemem.graph.reader import GraphReader
from codemem.graph.unseen.files import SearchedFiles, names_in
from codemem.graph.unseen.spellings import Spelling, spellings_of_removed
from codemem.indexer.facets.conventions import conventions_at
from codemem.review.base import Base
from codemem.schema import code
from codemem.schema.answers import Remnant
from codemem.schema.code import Definition, Edge, symbol_of
from codemem.schema.memory import Place

_LOADING = re.compile(r"\b(?:import|require|include)\w*[\s(]+[\"'<]")
_MOST_UNSURE = 10  # A name on more lines that never had an edge mostly means something else.


class Removals:
    def __init__(self, reader: GraphReader) -> None:
        self._reader, self._base = reader, reader.shared(Base)
        self._files = reader.shared(SearchedFiles)
        self.users: list[Remnant] = []
        self.too_common: list[str] = []  # The names whose unsure spellings are not listed.
        for path, old in (*gone_definitions(reader), *self._gone_fields()):
            if not old.flags & code.CONSTRUCTOR:  # Its class can still be called.
                self._find_spellings(path, old)
        for each in reader.view.changes:
            if each.change == REMOVED and not each.place.key:
                self.users += self._still_importing(each.place.path)
        self.users += self._still_taking()

    def _gone_fields(self) -> Iterator[tuple[str, Definition]]:
        """A class that is gone stands for its fields."""
        files = self._reader.catalog.files
        for path in sorted(self._base.changed_paths):
            old = self._base.file(path) if files.get(path) else None
            for field in old.fields if old else ():
                has_owner = files.definition(path, field.symbol.rpartition(".")[0])
                if has_owner and not files.definition(path, field.symbol):
                    yield path, field

    def _find_spellings(self, path: str, old: Definition) -> None:
        """A spelling is sure if it led to the definition in the base."""
        spellings = spellings_of_removed(self._reader, path, old)
        edges = [
            (source, edge)
            for source, edge in self._base.edges.entering(path)
            if symbol_of(edge.target) == old.symbol or old.symbol in edge.names
            if edge.label != "guess"
        ]
        sure = [each for each in spellings if self._had_edge(each, edges)]
        unsure = [each for each in spellings if each not in sure and self._is_plausible(each)]
        if len(unsure) > _MOST_UNSURE:
            self.too_common.append(old.symbol)
            unsure = []
        classes = self._classes_of(path, old)
        unsure += self._given_to_namesakes(place_of(path, old), edges, classes)
        may_be_inherited = any(self._reader.outside_bases(c, understood=True) for c in classes)
        for each in (*sure, *unsure):
            is_unsure = may_be_inherited or each in unsure
            about = old.symbol, f"is gone from {path}"
            self.users.append(remnant(self._reader, each.place, each.line, *about, is_unsure))

    def _had_edge(self, spelling: Spelling, edges: list[tuple[str, Edge]]) -> bool:
        path = spelling.place.path
        own = [edge for source, edge in edges if source == path]
        if any(spelling.line in self._base.lines_now(path, edge) for edge in own):
            return True
        was_user = any(edge.source == spelling.place.key for edge in own)
        return was_user and spelling.is_likely and not self._knows_namesake(spelling)

    def _is_plausible(self, spelling: Spelling) -> bool:
        was_for_tests = self._reader.is_in_tests(spelling.origin)
        return spelling.is_likely and not (was_for_tests or self._knows_namesake(spelling))

    def _knows_namesake(self, spelling: Spelling) -> bool:
        """As a file does that has followed the definition to its new place."""
        file, name = self._files[spelling.place.path], names_in(spelling.origin.key)[-1]
        keys = (*file.by_key, *(edge.target for edge in file.edges if edge.label != "guess"))
        return any(names_in(key)[-1] == name for key in keys if name in key)

    def _classes_of(self, path: str, old: Definition) -> list[Place]:
        """Return the class of a member, and its ancestors."""
        reader = self._reader
        owner = reader.catalog.files.definition(path, old.symbol.rpartition(".")[0])
        return [owner, *reader.follow([owner], code.INHERITS, backward=False)] if owner else []

    def _given_to_namesakes(
        self, gone: Place, edges: list[tuple[str, Edge]], classes: list[Place]
    ) -> Iterator[Spelling]:
        """A guess at another class's method is not told from the sure calls in the same edge."""
        name = names_in(gone.key)[-1]
        inherited = {(each.path, f"{each.key}.{name}") for each in classes}
        for source, old in edges if classes else ():
            file, lines = self._files[source], self._base.lines_now(source, old)
            for edge in file.edges:
                is_namesake = edge.source == old.source and edge.target.endswith(f".{name}")
                if is_namesake and (edge.path, edge.target) not in inherited:
                    kept = [n for n in edge.lines if n in lines]
                    if len(kept) < len(edge.lines):
                        yield from (Spelling(gone, file.holder(n), n, True) for n in kept)

    def _still_importing(self, path: str) -> Iterator[Remnant]:
        """An import's edge has no line, so the module's name is sought."""
        folder, _, file_name = path.rpartition("/")
        conventions = conventions_at(path)
        is_package = conventions and file_name in conventions.module_files
        name = folder.rpartition("/")[2] if is_package else file_name.partition(".")[0]
        spelled = re.compile(rf"(?<![\w-]){re.escape(name)}(?![\w-])")
        told = {each.path for each in self.users if each.reason.endswith(path)}
        edges = self._base.edges.entering(path) if name and conventions else ()
        for source in sorted(
            {source for source, edge in edges if edge.kind == code.IMPORTS} - told
        ):
            file = self._files[source]
            if any(map(spelled.search, file.paths_imported)):
                continue  # It has followed the file, or imports what is left of its package.
            for line, text in enumerate(file.source.decode(errors="replace").split("\n"), 1):
                is_import = file.is_import_line(line) or _LOADING.search(text)
                if is_import and spelled.search(text) and self._base.has_text(source, text):
                    yield remnant(self._reader, file.holder(line), line, path, "is gone")

    def _still_taking(self) -> Iterator[Remnant]:
        """Yield the imports of a name that led somewhere, and no longer leads anywhere."""
        for step in takers_of_withdrawn(self._reader):
            name, file = step.origin.key, self._files[step.place.path]
            before = self._base.edges.leaving(file.path)
            if _leads_to(name, before) and not _leads_to(name, file.edges):
                line = file.line_at(file.source.find(name.encode()))
                reason = f"can no longer be imported from {step.origin.path}"
                yield remnant(self._reader, Place(file.path), line, name, reason)


def _leads_to(name: str, edges: list[Edge]) -> bool:
    return any(symbol_of(edge.target) == name and edge.label != "guess" for edge in edges)
