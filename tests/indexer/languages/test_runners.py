"""What each language's runners take, and load, under a project's own configuration.

A file's name is marked with what is expected: `+` is taken, `-` is a test that is left out, `>` is
loaded by the runner, and an unmarked one is no test.
"""

from fnmatch import fnmatchcase

import pytest

from codemem.indexer.facets.testing import TESTING, is_tame
from codemem.indexer.registry import dialect_of

CASE, IT = "class A(TestCase):\n    def test_a(self): ...", "it('a', () => {})"
PYTEST_INI = """[pytest]
testpaths = tests
python_files = test_*.py check_*.py
norecursedirs = manual
addopts = --ignore=tests/slow -p tools.plugin
"""
VITEST = """export default { test: {
  coverage: { exclude: ['src/**'] },
  include: ['src/**/(*.)+(spec|test).{ts,js}', 'checks/*.ts'],
  exclude: [...defaults, '**/old/**'],
  setupFiles: resolve(__dirname, './boot'),
} }"""
JEST = r"""module.exports = {
  roots: ['<rootDir>/src'], testRegex: '\\.check\\.js$', testPathIgnorePatterns: ['/old/'],
}"""
PHPUNIT = """<phpunit bootstrap="tests/boot.php"><testsuite>
<directory suffix="Check.php">./tests</directory><exclude>tests/old</exclude>
</testsuite></phpunit>"""
POM = "<a>maven-surefire-plugin</a><exclude>**/Slow*.java</exclude></plugin>"
PROJECTS = [
    {
        "+test_a.py": "",
        "+a/b_test.py": "",
        "+a/tests.py": CASE,
        "a/testapp.py": "def test_a(): ...",
    },
    {">conftest.py": "collect_ignore = ['old']", "-old/test_a.py": ""},
    {
        "pytest.ini": PYTEST_INI,
        "+tests/check_a.py": "",
        "-tests/a_test.py": "",
        "-tests/manual/test_a.py": "",
        "-tests/slow/test_a.py": "",
        "-other/test_a.py": "",
        ">tools/plugin.py": "",
    },
    {"pyproject.toml": "[tool.pytest.ini_options]\ntestpaths = ['a']", "-b/test_a.py": ""},
    {"setup.cfg": "[tool:pytest]\naddopts = --doctest-modules", "+a.py": ">>> 1", "b.py": ""},
    {"tox.ini": "[pytest]", ">manage.py": "", "+a/tests.py": CASE},
    {"pytest.ini": "broken [", "+test_a.py": ""},
    {"+test.js": "", "+a.spec.ts": "", "+test/a.js": IT, "test/helper.js": "", "a.test.d.ts": ""},
    {
        "vitest.config.ts": VITEST,
        "+src/a.test.ts": "",
        "+checks/a.ts": IT,
        "-src/old/a.test.ts": "",
        "-deno/a.test.ts": "",
        ">boot.ts": "",
    },
    {"vitest.config.ts": "export default { test: { include: found } }", "+a.test.ts": ""},
    {
        "vitest.config.ts": "x({ test: { projects: [{ test: { include: ['a/*'] } }] } })",
        "+a/a.test.ts": "",
        "-b/a.test.ts": "",
    },
    {"jest.config.js": JEST, "+src/a.check.js": IT, "-src/a.test.js": "", "src/old/a.check.js": IT},
    {
        "package.json": '{"jest": {"roots": ["src"]}, "scripts": {"test": "x --require ./pre"}}',
        "playwright.config.ts": "export default { testDir: 'e2e' }",
        "own/package.json": '{"scripts": {"test": "node --test"}}',
        "+e2e/a.spec.ts": "",
        "+own/a.test.js": "",
        "-lib/a.test.js": "",
        ">pre.js": "",
        ">src/setupTests.js": "",
    },
    {".mocharc.yml": "spec: cases/*.js\nrequire: pre.js", "+cases/a.js": IT, ">pre.js": ""},
    {
        "go.mod": "",
        "tools/go.mod": "",
        "+a_test.go": "//go:build !slow && (go1.21 || x)\npackage a",
        "-b_test.go": "//go:build slow\npackage a",
        "-c_plan9_test.go": "",
        "-tools/a_test.go": "",
        "testdata/a_test.go": "",
    },
    {"go.mod": "", "go.work": "", "tools/go.mod": "", "+tools/a_test.go": ""},
    {
        ".rspec": "--require spec_helper\n--exclude-pattern spec/{old,slow}/**",
        ">spec/spec_helper.rb": "",
        "+spec/a_spec.rb": "",
        "+test/test_a.rb": "",
        "-spec/old/a_spec.rb": "",
    },
    {
        "phpunit.xml": PHPUNIT,
        "+tests/ACheck.php": "",
        "-tests/ATest.php": "",
        "tests/old/ACheck.php": "",
        "tests/BaseCheck.php": "abstract class BaseCheck {}",
        ">tests/boot.php": "",
    },
    {
        "pom.xml": POM,
        "+src/test/ATest.java": "",
        "-src/test/SlowTest.java": "",
        "src/test/BaseTest.java": "abstract class BaseTest {}",
        "src/main/LabTest.java": "",
    },
    {"+ATests.cs": "", "BaseTests.cs": "abstract class BaseTests {}"},
    {"+tests/a.rs": "", "tests/common/mod.rs": ""},
    {"+test_a.c": "", "test_a.h": "", "+tests/a.c": "int main() {}", "tests/util.c": ""},
]


class Files(dict):
    def named(self, *patterns):
        return [p for p in self if any(fnmatchcase(p.rpartition("/")[2], n) for n in patterns)]

    def text(self, path):
        return self.get(path, "")

    def has_test_case(self, path):
        return "def test" in self[path]


def marked(runner, path):
    if runner.is_test(path):
        return f"-{path}" if runner.is_left_out(path) else f"+{path}"
    return f">{path}" if path in dict(runner.setup()) else path


@pytest.mark.parametrize("project", PROJECTS, ids=lambda project: next(iter(project)))
def test_a_runner_heeds_its_configuration(project):
    files = Files({name.lstrip("+->"): text for name, text in project.items()})
    runner = TESTING.of(dialect_of(list(files)[-1]).family)(files, "")
    assert [marked(runner, p) if dialect_of(p) else p for p in files] == list(project)


@pytest.mark.parametrize("pattern", ["(a+)+$", "(a|a)*$", "+(+(a))", "*a" * 9, "{1..999999}"])
def test_a_pattern_that_could_take_for_ever_is_not_used(pattern):
    assert not is_tame(pattern)
