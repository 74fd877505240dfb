"""SQL's tokens. Anchors depend on them.

Each dialect has a grammar of its own, but they share their tokens and how a statement starts.
"""

import re
from collections.abc import Iterator
from functools import cache

from codemem.indexer.schemas.tokens import (
    BLOCK_COMMENT,
    MARK,
    QUOTED_NAME,
    STRING,
    WORD,
    Lexicon,
    Token,
)

BODY = "$$"  # Stands for either end of SQL in dollar quotes.

_LARGEST_WITH_ROWS = 1_000_000
_ESCAPED_STRING = r"'(?:[^'\\]++|''|\\(?s:.))*+'"
_STANDARD_STRING = rf"[Ee]{_ESCAPED_STRING}|'(?:[^']++|'')*+'"
_IN_DOLLARS = r"(?P<tag>\$(?!\d)\w*\$)(?s:.*?)(?P=tag)"
_OF_MYSQL = re.compile(rb"(?i)(?:table|into|exists) `|\bengine ?=|\bdelimiter (?:\$\$|//)")
_STARTS_AS_SQL = re.compile(
    r"(?i)(\$\w*\$)\s*+(?:--|/\*|<<|(?:begin|declare|select|insert|update|delete|with)\b)"
)


@cache
def _lexicon(*, is_mysql: bool, skips_rows: bool) -> Lexicon:
    string = _ESCAPED_STRING if is_mysql else _STANDARD_STRING
    other_comment = "#.*" if is_mysql else r"^[ \t]*(?:#\s|\\[a-z]).*"
    row = rf"\((?:{string}|[^'()]|\(\))*+\)"
    rows = rf"(?i:values\s*+{row}(?:\s*+,\s*+{row})*+|(?<=stdin;)\n(?s:.*?)^\\\.$)"
    return Lexicon(
        comment=rf"--.*|{BLOCK_COMMENT}|{other_comment}",
        rows=rows if skips_rows else "(?!)",
        string=string if is_mysql else f"{string}|{_IN_DOLLARS}",
        quoted_name=r'"[^"\n]*"|`[^`\n]*`|(?<![\w\])])\[[A-Za-z_][\w ]*\]',
        word=r"[\w\x80-\xff]++(?:\$\w+)*+",
    )


def tokens_of(source: bytes, *, skips_rows: bool = False) -> Iterator[Token]:
    """With `skips_rows`, the data of an INSERT or a COPY is one token, which is far quicker."""
    lexicon = _lexicon(is_mysql=bool(_OF_MYSQL.search(source)), skips_rows=skips_rows)
    for token in lexicon.tokens(source, 0, len(source)):
        if token.kind == STRING and (opening := _STARTS_AS_SQL.match(token.text)):
            start, end = token.start + len(opening[1]), token.end - len(opening[1])
            yield Token(MARK, BODY, token.start, start)
            yield from lexicon.tokens(source, start, end)
            yield Token(MARK, BODY, end, token.end)
        else:
            yield token


def name_of(token: Token) -> str:
    """Return "" for what is no name."""
    if token.kind == QUOTED_NAME:
        return token.text[1:-1]
    return token.text if token.kind == WORD and not token.text.isdigit() else ""


def unless_a_dump(text: str) -> str:
    """A large file with more than a few rows is searched as text, and never parsed."""
    if len(text) > _LARGEST_WITH_ROWS and len(text) > 10_000 * text.upper().count("CREATE "):
        raise ValueError("a dump of data")
    return text
