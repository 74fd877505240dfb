"""Finds the fields that a GraphQL operation asks for, in a string of some other language."""

import re

_OPERATION = re.compile(
    r"""[rbf]?["'`]++(?:\s|#.*+)*+"""
    r"""(?:(?:query|mutation|subscription)\b[\s\w]*+[({@]|\{\s+\w+\s*+[({\w}])"""
)
_TOKEN = re.compile(r'[$#]\{[^{}]*\}|#.*|"[^"\n]*"|\.\.\.\s*(?:on\s+)?\w+|@\w+|\w+\s*:|\w+|[{}()]')
SELECTED = "\6"  # Starts the text that stands for an operation.


def fields_asked(written: str) -> list[str]:
    """Return `Query.cart` for each root field, and `.total` for each below. Other text has none."""
    if not _OPERATION.match(written):
        return []
    found, root, braces, brackets = [], "Query", 0, 0
    for token in _TOKEN.findall(written.lstrip("rbf").strip("\"'`").replace('\\"', '"')):
        brackets += (token == "(") - (token == ")")
        if brackets:
            continue
        braces += (token == "{") - (token == "}")
        if not braces and token in ("query", "mutation", "subscription", "fragment"):
            root = token.title()
        elif braces and token.isidentifier():
            found.append(f"{root}.{token}" if braces == 1 and root != "Fragment" else f".{token}")
    return list(dict.fromkeys(found))
