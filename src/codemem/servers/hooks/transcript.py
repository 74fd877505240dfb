"""Reads Claude Code's transcript, for a conversation whose prompts no hook heard.

The format is not a stable one, so whatever is not recognised is passed over.
"""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from codemem.memory.typed_words import typed_words
from codemem.servers.hooks.events import EDITING_TOOLS, first_text, named_file

_LONGEST_TAIL = 4_000_000
_NOT_THE_CONVERSATION = ("isMeta", "isSidechain", "isCompactSummary")


def read_transcript(path: str) -> tuple[list[str], list[str]]:
    """Return what the user typed, and the files that the agent edited."""
    prompts, edited = [], []
    for speaker, block in _blocks(path):
        if speaker == "user" and block.get("type") == "text":
            prompts.append(typed_words(first_text(block, "text")))
        elif block.get("type") == "tool_use" and block.get("name") in EDITING_TOOLS:
            edited.append(named_file(block.get("input")))
    return list(filter(None, prompts)), list(filter(None, edited))


def _blocks(path: str) -> Iterator[tuple[str, dict[str, Any]]]:
    if not os.path.isfile(path):
        return
    with open(path, "rb") as file:
        file.seek(max(os.path.getsize(path) - _LONGEST_TAIL, 0))
        lines = file.readlines()
    for line in lines:
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            entry = json.loads(line)
            if not any(entry.get(flag) for flag in _NOT_THE_CONVERSATION):
                content = entry["message"]["content"]
                blocks = (
                    [{"type": "text", "text": content}] if isinstance(content, str) else content
                )
                yield from ((entry["type"], block) for block in blocks if isinstance(block, dict))
