"""Really starts a server or runs a hook, as a client would. A failure raises CodememError."""

import asyncio
import json
import os
import subprocess
import tempfile
from pathlib import Path

from codemem.programs import find_program
from codemem.project import Project
from codemem.schema.errors import CodememError
from codemem.schema.hook_events import HOOK_EVENTS

_MOST_SECONDS = 30
_NOTE = "The doctor is listening."


def count_tools(command: list[str], folder: Path) -> int:
    from mcp import Client, StdioServerParameters, stdio_client

    async def listed() -> int:
        ours = {name: value for name, value in os.environ.items() if name.startswith("XDG_")}
        program = find_program(command[0])
        server = StdioServerParameters(command=program, args=command[1:], cwd=folder, env=ours)
        async with asyncio.timeout(_MOST_SECONDS), Client(stdio_client(server, log)) as client:
            return len((await client.list_tools()).tools)

    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as log:
        try:
            count = asyncio.run(listed())
        except Exception as error:  # The SDK wraps whatever went wrong in groups of its own.
            log.seek(0)
            refusal = getattr(error, "strerror", None)
            reason = f"{command[0]}: {refusal}" if refusal else log.read()
            raise CodememError(f"the server does not start ({_last_line(reason)})") from None
    if not count:
        raise CodememError("the server has no tools, because codemem is not on the PATH")
    return count


def try_hook(command: str, client: str) -> None:
    """A hook hides every failure, so it has to show a memory, in a project made for that."""
    with tempfile.TemporaryDirectory(prefix="codemem-", ignore_cleanup_errors=True) as folder:
        Path(folder, ".codemem").mkdir()
        with Project(folder, on_warning=lambda _: None) as project:
            project.remember(_NOTE, type="working", importance=1)
        start = next(iter(HOOK_EVENTS[client]))
        event = {"hook_event_name": start, "session_id": "doctor", "cwd": folder}
        try:
            done = subprocess.run(
                command,
                shell=True,
                cwd=folder,
                env=os.environ | {"XDG_DATA_HOME": folder},
                input=json.dumps(event),
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=_MOST_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise CodememError("the hook does not end") from None
    if done.returncode or _NOTE not in done.stdout:
        raise CodememError(f"the hook adds no memories ({_last_line(done.stderr)})")


def _last_line(text: str) -> str:
    return text.strip().rpartition("\n")[2].rstrip(".") or "it gives no answer"
