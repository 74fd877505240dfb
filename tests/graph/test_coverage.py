import subprocess
import sys

import pytest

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
    """,
    "test_calc.py": """
        import calc

        def test_by_name():
            assert getattr(calc, "si" + "gn")(2) == 1
    """,
    "run.py": "import test_calc\ntest_calc.test_by_name()\n",
    ".coveragerc": "[run]\ndynamic_context = test_function\n",
}
SHARES = """
MATCH (f:Function) WHERE f.function_name IN ['sign', 'unused', 'Add'] AND f.coverage IS NOT NULL
RETURN f.function_name AS name, f.coverage AS share, f.coverage_is_old AS old ORDER BY name
"""


def coverage(root, *arguments):
    subprocess.run([sys.executable, "-m", "coverage", *arguments], cwd=root, check=True)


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
    assert shares(project) == [("Add", 0.5, False)]


@pytest.mark.parametrize(
    ("report", "why"),
    [
        ("SF:/elsewhere/other.py\nDA:1,1\nend_of_record\n", "is in this project"),
        ("SF:calc.py\nDA:3,1\n", "ends in the middle"),
        ("SF:calc.py\nDA:x,1\nend_of_record\n", "'DA:x,1' is not a line's number"),
        ("", "lists no file"),
        ('<?xml version="1.0"?>\n<coverage><class filename="calc.py">', "XML is broken"),
        ('{"meta": {"show_contexts": false}, "files": {"calc.py": {}}}', "damaged"),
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
