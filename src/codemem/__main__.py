"""The `codemem` command."""

import atexit
import gc
import io
import os
import sys
from contextlib import suppress

# They begin by looking at every file.
SCANNING_COMMANDS = (
    *("index", "query", "status", "review", "check", "suggest", "list", "explain", "search"),
    *("history", "outline", "callers", "callees", "hierarchy", "deps", "impact", "unused"),
    "hotspots",
)


def main() -> int:
    gc.set_threshold(100_000)  # Start-up makes many objects and no garbage.
    if sys.getfilesystemencoding() != "utf-8" and not sys.flags.utf8_mode:
        # Paths and text are UTF-8 whatever the locale, so that a team's indexes agree.
        os.execv(
            sys.executable, [sys.executable, "-P", "-X", "utf8", "-m", "codemem", *sys.argv[1:]]
        )
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # It was closed, as a service manager may leave it.
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")

    arguments = sys.argv[1:]
    folder, command = (
        (arguments[1:2], arguments[2:]) if arguments[:1] == ["-C"] else ([], arguments)
    )
    if command[:1] == ["hook"] and not {"-h", "--help"} & set(command):
        # Importing typer would take all of a hook's time, and it exits with 2 on a bad option.
        from codemem.servers.hooks import process

        process.main(command[1:], *folder)

    # The list would miss an edit made while input is awaited, or before watching begins.
    if command and command[0] in SCANNING_COMMANDS and not {"-", "--watch"} & set(command):
        from codemem.workspace.discovery import discover_ahead

        discover_ahead(*folder)

    from codemem.cli.app import run

    code = run(arguments)
    with suppress(OSError):  # Python would try again what could not be written, and complain.
        sys.stdout.close()
    atexit.register(os._exit, code)  # Once threads have ended, do not free each object in turn.
    return code


if __name__ == "__main__":
    if not sys.flags.safe_path:
        del sys.path[0]  # `python -m` put the current folder there, and a repository is only data.
    sys.exit(main())
