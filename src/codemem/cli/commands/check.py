from typing import Annotated

import typer

from codemem.cli import options
from codemem.cli.cards import print_memories
from codemem.cli.findings import print_in_format
from codemem.cli.options import open_project
from codemem.cli.terminal import say, style
from codemem.text.display import choose


def check_command(
    diff: Annotated[
        str | None,
        typer.Option(metavar="REV", help="Only what changed since this branch left REV."),
    ] = None,
    fix: Annotated[
        bool,
        typer.Option(
            "--fix",
            help="Update memory files: record where code has moved, resolve merge conflicts in "
            "links, and drop exceptions that a rule no longer needs.",
        ),
    ] = False,
    fail_on: options.FailOn = "missing",
    show_all: Annotated[
        bool, typer.Option("--all", help="Also list changes that seem not to affect a memory.")
    ] = False,
    format: options.ReportFormat = "text",
    as_json: options.Json = False,
) -> None:
    """List broken rules, and notes that a change may have made false.

    It exits with 1 if a team rule is broken, or a team memory is unreadable or has lost its code.

    Example: codemem check --diff origin/main
    """
    format = "json" if as_json else choose("format", format, options.REPORT_FORMATS)
    with open_project() as project:
        report = project.check(diff=diff, fix=fix, fail_on=fail_on)
    print_in_format(report, format, project.root, show_all=show_all)
    raise typer.Exit(report.failed)


def confirm_command(
    ids: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="ID...",
            help="Ids, or unique starts of them. ID@FINGERPRINT, as `check` prints it, is refused "
            "if the code has changed again.",
        ),
    ] = None,
    minor: Annotated[
        bool,
        typer.Option("--minor", help="Confirm every memory whose code had only minor changes."),
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Record that memories are still true of their code as it is now.

    For a rule, whatever breaks it now becomes an exception.

    Example: codemem confirm k7m2
    """
    with open_project() as project:
        memories = project.memories.confirm(*ids or (), minor=minor)
    if memories and not as_json:
        say(style("Confirmed.", "green"))
    print_memories(memories, as_json, "No memory has only minor changes.")
