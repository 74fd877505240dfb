"""Tells a change of layout from a change of content, in any language and without a parser."""

import re
from collections import Counter
from collections.abc import Sequence

from codemem.code.spans import BLANKS, QUOTES, squeezed
from codemem.history.nesting import indent_of
from codemem.indexer.facets.conventions import conventions_at

_YAML = (".yml", ".yaml")
_NOT_WORDS = BLANKS + b"'\",;\\()"
_STRING = re.compile(rb'"[^"\n]{0,200}"')
_OPTIONAL = re.compile(rb",(?=[)\]}])|;(?=[}\n]|\Z)|\\(?=\n)")


def is_reformatting(old: Sequence[bytes], new: Sequence[bytes], path: str) -> bool:
    """Say whether only spacing, line breaks, quotes and optional punctuation differ."""
    old, new = ([line for line in lines if line.strip()] for lines in (old, new))
    if b"".join(old).translate(None, _NOT_WORDS) != b"".join(new).translate(None, _NOT_WORDS):
        return False
    is_rewrapped = len(old) != len(new)
    if _content(old, is_rewrapped) != _content(new, is_rewrapped):
        return False
    if is_rewrapped:
        return True
    conventions = conventions_at(path)
    indentation_matters = conventions.indentation_matters if conventions else path.endswith(_YAML)
    nests_alike = not indentation_matters or _depths(old) == _depths(new)
    return nests_alike and _strings(old) == _strings(new)


def lines_changed(old: Sequence[bytes], new: Sequence[bytes]) -> int:
    """Count the lines that came or those that went, whichever are more."""
    before, after = (Counter(filter(None, map(squeezed, lines))) for lines in (old, new))
    return max((before - after).total(), (after - before).total(), 1)


def _content(lines: Sequence[bytes], is_rewrapped: bool) -> bytes:
    """Wrapping adds brackets. On the same lines, brackets change what the code means."""
    text = _OPTIONAL.sub(b"", b"\n".join(line.translate(QUOTES, BLANKS) for line in lines))
    text = _OPTIONAL.sub(b"", text.replace(b"\n", b""))
    return text.translate(None, b"()") if is_rewrapped else text


def _strings(lines: Sequence[bytes]) -> list[bytes]:
    """A space inside a string is content."""
    return [text for line in lines for text in _STRING.findall(line.translate(QUOTES))]


def _depths(lines: Sequence[bytes]) -> list[int]:
    """Return how deeply each statement is nested, whatever the width of an indent."""
    depths = []
    indents: list[int] = []
    open_brackets = 0
    for line in lines:
        if open_brackets <= 0:
            indents = [*(outer for outer in indents if outer < indent_of(line)), indent_of(line)]
            depths.append(len(indents))
        opened = sum(map(line.count, b"([{")) - sum(map(line.count, b")]}"))
        open_brackets = max(open_brackets + opened, 0)
    return depths
