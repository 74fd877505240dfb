"""A hook's process. Whatever happens it ends soon, with 0: a client takes 2 as an order to stop."""

import gc
import json
import os
import sys
import threading
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from codemem.schema.errors import BusyError, ignore_warning
from codemem.schema.hook_events import CLAUDE_CODE, HOOK_EVENTS
from codemem.servers.hooks.events import Event, can_add_context, is_time_to_ask, parse, reply
from codemem.workspace.root import Workspace

if TYPE_CHECKING:
    from codemem.agent.conversation import Conversation

_MOST_SECONDS = 4.0
_LONGEST_INPUT = 50_000_000


def main(options: list[str], folder: str | None = None) -> NoReturn:
    """Answer the event on stdin, and end the process without the interpreter's slow tidying."""
    gc.disable()
    threading.Timer(_MOST_SECONDS, os._exit, [0]).start()
    try:
        raw = sys.stdin.buffer.read(_LONGEST_INPUT)
        sys.stdout.write(answer(_client(options), raw, folder))
        sys.stdout.flush()
    except Exception as error:
        _complain(error)
    finally:
        os._exit(0)


def answer(client: str, raw: bytes, folder: str | None = None) -> str:
    """Return what to print for an event, which is often nothing."""
    if client not in HOOK_EVENTS:
        raise ValueError(f"{client!r} is not a client. Choose from: {', '.join(HOOK_EVENTS)}.")
    payload = json.loads(raw.decode("utf-8-sig", errors="replace"))
    event = parse(client, payload) if isinstance(payload, dict) else None
    context = _context(event, Path(folder or event.folder)) if event else ""
    return reply(event, context) + "\n" if event and context else ""


def _context(event: Event, folder: Path) -> str:
    # This is settled before the rest is imported, since a user's hooks run in all their projects.
    if not Workspace(folder, ignore_warning).is_in_use:
        return ""
    from codemem.agent.conversation import Conversation

    with closing(Conversation(folder, event.client, event.conversation, event.listener)) as talk:
        context = _respond(talk, event)
        request = talk.ask_for_lesson() if is_time_to_ask(event) else ""
    return "\n".join(filter(None, (context, request)))


def _respond(conversation: "Conversation", event: Event) -> str:
    if event.kind in ("answer", "end") and event.transcript and conversation.lacks_prompts():
        from codemem.servers.hooks.transcript import read_transcript

        prompts, edited = read_transcript(event.transcript)
        conversation.note_edits(edited)
        for prompt in prompts:
            conversation.hear(prompt)
    match event.kind:
        case "start":
            return conversation.start(afresh=event.detail in ("compact", "clear"))
        case "prompt":
            conversation.hear(event.text)
            return conversation.on_prompt(event.text, event.paths) if can_add_context(event) else ""
        case "read":
            return conversation.on_read(event.paths, event.lines) if can_add_context(event) else ""
        case "edit":
            return conversation.on_edit(event.paths, event.replaced)
        case "own tool":
            from codemem.recall.render import ids_shown

            conversation.on_own_tool(event.detail, ids_shown(event.text))
        case "answer":
            conversation.on_answer(event.text)
        case "compact":
            conversation.clear_context()
        case "end":
            conversation.end()
    return ""


def _client(options: list[str]) -> str:
    words = [word for option in options for word in option.split("=", 1)]
    return words[words.index("--client") + 1] if "--client" in words[:-1] else CLAUDE_CODE


def _complain(error: Exception) -> None:
    """No client shows the model stderr. Gemini CLI shows the user, who can ignore a busy index."""
    if isinstance(error, BusyError):
        return
    if os.environ.get("CODEMEM_DEBUG"):
        import traceback

        traceback.print_exc()
    sys.stderr.write(f"codemem hook added nothing: {error}\n")
    sys.stderr.flush()
