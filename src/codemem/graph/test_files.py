"""Chooses the tests to run after a change. Where the graph cannot tell, it chooses widely."""

import posixpath
import re
from collections.abc import Iterable, Iterator

from codemem.graph.leftovers import Leftovers
from codemem.graph.reach import walk
from codemem.graph.reader import GraphReader
from codemem.graph.unseen.reasons import is_setting
from codemem.graph.unseen.telling import sentences
from codemem.schema import code
from codemem.schema.errors import Warn
from codemem.schema.memory import FILE, Place
from codemem.text.display import first_few

_UNLIMITED = 10**9
# Their tests are calls and not definitions, so only the file's name tells a test from a helper.
_NAMED_AS_TEST = r"[._-](?:test|spec|cy)\.\w+$|(?:^|/)__tests__/|^test/[^/]+\.[cm]?js$"
_READ_BY_NO_TEST = (
    r"(?i)\.(?:md|mdx|rst|adoc|png|jpe?g|gif|svg|ico|webp|pdf|s?css)$|^(?:docs?|\.github)/"
    r"|(?:^|/)(?:licen[cs]e(?:-[\w-]+)?|authors|changelog|changes|codeowners)(?:\.txt)?$"
    r"|(?:^|/)\.(?:git[\w-]+|mailmap)[^/]*$"
)
_DATA_OF_TESTS = r"(?:^|/)(?:tests?|__tests__|testdata|fixtures|__snapshots__)/(?!README)"
_RUN_FOR_EVERY_TEST = r"(?:^|/)(?:migrations|alembic)/|(?:^|[/.])setup(?:Tests)?\.\w+$"


def with_tests(reader: GraphReader, paths: Iterable[str]) -> list[str]:
    """Keep the files that a runner finds tests in. Helpers and fixtures are not such."""
    return [path for path in dict.fromkeys(paths) if _has_tests(reader, path)]


def tests_to_run(
    reader: GraphReader, changed: list[Place], left: Leftovers, warn: Warn
) -> list[str]:
    reach = walk(reader, changed, _UNLIMITED, _UNLIMITED, left.steps)
    importers = _importers(reader, [*changed, *(step.place for step in left.steps)])
    reached = [*changed, *importers, *(step.place for step, _ in reach.steps)]
    chosen = with_tests(reader, (place.path for place in reached))
    chosen = chosen or _through_definitions(reader, changed)
    unseen = [*left.sentences, *sentences(reader, reach.doubts)]
    untraceable = untraceable_paths(reader, changed)
    for sentence in () if untraceable else unseen:
        warn(sentence)
    if untraceable:
        warn(f"Every test is chosen: no edge says what depends on {first_few(untraceable, 5)}.")
    elif unseen and not chosen:
        warn("Every test is chosen: none is seen to reach the change, which may be run unseen.")
    else:
        return chosen
    return with_tests(reader, (file.path for file in reader.catalog.files.sources()))


def as_arguments(paths: Iterable[str], start: str) -> list[str]:
    """Spell them from the folder `start`. Go's runner takes packages, and no files."""
    relative = (posixpath.relpath(f"/{path}", f"/{start}") for path in paths)
    spelled = (
        posixpath.join(".", posixpath.dirname(path)) if path.endswith(".go") else path
        for path in relative
    )
    return list(dict.fromkeys(f"./{path}" if path.startswith("-") else path for path in spelled))


def _has_tests(reader: GraphReader, path: str) -> bool:
    file = reader.catalog.files.get(path)
    if not (file and file.digest):
        return False
    if re.search(_NAMED_AS_TEST, path):
        return True
    # A class may have no tests but those that it inherits.
    is_named = file.is_test and re.match(r"test_|\w+_test\.py", posixpath.basename(path))
    return bool(is_named or reader.catalog.files.has_test_case(path))


def _importers(reader: GraphReader, changed: list[Place]) -> list[Place]:
    """A file's top level runs for whatever imports it, directly or not."""
    files = [place for place in changed if place.kind == FILE]
    seen = set(files)
    while files:
        files = list({s.place for s in reader.steps(files, [code.IMPORTS], backward=True)} - seen)
        seen.update(files)
    return sorted(seen - set(changed))


def _through_definitions(reader: GraphReader, changed: list[Place]) -> list[str]:
    """A file's imports serve its code, which a test can reach by a route or from its package."""
    inner = [each for place in changed if place.kind == FILE for each in reader.within(place)]
    steps = walk(reader, inner, _UNLIMITED, _UNLIMITED).steps
    return with_tests(reader, (step.place.path for step, _ in steps))


def untraceable_paths(reader: GraphReader, changed: list[Place]) -> list[str]:
    """Return the files on which code may depend without any edge."""
    return list(dict.fromkeys(_untraceable(reader, changed)))


def _untraceable(reader: GraphReader, changed: list[Place]) -> Iterator[str]:
    indexed = reader.catalog.files.are_tests({place.path for place in changed})
    for place in changed:
        if place.path not in indexed:
            if re.search(_DATA_OF_TESTS, place.path) or not re.search(_READ_BY_NO_TEST, place.path):
                yield place.path
        elif re.search(_RUN_FOR_EVERY_TEST, place.path) or (
            place.kind in (FILE, code.CONSTANT)
            and (is_setting(place.path) or place.path.endswith("conftest.py"))
        ):
            yield place.path
