"""What each answer says, as lines that the terminal paints and MCP fits into a budget."""

from collections.abc import Callable, Iterator
from typing import Any

from codemem.schema import answers
from codemem.wording import code, history, search
from codemem.wording.lines import Line

_WORDINGS: dict[type, Callable[[Any], Iterator[Line]]] = {
    answers.Calls: code.calls_lines,
    answers.Dependencies: code.dependencies_lines,
    answers.Hierarchy: code.hierarchy_lines,
    answers.History: history.history_lines,
    answers.Hotspots: code.hotspots_lines,
    answers.Impact: code.impact_lines,
    answers.Outline: code.outline_lines,
    answers.SearchResults: search.search_lines,
    answers.Unused: code.unused_lines,
}


def worded(answer: object) -> Iterator[Line]:
    """Yield all of an answer but its memories, which each front end shows in its own way."""
    return _WORDINGS[type(answer)](answer)
