"""Finds the lines of docs that name a definition, a file or a route which a diff took away."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from codemem.code.changes import REMOVED
from codemem.graph.leftovers import gone_definitions, remnant
from codemem.graph.reader import GraphReader
from codemem.linker.mentions import code_words
from codemem.linker.names import dotted
from codemem.schema.answers import Remnant
from codemem.schema.code import Definition
from codemem.schema.memory import Place
from codemem.schema.targets import Target
from codemem.text.decoding import decode
from codemem.text.routes import METHODS
from codemem.text.spelling import folded, word_for
from codemem.text.words import is_telling

_LARGEST_DOC = 1_000_000
_PARAMETER = r"(?:\{[^{}]*\}|<[^<>]*>|:\w+|\d+)"
# What is gone, a word without which no line names it, and whether a line does.
_Sought = tuple[str, str, Callable[[str], bool]]


def stale_docs(reader: GraphReader, gone_routes: Iterable[str] = ()) -> list[Remnant]:
    sought = [*_definitions(reader), *_files(reader), *_routes(reader, gone_routes)]
    found = []
    for path in reader.view.docs() if sought else ():
        text = decode(reader.view.code.content(path, _LARGEST_DOC) or b"")
        present = [each for each in sought if each[1] in text]
        for number, line in enumerate(text.split("\n") if present else (), 1):
            named = (name for name, word, is_in in present if word in line and is_in(line))
            if name := next(named, None):
                found.append(remnant(reader, Place(path), number, name, "is gone"))
    return found


def _definitions(reader: GraphReader) -> Iterator[_Sought]:
    for path, old in gone_definitions(reader):
        if not reader.is_in_tests(Place(path)):
            yield old.symbol, old.name, partial(_names_definition, reader, path, old)


def _names_definition(reader: GraphReader, path: str, old: Definition, line: str) -> bool:
    return any(_means(reader, word, path, old) for word in code_words(line) if old.name in word)


def _means(reader: GraphReader, word: str, path: str, old: Definition) -> bool:
    """A name by itself counts only if nothing else bears it."""
    file, symbol = Target.parse(word)
    if symbol and f"/{path}".endswith(f"/{file}"):
        return f".{old.symbol}".endswith(f".{dotted(symbol)}")
    *qualifiers, name = dotted(word).split(".")
    files = reader.catalog.files
    namesakes = [*files.named(name), *files.fields_named(name)]
    if name != old.name:
        return False
    if qualifiers:
        home = folded(qualifiers[-1])
        is_elsewhere = any(home in _homes(each.path, each.key) for each in namesakes)
        return home in _homes(path, old.symbol) and not is_elsewhere
    return not namesakes and (
        is_telling(name) or not reader.view.words.paths_with([word_for(name)])
    )


def _homes(path: str, symbol: str) -> list[str]:
    """Return the words that may stand before a name: its class, or else its file or folder."""
    return list(map(folded, symbol.split(".")[-2:-1] or re.split(r"[/.]", path)[:-1]))


def _files(reader: GraphReader) -> Iterator[_Sought]:
    for each in reader.view.changes:
        if each.change == REMOVED and not each.place.key:
            path = each.place.path
            yield path, path.rpartition("/")[2], partial(_names_file, reader, path)


def _names_file(reader: GraphReader, path: str, line: str) -> bool:
    named = (Target.parse(word).path for word in code_words(line))
    endings = (each for each in named if f"/{path}".endswith(f"/{each}"))
    return any(each == path or not reader.view.code.paths_ending(each) for each in endings)


def _routes(reader: GraphReader, keys: Iterable[str]) -> Iterator[_Sought]:
    """Where other methods still have the path, the line must give the method too."""
    served = {place.key.partition(" ")[2] for place in reader.catalog.routes.places()}
    for key in keys:
        method, _, path = key.partition(" ")
        pieces = re.split(r"\{[^{}]*\}", path.rstrip("/"))
        others = "".join(
            rf"(?<!{each} )" for each in METHODS if each != method and method in METHODS
        )
        start = rf"\b{method}\W{{1,4}}" if path in served else rf"(?<![\w/.}}-]){others}"
        pattern = re.compile(
            rf"{start}{_PARAMETER.join(map(re.escape, pieces))}/?(?![\w/{{<-]|[.:]\w)"
        )
        if re.search(r"\w", "".join(pieces)):
            yield key, max(pieces, key=len), partial(_matches, pattern)


def _matches(pattern: re.Pattern[str], line: str) -> bool:
    return bool(pattern.search(line))
