"""A file in which names are sought, with what the index knows of each of its lines."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import accumulate

from codemem.code.source_file import innermost
from codemem.code.view import place_of
from codemem.graph.reader import GraphReader
from codemem.graph.unseen.syntax import Syntax
from codemem.indexer.facets.conventions import CONVENTIONS
from codemem.indexer.facets.naming import NAMING, NEVER, Naming
from codemem.indexer.facets.top_level import TOP_LEVEL
from codemem.indexer.registry import dialect_of
from codemem.schema import code
from codemem.schema.code import Definition, Edge, FileFacts, symbol_of
from codemem.schema.memory import Place
from codemem.text.decoding import decode
from codemem.text.spelling import LARGEST_SEARCHED
from codemem.workspace.disk import UNSETTLED

_NO_FACTS = FileFacts([], [], "", "", None)


class SearchedFile:
    def __init__(self, reader: GraphReader, path: str) -> None:
        self._reader, self.path = reader, path
        row = reader.catalog.files.get(path)
        self._digest = row.digest if row else ""
        self._stamp = row.stamp if row else UNSETTLED
        self.problem = row.problem if row else ""
        self.is_test = bool(row and row.is_test)
        self.dialect = dialect_of(path, row.language) if row and row.digest else None
        self.is_schema = bool(self.dialect and self.dialect.is_schema)

    @cached_property
    def version(self) -> tuple[int, str, int] | None:
        """It changes with all that is known of the file here. One just written has none."""
        if self._stamp == UNSETTLED:
            return None
        return self._stamp, self._digest, self._reader.catalog.edges.checksum(self.path)

    @cached_property
    def naming(self) -> Naming | None:
        return NAMING.of(self.dialect.family) if self.dialect else None

    @property
    def bare_names(self) -> tuple[str, ...]:
        """What a name without a receiver can mean in its language. See `Conventions`."""
        return CONVENTIONS.of_language(self.dialect.language).bare_names if self.dialect else ()

    @property
    def has_bare_members(self) -> bool:
        return "members" in self.bare_names

    @cached_property
    def source(self) -> bytes:
        code = self._reader.view.code
        if self.dialect and (file := code.source_file(self.path)):
            return file.source
        return decode(code.content(self.path, LARGEST_SEARCHED) or b"").encode(errors="replace")

    @cached_property
    def lowered(self) -> bytes:
        return self.source.lower()

    @cached_property
    def lowered_text(self) -> str:
        return self.lowered.decode(errors="replace")

    @property
    def surroundings(self) -> Syntax | None:
        if self._syntax:
            self._reader.shared(SearchedFiles).parsed[self.path] = len(self.source)
        return self._syntax

    @cached_property
    def _syntax(self) -> Syntax | None:
        """A schema has none: the names of other languages stand in it as in any text."""
        if not self.dialect or self.is_schema:
            return None
        return Syntax(self.dialect, self.source, self._reader.view.code.memos)

    @cached_property
    def facts(self) -> FileFacts:
        return self._reader.catalog.files.outline(self._digest) if self._digest else _NO_FACTS

    @cached_property
    def by_key(self) -> dict[str, Definition]:
        return {each.key: each for each in self.facts.named}

    @cached_property
    def edges(self) -> list[Edge]:
        return [edge for _, edge in self._reader.catalog.edges.leaving([self.path])]

    @property
    def outside(self) -> Mapping[str, Sequence[int]]:
        """The lines on which each name from outside the project is used."""
        return self._reader.resolved(self.path).outside

    @cached_property
    def paths_used(self) -> set[str]:
        return {edge.path for edge in self.edges}

    @cached_property
    def paths_imported(self) -> set[str]:
        return {edge.path for edge in self.edges if edge.kind == code.IMPORTS}

    @cached_property
    def edges_by_line(self) -> dict[int, list[Edge]]:
        """An edge without lines, such as one to a base class, starts in its source's heading."""
        found = defaultdict(list)
        for edge in self.edges:
            source = None if edge.lines else self.by_key.get(edge.source)
            for line in self._heading_lines(source) if source else edge.lines:
                found[line].append(edge)
        return found

    def _heading_lines(self, definition: Definition) -> range:
        if definition.kind != code.CLASS:
            return range(definition.line, definition.line + 1)
        start = self._line_starts[min(definition.line, len(self._line_starts)) - 1]
        body = re.compile(rb"\{|:\s*?(?:#.*)?\n|\Z").search(self.source, start, definition.end_byte)
        return range(definition.line, self.line_at(body.start() if body else start) + 1)

    @cached_property
    def names_by_line(self) -> dict[int, list[str]]:
        """Those that are defined there."""
        found = defaultdict(list)
        for each in self.facts.named:
            found[each.line].append(stem_of(each.name))
        return found

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.source.split(b"\n"))]

    def line_at(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def span_of(self, line: int) -> tuple[int, int]:
        """Return the offsets of a line's start and end."""
        line = min(line, len(self._line_starts) - 1)
        return self._line_starts[line - 1], self._line_starts[line] - 1

    def text(self, start: int, end: int) -> str:
        return self.source[start:end].decode(errors="replace")

    @cached_property
    def computed_lookups(self) -> list[re.Match[bytes]]:
        """Where it gets at something by a name which is a value."""
        pattern = self.naming.computed_lookup if self.naming else NEVER
        return list(re.finditer(pattern.encode(), self.source))

    def import_at(self, offset: int) -> str:
        """Return the statement there, if it only binds or exports names. It takes no parser."""
        return next((self.text(*span) for span in self._imports if span[0] <= offset < span[1]), "")

    def is_import_line(self, line: int) -> bool:
        return bool(self.import_at(self.span_of(line)[0]))

    @cached_property
    def import_of(self) -> dict[str, str]:
        """The statement that has each word. Of a block without a common source, its line."""
        statements = [self.text(*span) for span in self._imports]
        by_word = {word: each for each in statements for word in re.findall(r"\w+", each)}
        quoted = (line for each in statements for line in each.split("\n") if line.endswith('"'))
        return by_word | {word: line for line in quoted for word in re.findall(r"\w+", line)}

    @cached_property
    def _imports(self) -> list[tuple[int, int]]:
        statements = TOP_LEVEL.if_any(self.dialect.family) if self.dialect else None
        patterns = statements.imports if statements else ()
        found = (re.finditer(each.encode(), self.source, re.MULTILINE) for each in patterns)
        return [match.span() for matches in found for match in matches]

    def holder(self, line: int) -> Place:
        found = innermost(self.facts.definitions, line)
        return place_of(self.path, found) if found else Place(self.path)

    def has_variable(self, name: str, line: int, besides: str | None = None) -> bool:
        """Say whether a function around a line has a local of this name, `besides` one's own."""
        around = [
            each.key
            for each in self.facts.definitions
            if each.kind == code.FUNCTION and each.first_line <= line <= each.last_line
        ]
        keys = (key for key in around or [""] if key != besides)
        return any(name in self.facts.variables.get(key, "").split() for key in keys)


class SearchedFiles(dict[str, SearchedFile]):
    """Each is read once for a question."""

    def __init__(self, reader: GraphReader) -> None:
        self._reader = reader
        self.parsed: dict[str, int] = {}  # The sizes of those whose syntax was asked for.

    def __missing__(self, path: str) -> SearchedFile:
        self[path] = SearchedFile(self._reader, path)
        return self[path]


def stem_of(name: str) -> str:
    """Return a name without its marks, as in `#count`, `~Cart` and `valid?`."""
    found = re.search(r"\w[\w$]*", name)
    return found[0] if found else ""


def names_in(key: str) -> list[str]:
    return [stem_of(part) for part in symbol_of(key).split(".")]
