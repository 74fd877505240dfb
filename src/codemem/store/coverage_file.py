"""Reads coverage.py's own data file, which is a SQLite database."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from codemem.schema.coverage import FileCoverage

_ROWS = (
    "SELECT path, context, {} FROM {} JOIN file ON file.id = file_id"
    " JOIN context ON context.id = context_id"
)


def read_coverage_file(file: Path) -> dict[str, FileCoverage]:
    found: dict[str, FileCoverage] = {}
    try:
        with closing(
            sqlite3.connect(f"{file.resolve().as_uri()}?immutable=1", uri=True)
        ) as database:
            for path, context, line in _lines_run(database):
                covered = found.get(path) or found.setdefault(path, FileCoverage(set(), None, {}))
                covered.ran.add(line)
                if context:
                    covered.contexts.setdefault(line, set()).add(context)
            for (path,) in database.execute("SELECT path FROM file"):
                found.setdefault(path, FileCoverage(set(), None, {}))
    except sqlite3.Error as error:
        raise ValueError(f"it is not a data file of coverage.py ({error})") from None
    return found


def _lines_run(database: sqlite3.Connection) -> Iterator[tuple[str, str, int]]:
    """Lines are kept as bits or, when branches are measured, as the ends of arcs."""
    for path, context, bits in database.execute(_ROWS.format("numbits", "line_bits")):
        for position, byte in enumerate(bits):
            yield from ((path, context, 8 * position + bit) for bit in range(8) if byte >> bit & 1)
    for path, context, *ends in database.execute(_ROWS.format("fromno, tono", "arc")):
        yield from ((path, context, line) for line in ends if line > 0)
