"""The tests of C and C++, which are programs that a build file lists."""

import re

from codemem.indexer.facets.testing import NEVER, Runner

_NAMED_AS_TEST = r"(?:^|/)test[-_][^/]*$|[-_](?:unit)?tests?\.\w+$"


class CRunner(Runner):
    needs_imports = False
    configuration = NEVER
    starts_programs = r"\b(?:popen|system|exec[lv]p?|posix_spawnp?)\("
    starts_application = NEVER
    loads_by_computed_name = r"\b(?:dlopen|LoadLibrary\w*)\("

    def is_test(self, path: str) -> bool:
        if not re.search(r"\.c(?:c|pp|xx|\+\+|u)?$", path):
            return False
        if self.files.has_test_case(path) or re.search(_NAMED_AS_TEST, path):
            return True
        is_among_tests = re.search(r"(?:^|/)tests?/", path)
        return bool(is_among_tests and re.search(r"\bmain\s*\(", self.files.text(path)))


TESTING = CRunner
