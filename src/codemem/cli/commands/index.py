import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from codemem.cli.options import Json, open_project
from codemem.cli.terminal import complain, print_json, progress_bar, say, style
from codemem.schema.reports import FileProblem, IndexReport
from codemem.text.display import plural

_MOST_PROBLEMS = 10


def index_command(
    path: Annotated[
        Path, typer.Argument(metavar="[PATH]", help="A folder of the project.")
    ] = Path(),
    full: Annotated[bool, typer.Option("--full", help="Rebuild everything.")] = False,
    watch: Annotated[
        bool, typer.Option("--watch", help="Keep indexing as files change, until Ctrl+C.")
    ] = False,
    history: Annotated[
        int | None,
        typer.Option(metavar="N", help="Read the newest N commits, from now on. 0 reads none."),
    ] = None,
    semantic: Annotated[
        bool | None,
        typer.Option(help="Recall by meaning too, from now on. It downloads a model of 23 MB."),
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(metavar="M", help="The folder, or Hugging Face name, of the model to use."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Read the code and its history. Other commands then keep up with your edits.

    If PATH is not in a project yet, it becomes one.

    Example: codemem index .
    """
    started = time.monotonic()
    with open_project(path, create=True) as project:
        if project.root != path.resolve():
            complain("note", f"The project that holds this folder is {project.root}.")
        with progress_bar() as progress:
            if watch and semantic is None and model is None:
                later = project.watch(full=full, history=history, progress=progress)
                report = next(later)
            else:
                report = project.index(
                    full=full, history=history, semantic=semantic, model=model, progress=progress
                )
                later = project.watch() if watch else iter(())
        if as_json:
            print_json(report)
        else:
            _print_report(report, time.monotonic() - started)
        if watch:
            _follow(later, as_json)


def _follow(reports: Iterator[IndexReport], as_json: bool) -> None:
    if not as_json:
        say(style("Watching for changes. Ctrl+C stops.", "dim"))
    sys.stdout.flush()
    with suppress(KeyboardInterrupt):
        for report in reports:
            if as_json:
                print_json(report)
            else:
                memories = plural(report.memories, "memory", "memories")
                counts = f"{plural(report.files, 'file')}, {memories} ({report.parsed:,} parsed)"
                say(style(time.strftime("%H:%M:%S "), "dim"), counts)
            sys.stdout.flush()


def _print_report(report: IndexReport, seconds: float) -> None:
    say(
        style(f"Indexed {plural(report.files, 'file')}", "green"),
        f": {plural(report.classes, 'class', 'classes')}, {plural(report.functions, 'function')}, ",
        plural(report.memories, "written memory", "written memories"),
        style(f" ({report.parsed:,} parsed, {seconds:.1f} s)", "dim"),
    )
    if report.derived:
        derived = plural(report.derived, "memory", "memories")
        say(f"Derived {derived} from commits, comments and docs.")
    _print_problems("Skipped", report.skipped)
    _print_problems("Partly read", report.partly_read)


def _print_problems(label: str, problems: list[FileProblem]) -> None:
    for problem in problems[:_MOST_PROBLEMS]:
        say(style(label, "yellow"), f" {problem.path}: {problem.reason}")
    if len(problems) > _MOST_PROBLEMS:
        say(style(f"… and {len(problems) - _MOST_PROBLEMS} more, which --json lists", "dim"))
