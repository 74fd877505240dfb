"""Joins imported coverage to the functions as they are now."""

from collections.abc import Collection

from codemem.code.source_file import SourceFile
from codemem.code.view import CodeView
from codemem.schema.code import Definition
from codemem.schema.coverage import Measured
from codemem.store.state import LocalState
from codemem.store.state_tables.coverage_rows import load_coverage

Coverage = dict[tuple[str, str], Measured]  # By path and key.


def text_hash(file: SourceFile, function: Definition) -> str:
    from hashlib import sha256

    return sha256(file.text(function)).hexdigest()[:16]


def coverage_now(
    state: LocalState, code: CodeView, paths: Collection[str] | None = None
) -> Coverage:
    found = {}
    for row in load_coverage(state, paths):
        file = code.source_file(row.path)
        if file and (function := file.definition(row.key)):
            is_old = text_hash(file, function) != row.version
            found[row.path, row.key] = Measured(round(row.ran / row.runnable, 3), is_old, row.tests)
    return found
