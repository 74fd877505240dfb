"""After any edit, the files that are resolved again bring the edges level with a cold run."""

import pytest

from codemem.indexer.registry import dialect_of
from indexer.projects import MemoryTree
from markdown_cases import cases_in
from support import REPOSITORY

PROJECTS = [
    case
    for case in cases_in(REPOSITORY / "tests/indexer/cases/languages")
    if sum(map(bool, map(dialect_of, case.values[0].files))) > 1
]


@pytest.mark.parametrize("case", PROJECTS)
def test_incremental_equals_cold(case):
    files = case.files
    tree = MemoryTree(files)
    known, current = tree.resolve(), dict(files)
    for path in list(tree.languages):
        halved = files[path][: len(files[path]) // 2]
        for text in (halved, None, files[path]):
            tree.write(path, text)
            current[path] = text
            known = {p: file for p, file in (known | tree.resolve()).items() if p in tree.languages}
            assert (
                known == MemoryTree({p: t for p, t in current.items() if t is not None}).resolve()
            )
