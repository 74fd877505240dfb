"""ScalaTest, MUnit, specs2 and JUnit, as sbt and Mill run them."""

import re

from codemem.indexer.facets.testing import Runner


class ScalaRunner(Runner):
    needs_imports = False
    configuration = r"(?:^|/)(?:project/[^/]+\.scala|build\.sc)$"
    starts_programs = r"\bsys\.process\b|\b(?:ProcessBuilder|selenium)\b"
    starts_application = r"\bGuice(?:One|Application)\w+|\bWithApplication\b"
    loads_by_computed_name = r"\bServiceLoader\.load|\bClass\.forName\((?!\")"

    def is_test(self, path: str) -> bool:
        is_named_so = re.search(r"(?:^|/)(?:tests?|it)/.*(?:Tests?|Spec|Suite)\.scala$", path)
        return bool(is_named_so) or self.files.has_test_case(path)


TESTING = ScalaRunner
