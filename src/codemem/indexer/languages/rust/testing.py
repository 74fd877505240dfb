"""`cargo test`. Tests may stand in any file, beside the code that they test."""

import re

from codemem.indexer.facets.testing import NEVER, Runner


class RustRunner(Runner):
    needs_imports = False
    configuration = r"(?:^|/)build\.rs$"
    starts_programs = r"\b(?:CARGO_BIN_EXE|assert_cmd|trycmd|Command::new|cargo_bin)"
    starts_application = NEVER
    loads_by_computed_name = NEVER

    def is_test(self, path: str) -> bool:
        """Each file directly in `tests` is a program of tests, which macros may write."""
        return self.files.has_test_case(path) or bool(re.search(r"(?:^|/)tests/[^/]+$", path))


TESTING = RustRunner
