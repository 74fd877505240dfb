"""Finds the routes that a question means: by a URL that they answer, or by their name."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from codemem.indexer.registry import dialect_of
from codemem.schema.code import Node
from codemem.search.question import Question
from codemem.text.routes import ANY_METHOD, METHODS, RouteTable, request_key, route_key

_URL = (
    rf"""(?i)(?<![^\s"'`(])(?:({"|".join(METHODS)}) +)?"""
    r"""(?:https?://[^/\s]++|[\w.-]++:\d++)?(/[^\s"'`]*)"""
)
_JOINED_NAME = r"\w++(?:[-:][^\W\d]\w*+)++"
_MOST_URLS = 5


class RouteHit(NamedTuple):
    path: str
    route: Node
    why: str


def requests_in(question: Question) -> list[str]:
    """A report is full of links and paths. There a URL needs its method, or the first line."""
    title_end = len(question.text.partition("\n")[0])
    requests = []
    for url in re.finditer(_URL, question.text):
        method, path = url[1], url[2].rstrip(".,:;)?")
        is_file = dialect_of(path.partition(":")[0])
        is_in_title = url.start() < title_end and (path != "/" or question.is_one_word)
        if method or (is_in_title and not is_file):
            # It may be spelled as a framework declares it, with `<id>` or `:id`.
            requests.append(request_key(*route_key(method or ANY_METHOD, path).split(" ", 1)))
    return list(dict.fromkeys(filter(None, requests)))[:_MOST_URLS]


def may_name_a_route(word: str, texts: Iterable[str]) -> bool:
    """Say whether it is shaped like `shop:order-list`, or one of some texts has it as a string."""
    quoted = rf"""["']{re.escape(word)}["']"""
    return bool(re.fullmatch(_JOINED_NAME, word)) or any(re.search(quoted, text) for text in texts)


def routes_meant(question: Question, routes: list[tuple[str, Node]]) -> Iterator[RouteHit]:
    table = RouteTable(route.key for _, route in routes)
    reached = {key for request in requests_in(question) for key in table.reached_by(request)}
    for path, route in sorted(routes):
        if route.key in reached:
            yield RouteHit(path, route, "answers this URL")
        elif any(f":{name}".endswith(f":{question.text}") for name in route.names):
            yield RouteHit(path, route, "has this name")
