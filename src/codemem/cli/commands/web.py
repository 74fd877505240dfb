import sys
from typing import Annotated

import typer

from codemem.cli.options import open_project
from codemem.cli.terminal import progress_bar, say, style


def web_command(
    port: Annotated[
        int,
        typer.Option(metavar="N", min=0, max=65535, help="If it is busy, the next free one."),
    ] = 7420,
    no_open: Annotated[
        bool, typer.Option("--no-open", help="Print the address without opening a browser.")
    ] = False,
) -> None:
    """Open the viewer: code, memories and reviews in your browser.

    Example: codemem web --port 8000
    """
    from codemem.servers.web.server import serve

    with open_project() as project:
        with progress_bar() as progress:
            project.index(progress=progress)
        serve(project, port, announce=_announce, open_browser=not no_open)


def _announce(address: str) -> None:
    say(style(address, "cyan"))
    sys.stdout.flush()
    hint = "The viewer is at that address, for this machine only. Ctrl+C stops it."
    sys.stderr.write(style(hint, "dim", stream=sys.stderr) + "\n")
