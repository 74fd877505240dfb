"""Bats, and scripts that are named as shUnit2's tests are."""

import re

from codemem.indexer.facets.testing import NEVER, Runner


class ShellRunner(Runner):
    needs_imports = False
    configuration = NEVER
    starts_programs = r"(?m)^\s*@test\b|\bshunit2\b"
    starts_application = NEVER
    loads_by_computed_name = r"^\s*(?:source|\.) \"?\$\{?\w+\}?\"?\s*$"

    def is_test(self, path: str) -> bool:
        return bool(re.search(r"\.bats$|_test\.(?:ba)?sh$", path))


TESTING = ShellRunner
