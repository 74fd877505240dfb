import json
import subprocess
import sys

import pytest

from codemem import CodememError
from codemem.sync.coverage.formats import reader_of
from codemem.sync.coverage.report import FileCoverage
from codemem.sync.need import EVERY_FILE
from codemem.views.code_map import CodeMap
from codemem.views.memories_in_view import MemoriesInView
from support import replace, write

FILES = {
    "calc.py": """
        def sign(n):
            '''Say which way it points.'''
            if n < 0:
                return -1
            return 1


        def unused(n):
            return n or 0

        def brief(): return 1
        SPARE = 1
    """,
    "test_calc.py": """
        import calc

        def test_by_name():
            assert getattr(calc, "si" + "gn")(2) == 1
    """,
    "run.py": "import test_calc\ntest_calc.test_by_name()\n",
    ".coveragerc": "[run]\ndynamic_context = test_function\n[report]\nexclude_also = ^SPARE\n",
}
SHARES = """
MATCH (f:Function) WHERE f.function_name IN ['sign', 'unused', 'Add'] AND f.coverage IS NOT NULL
RETURN f.function_name AS name, f.coverage AS share, f.coverage_is_old AS old ORDER BY name
"""


def coverage(root, *arguments):
    subprocess.run([sys.executable, "-m", "coverage", *arguments], cwd=root, check=True)


def measured(project):
    found = project._core.view(EVERY_FILE).coverage()
    return {"::".join(filter(None, at)): (each.ran, each.runnable) for at, each in found.items()}


def lines(project, path):
    return project._core.view(EVERY_FILE).covered_lines(path)


def shares(project):
    return [tuple(row.values()) for row in project.query(SHARES)]


@pytest.mark.parametrize("branches", [[], ["--branch"]])
def test_every_report_of_coverage_py_gives_the_same(shop, project, cli, branches):
    write(shop, FILES)
    coverage(shop, "run", *branches, "run.py")
    for command in (["json", "--show-contexts"], ["xml"], ["lcov"]):
        coverage(shop, *command, "-q")
    for report in ("coverage.lcov", "coverage.xml", "coverage.json", ".coverage"):
        done = cli.json("import", report)
        assert (done["files"], done["tests"]) == (3, int(report.endswith(("json", "coverage"))))
        spots = project.graph.hotspots("calc.py").hotspots
        assert [(spot.symbol, spot.coverage) for spot in spots] == [("sign", 0.667), ("unused", 0)]
        assert measured(project)["calc.py"] == (5, 7)
        assert "calc.py::brief" not in measured(project)
        assert lines(project, "calc.py") == ([1, 3, 5, 8, 11], [4, 9])


def test_measured_tests_join_the_inferred_and_grow_old(shop, project, cli):
    write(shop, FILES)
    assert project.graph.impact("sign").test_files == []
    coverage(shop, "run", "run.py")
    project.graph.import_coverage(shop / ".coverage")
    [test] = project.graph.impact("sign").tests
    assert (test.symbol, test.why) == ("test_by_name", "was measured to run sign")
    replace(shop / "calc.py", "n < 0", "n <= 0")
    assert shares(project) == [("sign", 0.667, True), ("unused", 0, False)]
    assert "coverage 67% (old)" in cli("impact", "sign").out
    assert project.graph.tests("sign") == ["test_calc.py"]
    assert project.graph.import_coverage(shop / ".coverage").old == 2


def test_a_profile_of_go_is_mapped_by_its_module(shop, project):
    source = "package m\nfunc Add(n int) int {\n\tif n > 0 {\n\t\treturn 1\n\t}\n\treturn 0\n}\n"
    write(shop, {"svc/go.mod": "module example.test/m\n", "svc/a.go": source})
    blocks = ("2.21,3.11 1 1", "3.11,5.3 1 0", "6.2,6.10 1 1")
    write(shop, {"c.out": "mode: set\n" + "".join(f"example.test/m/a.go:{b}\n" for b in blocks)})
    project.graph.import_coverage(shop / "c.out")
    assert shares(project) == [("Add", 0.667, False)]


