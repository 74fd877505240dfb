"""Reads annotations, attributes and decorators from their text, which is alike in all languages."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from codemem.indexer.frameworks.view import File
from codemem.schema.code import Span
from codemem.text.routes import HOLE

_STRING = r"""[@$]?(?:"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|`[^`]*+`)"""
_NAME = r"[A-Za-z_]\w*+(?:(?:\.|::)\w++)*+"
_LIST = r"(?s)(?:arrayOf\(|[{\[])(.*)[)}\]]"


class Mark(NamedTuple):
    name: str
    arguments: list[str]  # Each as it is written. An object literal counts as its entries.

    def argument(self, position: int | None, *keywords: str) -> str:
        """Return the text of what is given at a position or by one of these keywords."""
        for index, written in enumerate(self.arguments):
            named = re.fullmatch(r"(?s)(\w+)\s*+(?:=|:(?!:))\s*+(.*)", written)
            if named and named[1] in keywords:
                return named[2]
            if not named and index == position:
                return written
        return ""


def marks_of(span: Span, *names: str) -> Iterator[Mark]:
    """Yield a definition's marks that have one of these names."""
    for written in (one for listed in span.decorators for one in _split(listed, ",")):
        found = re.match(
            r"(?s)@?(?:[\w.\\]+(?:\.|\\|::))?(\w+)(?:<[^(]*>)?\s*+(?:\((.*)\))?", written
        )
        if found and found[1] in names:
            inside = found[2] or ""
            record = re.fullmatch(r"(?s)\s*+\{(\s*+\w+\s*+:.*)\}\s*+", inside)
            yield Mark(found[1], _split(record[1] if record else inside, ","))


def items_in(written: str) -> list[str]:
    """Return each thing that a list holds, or else the one thing that is written."""
    listed = re.fullmatch(_LIST, written)
    return _split(listed[1] if listed else written, ",")


def strings_in(file: File, holder: str, written: str) -> list[str]:
    """Spell each item, with its constants as the class `holder` sees them. The rest is HOLE."""

    def constant(name: str) -> str:
        is_name = re.fullmatch(_NAME, name)
        return (file.constant(holder, name.replace("::", ".")) if is_name else None) or HOLE

    def spelled(part: str) -> str:
        if named := re.fullmatch(r"nameof\((?:\w+\.)*(\w+)\)", part):
            return named[1]
        if not re.fullmatch(_STRING, part):
            return constant(part)
        holes = r"\{([^{}]*)\}" if part.startswith("$") else r"\$\{([^{}]*)\}|\$(\w+)"
        return re.sub(holes, lambda hole: constant(hole[1] or hole[2]), part.lstrip("@$")[1:-1])

    return ["".join(map(spelled, _split(item, "+"))) for item in items_in(written)]


def _split(written: str, separator: str) -> list[str]:
    """Split outside strings and brackets."""
    parts, depth = [""], 0
    for token in re.findall(rf"(?s){_STRING}|.", written):
        depth += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
        if token == separator and not depth:
            parts.append("")
        else:
            parts[-1] += token
    return [part.strip() for part in parts if part.strip()]
