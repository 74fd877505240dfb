from typing import Annotated

import typer

from codemem.cli import options
from codemem.cli.findings import print_in_format
from codemem.cli.options import open_project
from codemem.text.display import choose


def review_command(
    diff: Annotated[
        str | None,
        typer.Option(
            metavar="REV",
            help="The branch to compare with. Default: origin/HEAD, main or master.",
        ),
    ] = None,
    fail_on: options.FailOn = "missing",
    show_all: Annotated[
        bool, typer.Option("--all", help="Show every list in full, and minor changes too.")
    ] = False,
    format: options.ReportFormat = "text",
    as_json: options.Json = False,
) -> None:
    """Report what a branch breaks, leaves behind and leaves untested.

    It exits with 1 when `check --diff` would.

    Example: codemem review --diff origin/main
    """
    format = "json" if as_json else choose("format", format, options.REPORT_FORMATS)
    with open_project() as project:
        review = project.review(diff=diff, fail_on=fail_on)
    print_in_format(review, format, project.root, show_all=show_all)
    raise typer.Exit(review.failed)
