"""Builds the typer application, and turns failures into messages and exit codes."""

import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from codemem.cli.terminal import complain
from codemem.schema.errors import CodememError

_PIPE_CLOSED = 141  # What a shell reports for any program whose reader has left.

# By help panel, each command's module under `commands`. Its function bears the command's name,
# with `_command` after it.
COMMANDS = {
    "Everyday": {
        "index": "index",
        "suggest": "suggest",
        "review": "review",
        "remember": "remember",
        "recall": "recall",
        "check": "check",
        "confirm": "check",
        "setup": "upkeep",
        "web": "web",
    },
    "Code": {
        "explain": "search",
        "search": "search",
        "history": "search",
        "outline": "questions",
        "callers": "questions",
        "impact": "questions",
        "unused": "questions",
        "callees": "questions",
        "hierarchy": "questions",
        "deps": "questions",
        "hotspots": "questions",
    },
    "Memories": {
        "list": "memories",
        "show": "memories",
        "edit": "edit",
        "link": "memories",
        "unlink": "memories",
        "share": "memories",
        "forget": "memories",
        "restore": "memories",
        "done": "lifecycle",
        "import": "transfer",
        "export": "transfer",
    },
    "Upkeep": {
        "status": "status",
        "doctor": "upkeep",
        "update": "upkeep",
    },
    "Less often needed": {
        "query": "query",
        "publish": "publish",
        "learn": "learn",
        "enhance": "learn",
        "relate": "lifecycle",
        "prune": "lifecycle",
    },
    "Started by other programs": {
        "mcp": "agents",
        "hook": "agents",
        "lsp": "lsp",
    },
}


def run(arguments: list[str]) -> int:
    try:
        return _dispatch(arguments)
    except BrokenPipeError:
        return _PIPE_CLOSED
    except CodememError as error:
        complain("error", str(error))
    except OSError as error:
        complain("error", f"{error.filename or 'The output'}: {error.strerror or error}.")
    except Exception as error:
        if os.environ.get("CODEMEM_DEBUG"):
            raise
        complain(
            "error",
            f"This is a fault in codemem ({type(error).__name__}: {error}). "
            "`codemem index --full` may get past it; CODEMEM_DEBUG=1 shows where it is.",
        )
    return 2


def _dispatch(arguments: list[str]) -> int:
    code = 0
    try:
        build(only=_command_in(arguments))(arguments, prog_name="codemem")
    except SystemExit as exit:
        if isinstance(exit.__context__, BrokenPipeError):
            raise exit.__context__ from None  # typer makes it 1, which means that a check failed.
        code = int(exit.code or 0)
    if not sys.stdout.closed:  # The language server closes it as it ends.
        sys.stdout.flush()
    return code


def build(only: str | None = None) -> typer.Typer:
    """Return the application. Loading one command instead of all halves the start-up time."""
    app = typer.Typer(
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        add_completion=only is None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_codemem)
    for panel, commands in COMMANDS.items():
        for name, module in commands.items():
            if only in (None, name):
                function = getattr(
                    import_module(f"codemem.cli.commands.{module}"), f"{name}_command"
                )
                app.command(name, rich_help_panel=panel)(function)
    return app


def _command_in(arguments: list[str]) -> str | None:
    name = next(iter(arguments[2:] if arguments[:1] == ["-C"] else arguments), None)
    if name == "--version":  # It needs no command at all.
        return name
    return name if any(name in commands for commands in COMMANDS.values()) else None


def _print_version(wanted: bool) -> None:
    if wanted:
        from codemem.schema.version import __version__

        sys.stdout.write(f"codemem {__version__}\n")
        raise typer.Exit


def _codemem(
    folder: Annotated[
        Path | None, typer.Option("-C", metavar="DIR", help="Run as if started in this folder.")
    ] = None,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Pin what your team knows to the code it is about."""
    if folder:
        try:
            os.chdir(folder)
        except OSError as error:
            raise CodememError(f"-C {folder}: {error.strerror}.") from None
