from typing import Annotated

import typer


def lsp_command(
    # Some clients add this flag to every server that they start.
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True,
) -> None:
    """Run the language server for editors, on stdin and stdout.

    Example: codemem lsp
    """
    from codemem.servers.lsp.server import serve

    serve()
