"""What is kept of a conversation: what the user said that lasts, and which files were edited."""

import os
from typing import TYPE_CHECKING

from codemem.agent.summaries import SUMMARY, account
from codemem.api.core import Core
from codemem.memory.ids import derived_id
from codemem.schema.memory import EPISODIC
from codemem.store.state_tables.conversation_rows import LEARNED, ConversationRow, ConversationRows
from codemem.sync.need import NOTHING

if TYPE_CHECKING:
    from codemem.schema.results import Memory

_MOST_LINKED_FILES = 8
_SUMMARY_IMPORTANCE = 0.2


def learn_from_prompts(core: Core, conversation: str) -> "list[Memory]":
    """Learn from the prompts that wait. They stay waiting if this fails."""
    rows = ConversationRows(core.state)
    prompts = rows.prompts(conversation)
    if not (prompts and core.view(NOTHING).is_indexed):
        return []
    from codemem.api.changes.learning import learn

    learned = learn(core, [{"role": "user", "content": prompt} for prompt in prompts])
    rows.involve(conversation, LEARNED, [memory.id for memory in learned])
    rows.remove_prompts(conversation, prompts)  # Another may have been sent meanwhile.
    return learned


def summarise(core: Core, conversation: ConversationRow, edits: list[str]) -> "Memory":
    """Keep an episode for a conversation. If it is resumed and ends again, that is replaced."""
    from codemem.api.changes.learning import capture

    workspace = core.workspace
    present = (p for p in edits if workspace.contains(p) and os.path.isfile(workspace.root / p))
    summary = capture(
        core,
        account(conversation, edits),
        tuple(str(workspace.root / path) for path in present)[:_MOST_LINKED_FILES],
        type=EPISODIC,
        category=SUMMARY,
        importance=_SUMMARY_IMPORTANCE,
        key=f"conversation-{derived_id(conversation.id)}",
    )
    assert summary  # Only what has no key can be dropped as a duplicate.
    return summary
