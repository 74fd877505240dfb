"""Names the source files that were not read in full, where an answer may lack their code."""

import re
from collections.abc import Collection, Iterable

from codemem.graph.reader import GraphReader
from codemem.graph.unseen.files import SearchedFiles
from codemem.text.display import first_few

_MOST_NAMED = 3


def partly_read(reader: GraphReader, paths: Iterable[str]) -> list[str]:
    """Return a sentence for `blind_spots`, if any of these files was."""
    files = reader.shared(SearchedFiles)
    found = [f"{path} ({files[path].problem})" for path in paths if files[path].problem]
    return [f"Not read in full: {first_few(found, _MOST_NAMED)}."] if found else []


def partly_read_with(reader: GraphReader, names: Collection[str]) -> list[str]:
    """The same, for all parsed files that hold one of these names."""
    return partly_read(reader, broken_files_with(reader, names))


def broken_files_with(reader: GraphReader, names: Collection[str]) -> list[str]:
    files = reader.shared(SearchedFiles)
    name = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)".encode())
    return [path for path in broken_files(reader) if name.search(files[path].source)]


def broken_files(reader: GraphReader) -> list[str]:
    return [row.path for row in reader.catalog.files.with_problems() if row.digest]
