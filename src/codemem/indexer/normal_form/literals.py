"""One spelling for each string and number."""

import re
from collections.abc import Iterator

from tree_sitter import Node

Part = Node | bytes  # What is still to be read, or a finished token.

QUOTE = b'"'  # A string's text is one token that starts with this.
_ESCAPE = re.compile(rb"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[0-7]{1,3}|.)", re.S)
_LETTER_ESCAPES = dict(zip(b"abfnrtv\\'\"", b"\a\b\f\n\r\t\v\\'\"", strict=True))
_OPENING = re.compile(rb"(\w*)(\"\"\"|'''|[\"'])")
_DECIMAL = re.compile(rb"(\d*+)\.(\d*+)(e.*|[a-z]*)")
_EXPONENT = re.compile(rb"(?<=[\d.]e)\+?(-?)0*(?=\d)")


def text(node: Node) -> bytes:
    return node.text or b""


def number(node: Node) -> list[Part]:
    return [spelled_number(text(node))]


def spelled_number(written: bytes) -> bytes:
    spelled = written.lower().replace(b"_", b"")
    if not spelled.startswith(b"0x"):
        spelled = _EXPONENT.sub(rb"\1", spelled)
        if found := _DECIMAL.fullmatch(spelled):
            spelled = (found[1] or b"0") + b"." + found[2].rstrip(b"0") + found[3]
    return spelled


def verbatim(node: Node) -> list[Part]:
    return [QUOTE + text(node)]


def unindented(node: Node) -> list[Part]:
    """For text blocks whose indentation the language strips."""
    return [QUOTE + b"\n".join(line.strip() for line in text(node).split(b"\n"))]


def dedented(node: Node) -> list[Part]:
    """For text blocks that lose as much indentation as their last line has."""
    lines = text(node).split(b"\n")
    margin = lines[-1].removesuffix(lines[-1].lstrip())
    return [QUOTE + b"\n".join(line.removeprefix(margin) for line in lines)]


def escaped_string(node: Node) -> list[Part]:
    """A string whose two kinds of quotes mean the same."""
    opening = _OPENING.match(text(node))
    if not opening or len(opening[2]) > 1:
        return unindented(node)
    return [QUOTE + opening[1] + QUOTE + unescaped(text(node)[opening.end() : -1])]


def plain_or_interpolating_string(node: Node) -> list[Part]:
    """Ruby's and PHP's quotes mean the same only around text with nothing to expand."""
    whole = text(node)
    if whole[:1] not in b"'\"" or re.search(rb"\\[^'\"]|[$#][{\w]", whole):
        return verbatim(node)
    return escaped_string(node)


def around(node: Node, holes: list[Node]) -> Iterator[Part]:
    whole, position = text(node), 0
    for hole in holes:
        yield whole[position : hole.start_byte - node.start_byte]
        yield hole
        position = hole.end_byte - node.start_byte
    yield whole[position:]


def unescaped(written: bytes) -> bytes:
    return _ESCAPE.sub(_meaning, written)


def _meaning(escape: re.Match[bytes]) -> bytes:
    code = escape[1]
    if len(code) > 1 or code in b"01234567":
        point = int(code, 8) if code.isdigit() else int(code[1:], 16)
        return chr(min(point, 0x10FFFF)).encode(errors="surrogatepass")
    if code[0] in _LETTER_ESCAPES:
        return bytes([_LETTER_ESCAPES[code[0]]])
    return b"" if code == b"\n" else escape[0]
