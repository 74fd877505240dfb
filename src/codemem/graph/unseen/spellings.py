"""Finds the places where a definition's name stands, and no edge leads."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from codemem.graph.reader import GraphReader
from codemem.graph.unseen.accounts import is_accounted_for
from codemem.graph.unseen.files import SearchedFile, SearchedFiles
from codemem.graph.unseen.meanings import may_be_meant
from codemem.graph.unseen.occurrence import Occurrence
from codemem.graph.unseen.sought import Sought, is_telling
from codemem.indexer.facets.naming import NAMING
from codemem.schema.code import Definition
from codemem.schema.memory import Place
from codemem.text.spelling import word_for
from codemem.text.words import name_words

# How many files are opened for a name of several words, and for one such as `get`.
_MOST_FILES, _MOST_FILES_FOR_A_WORD = 1_000, 60
_WORD_BYTE = re.compile(rb"\w")


class Spelling(NamedTuple):
    origin: Place  # The definition that it may mean.
    place: Place  # The definition that holds it, or else its file, which may be of any kind.
    line: int
    is_likely: bool


def unresolved_spellings(reader: GraphReader, sought: Sought) -> tuple[list[Spelling], int]:
    """Return them, the likeliest first, and how many more files spell the name."""
    names = [name for name in (sought.name, *sought.other_names) if word_for(name)]
    if not names:
        return [], 0
    paths = _nearest_first(reader, sought, names)
    most = _MOST_FILES if sought.is_telling else _MOST_FILES_FOR_A_WORD
    pattern = re.compile(b"(?:%s)(?!\\w)" % b"|".join(map(_any_casing, names)))
    files = reader.shared(SearchedFiles)
    found = [
        each for path in paths[:most] for each in _in_file(reader, sought, files[path], pattern)
    ]
    found.sort(key=lambda each: (not each.is_likely, files[each.place.path].is_test))
    return found, len(paths[most:])


def spellings_of_removed(reader: GraphReader, path: str, old: Definition) -> list[Spelling]:
    """Return what still names a definition that is gone from a file, or whose file is gone."""
    dialect = reader.view.code.dialect(path)
    if not dialect:
        return []
    file = reader.shared(SearchedFiles)[path]
    sought = Sought(reader, file, old._replace(parent=-1), NAMING.of(dialect.family))
    sought.counts_imports = True
    return unresolved_spellings(reader, sought)[0]


def _nearest_first(reader: GraphReader, sought: Sought, names: list[str]) -> list[str]:
    own = sought.place.path
    if sought.function_around:
        return [own]
    paths = reader.view.words.paths_with([word_for(name) for name in names])
    users = reader.catalog.edges.paths_using(own) if len(paths) > _MOST_FILES_FOR_A_WORD else ()
    folder = own.rpartition("/")[0]
    return sorted(paths, key=lambda p: (p != own, p not in users, not p.startswith(folder), p))


def _any_casing(name: str) -> bytes:
    """For text in lower case. Underscores at the ends are part of the name."""
    if not (name.isascii() and is_telling(name)):
        return re.escape(name.encode().lower())
    opening, _, closing = name.partition(name.strip("_"))
    return (opening + "[-_]*".join(name_words(name)) + closing).encode()


def _in_file(
    reader: GraphReader, sought: Sought, file: SearchedFile, pattern: re.Pattern[bytes]
) -> Iterator[Spelling]:
    around = sought.function_around
    start, end = (around.start_byte, around.end_byte) if around else (0, len(file.source))
    has_casings = sought.other_names or is_telling(sought.name)
    last_line = 0
    for match in pattern.finditer(file.lowered, start, end):
        if match.start() and _WORD_BYTE.match(file.source, match.start() - 1):
            continue
        found = Occurrence(sought, file, *match.span())
        is_form = found.is_exact or (has_casings and not found.word.isupper())
        if not is_form or found.line == last_line or is_accounted_for(reader, found):
            continue
        if may_be_meant(reader, found):
            last_line = found.line
            is_likely = found.is_exact and (
                sought.is_related_to(file) or _is_unique(reader, sought)
            )
            yield Spelling(sought.place, file.holder(found.line), found.line, is_likely)


def _is_unique(reader: GraphReader, sought: Sought) -> bool:
    return sought.is_telling and len(reader.catalog.files.named(sought.name)) <= 1
