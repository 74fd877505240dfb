"""Turns the regular expression of a URL pattern into a path with parameters."""

import re

_ATOM = r"(?:\\.|\[(?:\\.|[^\]\\])*+\]|[^()\\\[])"
_GROUP = rf"\((?:\?P<(\w+)>)?(?:{_ATOM}|\({_ATOM}*+\))*+\)\??"


def without_regex(pattern: str) -> str:
    named = re.sub(_GROUP, lambda group: f"<{group[1] or 'arg'}>", pattern)
    return re.sub(r"[\^$?\\]", "", named.replace(r"\Z", ""))
