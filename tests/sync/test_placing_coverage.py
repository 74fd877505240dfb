import pytest

from codemem.store.catalog_tables.file_rows import FileRow
from codemem.sync.coverage.placing import Placing
from codemem.sync.coverage.report import FileCoverage, Report

OURS = """utils.py src/shop/cart.py src/index.js src/old.js till/src/index.js till/src/pay.js
depot/src/index.js depot/src/stock.js app/fees.py old/fees.py main.go svc/a.go"""


def place(written, near="", last_line=1, **about):
    files = {path: FileRow(path, 0, lines=99 if "depot" in path else 9) for path in OURS.split()}
    report = Report({path: FileCoverage({last_line: True}) for path in written.split()}, **about)
    placed = Placing(files, "/work", near, {"example.test/m/": "svc/"}).place(report)
    return " ".join(placed.get(path, "-") for path in written.split())


@pytest.mark.parametrize(
    ("written", "near", "ours"),
    [
        ("src/index.js", "", "src/index.js"),
        ("src/index.js", "till/coverage/", "till/src/index.js"),
        ("./src/index.js src/pay.js", "", "till/src/index.js till/src/pay.js"),
        ("/app/src/index.js", "till/coverage/", "till/src/index.js"),
        ("/app/src/index.js /app/src/pay.js", "", "till/src/index.js till/src/pay.js"),
        ("/ci/till/src/index.js", "", "till/src/index.js"),
        (r"D:\a\till\src\index.js", "", "till/src/index.js"),
        ("src/index.js ../depot/src/stock.js", "till/", "till/src/index.js depot/src/stock.js"),
        ("src/index.js utils.py main.go", "till/", "src/index.js utils.py main.go"),
        # A file that is gone from one package is not its namesake in another.
        ("src/index.js src/old.js", "till/coverage/", "till/src/index.js -"),
        ("src/pay.js src/index.js src/stock.js", "till/", "till/src/pay.js till/src/index.js -"),
        ("/work/utils.py /work/build/utils.py /work/gone.py", "", "utils.py - -"),
        # Reports that were joined.
        ("src/pay.js src/stock.js", "", "till/src/pay.js depot/src/stock.js"),
        ("pay.js stock.js shop/cart.py", "", "till/src/pay.js depot/src/stock.js src/shop/cart.py"),
        ("/linux/utils.py /mac/utils.py", "", "utils.py utils.py"),
        # Only our own package is ours where it is installed.
        ("/ci/utils.py /ci/v/site-packages/shop/cart.py", "", "utils.py src/shop/cart.py"),
        ("/ci/app/fees.py /v/site-packages/x/utils.py /usr/include/a.h", "", "app/fees.py - -"),
    ],
)
def test_a_report_is_placed_as_a_whole(written, near, ours):
    assert place(written, near) == ours


@pytest.mark.parametrize(
    "written",
    [
        "/other/main.py /other/engine/utils.py",
        "/other/utils.py /other/main.py",
        "utils.py a.py b.py",
        "/other/cart.py",
        "fees.py",
    ],
)
def test_what_may_be_another_projects_is_refused(written):
    with pytest.raises(ValueError, match="placed in this project"):
        place(written)


def test_a_file_that_is_too_short_is_not_the_one():
    assert place("src/index.js", last_line=50) == "depot/src/index.js"


def test_a_path_starts_at_any_of_the_reports_folders():
    assert place("fees.py cart.py", folders=["/ci/src/shop", "/ci/app"]) == (
        "app/fees.py src/shop/cart.py"
    )


def test_only_our_modules_are_ours():
    written = "example.test/m/a.go example.test/other/main.go"
    assert place(written, has_module_paths=True) == "svc/a.go -"
