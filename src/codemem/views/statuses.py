"""The statuses that a memory's row shows. static/app/words.js has the same, for the labels."""

from codemem.linker.hidden import SYNTAX_ERROR
from codemem.memory.review import doubt_of
from codemem.schema.memory import CHANGED, MISSING
from codemem.schema.results import Memory
from codemem.text.times import local_time, timestamp


def grade_of(memory: Memory) -> str:
    """Return the worst status of the links, told apart by whether it bears on the memory."""
    links = [link for link in memory.links if link.explicit] or memory.links
    if missing := [link for link in links if link.status == MISSING]:
        is_hidden = all(SYNTAX_ERROR in (link.reason or "") for link in missing)
        return SYNTAX_ERROR if is_hidden else MISSING
    if doubt_of(links):
        return "in doubt"
    return "minor change" if memory.status == CHANGED else memory.status


def statuses_of(memory: Memory, retired: str | None) -> set[str]:
    captured = {"captured"} if memory.captured else set()
    if retired:
        return {retired, *captured}
    return {grade_of(memory), *captured, *(["overdue"] if _is_overdue(memory) else [])}


def _is_overdue(memory: Memory) -> bool:
    """What is due on a date has all of that day."""
    due = local_time(memory.due_at) if memory.due_at else ""
    return due < local_time(timestamp())[: len(due)]
