from pathlib import Path
from typing import Annotated

import typer

from codemem.cli.options import Json
from codemem.cli.terminal import complain, print_json, say, style
from codemem.schema.upkeep import SetupChange
from codemem.text.display import plural

_DRY_ACTIONS = {"created": "would create", "edited": "would edit", "removed": "would remove"}
_DIFF_COLOURS = {"+": "green", "-": "red", "@": "dim"}
_STATUS_COLOURS = {"ok": "green", "fixed": "blue", "problem": "red"}


def setup_command(
    clients: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[CLIENT]...",
            help="claude-code, claude-desktop, codex, copilot, cursor, vscode, windsurf, gemini, "
            "opencode, auggie or git. Default: each tool in use here, but not git.",
        ),
    ] = None,
    team: Annotated[
        bool, typer.Option("--team", help="Write portable settings in the project, to commit.")
    ] = False,
    remove: Annotated[bool, typer.Option("--remove", help="Take codemem out again.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show the changes as a diff, and make none.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Connect codemem to coding agents, editors or git's hooks.

    Example: codemem setup claude-code --dry-run
    """
    from codemem.setup.installing import set_up

    changes = set_up(".", clients, team=team, remove=remove, dry_run=dry_run)
    if as_json:
        print_json({"changes": changes})
    elif changes:
        _print_changes(changes, dry_run)
        if not (dry_run or remove):
            _print_next_steps(changes, team)
    elif remove:
        say("There is nothing to remove.")
    else:
        say("No coding agent or editor was found. Name one; `codemem setup --help` lists them.")
    failures = [change for change in changes if change.problem]
    for change in failures:
        complain("error", f"{change.path or change.client} is left alone: {change.problem}")
    raise typer.Exit(2 if failures else 0)


def _print_changes(changes: list[SetupChange], dry_run: bool) -> None:
    for change in changes:
        if not change.problem:
            action = _DRY_ACTIONS.get(change.action, change.action) if dry_run else change.action
            colour = "green" if change.diff else "dim"
            say(f"{change.client:<15} ", style(action, colour), " ", change.path)
        for line in change.diff.split("\n") if dry_run and change.diff else ():
            say(style(line, _DIFF_COLOURS.get(line[:1], "dim")))
    if backup := next((change.backup for change in changes if change.backup), None):
        say(style(f"The old files are kept under {Path(backup).parents[1]}", "dim"))


def _print_next_steps(changes: list[SetupChange], team: bool) -> None:
    from codemem.setup.clients import CLIENTS, THIS_PROJECT

    changed = {change.client for change in changes if change.diff}
    for name, client in CLIENTS.items():
        if name in changed and client.next_step:
            say(client.next_step)
        if name in changed and client.folder == THIS_PROJECT and not team:
            say(f"{name} gets one project: the one in which you last set it up.")
    if changed & CLIENTS.keys():
        first = "Commit these files, and restart" if team else "Restart"
        say(f"{first} each tool. `codemem doctor` checks that all of it works.")


def doctor_command(
    fix: Annotated[bool, typer.Option("--fix", help="Apply the fixes that are safe.")] = False,
    as_json: Json = False,
) -> None:
    """Check the settings, memory files, index and each connected tool.

    Example: codemem doctor --fix
    """
    from codemem.setup.doctor import PROBLEM, doctor

    findings = doctor(fix=fix)
    problems = sum(finding.status == PROBLEM for finding in findings)
    if as_json:
        print_json({"findings": findings})
    else:
        for finding in findings:
            status = style(f"{finding.status:<8}", _STATUS_COLOURS[finding.status])
            say(status, f"{finding.subject:<15} ", finding.message)
            if finding.fix:
                say(" " * 24, style(finding.fix, "bold"))
        say(f"Found {plural(problems, 'problem')}." if problems else "All is well.")
    raise typer.Exit(1 if problems else 0)


def update_command(
    check: Annotated[
        bool, typer.Option("--check", help="Only say whether there is an update.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Upgrade codemem from the git URL or folder that it was installed from.

    Example: codemem update --check
    """
    from codemem.setup.updating import update

    report = update(check=check)
    if as_json:
        print_json(report)
    elif report.updated:
        say(style("Updated", "green"), f" from {report.source}, with {report.installer}.")
        say(report.detail, " Restart the editors and agents that run codemem.")
    elif report.available:
        say(style("There is an update", "yellow"), f" at {report.source}.")
        say(report.detail, " `codemem update` installs it.")
    else:
        say(style("Up to date", "green"), f" with {report.source}.")
        say(report.detail)
