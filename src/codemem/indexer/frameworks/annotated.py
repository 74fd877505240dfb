"""Routes that decorators or annotations declare: a prefix on a class, and a path on each method."""

import re
from collections.abc import Iterator

from codemem.indexer.frameworks.view import File
from codemem.schema.code import FUNCTION, Span


def marks(span: Span, name: str) -> Iterator[tuple[str, str]]:
    """Yield the name and the arguments of each mark whose name fits a pattern."""
    for written in span.decorators:
        if found := re.match(rf"@?(?:[\w.]+\.)?({name})\b(.*)", written, re.DOTALL):
            yield found[1], found[2]


def paths_in(arguments: str) -> list[str]:
    """Return the strings that come first, or that are given as `value` or `path`."""
    listed = r"""\s*+[{\[]?((?:\s*+(?:"[^"]*+"|'[^']*+')\s*+,?)++)"""
    found = re.search(rf"(?:^\(|\b(?:value|path)\s*+[=:]){listed}", arguments)
    return re.findall(r"""["']([^"']*+)["']""", found[1]) if found else [""]


def methods_with_class(file: File) -> Iterator[tuple[Span, Span]]:
    by_key = {span.key: span for span in file.spans}
    for span in file.spans:
        owner = by_key.get(span.key.rpartition(".")[0]) if span.decorators else None
        if owner and span.kind == FUNCTION:
            yield span, owner


def slashed(*parts: str) -> str:
    return "/" + "/".join(filter(None, (part.strip("/") for part in parts)))
