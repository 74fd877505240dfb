"""Joins imported coverage to the code as it is now."""

from collections.abc import Collection

from codemem.code.view import CodeView
from codemem.schema.coverage import CoveredLines, Measured
from codemem.store.state import LocalState
from codemem.store.state_tables.coverage_rows import load_coverage, load_lines

Coverage = dict[tuple[str, str], Measured]  # By path and key.
WHOLE_FILE = ""  # The key of a file's own figure.


def text_hash(text: bytes) -> str:
    from hashlib import sha256

    return sha256(text).hexdigest()[:16]


def coverage_now(
    state: LocalState, code: CodeView, paths: Collection[str] | None = None
) -> Coverage:
    found = {}
    for row in load_coverage(state, paths):
        if not (file := code.source_file(row.path)):
            continue
        if (function := file.definition(row.key)) or row.key == WHOLE_FILE:
            is_old = text_hash(file.text(function) if function else file.source) != row.version
            found[row.path, row.key] = Measured(row.ran, row.runnable, is_old, row.tests)
    return found


def lines_now(state: LocalState, code: CodeView, path: str) -> CoveredLines | None:
    """Return None once the file has changed, since the numbers may then be those of other lines."""
    whole = coverage_now(state, code, [path]).get((path, WHOLE_FILE))
    return load_lines(state, path) if whole and not whole.is_old else None
