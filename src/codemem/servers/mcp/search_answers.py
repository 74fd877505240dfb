"""The results of a search as a model reads them: each one's lines, and as much source as fits."""

from codemem.recall.render import tokens
from codemem.schema.answers import Found, SearchResults
from codemem.servers.mcp.budget import NOTICE_TOKENS, fit
from codemem.servers.mcp.code_answers import label, met_memories

_CONTEXT_LINES = (12, 4)  # Around each match, for code too long to give whole.
_SHARE_OF_BEST = 0.7  # Of the room that is left, so that the next results have some too.


def search_answer(found: SearchResults, budget: int) -> str:
    if not found.results:
        return "No code matches. Try other words, or a name."
    met = met_memories(found.memories, budget)
    budget -= tokens(met)
    blocks = [_block(result, {m.line: m.text for m in result.matches}) for result in found.results]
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
    if result.source is None:
        return []
    lines = dict(enumerate(result.source.split("\n"), result.source_line or 1))
    centres = [result.line or 1, *(match.line for match in result.matches)]
    parts = (
        {n: line for n, line in lines.items() if any(abs(n - at) <= reach for at in centres)}
        for reach in _CONTEXT_LINES
    )
    return [_block(result, shown) for shown in (lines, *parts)]


def _block(result: Found, lines: dict[int, str]) -> str:
    heading = f"{label(result)} (to line {result.end_line}): {result.why}"
    return "\n".join([heading, *(f"{number}: {line}" for number, line in lines.items())])
