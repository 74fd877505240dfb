"""Finds the values of a name that do not stand right after it: in an expression, or in a table."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from codemem.text.secret_forms import STRING_OR_COMMENT

_FARTHEST, _LONGEST_LINE, _DEEPEST = 5000, 300, 8
_ASSIGNED = (
    r"""(?:["'`][\])]?|\??[ \t]*:[\w&'|?.<>\[\], ]{1,40}?(?= =)|[ \t]+\w+|\[\w*\])?"""
    r"[ \t]*(?::?=>?(?!=)|:(?!:))\s*"
)
_TOKEN = (
    rf"(?P<literal>{STRING_OR_COMMENT})|(?P<opening>(?:(?<![\w.])[\w.]*+|(?<=[\])])\.\w++|)[(\[{{])"
    r"|(?P<function>\b(?:function|lambda|func|def)\b|\) ?=>)"
    r"|(?P<closing>[)\]}])|(?P<comma>,)|(?P<end>;|\n(?!\s*[?:|.]))"
)
# Calls that give back what they are given; and those whose later arguments are defaults.
_PASSES_ON = (
    r"(?i)(?:\b|_)(?:\w*of|array|aslist|dict|set|unwrap_or\w*|or_?else\w*|default|strdup|atob"
    r"|b64decode)\($"
)
_LOOKS_UP = r"(?i)(?:\b|_)(?:get\w*|env\w*|config|fetch)\($"
_BEFORE_A_VALUE = r"(?:[(\[{,?:|]|=>|(?<![=!<>])=|\b(?:or|else|to))\s*(?:[A-QS-Za-z@]{1,2}#*)?\Z"
_AFTER_A_KEY = r"\s*(?:=|!=|\b(?:to|in)\b)|:"
_ELEMENT = r"""\s*(?:"[^"\n]*"|'[^'\n]*'|[^,\n"']*),"""


class Value(NamedTuple):
    start: int  # Inside its quotes.
    end: int
    is_direct: bool  # It is not an entry of a collection, or a cell further on.


class _Bracket(NamedTuple):
    holds_values: bool
    is_collection: bool = False
    takes_defaults: bool = False


def values_of(text: str, start: int, end: int) -> Iterator[Value]:
    """Yield what the name between two positions may be given."""
    before = text[max(start - _LONGEST_LINE, 0) : start].rpartition("\n")[2]
    if assigned := re.compile(_ASSIGNED).match(text, end):
        yield from _results(text, assigned.end())
    yield from _unpacked(text, before, end)
    if compared := re.search(r"""["']([^"']+)["'](?: [!=]==? |\.equals\()\$?\Z""", before):
        first, last = (start - len(before) + at for at in compared.span(1))
        yield Value(first, last, is_direct=False)


def _results(text: str, start: int) -> Iterator[Value]:
    """Yield the strings that an expression may come to: branches, defaults and entries."""
    brackets: list[_Bracket] = []
    for token in re.compile(_TOKEN).finditer(text, start, start + _FARTHEST):
        kind = token.lastgroup
        has_ended = not brackets and kind in ("closing", "comma", "end")
        if has_ended or kind == "function" or len(brackets) > _DEEPEST:
            return
        if kind == "opening":
            brackets.append(_bracket(token[0], text[token.start() - 1]))
        elif kind == "closing":
            brackets.pop()
        elif kind == "comma" and brackets[-1].takes_defaults:
            brackets[-1] = brackets[-1]._replace(holds_values=True)
        elif kind == "literal" and token[0][0] in "\"'`" and token[0][1:].endswith(token[0][0]):
            is_led = re.search(_BEFORE_A_VALUE, text[max(token.start() - 40, 0) : token.start()])
            is_key = re.compile(_AFTER_A_KEY).match(text, token.end())
            if is_led and not is_key and all(each.holds_values for each in brackets):
                is_entry = any(each.is_collection for each in brackets)
                yield Value(token.start() + 1, token.end() - 1, not is_entry)


def _bracket(opening: str, previous: str) -> _Bracket:
    is_bare = len(opening) == 1 and previous not in ")]"
    if is_bare or opening.endswith("{"):
        return _Bracket(holds_values=True, is_collection=opening != "(")
    passes_on, looks_up = re.search(_PASSES_ON, opening), re.search(_LOOKS_UP, opening)
    return _Bracket(bool(passes_on), takes_defaults=bool(looks_up))


def _unpacked(text: str, before: str, end: int) -> Iterator[Value]:
    """`user, password = "ada", "…"`"""
    rest = r"(?:, *[\w.$@]+)*[\])]? +:?= +(?:(?:Pair|Triple|array)?[\[(])?"
    if "," not in before and text[end : end + 1] != ",":
        return
    if re.fullmatch(r"\s*(?:\w+ ?)?[\[(]?(?:[\w.$@]+, *)*[$@]?", before):
        elements = _ELEMENT * before.count(",")
        if assigned := re.compile(rest + elements).match(text, end):
            yield from _results(text, assigned.end())


def cells_of(text: str, start: int, end: int) -> Iterator[Value]:
    """Yield what is beside or below a name in a table of Markdown, SQL or CSV, or a YAML list."""
    before = text[max(start - _LONGEST_LINE, 0) : start].rpartition("\n")[2]
    line_start = start - len(before)
    if re.compile(r"[`* ]*\|").match(text, end) and before.lstrip().startswith("|"):
        rows = _rows(text, line_start, "|")
        header, column = next(rows), before.count("|")
        if ruled := re.compile(r".*\n *\|[ :]*-.*\n").match(text, end):
            rows = _rows(text, ruled.end(), "|")
            yield from (row[column] for row in rows if len(row) == len(header))
        elif column + 1 < len(header):
            yield header[column + 1]
            yield from (cell._replace(is_direct=False) for cell in header[column + 2 :])
    elif listed := re.compile(r":(?:\n *- .+)+").match(text, end):
        items = re.compile(r"""\n *- ["']?([^\n"']+)""").finditer(text, *listed.span())
        yield from (Value(*item.span(1), is_direct=False) for item in items)
    elif inserted := re.compile(r"(?i)[\w, `\"]*\)\s*values\s*\(").match(text, end):
        others = _ELEMENT * before.rpartition("(")[2].count(",")
        if found := re.compile(rf"{others}\s*'([^'\n]+)'").match(text, inserted.end()):
            yield Value(*found.span(1), is_direct=True)
    elif not line_start and re.match(r'[\w"-]+(?:,[\w "-]+)+\n', text):
        rows = _rows(text, 0, ",")
        header = next(rows)
        yield from (row[before.count(",")] for row in rows if len(row) == len(header))


def _rows(text: str, start: int, separator: str) -> Iterator[list[Value]]:
    while (line := re.compile(r"(?! *\|[ :]*--).*\n?").match(text, start)) and separator in line[0]:
        row = []
        for cell in line[0].split(separator):
            first = start + len(cell) - len(cell.lstrip(' `*"'))
            row.append(Value(first, first + len(cell.strip(' `*"\n')), is_direct=True))
            start += len(cell) + 1
        yield row
        start = line.end()
