"""coverage.py's own data file. It lists what ran, and leaves the rest to the source."""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from coverage import Coverage, CoverageData, CoverageException

from codemem.code.view import CodeView
from codemem.sync.coverage.report import FileCoverage, Report

_SETTINGS = (".coveragerc", ".coveragerc.toml", "setup.cfg", "tox.ini", "pyproject.toml")
_EXCLUDED = "report:exclude_lines"


def read_data_file(content: bytes) -> Report:
    report = Report(lists_only_what_ran=True)
    with _scratch_folder() as folder, closing(CoverageData(folder / "data")) as data:
        (folder / "data").write_bytes(content)
        try:
            data.read()
            for path in data.measured_files():
                covered = report.files[path]
                covered.lines = dict.fromkeys(data.lines(path) or (), True)
                contexts = data.contexts_by_lineno(path)
                covered.contexts = {line: set(names) - {""} for line, names in contexts.items()}
                # An arc from below zero enters a function. One from -1 may enter the module.
                covered.entered = {-start: True for start, _ in data.arcs(path) or () if start < -1}
        except CoverageException:
            raise ValueError("it is not a data file of coverage.py") from None
    return report


def add_missed_lines(files: Mapping[str, FileCoverage], code: CodeView, start: str) -> None:
    """Count lines as `coverage report` would, when run in our folder `start`."""
    with _scratch_folder() as folder:
        reporter = Coverage(data_file=None, config_file=False)
        reporter.set_option(_EXCLUDED, _excluded_patterns(code, start, folder))
        with closing(reporter.get_data()) as data:
            for number, (path, covered) in enumerate(files.items()):
                copy = folder / f"{number}{Path(path).suffix}"
                copy.write_bytes(code.content(path) or b"")
                data.add_lines({str(copy): covered.lines.keys()})
                covered.lines = {}
                with suppress(CoverageException):
                    _, runnable, _, missed, _ = reporter.analysis2(str(copy))
                    covered.lines = dict.fromkeys(runnable, True) | dict.fromkeys(missed, False)


def _excluded_patterns(code: CodeView, start: str, folder: Path) -> list[str]:
    """The settings' other options could load a plugin, which is the repository's code."""
    usual = Coverage(data_file=None, config_file=False).config.exclude_list
    for path in (place + name for place in (start, "") for name in _SETTINGS):
        if content := code.content(path):
            (copy := folder / Path(path).name).write_bytes(content)
            with suppress(CoverageException):
                if (own := Coverage(data_file=None, config_file=copy).config.exclude_list) != usual:
                    return own
    return usual


@contextmanager
def _scratch_folder() -> Iterator[Path]:
    with TemporaryDirectory() as name, warnings.catch_warnings(action="ignore"):
        yield Path(name).resolve()
