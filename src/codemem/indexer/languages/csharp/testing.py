"""xUnit, NUnit and MSTest."""

import re

from codemem.indexer.facets.testing import Runner
from codemem.indexer.generic.paths import file_name, without_suffix


class CSharpRunner(Runner):
    needs_imports = False
    configuration = r"(?:^|/)(?:Migrations/|GlobalUsings\.cs$|AssemblyInfo\.cs$)"
    starts_programs = r"\b(?:Process\.Start|Playwright|Selenium|DistributedApplication\w*)\b"
    starts_application = r"\b(?:WebApplicationFactory|TestServer)\b"
    loads_by_computed_name = r"\.GetTypes\(|FromAssembl\w+[(<]|\bAssembly\.Load"

    def is_test(self, path: str) -> bool:
        """A class may have no tests but those that it inherits, and an abstract one is not run."""
        if not (self.files.has_test_case(path) or path.endswith(("Test.cs", "Tests.cs"))):
            return False
        name = re.escape(without_suffix(file_name(path)))
        return not re.search(rf"\babstract (?:partial )?class {name}\b", self.files.text(path))


TESTING = CSharpRunner
