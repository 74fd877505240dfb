"""`import` of a coverage report."""

from pathlib import Path

from codemem.api.core import Core
from codemem.schema.errors import CodememError
from codemem.schema.reports import CoverageReport
from codemem.store.state_tables.coverage_rows import save_coverage
from codemem.sync.coverage.reports import reader_of
from codemem.sync.need import EVERY_FILE

_FORMATS = "coverage.py's data file or JSON, Cobertura XML, LCOV, or a profile of Go's"


def holds_coverage(file: Path) -> bool:
    return reader_of(file) is not None


def import_coverage(core: Core, file: Path) -> CoverageReport:
    from codemem.sync.coverage.mapping import Functions, project_paths

    core.workspace.require_project()
    made_at, view = file.stat().st_mtime, core.view(EVERY_FILE)
    try:
        if not (read := reader_of(file)):
            raise ValueError(f"it is not {_FORMATS}")
        if not (report := read(file)):
            raise ValueError("it lists no file")
        if not (paths := project_paths(report, view.code)):
            raise ValueError(f"none of its files, such as {min(report)!r}, is in this project")
    except (ValueError, RecursionError) as error:
        raise CodememError(f"Nothing was imported from {file}: {error}.") from None
    except (LookupError, TypeError, AttributeError) as error:
        raise CodememError(
            f"Nothing was imported from {file}: it is damaged ({error!r})."
        ) from None
    functions, modified = (
        Functions(view.code),
        {f.path: f.modified for f in view.catalog.files.sources()},
    )
    rows = [
        row
        for path, written in paths.items()
        for row in functions.measure(path, report[written], is_newer=modified[path] > made_at)
    ]
    save_coverage(core.state, paths, rows)
    return CoverageReport(
        files=len(paths),
        functions=len(rows),
        old=sum(not row.version for row in rows),
        tests=len({test for row in rows for test in row.tests}),
        unmapped=sorted(report.keys() - paths.values()),
    )
