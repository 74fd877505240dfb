"""Finds the places that spell a route's path, and that no request was seen in."""

import re
from collections.abc import Iterator

from codemem.graph.reader import GraphReader
from codemem.graph.unseen.files import SearchedFile, SearchedFiles
from codemem.graph.unseen.spellings import Spelling
from codemem.indexer import surroundings
from codemem.schema.memory import Place
from codemem.text.routes import ANY_METHOD, HOLE, RouteTable, as_route
from codemem.text.spelling import word_for

# A string that is only a path, perhaps after a local host. A part may be put in at run time.
_PATH = re.compile(
    rb"""["'`](?:https?://(?:localhost|127\.0\.0\.1)[:\d]*)?"""
    rb"""((?:[\w~%:<>/-]|(?<=\w)\.|[$#]?\{[^{}"'`\n]{0,80}\}){2,300}+)(?=["'`?#])"""
)
_VARIABLE = re.compile(r"[$#]?\{[^{}]*\}|<[^<>]*>|%[sdv]|(?<=/):\w+")


def unresolved_urls(reader: GraphReader, route: Place) -> Iterator[Spelling]:
    table = RouteTable([route.name])
    fixed = [
        part
        for part in route.name.split("/")[1:]
        if re.fullmatch(r"[\w-]+", part) and word_for(part)
    ]
    if not fixed:
        return
    files = reader.shared(SearchedFiles)
    for path in reader.view.words.paths_with([word_for(fixed[-1])]):
        file = files[path]
        for match in _PATH.finditer(file.source) if f"/{fixed[-1]}".encode() in file.source else ():
            text = _VARIABLE.sub(HOLE, match[1].decode())
            if f"/{fixed[-1]}" in text and _may_ask_for(table, text):
                line = file.line_at(match.start())
                if not _is_explained(reader, file, line, *match.span(1)):
                    yield Spelling(route, file.holder(line), line, is_likely=True)


def _may_ask_for(table: RouteTable, path: str) -> bool:
    """A client may get the start of the path from elsewhere."""
    ending = path.removeprefix(HOLE).lstrip("/")
    return bool(table.reached_by(f"{ANY_METHOD} {HOLE}/{ending}"))


def _is_explained(reader: GraphReader, file: SearchedFile, line: int, start: int, end: int) -> bool:
    """It declares a route or is part of one's declaration, or it asks for one that is known."""
    if any(node.line == line for node in reader.resolved(file.path).nodes):
        return True
    near = (edge for each in (line - 1, line) for edge in file.edges_by_line.get(each, ()))
    if any(as_route(edge.target) or as_route(edge.source) for edge in near):
        return True
    role = file.surroundings.at(start, end).role if file.surroundings else surroundings.TEXT
    return role in (surroundings.COMMENT, surroundings.IMPORT)
