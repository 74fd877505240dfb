"""Reads from a query's text what Kuzu does not tell: its parameters, columns and tables."""

import re
from collections.abc import Mapping
from typing import Any

from codemem.schema.errors import CodememError
from codemem.schema.graph import TABLES

QUOTED_OR_COMMENT = re.compile(
    r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|`[^`]*+`|(?P<comment>//[^\n\r]*+|/\*.*?\*/)"""
    r"""|(?P<unclosed>['"`]|/\*).*""",
    re.DOTALL,
)
_PARAMETER = re.compile(rf"\$(?P<name>\w+|`[^`]*+`)|{QUOTED_OR_COMMENT.pattern}", re.DOTALL)
_RETURNED = re.compile(
    r"(?<![\w.$])RETURN\b(?:\s*DISTINCT\b)?(.*?)(?:(?<![\w.$])(?:ORDER\s+BY|SKIP|LIMIT|UNION)\b|\Z)",
    re.DOTALL | re.IGNORECASE,
)
_NAMED = re.compile(r"\s*[\w.*]+\s*|.*\bAS\s+\w+\s*", re.DOTALL | re.IGNORECASE)


def parameters_used(cypher: str, given: Mapping[str, Any]) -> dict[str, Any]:
    """Return the values that a query names. Kuzu takes a missing one for null, without a word."""
    found = (match["name"] for match in _PARAMETER.finditer(cypher))
    names = [name.strip("`") for name in found if name]
    for name in names:
        if name not in given:
            raise CodememError(f"The query needs a value for ${name}: give --param {name}=VALUE.")
    return {name: given[name] for name in names}


def named_as_typed(cypher: str, rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Key each expression that has no alias by its text. Kuzu calls `length(p)` `+(0,._LENGTH)`."""
    returned = _RETURNED.search(outer := _outermost(cypher))
    if not rows or not returned:
        return rows
    items = list(re.compile("[^,]+").finditer(outer, *returned.span(1)))
    names = [
        given if _NAMED.fullmatch(item[0]) else " ".join(cypher[slice(*item.span())].split())
        for item, given in zip(items, rows[0], strict=False)
    ]
    if len(set(names)) != len(rows[0]) or names == list(rows[0]):  # A `*` may stand for several.
        return rows
    return [dict(zip(names, row.values(), strict=True)) for row in rows]


def schema_hint(error: str, cypher: str) -> str:
    """Name the tables or columns that exist, for a query that used some that do not."""
    if re.search(r"Table .{0,200} does not exist", error):
        return f"\nThe tables are: {', '.join(TABLES)}."
    if "property" not in error:
        return ""
    used = (TABLES[word] for word in dict.fromkeys(re.findall(r"\w+", cypher)) if word in TABLES)
    return "".join(f"\n{each.name} has: {', '.join(each.columns) or 'nothing'}." for each in used)


def _outermost(cypher: str) -> str:
    """Blot out what is quoted or in brackets, leaving everything else where it is."""
    depth, kept = 0, []
    for character in QUOTED_OR_COMMENT.sub(lambda quoted: "_" * len(quoted[0]), cypher):
        if character in ")]}":
            depth -= 1
        kept.append("_" if depth else character)
        if character in "([{":
            depth += 1
    return "".join(kept)
