"""INI files, and others that configparser can read."""

import configparser
from collections.abc import Iterator

from codemem.linker.parts.settings.setting import (
    Setting,
    invalid,
    refuse_long_gaps,
    spelled_untyped,
)

_TOP = "\0"  # The section that is put before the first line, since a file need not start with one.


class _Parser(configparser.RawConfigParser):
    """Puts its line before each option's name, which configparser does not otherwise tell."""

    def __init__(self, lines: list[str]) -> None:
        super().__init__(allow_no_value=True, strict=False, default_section=_TOP * 2)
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


def read(text: str) -> list[Setting]:
    refuse_long_gaps(text)
    lines = text.split("\n")
    try:
        parser = _Parser(lines)
    except (configparser.Error, AttributeError):  # The second, for a value under a bare name.
        raise invalid("INI", 1) from None
    root = Setting("", 1, len(lines))
    for name in parser.sections():
        options = [_option(*item, lines) for item in parser.items(name)]
        if name == _TOP:
            root.inner += options
        else:
            line = parser.header_lines.get(name, 1)
            last_line = options[-1].last_line if options else line
            root.inner.append(Setting(name, line, last_line, inner=options))
    return [root]


def _option(numbered_name: str, value: str | None, lines: list[str]) -> Setting:
    number, _, name = numbered_name.partition(" ")
    last_line = int(number)
    for _ in range((value or "").count("\n")):
        last_line += 1
        while lines[last_line - 1].lstrip().startswith(("#", ";")):
            last_line += 1
    return Setting(name, int(number), last_line, spelled_untyped(value and value.strip()))
