"""Finds the routes that a question means: by a URL that they answer, or by their name."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from codemem.schema.code import Node
from codemem.search.question import Question
from codemem.text.routes import ANY_METHOD, METHODS, RouteTable, request_key, route_key

_URL = (
    rf"""(?i)(?<![^\s"'`(])(?:({"|".join(METHODS)}) +)?"""
    r"""(?:https?://[^/\s]++|[\w.-]++:\d++)?(/[^\s"'`]*)"""
)
_MOST_URLS = 5


class RouteHit(NamedTuple):
    path: str
    route: Node
    why: str


def requests_in(question: Question) -> list[str]:
    """A report is full of links and paths. There a URL needs its method, or the first line."""
    title_end = len(question.text.partition("\n")[0])
    found = (url for url in re.finditer(_URL, question.text) if url[1] or url.start() < title_end)
    keys = (_as_request(url[1] or ANY_METHOD, url[2].rstrip(".,:;)?")) for url in found)
    return list(dict.fromkeys(filter(None, keys)))[:_MOST_URLS]


def _as_request(method: str, path: str) -> str | None:
    """It may be spelled as a framework declares it, with `<id>` or `:id`."""
    return request_key(*route_key(method, path).split(" ", 1))


def may_name_a_route(question: Question, lines: Iterable[str]) -> bool:
    """Say whether one of some lines has the name's end as a string, as its declaration does."""
    ending = re.escape(re.split("[.:]", question.text)[-1])
    quoted = rf"""["'](?:[\w.:-]*[.:])?{ending}["']"""
    return question.is_one_word and any(re.search(quoted, line) for line in lines)


def routes_meant(question: Question, routes: list[tuple[str, Node]]) -> Iterator[RouteHit]:
    table = RouteTable(route.key for _, route in routes)
    reached = {key for request in requests_in(question) for key in table.reached_by(request)}
    for path, route in sorted(routes):
        if route.key in reached:
            yield RouteHit(path, route, "answers this URL")
        elif any(f":{name}".endswith(f":{question.text}") for name in route.names):
            yield RouteHit(path, route, "has this name")
