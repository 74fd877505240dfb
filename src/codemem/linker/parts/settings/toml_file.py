"""TOML 1.1. Parsers tell no lines, so this finds keys and values, and tomli gives their meaning."""

import re
from collections.abc import Iterator
from typing import Any

import tomli

from codemem.linker.parts.settings.setting import Lines, Setting, invalid, spelled

_GAP = re.compile(r"(?:\s|#.*)*+")
_SHORT_STRING = r""""(?:\\.|[^"\\\n])*+"|'[^'\n]*+'"""
_LONG_STRING = r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}'''
_NAME = re.compile(rf"[ \t]*+(?P<name>[\w-]++|{_SHORT_STRING})[ \t]*+")
_SCALAR = re.compile(rf"(?s:{_LONG_STRING})|{_SHORT_STRING}|[\w:.+-]++(?: \d[\w:.+-]++)?")


def read(text: str, file_name: str, *, is_first_reading: bool) -> list[Setting]:
    return [_Reader(text).document()]


class _Reader:
    def __init__(self, text: str) -> None:
        self._text, self._position, self._lines = text, 0, Lines(text)
        # A table can be added to anywhere in the file, by a header or a dotted key.
        self._tables: dict[tuple[int, str], Setting] = {}

    def document(self) -> Setting:
        root = Setting("", 1, self._lines.at(len(self._text)))
        open_tables = [root]
        while self._skip_gap() < len(self._text):
            if self._text.startswith("[", self._position):
                open_tables = self._header(root)
            else:
                self._pair(open_tables[-1])
            for table in open_tables:
                table.last_line = self._line
        return root

    def _header(self, root: Setting) -> list[Setting]:
        """Return the tables that lead to the one named, and that one."""
        is_item = self._takes("[[") or not self._takes("[")
        *outer, name = self._names()
        self._expect("]]" if is_item else "]")
        tables = [root, *self._descend(root, outer)]
        tables.append(table := self._table(tables[-1], name))
        if is_item:
            table.is_list = True
            table.inner.append(Setting("", self._line, self._line))
            tables.append(table.inner[-1])
        return tables

    def _pair(self, table: Setting) -> None:
        *outer, name = self._names()
        self._expect("=")
        tables = list(self._descend(table, outer))
        [table, *tables][-1].inner.append(self._value(name))
        for dotted in tables:
            dotted.last_line = self._line

    def _value(self, name: str) -> Setting:
        self._skip_gap()
        setting = Setting(name, self._line, self._line)
        if self._takes("["):
            setting.is_list = True
            setting.inner = [self._value("") for _ in self._items_until("]")]
        elif self._takes("{"):
            for _ in self._items_until("}"):
                self._pair(setting)
        else:
            setting.value = spelled(self._loaded(f"value = {self._match(_SCALAR)[0]}")["value"])
        setting.last_line = self._line
        return setting

    def _items_until(self, closer: str) -> Iterator[None]:
        """Stop before each item, for the caller to read it."""
        self._skip_gap()
        while not self._takes(closer):
            yield
            self._skip_gap()
            if not self._text.startswith(closer, self._position):
                self._expect(",")
                self._skip_gap()

    def _names(self) -> list[str]:
        names: list[str] = []
        while not names or self._takes("."):
            name = self._match(_NAME)["name"]
            names += self._loaded(f"{name} = 0") if name[0] in "\"'" else [name]
        return names

    def _descend(self, table: Setting, names: list[str]) -> Iterator[Setting]:
        for name in names:
            yield (table := self._table(table, name))
            if table.is_list:
                yield (table := table.inner[-1])

    def _table(self, outer: Setting, name: str) -> Setting:
        if not (table := self._tables.get((id(outer), name))):
            table = self._tables[id(outer), name] = Setting(name, self._line, self._line)
            outer.inner.append(table)
        return table

    @property
    def _line(self) -> int:
        return self._lines.at(self._position)

    def _skip_gap(self) -> int:
        return self._match(_GAP).end()

    def _takes(self, sign: str) -> bool:
        if is_there := self._text.startswith(sign, self._position):
            self._position += len(sign)
        return is_there

    def _expect(self, sign: str) -> None:
        if not self._takes(sign):
            raise invalid("TOML", self._line)

    def _match(self, pattern: re.Pattern[str]) -> re.Match[str]:
        if not (found := pattern.match(self._text, self._position)):
            raise invalid("TOML", self._line)
        self._position = found.end()
        return found

    def _loaded(self, line: str) -> dict[str, Any]:
        try:
            return tomli.loads(line)
        except ValueError:
            raise invalid("TOML", self._line) from None
