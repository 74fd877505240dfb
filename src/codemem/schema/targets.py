"""The text that names a piece of a project. Nothing else takes that text apart."""

import re
from typing import NamedTuple

from codemem.schema.code import symbol_of

_SEPARATOR = "::"
_LINE = re.compile(r"(?::|#L)([0-9]{1,9})(?:[-:]L?[0-9]{1,9})?\Z")


class Target(NamedTuple):
    """A path, and the key of something in that file: a symbol, or a line as `:3`.

    A bare name, such as `Cart.total`, reads as a path. Only the code can tell the two apart.
    """

    path: str
    key: str = ""

    @staticmethod
    def parse(text: str) -> "Target":
        path, _, key = text.strip().partition(_SEPARATOR)
        if not key and (found := _LINE.search(path, 1)):
            return Target(path[: found.start()], f":{int(found[1])}")
        return Target(path, key)

    def __str__(self) -> str:
        is_joined = not self.key or self.line is not None
        return self.path + ("" if is_joined else _SEPARATOR) + self.key

    @property
    def line(self) -> int | None:
        found = _LINE.match(self.key)
        return int(found[1]) if found else None

    @property
    def symbol(self) -> str:
        """The key, if it is a name, without what tells overloads apart."""
        return symbol_of(self.key) if self.line is None else ""

    @property
    def name(self) -> str:
        """The last part of the symbol."""
        return self.symbol.rpartition(".")[2]
