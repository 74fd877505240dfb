"""INI files, and others that configparser can read."""

import configparser
import re
from collections.abc import Iterator
from typing import NamedTuple

from codemem.linker.parts.settings.setting import (
    Setting,
    invalid,
    refuse_long_gaps,
    spelled_untyped,
)

_TOP = "\0"  # The section that is put before the first line, since a file need not start with one.


class _Dialect(NamedTuple):
    delimiters: str = "="
    comments: str = ""  # The signs that start a comment after a value.
    is_continued: bool = False  # By a backslash at the end of a line.
    is_indentation_free: bool = True


_PYTHONS = _Dialect("=:", is_indentation_free=False)
_PROPERTIES = _Dialect("=:", is_continued=True)
_DIALECTS = {
    r"\.properties": _PROPERTIES,
    r"\.(?:service|socket|timer)": _Dialect(is_continued=True),
    r"\.gitmodules": _Dialect(comments="#;", is_continued=True),
    r"npmrc": _Dialect(comments="#;"),
    r"\.cnf|^my\.ini": _Dialect(comments="#"),
    r"^php.*\.ini": _Dialect(comments=";"),
    r"\.editorconfig": _Dialect(),
}


class _Parser(configparser.RawConfigParser):
    """Puts its line before each option's name, which configparser does not otherwise tell."""

    def __init__(self, lines: list[str], delimiters: str) -> None:
        super().__init__(
            allow_no_value=True,
            strict=False,
            default_section=_TOP * 2,
            delimiters=tuple(delimiters),
        )
        self.header_lines: dict[str, int] = {}
        self._line = 0
        self.read_file(self._counted(lines))

    def optionxform(self, optionstr: str) -> str:
        return f"{self._line} {optionstr}"

    def _counted(self, lines: list[str]) -> Iterator[str]:
        for self._line, line in enumerate([f"[{_TOP}]", *lines]):
            if header := self.SECTCRE.match(line.strip()):
                self.header_lines.setdefault(header["header"], self._line)
            yield line


def read(text: str, file_name: str, *, is_first_reading: bool) -> list[Setting]:
    """The first reading took every file for Python's."""
    refuse_long_gaps(text)
    named = (one for pattern, one in _DIALECTS.items() if re.search(pattern, file_name))
    dialect = _PYTHONS if is_first_reading else next(named, _PYTHONS)
    lines = [_plain(line, dialect) for line in text.split("\n")]
    last_lines = _join_continued(lines) if dialect.is_continued else {}
    if dialect is _PROPERTIES:  # There, a space alone may stand between a key and its value.
        lines = [re.sub(r"^([^\s=:#]++)\s++(?![=:])", r"\1=", line) for line in lines]
    try:
        parser = _Parser(lines, dialect.delimiters)
    except (configparser.Error, AttributeError):  # The second, for a value under a bare name.
        raise invalid("INI", 1) from None
    root = Setting("", 1, len(lines))
    for name in parser.sections():
        options = [_option(*item, lines, last_lines) for item in parser.items(name)]
        if name == _TOP:
            root.inner += options
        else:
            line = parser.header_lines.get(name, 1)
            last_line = options[-1].last_line if options else line
            root.inner.append(Setting(name, line, last_line, inner=options))
    return [root]


def _plain(line: str, dialect: _Dialect) -> str:
    """Take from a line what configparser would mistake for a part of a value."""
    if dialect.comments:
        comment = rf"""("[^"]*"|'[^']*')|\s[{dialect.comments}].*"""
        line = re.sub(comment, r"\1", line)
    if dialect is _PROPERTIES and line.lstrip().startswith("!"):
        return ""
    return line.lstrip() if dialect.is_indentation_free else line


def _join_continued(lines: list[str]) -> dict[int, int]:
    """Move lines up to those that they continue. Return the last line of each, by its first."""
    groups: dict[int, list[int]] = {}
    first = None
    for index, line in enumerate(lines):
        if line.startswith(("#", ";")):
            continue
        first = index if first is None else first
        groups.setdefault(first, []).append(index)
        backslashes = len(line) - len(line.rstrip("\\"))
        if backslashes % 2:
            lines[index] = line[:-1]
        else:
            first = None
    for first, group in groups.items():
        joined = "".join(lines[index] for index in group)
        for index in group:
            lines[index] = joined if index == first else ""
    return {first + 1: group[-1] + 1 for first, group in groups.items()}


def _option(
    numbered_name: str, value: str | None, lines: list[str], last_lines: dict[int, int]
) -> Setting:
    number, _, name = numbered_name.partition(" ")
    last_line = last_lines.get(int(number), int(number))
    for _ in range((value or "").count("\n")):
        last_line += 1
        while lines[last_line - 1].lstrip().startswith(("#", ";")):
            last_line += 1
    return Setting(name, int(number), last_line, spelled_untyped(value and value.strip()))
