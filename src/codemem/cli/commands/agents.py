import os
from pathlib import Path
from typing import Annotated

import typer

from codemem.schema.hook_events import CLAUDE_CODE, HOOK_EVENTS


def mcp_command(context: typer.Context) -> None:
    """Run the MCP server for coding agents, on stdin and stdout.

    Example: codemem -C ~/src/shop mcp
    """
    from codemem.servers.mcp.server import serve

    # -C has changed the current folder already.
    named = "" if context.find_root().params["folder"] else os.environ.get("CLAUDE_PROJECT_DIR", "")
    serve(Path(named if os.path.isdir(named) else os.curdir).absolute())


def hook_command(
    client: Annotated[
        str, typer.Option(metavar="NAME", help=f"Whose event it is: {', '.join(HOOK_EVENTS)}.")
    ] = CLAUDE_CODE,
) -> None:
    """Answer one hook event of a coding agent, read from stdin.

    `codemem setup` registers this.

    Example: codemem hook --client codex < event.json
    """
    from codemem.servers.hooks.process import main

    main(["--client", client])
