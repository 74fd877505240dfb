"""PHPUnit, and Pest, which shares its configuration."""

import re
from collections.abc import Iterator
from functools import cached_property
from xml.etree import ElementTree

from codemem.indexer.facets.testing import Runner, matches
from codemem.indexer.generic.paths import folder_of, folders_above

_CONFIGS = ("phpunit.xml.dist", "phpunit.dist.xml", "phpunit.xml")  # The last one wins.


class PhpRunner(Runner):
    needs_imports = False
    configuration = r"(?:^|/)(?:config|bootstrap|migrations)/"
    starts_programs = (
        r"\b(?:shell_exec|proc_open|new Process)\(|(?<![\w>:])(?:exec|system|passthru)\(|\bDusk\b"
    )
    starts_application = r"Foundation\\Testing|Testbench|\b(?:Kernel|Web)TestCase\b"
    loads_by_computed_name = r"\b(?:require|include)(?:_once)?[ (]\$"

    def is_test(self, path: str) -> bool:
        is_named = path.endswith(("Test.php", "Cest.php")) or self._is_in_a_suite(path)
        return is_named and not re.search(r"(?m)^(?:abstract class|trait) ", self.files.text(path))

    def is_left_out(self, path: str) -> bool:
        return bool(self._suites_for(path)[1]) and not self._is_in_a_suite(path)

    def setup(self) -> Iterator[tuple[str, str]]:
        for folder, config in self._configs.items():
            for spelled in (config.get("bootstrap", ""), "tests/Pest.php"):
                yield from ((path, folder) for path in self.spelled_in(folder, spelled))

    def _is_in_a_suite(self, path: str) -> bool:
        folder, suites = self._suites_for(path)
        for suite in suites:
            named = [e for e in suite if matches(path, folder, [(e.text or "").strip()])]
            if all(each.tag != "exclude" for each in named) and any(
                each.tag == "file" or path.endswith(each.get("suffix", "Test.php"))
                for each in named
            ):
                return True
        return False

    def _suites_for(self, path: str) -> tuple[str, list[ElementTree.Element]]:
        folder = next((above for above in folders_above(path) if above in self._configs), None)
        return ("", []) if folder is None else (folder, [*self._configs[folder].iter("testsuite")])

    @cached_property
    def _configs(self) -> dict[str, ElementTree.Element]:
        found = {}
        for path in (path for name in _CONFIGS for path in self.files.named(name)):
            try:
                found[folder_of(path)] = ElementTree.fromstring(self.files.text(path))
            except ElementTree.ParseError:
                continue
        return found


TESTING = PhpRunner
