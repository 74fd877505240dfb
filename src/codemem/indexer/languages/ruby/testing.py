"""RSpec, and Minitest and test-unit as Rake and Rails run them."""

import re
from collections.abc import Iterator

from codemem.indexer.facets.testing import Runner, matches
from codemem.indexer.generic.paths import folder_of

_NAMED_AS_TEST = r"_(?:test|spec)\.rb$|(?:^|/)(?:tests?|specs?)/(?:.*/)?(?:test|spec|tc)_\w+\.rb$"
_HELPER = r"(?:^|/)(?:test|spec)_(?:helper|case|util)s?\.rb$"
_TEST_AS_BLOCK = r"(?m)^\s*(?:RSpec\.)?(?:describe|it|test)[ (]+[\"':A-Z]"


class RubyRunner(Runner):
    needs_imports = False
    configuration = r"(?:^|/)(?:config/|db/(?:migrate/|schema\.rb)|Gemfile$|Rakefile$)|\.gemspec$"
    starts_programs = (
        r"\b(?:Open3|Capybara|SystemTestCase|Aruba|IO\.popen|system [\"']|system\()"
        r"|%x[({\[]|[=(] ?`"
    )
    starts_application = r"config/environment|\bRack::Test"
    loads_by_computed_name = r"\b(?:require|load)[ (](?:[a-z@]|\".*#\{)|\bZeitwerk\b"

    def is_test(self, path: str) -> bool:
        if re.search(_HELPER, path) and not self.files.has_test_case(path):
            return bool(re.search(_TEST_AS_BLOCK, self.files.text(path)))
        return bool(re.search(_NAMED_AS_TEST, path)) or self._is_in_option(path, "(?:--pattern|-P)")

    def is_left_out(self, path: str) -> bool:
        return self._is_in_option(path, "--exclude-pattern")

    def setup(self) -> Iterator[tuple[str, str]]:
        for options in self.files.named(".rspec"):
            folder = folder_of(options)
            for spelled in self._values(options, "(?:--require|-r)"):
                yield from ((path, folder) for path in self.spelled_in(folder, spelled))

    def _is_in_option(self, path: str, option: str) -> bool:
        options = next(self.nearest(path, ".rspec"), "")
        return matches(path, folder_of(options), self._values(options, option))

    def _values(self, options: str, option: str) -> list[str]:
        values = re.findall(rf"(?<!\S){option}[= ]['\"]?([^\s'\"]+)", self.files.text(options))
        return [each for value in values for each in re.split(r",(?![^{]*\})", value)]


TESTING = RubyRunner
