"""C and C++ are read as text, because their trees hide macros and the branches of `#if`."""

import re
from collections.abc import Iterator

from codemem.indexer.family import Dialect
from codemem.indexer.normal_form.literals import QUOTE, spelled_number
from codemem.indexer.normal_form.modifiers import Modifier, Site, compiled_if, place_in_count
from codemem.indexer.normal_form.tokens import SLASH_COMMENTS, NormalForm, Span
from codemem.schema.code import FUNCTION

_LEXEME = re.compile(
    rb"""//[^\n]*|/\*.*?(?:\*/|\Z)
    |(R"(?P<fence>[^(\s]{0,16})\(.*?(?:\)(?P=fence)"|\Z)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'
    |\.?\d(?:[eEpP][-+]|[\w.'])*|[\w\x80-\xff]+|\+\+|--|&&|::|[^\s\\])""",
    re.DOTALL | re.VERBOSE,
)
_NESTING = {b"(": 1, b")": -1}
_BRACES = {b"{": 1, b"}": -1}
# With the depth in braces at which each gives members their access.
_SECTIONS = {(0, b"class"), (0, b"struct"), (1, b"public"), (1, b"protected"), (1, b"private")}
_BEFORE_A_WHOLE_VALUE = (b"return", b"=", b"(")


class _AsText(NormalForm):
    def tokens(
        self, dialect: Dialect, source: bytes, whole: Span, methods: list[Span]
    ) -> list[list[bytes]]:
        starts = [whole[0], *(end for _, end in methods)]
        ends = [*(start for start, _ in methods), whole[1]]
        own = b" ".join(source[start:end] for start, end in zip(starts, ends, strict=True))
        return [_lexemes(own), *(_signature(_lexemes(source[start:end])) for start, end in methods)]


def _access(site: Site) -> Iterator[Modifier]:
    """A member has that of its section, and an unnamed namespace hides what it holds."""
    if not site.owner:
        if site.definition.access == "private":
            yield Modifier([b"private"], site.span)
        return
    level, depth = None, 0
    for found in _LEXEME.finditer(site.source, site.owner.start_byte, site.span[0]):
        depth += _BRACES.get(found[0], 0)
        if (depth, found[0]) in _SECTIONS:
            level = found
    if level and level[0] not in (b"public", b"struct"):
        yield Modifier([level[0].replace(b"class", b"private")], level.span())


def _linkage(site: Site) -> Iterator[Modifier]:
    """`extern "C"` holds until its block or its one declaration ends."""
    start = site.source.rfind(b'extern "C"', 0, site.span[0])
    if start < 0 or site.owner or site.definition.kind != FUNCTION:
        return
    depth = 0
    for found in _LEXEME.finditer(site.source, start, site.span[0]):
        depth += _BRACES.get(found[0], 0)
        if depth <= 0 and found[0] in (b"}", b";"):
            return
    is_commented = b"//" in site.source[site.source.rfind(b"\n", 0, start) + 1 : start]
    if not is_commented:
        yield Modifier([b"extern", b'"C"'], (start, start + 1))


_MODIFIERS = (_access, _linkage, compiled_if, place_in_count("enumerator_list"))
NORMAL_FORM = dict.fromkeys(
    ("c", "cpp"), _AsText({}, SLASH_COMMENTS, has_hints=False, modifiers=_MODIFIERS)
)


def _lexemes(text: bytes) -> list[bytes]:
    """Adjacent strings are joined, and trailing commas and outermost parentheses dropped."""
    tokens: list[bytes] = []
    opened: list[int] = []
    last_group = None  # Where the parenthesis opened that the last token closed.
    for token in filter(None, (found[1] for found in _LEXEME.finditer(text))):
        if last_group and token in (b";", b")") and _is_needless(tokens, last_group):
            del tokens[last_group], tokens[-1]
        last_group = opened.pop() if token == b")" and opened else None
        if token == b"(":
            opened.append(len(tokens))
        elif token == b"}" and tokens[-1:] == [b","]:
            tokens.pop()
        elif token.startswith(QUOTE) and tokens and tokens[-1].startswith(QUOTE):
            token = tokens.pop()[:-1] + token[1:]
        tokens.append(spelled_number(token) if token[:1].isdigit() else token)
    return tokens


def _signature(tokens: list[bytes]) -> list[bytes]:
    """Cut a function's tokens at its body, or at a constructor's initialisers."""
    depth = 0
    for position, token in enumerate(tokens):
        depth += _NESTING.get(token, 0)
        if not depth and token in (b"{", b":"):
            return tokens[:position]
    return tokens


def _is_needless(tokens: list[bytes], opening: int) -> bool:
    """A comma inside may be the comma operator, which the parentheses keep from splitting."""
    return tokens[opening - 1] in _BEFORE_A_WHOLE_VALUE and b"," not in tokens[opening:]