@pytest.mark.parametrize(
    ("report", "why"),
    [
        ("SF:/elsewhere/other.py\nDA:1,1\nend_of_record\n", "none can be placed in this project"),
        ("SF:calc.py\nDA:3,1\n", "ends in the middle"),
        ("SF:calc.py\nDA:x,1\nend_of_record\n", "'DA:x,1' is not a line's number"),
        ("", "lists no file"),
        ('<?xml version="1.0"?>\n<coverage><class filename="calc.py">', "XML is broken"),
        ('{"meta": {"show_contexts": false}, "files": {"calc.py": {}}}', "damaged"),
        ('{"total": {"lines": {"total": 3}}}', "a summary of coverage"),
        ("mode: set\nnonsense\n", "not a line of a profile"),
        ("SQLite format 3\0 and no more", "not a data file"),
    ],
)
def test_a_wrong_report_is_explained_and_changes_nothing(shop, project, cli, report, why):
    write(shop, FILES)
    write(shop, {"good": "SF:calc.py\nDA:3,1\nend_of_record\n", ".coverage": report})
    project.graph.import_coverage(shop / "good")
    outcome = cli("import", ".coverage")
    assert (outcome.code, why in outcome.err) == (2, True)
    assert project.graph.impact("sign").coverage[0].coverage == 1


FEES = (
    "function flat() {\n  return 3\n}\nconst tip = (n) => n * 2\nconst late = () => {\n  x()\n}\n"
)


def at(line):
    return {"start": {"line": line, "column": 0}}


ISTANBUL = {
    "statementMap": {"0": at(2), "1": at(4), "2": at(4), "3": at(5), "4": at(6)},
    "fnMap": {"0": {"loc": at(1)}, "1": {"loc": at(4)}},
    "s": {"0": 1, "1": 1, "2": 0, "3": 1, "4": 0},
    "f": {"0": 1, "1": 0},
}
HITS = {2: 1, 4: 1, 5: 1, 6: 0}


def each_line(template):
    return "".join(template.format(*pair) for pair in HITS.items())


LCOV = "SF:fees.js\n{}" + each_line("DA:{},{}\n") + "end_of_record\n"
XML_LINES = each_line('<line number="{}" hits="{}"/>')
CLOVER_LINES = each_line('<line num="{}" count="{}" type="stmt"/>')


