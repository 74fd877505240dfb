"""Reads each client's events into one form, and words the reply as that client wants it."""

import json
import os
import re
from typing import Any, NamedTuple

from codemem.schema.hook_events import CLAUDE_CODE, CODEX, COPILOT, CURSOR, GEMINI
from codemem.servers.hooks.reads import existing, files_viewed, lines_read, lines_viewed

_KINDS = {
    "sessionstart": "start",
    "userpromptsubmit": "prompt",
    "beforesubmitprompt": "prompt",
    "beforeagent": "prompt",
    "pretooluse": "before tool",
    "posttooluse": "tool",
    "aftertool": "tool",
    "stop": "answer",
    "afteragent": "answer",
    "afteragentresponse": "answer",
    "precompact": "compact",
    "sessionend": "end",
}
_READING_TOOLS = ("Read", "ReadFile", "read", "read_file", "view")
EDITING_TOOLS = (
    "Edit",
    "MultiEdit",
    "Write",
    "NotebookEdit",
    "create",
    "edit",
    "replace",
    "write",
    "write_file",
)
_PATH_KEYS = ("file_path", "filePath", "notebook_path", "absolute_path", "path")
_TEXT_KEYS = ("prompt_response", "last_assistant_message", "text", "prompt")
_OLD_KEYS = ("old_string", "old_str", "oldString")
_NEW_KEYS = ("new_string", "new_str", "newString")
_OWN_TOOL = "(?:mcp_+)?codemem[_-]+"
_PATCH_MARK = "*** Begin Patch"
_PATCHED_FILE = r"(?m)^\*\*\* (?:Add File|Update File|Delete File|Move to): (.+?)\s*$"
_ATTACHED_FILE = r"(?<!\S)@([^\s#]{0,300}[^\s#.,;:?!])"
_MOST_PATHS = 20


class Event(NamedTuple):
    client: str
    name: str  # As the client spells it.
    kind: str  # start, prompt, read, edit, own tool, answer, compact or end
    conversation: str
    listener: str  # A subagent's id, or "".
    folder: str
    text: str = ""  # The prompt, the answer, or what our own tool returned.
    detail: str = ""  # Why the conversation starts, or which of our own tools it was.
    paths: tuple[str, ...] = ()  # Absolute.
    transcript: str = ""
    lines: range | None = None  # Those that were read, if it was a part of one file.
    replaced: tuple[tuple[str, str], ...] = ()  # An edit's old and new texts.


def parse(client: str, payload: dict[str, Any]) -> Event | None:
    """Return the event, or None when it is of no interest."""
    if "cursor_version" in payload:  # Cursor also runs the hooks in Claude Code's settings.
        client = CURSOR
    elif client == CLAUDE_CODE and "timestamp" in payload:  # So does Copilot.
        client = COPILOT
    name = first_text(payload, "hook_event_name")
    conversation = first_text(payload, "conversation_id", "session_id")
    if name.lower() not in _KINDS or not conversation:
        return None
    event = Event(
        client,
        name,
        _KINDS[name.lower()],
        conversation,
        listener=first_text(payload, "agent_id"),
        folder=first_text(payload, "cwd") or _workspace_root(payload) or os.getcwd(),
        text=first_text(payload, *_TEXT_KEYS),
        detail=first_text(payload, "source"),
        transcript=first_text(payload, "transcript_path"),
    )
    if payload.get("stop_hook_active"):  # What it says to a hook is not its answer to the user.
        return event._replace(text="")
    if event.kind == "prompt":
        return _prompt_event(event)
    return _tool_event(event, payload) if event.kind.endswith("tool") else event


def can_add_context(event: Event) -> bool:
    return event.client != CURSOR or event.name in ("sessionStart", "postToolUse")


def is_time_to_ask(event: Event) -> bool:
    """Two clients let a hook give the agent more to do as it stops. The others are told sooner."""
    return event.kind == ("answer" if event.client in (CLAUDE_CODE, CODEX) else "edit")


def reply(event: Event, context: str) -> str:
    if event.kind == "answer":
        return json.dumps({"decision": "block", "reason": context})
    if event.client == CURSOR:
        return json.dumps({"additional_context": context})
    output = {"hookEventName": event.name, "additionalContext": context}
    # Copilot's command line looks at the top, and Copilot in VS Code where Claude Code does.
    top = {"additionalContext": context} if event.client == COPILOT else {}
    return json.dumps({"hookSpecificOutput": output, **top})


def first_text(fields: Any, *keys: str) -> str:
    """Return the first of these fields that holds text, without the surrogates that JSON allows."""
    values = (fields.get(key) for key in keys) if isinstance(fields, dict) else ()
    text = next((value for value in values if value and isinstance(value, str)), "")
    return text.encode(errors="replace").decode()


def named_file(tool_input: Any) -> str:
    return first_text(tool_input, *_PATH_KEYS)


def _workspace_root(payload: dict[str, Any]) -> str:
    root = str(next(iter(payload.get("workspace_roots") or ()), ""))
    return re.sub(r"^/(?=[A-Za-z]:[/\\])", "", root)  # Cursor on Windows sends /c:/...


def _prompt_event(event: Event) -> Event:
    from codemem.memory.typed_words import typed_words

    typed = typed_words(event.text, request_is_first=event.client == GEMINI)
    named = re.findall(_ATTACHED_FILE, typed)[:_MOST_PATHS] if "@" in typed else []
    return event._replace(text=typed, paths=tuple(existing(named, event.folder)))


def _tool_event(event: Event, payload: dict[str, Any]) -> Event | None:
    tool, given = first_text(payload, "tool_name"), payload.get("tool_input")
    has_run = event.kind == "tool"
    response = payload.get("tool_response", payload.get("tool_result"))
    if event.client == GEMINI and isinstance(response, dict) and response.get("error"):
        return None  # Nothing was read or edited, and it would throw our context away.
    if "codemem" in tool and (own := re.match(_OWN_TOOL, tool)):
        answer = json.dumps(response)
        return event._replace(kind="own tool", detail=tool[own.end() :], text=answer)
    command = given if isinstance(given, str) else first_text(given, "command", "patchText")
    if _PATCH_MARK in command:
        paths, edits = re.findall(_PATCHED_FILE, command), True
    elif tool in _READING_TOOLS or tool in EDITING_TOOLS:
        paths, edits = [named_file(given)], tool in EDITING_TOOLS
    else:
        paths, edits = files_viewed(command, event.folder), False
    absolute = tuple(os.path.join(event.folder, path) for path in paths[:_MOST_PATHS] if path)
    kind = "edit" if edits and has_run else "read"
    lines = (lines_read(given) or lines_viewed(command)) if len(absolute) == 1 else None
    replaced = _replacements(given, command) if kind == "edit" else ()
    event = event._replace(kind=kind, paths=absolute, lines=lines, replaced=replaced)
    return event if absolute else None


def _replacements(tool_input: Any, patch: str) -> tuple[tuple[str, str], ...]:
    if _PATCH_MARK in patch:
        removed, added = (re.findall(rf"(?m)^[{sign}](.*)", patch) for sign in "-+")
        return (("\n".join(removed), "\n".join(added)),)
    several = tool_input.get("edits") if isinstance(tool_input, dict) else None
    edits = several if isinstance(several, list) else [tool_input]
    return tuple((first_text(each, *_OLD_KEYS), first_text(each, *_NEW_KEYS)) for each in edits)
