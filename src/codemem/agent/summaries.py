"""Says in a few lines what a conversation did."""

from codemem.store.state_tables.conversation_rows import ConversationRow
from codemem.text.display import first_few, inert

SUMMARY = "conversation"  # The category of a conversation's summary.
_MOST_NAMED_FILES = 8


def left_off(last: ConversationRow, edits: list[str]) -> str:
    heading = f"The last conversation that edited files here ({last.agent}, {last.active_at}):"
    return inert(f"{heading}\n{account(last, edits)}")


def account(conversation: ConversationRow, edits: list[str]) -> str:
    parts = {
        "Asked": conversation.task,
        "Edited": listed(edits),
        "Last answer": conversation.last_words,
    }
    return "\n".join(f"{label}: {text}" for label, text in parts.items() if text)


def listed(paths: list[str]) -> str:
    return inert(first_few(paths, _MOST_NAMED_FILES))