@pytest.mark.parametrize(
    "report",
    [
        LCOV.format("FN:1,flat\nFN:4,(anonymous_1)\nFNDA:1,flat\nFNDA:0,(anonymous_1)\n"),
        LCOV.format("FNL:0,4,4\nFNA:0,0,tip\n"),
        json.dumps({"/ci/fees.js": ISTANBUL}),
        '<!-- a > b --><coverage><class filename="fees.js"><methods>'
        '<method hits="1"><lines><line number="1" hits="1"/></lines></method>'
        '<method hits="0"><lines><line number="4" hits="0"/></lines></method>'
        f"</methods><lines>{XML_LINES}</lines></class></coverage>",
        '<coverage><project><file name="fees.js" path="C:\\ci\\fees.js">'
        f'<line num="4" type="method" count="0"/>{CLOVER_LINES}</file></project></coverage>',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_has_the_reports_figure_and_an_uncalled_function_none(
    shop, project, report, encoding
):
    write(shop, {"fees.js": FEES})
    project.graph.import_coverage("-", content=report.encode(encoding))
    assert measured(project) == {
        "fees.js": (3, 4),
        "fees.js::flat": (1, 1),
        "fees.js::tip": (0, 1),
        "fees.js::late": (0, 1),
    }


def test_every_place_shows_a_files_figure_until_it_changes(shop, project, cli):
    write(shop, {"fees.js": FEES})
    write(shop, {"lcov.info": LCOV.format("")})
    assert "75.0% in all" in cli("import", "lcov.info").out
    assert "fees.js::tip" not in measured(project)
    assert "fees.js  coverage 75%" in cli("impact", "fees.js").out

    def tile():
        view = project._core.run(lambda: project._core.view(EVERY_FILE))
        found = CodeMap().survey(view, "", MemoriesInView(view.code, ("team",), ""), "", False)[
            "tile"
        ]
        return found["covered"], found["measured"], found["outdated"]

    assert (tile(), lines(project, "fees.js")) == ((3, 4, 0), ([2, 4, 5], [6]))
    write(shop, {"fees.js": "// Fees.\n" + FEES})
    assert (tile(), lines(project, "fees.js")) == ((0, 0, 4), None)


def test_jacoco_finds_each_source_root_and_counts_a_one_line_method(shop, project):
    write(shop, {"a/src/main/java/d/A.java": "package d;\nclass A {\n  int f() { return 1; }\n}\n"})
    write(shop, {"a/src/main/kotlin/d/B.kt": "package d\nclass B\nfun g() = 1\n"})
    write(shop, {"b/src/main/java/d/A.java": "package d;\nclass A {\n  int h() { return 1; }\n}\n"})
    files = '<sourcefile name="{}"><line nr="3" ci="{}"/></sourcefile>'
    report = f'<report><package name="d">{files.format("A.java", 2)}{files.format("B.kt", 0)}'
    write(shop, {"a/build/jacoco.xml": report + "</package></report>"})
    project.graph.import_coverage(shop / "a/build/jacoco.xml")
    functions = {name.partition("::")[2]: got for name, got in measured(project).items()}
    assert (functions["A.f"], functions["g"], "A.h" in functions) == ((1, 1), (0, 1), False)


def test_clovers_own_figure_stands(shop, project):
    write(shop, {"fees.js": FEES})
    file = f'<file name="fees.js">{CLOVER_LINES}<metrics statements="5" coveredstatements="3"/>'
    report = f"<coverage><project>{file}</file></project></coverage>"
    project.graph.import_coverage("-", content=report.encode())
    assert measured(project)["fees.js"] == (3, 5)


def test_simplecov_joins_its_suites(shop, project):
    write(shop, {"a.rb": "def f\n  g(1,\n    2)\n  h\nend\n# :nocov:\ni\n# :nocov:\n"})
    suites = {
        "RSpec": {"lines": [1, 1, None, 0, None, None, 0]},
        "Unloaded": [0, 0, 0, 0, None, None, 0],
    }
    report = {name: {"coverage": {"/ci/a.rb": counts}} for name, counts in suites.items()}
    project.graph.import_coverage("-", content=json.dumps(report).encode())
    assert measured(project) == {"a.rb": (2, 3), "a.rb::f": (1, 2)}


def test_a_report_never_becomes_a_memory(shop, project, cli):
    write(shop, {"fees.js": FEES})
    assert cli.json("import", "-", stdin=LCOV.format("").encode())["files"] == 1
    for text in (LCOV.format(""), '<?xml version="1.0"?>\n<CoverageSession/>'):
        with pytest.raises(CodememError, match="coverage report"):
            project.memories.import_(text=text)
    assert project.memories.list() == []


def test_the_settings_of_coverage_py_load_no_plugin(shop, project):
    write(shop, FILES)
    coverage(shop, "run", "run.py")
    write(
        shop, {".coveragerc": "[run]\nplugins = not_installed\n[report]\nexclude_also = ^SPARE\n"}
    )
    project.graph.import_coverage(shop / ".coverage")
    assert measured(project)["calc.py"] == (5, 7)


def test_a_report_whose_lines_do_not_fit_is_another_projects(shop, project):
    source = "def one():\n    return 1\n\n\ndef two():\n    return 2\n\n\nSPARE = 1\n"
    write(shop, {"a.py": source, "b.py": source})

    def measure(*files):
        records = (
            f"SF:{path}\n" + "".join(f"DA:{line},1\n" for line in lines) + "end_of_record\n"
            for path, lines in zip(("a.py", "b.py"), files, strict=True)
        )
        write(shop, {"lcov.info": "".join(records)})
        return project.graph.import_coverage(shop / "lcov.info")

    ours, theirs = (1, 2, 5, 6, 9), (1, 2, 3, 6, 7)
    assert measure(ours, range(1, 10)).old == 0
    assert measure(ours, theirs).old == 2
    with pytest.raises(CodememError, match=r"do not fit a\.py, b\.py"):
        measure(theirs, theirs)


def test_a_block_of_go_may_start_with_a_remark():
    covered = FileCoverage(dict.fromkeys((3, 4), True), blocks={"2.10,4.6": (3, 1, True)})
    assert covered.fits(b"package a\nfunc A() {\n\t// Why.\n\tB()\n}\n\nfunc B() {}\n")


def test_a_block_of_go_that_ends_at_the_start_of_a_line_leaves_that_out():
    profile = b"mode: set\nm/a.go:3.2,5.1 2 1\nm/a.go:6.2,6.9 1 0\n"
    assert reader_of(profile)(profile).files["m/a.go"].lines == {3: True, 4: True, 6: False}
