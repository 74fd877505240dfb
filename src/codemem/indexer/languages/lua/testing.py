"""Busted and LuaUnit."""

import re

from codemem.indexer.facets.testing import NEVER, Runner


class LuaRunner(Runner):
    needs_imports = False
    configuration = NEVER
    starts_programs = r"\b(?:os\.execute|io\.popen)\b"
    starts_application = NEVER
    loads_by_computed_name = r"\b(?:require|dofile|loadfile)\((?![\"'][\w./-]+[\"']\))"

    def is_test(self, path: str) -> bool:
        return bool(re.search(r"_(?:spec|test)\.lua$|(?:^|/)tests?/(?:.*/)?test_\w+\.lua$", path))


TESTING = LuaRunner
