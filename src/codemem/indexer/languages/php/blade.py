"""Blade's templates, read as the PHP that they hold. Each piece of code stays on its line."""

import re

import tree_sitter_php

from codemem.indexer.languages.php import reading
from codemem.schema.code import FileFacts

DIRECTIVE = "blade_"  # `@include(...)` becomes a call of `blade_include`.
TAG = f"{DIRECTIVE}tag"  # And `<x-alert>` one of this, with the component's name.

_PIECE = re.compile(
    r"""\{\{--.*?(?:--\}\}|\Z) | @verbatim.*?(?:@endverbatim|\Z) | @\{\{ | @@
    | (?:@php\b(?!\s*\()|<\?php)(?P<statements>.*?)(?:@endphp|\?>|\Z)
    | (?:\{\{|\{!!|<\?=)(?P<echoed>.*?)(?:\}\}|!!\}|\?>|\Z)
    | (?<!\w)@(?P<directive>\w+)[ ]?(?=\()
    | <x-(?!slot)(?P<component>[\w.-]+)(?P<attributes>(?:"[^"]*+"|[^">])*+)""",
    re.DOTALL | re.VERBOSE,
)
_BOUND_ATTRIBUTE = re.compile(r'\s:[\w-]+="([^"]*)"|\{\{(?!--)(.*?)\}\}')
_STRING_OR_BRACKET = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|[()]""")
_LOOPS = {"foreach": "foreach", "forelse": "foreach", "for": "for"}
_OF_CSS = ("media", "supports", "container", "import")


class Blade(reading.Php):
    def extract(self, source: bytes) -> FileFacts:
        """Only lines are kept, so definitions are those that PHP itself finds in the file."""
        facts = reading.LANGUAGE.extract(_php_in(source.decode(errors="replace")).encode())
        plain = reading.LANGUAGE.extract(source if b"<?php" in source else b"")
        return facts._replace(definitions=plain.definitions, fields=plain.fields)


def _php_in(text: str) -> str:
    parts, position, lines, written = ["<?php "], 0, 0, 0
    while piece := _PIECE.search(text, position):
        end = _closing(text, piece.end()) if piece["directive"] else piece.end()
        lines += text.count("\n", position, piece.start())
        parts.append("\n" * (lines - written) + (code := _code(piece, text[piece.end() : end])))
        written = lines + code.count("\n")
        lines, position = lines + text.count("\n", piece.start(), end), end
    return "".join(parts)


def _code(piece: re.Match[str], arguments: str) -> str:
    if name := piece["directive"]:
        if name in _LOOPS:
            return f"{_LOOPS[name]}{arguments}{{}}"
        return "" if name in _OF_CSS else f"{DIRECTIVE}{name}{arguments};"
    if piece["component"]:
        lines = piece["attributes"].split("\n")
        bound = ["".join(f"{a or b};" for a, b in _BOUND_ATTRIBUTE.findall(one)) for one in lines]
        return f"{TAG}('{piece['component']}');" + "\n".join(bound)
    code = piece["statements"] or piece["echoed"]
    return f"{code};" if code else ""


def _closing(text: str, opening: int) -> int:
    """Return the end of the brackets that open at an offset."""
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text, opening):
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        if not depth:
            return token.end()
    return len(text)


LANGUAGE = Blade(tree_sitter_php.language_php, "php")
