"""Names the definitions around a line of an old file, by indentation.

Parsing every version that a history touches would take many times as long as indexing. These names
are only guesses, which count once today's parsed definitions have them too. Where indentation
is no guide, `excerpts` asks the real parser.
"""

import re

from codemem.indexer.facets.conventions import CONVENTIONS
from codemem.indexer.registry import Dialect

_MODIFIERS = rb"""(?:(?:export|default|public|private|protected|internal|static|final|abstract|async
    |sealed|partial|open|data|override|inline|suspend|unsafe|const|declare|readonly|typedef|enum
    |actual|expect|operator|infix|pub(?:\([^)]*\))?|@\w+)\s+)*"""
_NAME = rb"(?P<name>[\w$#\x80-\xff]+(?:(?:::|\.)~?[\w\x80-\xff]+)*[?!]?)"
_BY_KEYWORD = re.compile(
    _MODIFIERS
    + rb"""(?: func \s* \( (?:\w+\s+)? \*? (?P<receiver>\w+) [^)]* \) \s*
        | impl (?:<.*?>)? \s+ (?:.*\sfor\s+)?
        | (?: def|class|fn|func|fun|function\*?|struct|interface|trait|enum|object|record|module
            |mod|type ) \s+ (?:<.*?>\s*)? (?:self\.)? )"""
    + _NAME,
    re.VERBOSE,
)
_BY_ASSIGNMENT = re.compile(
    _MODIFIERS + rb"(?:(?:let|var|val)\s+)?" + _NAME + rb"\s*(?::[^=]*)?=(?!=)", re.VERBOSE
)
_BY_PARAMETERS = re.compile(
    rb"""(?!(?:if|else|for|foreach|while|do|switch|case|catch|try|return|throw|new|await|using)\b)
    (?:[^=(.]*[\s*&])?? """
    + _NAME
    + rb"\s*(?:<[^(]*>)?\([^;]*(?:;.*\}\s*)?$",
    re.VERBOSE,
)
_CONTINUATIONS = (b")", b"]", b"{", b"}", b"where")
_ASIDES = (b"#", b"//", b"/*", b"*")
_LONGEST_HEADER = 200
_MOST_DECORATOR_LINES = 10


def indent_of(line: bytes) -> int:
    return len(line) - len(line.lstrip())


def is_inside(line: bytes, indent: int) -> bool:
    """Say whether a line goes on with a definition that is so indented."""
    return not line.strip() or indent_of(line) > indent or line.startswith(_CONTINUATIONS, indent)


def declared_name(line: bytes, language: str) -> str:
    """Return the dotted name that a line seems to declare, or ""."""
    text = line.lstrip()[:_LONGEST_HEADER]
    found = _BY_KEYWORD.match(text)
    if not found and (not indent_of(line) or b"=>" in text):
        found = _BY_ASSIGNMENT.match(text)
    if not found and CONVENTIONS.of_language(language).declared_by != "keyword":
        found = _BY_PARAMETERS.match(text)
    if not found:
        return ""
    name = b".".join(filter(None, (found.groupdict().get("receiver"), found["name"])))
    return name.replace(b"::", b".").decode(errors="replace")


class Nesting:
    """One version of a file, which is asked about from top to bottom."""

    def __init__(self, lines: list[bytes], dialect: Dialect) -> None:
        self._lines, self._language = lines, dialect.language
        self._open: list[tuple[int, str]] = []  # The indent and name of each enclosing line.
        self._read_up_to = 0

    def around(self, position: int, indent: int) -> str:
        """Return the symbol that would hold a line so indented, put before line `position`."""
        self._read(position)
        return ".".join(name for depth, name in self._open if name and depth < indent)

    def at(self, position: int) -> str:
        """Return the symbol that holds a line. A decorator belongs to what it decorates."""
        line = self._lines[position]
        indent = indent_of(line)
        if line.startswith(b"@", indent):
            following = self._lines[position : position + _MOST_DECORATOR_LINES]
            level = (other for other in following if indent_of(other) == indent)
            name = next(filter(None, (declared_name(o, self._language) for o in level)), "")
            return ".".join(filter(None, (self.around(position, indent), name)))
        is_aside = line.startswith(_ASIDES, indent)  # Any other line is part of what it declares.
        return self.around(position + 1, indent if is_aside else indent + 1)

    def _read(self, end: int) -> None:
        """Look back from `end` for ever less indented lines, as far as was read before."""
        opened: list[tuple[int, str]] = []
        least = _LONGEST_HEADER
        for line in reversed(self._lines[self._read_up_to : end]):
            if line[:least].strip() and not line.lstrip().startswith(_CONTINUATIONS + _ASIDES):
                least = indent_of(line)
                opened.append((least, declared_name(line, self._language)))
                if not least:
                    break
        self._open = [*(outer for outer in self._open if outer[0] < least), *reversed(opened)]
        self._read_up_to = max(end, self._read_up_to)
