"""Finds the places where a definition's name stands, and no edge leads."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from codemem.graph.reader import GraphReader
from codemem.graph.unseen.accounts import is_accounted_for
from codemem.graph.unseen.files import SearchedFile, SearchedFiles
from codemem.graph.unseen.meanings import may_be_meant
from codemem.graph.unseen.occurrence import Occurrence
from codemem.graph.unseen.schema_uses import lines_meaning
from codemem.graph.unseen.sought import Sought
from codemem.graph.unseen.verdicts import Verdict, Verdicts
from codemem.indexer.facets.naming import NAMING
from codemem.schema.code import Definition
from codemem.schema.memory import Place
from codemem.text.spelling import word_for
from codemem.text.words import is_telling, name_words

# How much source is read closely for a name of several words, and for one such as `get`.
_MOST_BYTES, _MOST_BYTES_FOR_A_WORD = 6_000_000, 1_000_000
_COST_OF_OPENING = 2_000  # A file that the index accounts for takes as long as so many bytes.
_WORD_BYTE = re.compile(rb"\w")


class Spelling(NamedTuple):
    origin: Place  # The definition that it may mean.
    place: Place  # The definition that holds it, or else its file, which may be of any kind.
    line: int
    is_likely: bool


def unresolved_spellings(reader: GraphReader, sought: Sought) -> tuple[list[Spelling], int]:
    """Return them, the likeliest first, and how many files were not opened for lack of time."""
    names = [name for name in (sought.name, *sought.other_names) if word_for(name)]
    if not names or (sought.schema and sought.schema.is_amendment(sought.definition)):
        return [], 0
    pattern = re.compile(b"(?:%s)(?![\\w$])" % b"|".join(map(_any_casing, names)))
    files = reader.shared(SearchedFiles)
    waiting = _nearest_first(reader, sought, names)[::-1]
    budget = _MOST_BYTES if sought.is_telling or sought.schema else _MOST_BYTES_FOR_A_WORD
    verdicts = Verdicts(reader, sought, partial(_judge, sought, pattern))
    found: list[Spelling] = []
    while waiting and budget > 0:
        file = files[waiting.pop()]
        lines, cost = verdicts.on(file)
        found += (Spelling(sought.place, file.holder(n), n, lines[n]) for n in lines)
        budget -= cost
    verdicts.keep()
    found.sort(key=lambda each: (not each.is_likely, files[each.place.path].is_test))
    return found, len(waiting)


def spellings_of_removed(reader: GraphReader, path: str, old: Definition) -> list[Spelling]:
    """Return what still names a definition that is gone from a file, or whose file is gone."""
    dialect = reader.view.code.dialect(path)
    if not dialect:
        return []
    file = reader.shared(SearchedFiles)[path]
    sought = Sought(reader, file, old._replace(parent=-1), NAMING.of(dialect.family))
    sought.counts_imports = True
    return unresolved_spellings(reader, sought)[0]


def _judge(sought: Sought, pattern: re.Pattern[bytes], file: SearchedFile) -> Verdict:
    occurrences = _occurrences(sought, file, pattern)
    if sought.schema:
        return Verdict(lines_meaning(sought.schema, occurrences), len(file.source))
    in_doubt = [each for each in occurrences if not is_accounted_for(each)]
    by_line = {each.line: each for each in in_doubt if may_be_meant(each)}
    lines = {line: _is_likely(each) for line, each in by_line.items()}
    is_read = any(not file.import_at(each.start) for each in in_doubt)
    return Verdict(lines, len(file.source) if is_read else _COST_OF_OPENING)


def _nearest_first(reader: GraphReader, sought: Sought, names: list[str]) -> list[str]:
    own = sought.place.path
    if sought.confined_to:
        return [own]
    paths = reader.view.words.paths_with([word_for(name) for name in names])
    users = reader.catalog.edges.paths_using(own)
    are_tests = reader.catalog.files.are_tests(paths)
    # One bundled library or data file would use up the time that is meant for all.
    files, most = reader.shared(SearchedFiles), _MOST_BYTES_FOR_A_WORD // 20
    huge = {path for path in paths if path not in are_tests and len(files[path].source) > most}
    return sorted(
        paths, key=lambda p: (p != own, p not in users, p in huge, are_tests.get(p, False), p)
    )


def _any_casing(name: str) -> bytes:
    """For text in lower case. Underscores at the ends are part of the name."""
    if not (name.isascii() and name.isidentifier() and is_telling(name)):
        return re.escape(name.encode().lower())
    opening, _, closing = name.partition(name.strip("_"))
    return (opening + "[-_]*".join(name_words(name)) + closing).encode()


def _occurrences(
    sought: Sought, file: SearchedFile, pattern: re.Pattern[bytes]
) -> Iterator[Occurrence]:
    around = sought.confined_to
    start, end = (around.start_byte, around.end_byte) if around else (0, len(file.source))
    has_casings = sought.other_names or is_telling(sought.name)
    for match in pattern.finditer(file.lowered, start, end):
        if not (match.start() and _WORD_BYTE.match(file.source, match.start() - 1)):
            found = Occurrence(sought, file, *match.span())
            if found.is_exact or sought.schema or (has_casings and not found.word.isupper()):
                yield found


def _is_likely(found: Occurrence) -> bool:
    sought = found.sought
    if not found.is_exact:
        return False
    if not sought.is_telling:
        return found.is_qualified or (found.file is sought.file and not found.has_receiver)
    return sought.is_related_to(found.file) or not sought.has_namesake
