"""Captures memories: private, redacted, and awaiting review."""

import re
import time
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from codemem.api.arguments import valid_text
from codemem.api.core import Core
from codemem.memory import prose
from codemem.memory.english.opposites import contradicts
from codemem.memory.learning import findings, own_patterns
from codemem.memory.lifetimes import is_expired
from codemem.schema.errors import CodememError
from codemem.schema.memory import DERIVED, PRIVATE
from codemem.store.catalog_tables.memory_rows import text_label
from codemem.sync.need import MEMORY_FILES
from codemem.sync.view import View
from codemem.text.human_languages import language_of
from codemem.text.masking import masked
from codemem.text.secrets import redact_values, without_private
from codemem.text.words import search_words

if TYPE_CHECKING:
    from codemem.schema.results import Memory

Conversation = str | Iterable[Mapping[str, Any]]
_IMPORTANCE = 0.4  # Just below what is written on purpose.
_MOST_ALIKE = 200


def learn(core: Core, conversation: Conversation) -> "list[Memory]":
    core.workspace.require_project()
    patterns = own_patterns(core.workspace.settings.learn)
    captured = (
        capture(core, finding.content, **finding.kind._asdict())
        for finding in findings(_turns(conversation), patterns)
    )
    return [memory for memory in captured if memory]


def capture(core: Core, text: str, at: tuple[str, ...] = (), **options: Any) -> "Memory | None":
    """Store what nobody wrote on purpose, unless it is known. The options are `remember`'s."""
    from codemem.api.changes.remembering import draft, linked, store

    text = masked(without_private(_storable(text)))
    options = {"importance": _IMPORTANCE, **redact_values(options)}
    record = draft(core, text, PRIVATE, options | {"captured": True, "allow_secrets": True})
    with core.writer.lock(PRIVATE):
        if not record.key and _is_known(core.view(MEMORY_FILES), text):
            return None
        return store(core, linked(core, record, at))


def _is_known(view: View, text: str) -> bool:
    """Say whether a memory has these words in a row, as one that was recalled into a chat does."""
    rows, said, now = view.catalog.memories, _bare(text), time.time()
    alike = rows.labelled(text_label(text)) + rows.written_with(
        search_words(text, language_of(text)), _MOST_ALIKE
    )
    records = (entry.record for entry in alike if entry.record.scope != DERIVED)
    return any(
        said in _bare(record.content)
        and not (is_expired(record, now) or contradicts(text, record.content))
        and not any(later.record.captured for later in rows.labelled(f"supersedes:{record.id}"))
        for record in records
    )


def _bare(text: str) -> str:
    return " ".join(["", *re.findall(r"[\w+#]+", text.casefold()), ""])


def _turns(conversation: Conversation) -> list[prose.Turn]:
    if isinstance(conversation, str):
        messages = _messages_in(conversation)
        return _turns(messages) if messages else list(prose.turns(without_private(conversation)))
    try:
        return [
            prose.Turn(
                prose.speaker_of(message["role"]), without_private(_text_of(message["content"]))
            )
            for message in conversation
        ]
    except (TypeError, KeyError, AttributeError):
        raise CodememError(
            'Give a text, or messages such as [{"role": "user", "content": "..."}].'
        ) from None


def _messages_in(text: str) -> list[Any]:
    """Read a conversation that was saved as JSON or as JSON Lines."""
    from codemem.memory.interchange import read_json_lines, whole_document

    if not text.lstrip().startswith(("[", "{")):
        return []
    saved = whole_document(text) or [item.values for item in read_json_lines(text)]
    if isinstance(saved, dict):
        saved = saved.get("messages", [saved])
    listed = saved if isinstance(saved, list) else []
    return [item for item in listed if isinstance(item, dict) and {"role", "content"} <= set(item)]


def _text_of(content: Any) -> str:
    """A message holds a text, or a list of parts of which some are text."""
    if isinstance(content, str):
        return content
    return "\n\n".join(part["text"] for part in content or () if part.get("type") == "text")


def _storable(text: str) -> str:
    return valid_text(text).replace("\0", "")
