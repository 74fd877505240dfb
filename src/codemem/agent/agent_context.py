"""Adds memories to an agent's context: each once, and within a budget."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from codemem.api.core import Core
from codemem.memory.review import doubt_of
from codemem.recall.render import item, tokens, within_budget
from codemem.schema.memory import DERIVED, PROCEDURAL
from codemem.schema.results import Memory
from codemem.store.state_tables.conversation_rows import SHOWN, ConversationRows, Told

_TOKENS_PER_EVENT = 2000  # Clients cut off a hook's answer at about 2,500.
_TOKENS_PER_MEMORY = 400


class Offer(NamedTuple):
    """Memories, best first. Headings state facts: a client distrusts context that gives orders."""

    heading: str
    memories: Sequence[Memory]
    extras: Sequence[Memory] = ()  # Less likely to matter: they get the budget's first third only.
    is_urgent: bool = False  # It is added even when the conversation's budget is spent.


class AgentContext:
    def __init__(self, core: Core, conversation: str, listener: str) -> None:
        self._core = core
        self._conversation, self._listener = conversation, listener
        self._rows = ConversationRows(core.state)

    def told(self) -> dict[str, Told]:
        return self._rows.told(self._conversation, self._listener)

    def add(self, *sections: Offer, opening: str = "", closing: str = "") -> str:
        """Return the text of what is new to the agent, and take it as told."""
        if not (budget := self._core.workspace.settings.hook_budget):
            return ""
        texts = [opening]
        # Tools run in parallel, and so do their hooks: only one of them may tell each memory.
        with self._rows.database.writing():
            for section in sections:
                room = _TOKENS_PER_EVENT - tokens("".join([*texts, closing]))
                if memories := _fitting(section, self.told(), budget, room):
                    texts.append(f"{section.heading}\n{''.join(map(item, memories))}")
                    self._tell(memories, counted=True)
                    self._core.uses.record(
                        m.id for m in memories if m.scope != DERIVED and not m.repository
                    )
        return "\n".join([*texts, closing]).strip()

    def note(self, memories: list[Memory]) -> None:
        """Take memories as told that the agent has from elsewhere."""
        with self._rows.database.writing():
            self._tell(memories, counted=False)

    def _tell(self, memories: Iterable[Memory], *, counted: bool) -> None:
        for memory in memories:
            told = Told(
                memory.id, bool(doubt_of(memory.links)), tokens(item(memory)) if counted else 0
            )
            self._rows.tell(self._conversation, self._listener, told)
            if memory.type == PROCEDURAL and counted and not memory.repository:
                self._rows.involve(self._conversation, SHOWN, [memory.id])


def _fitting(section: Offer, told: Mapping[str, Told], budget: int, room: int) -> list[Memory]:
    offered = list(section.memories)
    if not section.is_urgent:
        left = budget - sum(each.tokens for each in told.values())
        offered += section.extras if left > budget * 2 / 3 else ()
        offered = [memory for memory in offered if memory.id not in told]
        room = min(left, room)
    short = [cut for memory in offered for cut in within_budget([memory], _TOKENS_PER_MEMORY)]
    return within_budget(short, room - tokens(section.heading))
