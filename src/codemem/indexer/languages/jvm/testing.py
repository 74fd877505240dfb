"""JUnit, TestNG and Kotest, as Maven and Gradle run them."""

import re

from codemem.indexer.facets.testing import Runner, matches
from codemem.indexer.generic.paths import file_name, folder_of, without_suffix

_NAMED_AS_TEST = r"(?:^|/)(?:tests?|\w+Test)/.*(?:Tests?|TestCase|IT|Spec)\.\w+$"
_SUREFIRE = r"(?s)>maven-surefire-plugin<(.*?)</plugin>"


class JvmRunner(Runner):
    needs_imports = False
    configuration = r"\.gradle\.kts$|(?:^|/)(?:buildSrc|build-logic)/|module-info\.java$"
    starts_programs = r"\b(?:ProcessBuilder|selenium|playwright|getRuntime\(\)\.exec)\b"
    starts_application = (
        r"@(?:SpringBoot|WebMvc|WebFlux|Data\w+|Quarkus|Micronaut|HiltAndroid)Test\b"
        r"|@(?:ContextConfiguration|SpringJUnit\w*Config)\b"
    )
    loads_by_computed_name = r"\bServiceLoader\.load|\bClass\.forName\((?!\")"

    def is_test(self, path: str) -> bool:
        """A class may have no tests but those that it inherits, and an abstract one is not run."""
        if not (self.files.has_test_case(path) or re.search(_NAMED_AS_TEST, path)):
            return False
        name = re.escape(without_suffix(file_name(path)))
        return not re.search(rf"\b(?:abstract class|interface) {name}\b", self.files.text(path))

    def is_left_out(self, path: str) -> bool:
        """A profile may undo what the rest of a POM says, so one with any leaves out nothing."""
        pom = next(self.nearest(path, "pom.xml"), "")
        text = self.files.text(pom)
        plugin = "" if "<profile>" in text else "".join(re.findall(_SUREFIRE, text))
        excluded = re.findall(r"<exclude>(.*?)</exclude>", plugin)
        return matches(path, folder_of(pom), [f"**/{each}" for each in excluded])


TESTING = JvmRunner
