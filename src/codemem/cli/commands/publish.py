from typing import Annotated

import typer

from codemem.cli.options import Json, open_project
from codemem.cli.terminal import print_json, progress_bar, say, style
from codemem.schema.errors import CodememError
from codemem.schema.reports import PublishReport
from codemem.text.display import plural


def publish_command(
    name: Annotated[
        str | None,
        typer.Argument(metavar="[NAME]", help="With --withdraw: another project's name or id."),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Even if the hub has a newer commit.")
    ] = False,
    withdraw: Annotated[
        bool, typer.Option("--withdraw", help="Remove the project from the hub.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Send this project to the hub, a database shared between repositories.

    `--everywhere` then finds it from the others. CODEMEM_HUB names the hub.

    In a folder that holds several repositories, it sends each.

    Example: codemem publish
    """
    if name and not withdraw:
        raise CodememError("A name goes with --withdraw. To publish another folder, give -C.")
    with open_project() as project, progress_bar() as progress:
        if withdraw:
            reports = [project.withdraw(name)]
        else:
            reports = project.publish(force=force, progress=progress)
    if as_json:
        print_json({"withdrawn" if withdraw else "published": reports})
        return
    for report in reports:
        if withdraw:
            say(style(f"Withdrew {report.repository} from {report.hub}.", "green"))
        else:
            _print_published(report)


def _print_published(report: PublishReport) -> None:
    at = f" at {report.commit[:7]}" if report.commit else ""
    say(style(f"Published {report.repository}{at} to {report.hub}.", "green"))
    files = f"{plural(report.files, 'file')} ({report.files_changed:,} changed)"
    memories = plural(report.memories, "team memory", "team memories")
    say(f"  {files}, {memories} ({report.memories_changed:,} changed)")
    nothing = "No manifest names a package, so no other repository can depend on this one."
    say("  ", style(", ".join(report.packages) or nothing, "dim"))
