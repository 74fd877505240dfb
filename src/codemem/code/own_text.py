"""Splits a file's text among its definitions, its imports and the rest of its top level."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from codemem.code.source_file import SourceFile
from codemem.indexer.facets.top_level import TOP_LEVEL
from codemem.schema.code import CLASS, Definition

_FILE = -1
# Most items bind their last word. `alias "path"`, `Alias = Type` and `a.b` may bind their first.
_FIRST_WORD = r"^\w+(?= [\"=]|\.\w)"


class Binding(NamedTuple):
    """One item of an import or export."""

    source: str
    item: str

    @property
    def names(self) -> set[str]:
        """There are none if it brings whatever its source has, or is there for its effects."""
        if not self.item or self.item.endswith("*") or self.item.startswith(("_ ", ". ")):
            return set()
        return {*re.findall(_FIRST_WORD, self.item), *re.findall(r"[\w$]+", self.item)[-1:]}

    @property
    def is_for_effect(self) -> bool:
        return self.item.startswith("_ ")


class OwnText:
    def __init__(self, file: SourceFile) -> None:
        self.file = file
        self._syntax = TOP_LEVEL.of(file.dialect.family)
        self._children: dict[int, list[Definition]] = {}
        for definition in file.definitions:
            self._children.setdefault(definition.parent, []).append(definition)
        self._index = {definition.key: at for at, definition in enumerate(file.definitions)}

    def of(self, definition: Definition) -> str:
        """Return its text without the definitions in it. Space and remarks go with a member."""
        text = self._around(self._index[definition.key], definition.start_byte, definition.end_byte)
        return _filled_lines(self._without_remarks(text)) if definition.kind == CLASS else text

    @cached_property
    def statements(self) -> str:
        """What the top level does, beside defining and importing."""
        text = self._top_level
        for pattern in self._syntax.imports:
            text = re.sub(pattern, "", text, flags=re.MULTILINE)
        return _filled_lines(text)

    @cached_property
    def bindings(self) -> set[Binding]:
        return set(self._bindings())

    def _bindings(self) -> Iterator[Binding]:
        for pattern in self._syntax.imports:
            for match in re.finditer(pattern, self._top_level, re.MULTILINE):
                source = (match.groupdict().get("source") or "").replace("'", '"')
                items = [item.strip() for item in re.split(r"[,\n(){}]", match["items"])]
                yield from (Binding(source, item) for item in [*filter(None, items)] or [""])

    @cached_property
    def _top_level(self) -> str:
        return self._without_remarks(self._around(_FILE, 0, len(self.file.source)))

    def _around(self, parent: int, start: int, end: int) -> str:
        pieces = []
        for child in self._children.get(parent, ()):
            pieces.append(self.file.source[start : child.start_byte])
            start = max(start, child.end_byte)
        return b"".join([*pieces, self.file.source[start:end]]).decode(errors="replace")

    def _without_remarks(self, text: str) -> str:
        return re.sub(self._syntax.remarks, "", text, flags=re.MULTILINE)


def _filled_lines(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.split("\n") if line.strip(" \t;,"))
