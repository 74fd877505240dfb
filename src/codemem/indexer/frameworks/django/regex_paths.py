"""Turns the regular expression of a URL pattern into a path with parameters."""

import re

_ATOM = r"(?:\\.|\[(?:\\.|[^\]\\])*+\]|[^()\\\[])"
_GROUP = rf"\((?:\?P<(\w+)>)?(?:{_ATOM}|\({_ATOM}*+\))*+\)\??"
_AROUND_NAMED = rf"\(\?:({_ATOM}*+\(\?P<{_ATOM}*+\){_ATOM}*+)\)\??"  # `(?:page-(?P<n>\d+)/)?`


def without_regex(pattern: str) -> str:
    named = re.sub(_GROUP, _parameter, re.sub(_AROUND_NAMED, r"\1", pattern))
    named = re.sub(r"(?<!\\)\.[*+]\$?$", "<path:rest>", named)
    return re.sub(r"[\^$?\\]", "", named.replace(r"\Z", ""))


def _parameter(group: re.Match[str]) -> str:
    takes_slashes = re.search(r"[(>]\.[*+]\)$", group[0])
    is_last = group.string[group.end() :] in ("", "$", "/$", "/?$")
    return f"<{'path:' if takes_slashes and is_last else ''}{group[1] or 'arg'}>"
