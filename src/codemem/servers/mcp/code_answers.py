"""Fits the answers about code into a budget."""

import json
from collections.abc import Iterable
from typing import Any

from codemem.recall.render import tokens
from codemem.schema.answers import Found, SearchResults
from codemem.schema.results import Memory
from codemem.servers.mcp.budget import NOTICE_TOKENS, fit
from codemem.servers.mcp.memory_answers import listing
from codemem.wording import worded
from codemem.wording.lines import Line
from codemem.wording.search import matches_of, result_lines, source_of

_MOST_ROWS = 20_000  # More than the largest budget holds.
_CONTEXT_LINES = (12, 4)  # Around each match, for code too long to give whole.
_SHARE_OF_BEST = 0.7  # Of the room that is left, so that the next results have some too.


def texts(lines: Iterable[Line]) -> list[str]:
    """Caveats come first, since a budget cuts from the end."""
    ordered = sorted(lines, key=lambda line: not line.is_caveat)
    return [line.for_model() for line in ordered if line.spans]


def fitted(answer: Any, budget: int) -> str:
    met = _met_memories(answer.memories, budget)
    return fit(texts(worded(answer)), budget - tokens(met)) + met


def _met_memories(memories: list[Memory], budget: int) -> str:
    """Memories get up to a third of the budget."""
    return f"\nMemories:\n{listing(memories, budget // 3)}" if memories else ""


def fitted_search(found: SearchResults, budget: int) -> str:
    """Give each result's matching lines, and as much source as fits."""
    if not found.results:
        return fitted(found, budget)
    met = _met_memories(found.memories, budget)
    budget -= tokens(met)
    blocks = [_block(result, matches_of(result)) for result in found.results]
    room = budget - NOTICE_TOKENS - sum(tokens(block + "\n") for block in blocks) - len(blocks)
    for position, result in enumerate(found.results):
        allowed = room if result is found.results[-1] else room * _SHARE_OF_BEST
        for fuller in _with_source(result):
            if (cost := tokens(fuller) - tokens(blocks[position])) <= allowed:
                blocks[position], room = fuller, room - cost
                break
    return fit(blocks, budget) + met


def _with_source(result: Found) -> list[str]:
    """Return ever shorter forms."""
    lines = source_of(result)
    centres = [result.line or 1, *(match.line for match in result.matches)]
    parts = (
        {n: line for n, line in lines.items() if any(abs(n - at) <= reach for at in centres)}
        for reach in _CONTEXT_LINES
    )
    return [_block(result, shown) for shown in (lines, *parts) if shown]


def _block(result: Found, shown: dict[int, str]) -> str:
    return "\n".join(texts(result_lines(result, shown)))


def table(rows: list[dict[str, Any]], budget: int) -> str:
    """A line of column names, and a JSON array for each row."""
    if not rows:
        return "No rows."
    values = (json.dumps(list(row.values()), ensure_ascii=False) for row in rows[:_MOST_ROWS])
    return fit([f"Rows: {len(rows):,}. Columns: {', '.join(rows[0])}", *values], budget)
