"""Says which code an answer is about: what was named, what was found, and what those use."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codemem.code.view import ROOT_FOLDER, CodeView
from codemem.graph.overview.folder import outline_folder
from codemem.graph.reader import GraphReader
from codemem.indexer.passages import start_of_comments
from codemem.linker.extents import extent_of, extents_in
from codemem.linker.targets import candidates
from codemem.schema.answers import Code, Found
from codemem.schema.code import CALLS, FUNCTION, ROUTE, USES
from codemem.schema.memory import FOLDER, Place

_WRITTEN_AS_CODE = r"\w[._/:#]+\w|[a-z][A-Z]|/$"
_FAR_BEHIND = 5.0  # A result that scores this much less than the best is seldom the one.
_LINES_OF_OVERHEAD = 8  # For its heading, and so that getters do not fill an answer.
_AROUND_BEST_MATCH, _AROUND_MATCH = 10, 2  # Lines, of code that is too long to show whole.


class Subject(NamedTuple):
    place: Place
    lines: range  # Empty for a whole file.
    telling: Sequence[int] = ()  # The lines to show if not all of them fit, the best first.
    score: float = math.inf  # Search's, if it was found. It is like the logarithm of the odds.


class Request(NamedTuple):
    targets: list[Place]
    question: str
    unknown: list[str]  # What is written as a target and names nothing.


def read_request(texts: Sequence[str], code: CodeView) -> Request:
    """In a sentence that was typed without quotes, a plain word is not taken for a name."""
    named = {text: candidates(text, code) for text in texts}
    words = [text for text in texts if len(text.split()) == 1]
    as_code = [word for word in words if re.search(_WRITTEN_AS_CODE, word)]
    is_sentence = any(not named[word] and word not in as_code for word in words)
    targets = [t for t in texts if named[t] and (not is_sentence or t in as_code or t not in words)]
    return Request(
        list(dict.fromkeys(place for text in targets for place in named[text])),
        " ".join(texts) if len(targets) < len(texts) else "",
        [word for word in as_code if not named[word]],
    )


def places_meant(reader: GraphReader, target: Place) -> list[Place]:
    """A route brings its handlers. A folder is the code to read first in it, and then its files."""
    if target.kind == FOLDER:
        folder = outline_folder(reader, target)
        first = [_place_of(reader, each) for each in (*folder.entry_points, *folder.most_used)]
        paths = reader.catalog.files.paths_under(target.path.removeprefix(ROOT_FOLDER))
        return [*(place for place in first if place.key), *map(Place, paths)]
    steps = reader.steps([target], [USES], backward=False) if target.kind == ROUTE else []
    return [target, *(step.place for step in steps if step.relation == "handler")]


def named_subject(reader: GraphReader, place: Place) -> Subject:
    """It starts at the comments above it."""
    subject, file = _subject(reader, place), reader.view.code.source_file(place.path)
    if not (file and (definition := file.definition(place.key))):
        return subject
    start = start_of_comments(file.source, 0, definition.start_byte)
    return subject._replace(lines=range(file.source.count(b"\n", 0, start) + 1, subject.lines.stop))


def found_subjects(reader: GraphReader, results: list[Found]) -> Iterator[Subject]:
    for found in (each for each in results if each.score >= results[0].score - _FAR_BEHIND):
        reach = _AROUND_BEST_MATCH if found is results[0] else _AROUND_MATCH
        subject = _subject(reader, _place_of(reader, found))
        steps = sorted(range(-reach, reach + 1), key=abs)
        around = [match.line + step for step in steps for match in found.matches]
        yield subject._replace(telling=[subject.place.line, *around], score=found.score)


def by_worth(found: list[Subject]) -> list[Subject]:
    """Order them by their odds for each line: several short ones fit where a long one does."""

    def worth(subject: Subject) -> float:
        lines = subject.lines if subject.place.kind == FUNCTION else subject.telling
        return subject.score - math.log(len(lines) + _LINES_OF_OVERHEAD)

    return sorted(found, key=worth, reverse=True)


def used_subjects(reader: GraphReader, places: list[Place]) -> Iterator[Subject]:
    """Yield what some functions call or read, without which they cannot be understood."""
    functions = [place for place in places if place.kind == FUNCTION]
    steps = reader.steps(functions, [CALLS, USES], backward=False)
    used = (step.place for step in steps if step.place.key and not step.in_tests)
    for place in dict.fromkeys(used):
        yield _subject(reader, place)._replace(telling=[place.line], score=-math.inf)


def _subject(reader: GraphReader, place: Place) -> Subject:
    """What holds definitions is told by their first lines, and then by their bodies."""
    if place.kind == ROUTE:
        nodes = reader.resolved(place.path).nodes
        last = next((node.last_line for node in nodes if node.key == place.key), place.line)
        lines = range(place.line, last + 1)
    else:
        extent = extent_of(place, reader.view.code) if place.key else None
        lines = range(extent.first, extent.last + 1) if extent else range(0)
    outline = () if place.kind == FUNCTION else extents_in(place.path, reader.view.code)
    inner = [each for each in outline if not lines or each.first in lines[1:]]
    heads = sorted(each.place.line for each in inner)
    bodies = sorted({number for each in inner for number in range(each.first, each.last + 1)})
    return Subject(place, lines, [place.line, *heads, *bodies] if inner else ())


def _place_of(reader: GraphReader, code: Code) -> Place:
    """Only its line tells one overload from another."""
    named = (each.place for each in extents_in(code.path, reader.view.code) if code.symbol)
    same = (place for place in named if (place.name, place.line) == (code.symbol, code.line))
    return next(same, Place(code.path, code.symbol or "", code.kind, code.line or 0))
