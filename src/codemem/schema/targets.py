"""The text that names a piece of a project. Nothing else takes that text apart."""

import re
from typing import NamedTuple

from codemem.schema.code import symbol_of

KEY = "key"
SECTION = "section"
LINES = "lines"
MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdx", ".mdc")

_SEPARATOR = "::"
_LINE = re.compile(r"(?::|#L)([0-9]{1,9})(?::L?[0-9]{1,9})?\Z")
_LINES = re.compile(r"(?::|#L)([0-9]{1,9})-L?([0-9]{1,9})\Z")
_SECTION = re.compile(rf"(?i:{'|'.join(map(re.escape, MARKDOWN_SUFFIXES))})(#)(?=.)")


class Target(NamedTuple):
    """A path, and the key of something in that file: a symbol, `#section`, `:3` or `:3-4`.

    A bare name, such as `Cart.total`, reads as a path. Only the code can tell the two apart.
    """

    path: str
    key: str = ""

    @staticmethod
    def parse(text: str) -> "Target":
        path, _, key = text.strip().partition(_SEPARATOR)
        if key:
            return Target(path, key)
        if found := _LINES.search(path, 1):
            return Target.of_lines(path[: found.start()], int(found[1]), int(found[2]))
        if found := _LINE.search(path, 1):
            return Target(path[: found.start()], f":{int(found[1])}")
        if found := _SECTION.search(path):
            return Target(path[: found.start(1)], path[found.start(1) :])
        return Target(path)

    @staticmethod
    def of_lines(path: str, first: int, last: int) -> "Target":
        return Target(path, f":{first}-{last}")

    def __str__(self) -> str:
        is_joined = not self.symbol or self.is_section
        return self.path + ("" if is_joined else _SEPARATOR) + self.key

    @property
    def is_section(self) -> bool:
        return self.key.startswith("#") and self.path.lower().endswith(MARKDOWN_SUFFIXES)

    @property
    def lines(self) -> tuple[int, int] | None:
        """The first and the last line of a range."""
        found = _LINES.match(self.key) if self.key.startswith(":") else None
        return (int(found[1]), int(found[2])) if found else None

    @property
    def line(self) -> int | None:
        found = _LINE.match(self.key)
        return int(found[1]) if found else None

    @property
    def symbol(self) -> str:
        """The key, if it is a name, without what tells overloads apart."""
        return symbol_of(self.key) if self.line is None and not self.lines else ""

    @property
    def name(self) -> str:
        """The last part of the symbol."""
        return self.symbol.rpartition(".")[2]
