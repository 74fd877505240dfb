"""AsciiDoc."""

import re
from collections.abc import Iterator

from codemem.sync.derived.markup.section import Heading, Section, bodies, joined

_HEADING = re.compile(r"(?:={1,6}|#{1,6})[ \t]++(\S.*)")
_DELIMITER = re.compile(r"([-./+])\1{3,}+$|```")  # Of a listing, a literal or a comment.
_NOT_PROSE = re.compile(r"//|:[\w!-]++:|\[.*\]$|\w++::\S*\[")
_LITERAL = re.compile(r"`\+([^`+]{1,300})\+`")


def sections(text: str) -> Iterator[Section]:
    lines = text.split("\n")
    prose = [""] * len(lines)
    headings = []
    open_block = ""
    for number, line in enumerate(map(str.rstrip, lines)):
        if open_block:
            open_block = "" if line == open_block else open_block
        elif delimiter := _DELIMITER.match(line):
            open_block = delimiter[0]
        elif heading := _HEADING.match(line):
            headings.append(Heading(heading[1], number, number + 1))
        elif not _NOT_PROSE.match(line):
            prose[number] = _LITERAL.sub(r"`\1`", line)
    for title, part in bodies(headings, len(lines)):
        yield Section(title, joined(lines[part]), joined(prose[part]))
