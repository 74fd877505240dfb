"""Respells the strings that have no plain quotes, so that one set of rules finds secrets in all."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

HEREDOC = "<<END"
_REACH = 300  # How far back a line is read.
_OUTSIDE_QUOTES = r"""(?:[^"']|"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+'|(?<=[&<])')*+"""


class _Form(NamedTuple):
    """One that is never closed runs to the end, so that no text is searched twice."""

    sign: str  # Every match holds it. The pattern is compiled only for a text that does.
    pattern: str  # Its `value` is the string's text.
    is_comment: bool = False


def _delimited(prefix: str, signs: str) -> str:
    """Between brackets, which may nest once, or between two of some other sign."""
    pairs = (r"\(", r"\)"), (r"\[", r"\]"), (r"\{", r"\}"), ("<", ">")
    bracketed = "|".join(rf"(?<={a})(?:\\.|[^{a}{b}]|{a}[^{a}{b}]*+{b})*+" for a, b in pairs)
    return (
        rf"{prefix}(?:[(\[{{<]|(?P<sign>[{signs}]))"
        rf"(?P<value>(?(sign)(?:\\.|(?!(?P=sign)).)*+|(?:{bracketed})))(?s:.?)"
    )


# A dialect names those that it has.
FORMS = {
    "%q()": _Form("%", _delimited(r"%(?<![\w)\]]%)(?:[qQwW]|(?=[(\[{|]))", "!|/^~'\"")),
    "~s()": _Form("~", _delimited("~[sScCwW]", "|/")),
    "q{}": _Form(" q", _delimited("q(?<= q)[qw]?", "!|/~")),
    HEREDOC: _Form(
        "<<",
        r"""<<(?:< ?|[-~]|(?=["'A-Z]))["']?(?P<end>[A-Za-z_]\w*+).{0,200}+"""
        r"(?P<value>(?:\n(?![ \t]*+(?P=end)\b).*+)++)(?:\s*+(?P=end))?",
    ),
    "[[]]": _Form("]", r"\[(?P<level>=*+)\[(?P<value>(?s:.*?))(?:\](?P=level)\]|\Z)"),
    'R"()"': _Form(
        'R"', r'(?:u8|[uUL])?R"(?P<end>[^(\s"]{0,16})\((?P<value>(?s:.*?))(?:\)(?P=end)"|\Z)'
    ),
    '#""#': _Form('"#', r'#(?P<more>#{0,9}+)"(?P<value>(?s:.*?))(?:"#(?P=more)|\Z)'),
    '@""': _Form('@"', r'\$?@"(?P<value>(?:[^"]|"")*+)"?'),
    "$$": _Form("$", r"\$(?P<tag>[a-z_]*+)\$(?P<value>(?s:.*?))(?:\$(?P=tag)\$|\Z)"),
    "@''@": _Form("@'", r"@'\n(?P<value>(?s:.*?))(?:\n'@|\Z)"),
    "''": _Form("= ''\n", r"''(?<== '')\n(?P<value>(?s:.*?))(?:''|\Z)"),
    "$''": _Form("$'", r"\$'(?P<value>(?:\\.|[^'\\\n])*+)'?"),
    "--": _Form("--", r"--(?!\[=*\[)(?P<value>.+)", is_comment=True),
    "=begin": _Form("=begin", r"(?m)^=begin(?P<value>(?s:.*?))(?:^=end|\Z)", is_comment=True),
}
# For a text in which any language may stand.
ANY = tuple(name for name, form in FORMS.items() if not form.is_comment)


class Moved(NamedTuple):
    """Where a string's text is in the respelled text."""

    start: int
    end: int
    shift: int  # How much further on it is in the original.


def respelled(text: str, forms: Iterable[str]) -> tuple[str, list[Moved]]:
    pieces, moved, position, length = [], [], 0, 0
    for found, form in sorted(_matches(text, forms), key=lambda each: each[0].start()):
        if found.start() < position or not (value := found["value"].strip()):
            continue
        opening, closing = ("/*", "\n*/") if form.is_comment else _quotes_around(value)
        before = text[position : found.start()] + opening
        start, was = length + len(before), text.index(value, found.start("value"))
        moved.append(Moved(start, start + len(value), was - start))
        pieces += [before, value.replace("`", "_").replace("\\", "_"), closing]
        position, length = found.end(), start + len(value) + len(closing)
    return "".join([*pieces, text[position:]]), moved


def _matches(text: str, forms: Iterable[str]) -> Iterator[tuple[re.Match[str], _Form]]:
    """Pass over what only looks like a string's start, within another string."""
    for form in (FORMS[name] for name in forms if FORMS[name].sign in text):
        pattern, position = re.compile(form.pattern), 0
        while found := pattern.search(text, position):
            line = text[max(found.start() - _REACH, position) : found.start()].rpartition("\n")[2]
            if re.fullmatch(_OUTSIDE_QUOTES, line):
                if form.is_comment or found.end("value") < found.end():  # It is closed.
                    yield found, form
                position = found.end()
            elif not (position := text.find("\n", found.start()) + 1):
                break


def _quotes_around(value: str) -> tuple[str, str]:
    if "\n" in value:
        return "`", "\n`"
    quote = next((quote for quote in "\"'" if quote not in value), "`")
    return quote, quote
