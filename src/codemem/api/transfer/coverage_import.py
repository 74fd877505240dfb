"""`import` of a coverage report."""

import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from codemem.api.core import Core
from codemem.code.view import CodeView
from codemem.schema.coverage import CoveredLines
from codemem.schema.errors import CodememError
from codemem.schema.reports import CoverageReport
from codemem.store.state_tables.coverage_rows import save_coverage
from codemem.sync.coverage.formats import FORMATS, TELLING_BYTES, reader_of
from codemem.sync.coverage.keeping import WHOLE_FILE
from codemem.sync.coverage.placing import Placing
from codemem.sync.coverage.report import FileCoverage, Report
from codemem.sync.need import EVERY_FILE
from codemem.text.display import first_few

_USUAL_NAMES = (".coverage", "coverage.json", "coverage.xml", "coverage.out", "lcov.info")


def holds_coverage(file: Path, content: bytes | None = None) -> bool:
    if content is None:
        if not file.is_file():
            return False
        with open(file, "rb") as stream:
            content = stream.read(TELLING_BYTES)
    # A test run that failed early leaves an empty file.
    return bool(reader_of(content)) or (not content.strip() and file.name in _USUAL_NAMES)


def import_coverage(core: Core, file: Path, content: bytes | None) -> CoverageReport:
    from codemem.sync.coverage.measuring import Measuring

    core.workspace.require_project()
    made_at = file.stat().st_mtime if content is None and file.is_file() else time.time()
    view, root = core.view(EVERY_FILE), core.workspace.root
    sources, near = {row.path: row for row in view.catalog.files.sources()}, _near(file, root)
    placing = Placing(sources, root.as_posix(), near, dict(_module_prefixes(view.code)))
    try:
        report = _read(file.read_bytes() if content is None else content)
        placed = placing.place(report)
        unedited = {w: path for w, path in placed.items() if sources[path].modified <= made_at}
        _refuse_other_code(report, unedited, view.code)
    except (ValueError, RecursionError) as error:
        raise CodememError(f"Nothing was imported from {file}: {error}.") from None
    files: dict[str, FileCoverage] = defaultdict(FileCoverage)
    for written, path in placed.items():
        files[path].add_all(report.files[written])
        if report.skip_marker:
            files[path].skip_between(report.skip_marker, view.code.content(path) or b"")
    if report.lists_only_what_ran:
        from codemem.sync.coverage.data_file import add_missed_lines

        add_missed_lines(files, view.code, near)
    measuring = Measuring(view.code, placing, runs_definitions=report.runs_definitions)
    rows = [
        row
        for path, covered in files.items()
        for row in measuring.rows(path, covered, is_newer=sources[path].modified > made_at)
    ]
    save_coverage(core.state, {path: _lines(covered) for path, covered in files.items()}, rows)
    functions = [row for row in rows if row.key != WHOLE_FILE]
    return CoverageReport(
        files=len(files),
        functions=len(functions),
        old=sum(not row.version for row in functions),
        tests=len({test for row in functions for test in row.tests}),
        unmapped=sorted(report.files.keys() - placed.keys()),
        ran=sum(row.ran for row in rows if row.key == WHOLE_FILE),
        runnable=sum(row.runnable for row in rows if row.key == WHOLE_FILE),
    )


def _refuse_other_code(report: Report, placed: dict[str, str], code: CodeView) -> None:
    """Projects of one framework, or from one template, have many paths in common."""
    # A line or two fit any file.
    telling = {w: path for w, path in placed.items() if len(report.files[w].lines) > 2}
    misfits = sorted(
        path
        for written, path in telling.items()
        if (file := code.source_file(path)) and not report.files[written].fits(file.source)
    )
    if len(misfits) > max(len(telling) / 2, 1):
        raise ValueError(
            f"it was measured on other code: its lines do not fit {first_few(misfits, 3)}"
        )


def _read(content: bytes) -> Report:
    read = reader_of(content)
    if not read and content.strip():
        raise ValueError(f"it is not {FORMATS}")
    try:
        report = read(content) if read else Report()
    except (LookupError, TypeError, AttributeError, OverflowError) as error:
        raise ValueError(f"it is a damaged coverage report ({error!r})") from None
    if not report.files:
        raise ValueError("as a coverage report, it lists no file")
    return report


def _near(file: Path, root: Path) -> str:
    """Return the folder of the project that holds a report, or else the one that we are run in."""
    for folder in (file.parent.resolve(), Path.cwd()):
        if folder.is_relative_to(root):
            return "".join(f"{name}/" for name in folder.relative_to(root).parts)
    return ""


def _lines(covered: FileCoverage) -> CoveredLines:
    lines = sorted(covered.lines.items())
    return CoveredLines([n for n, ran in lines if ran], [n for n, ran in lines if not ran])


def _module_prefixes(code: CodeView) -> Iterator[tuple[str, str]]:
    from codemem.code.manifests import manifests_in

    for _, manifest in manifests_in(code.workspace, code.catalog.files.paths_matching):
        if manifest.prefixes_paths:
            yield f"{manifest.name}/", f"{manifest.folder}/".lstrip("/")
