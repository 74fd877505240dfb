"""The calls that read the whole graph. Each has a project of its own, and so waits for no other."""

from collections.abc import Callable
from typing import Any

from codemem.project import Project
from codemem.schema.answers import Unused
from codemem.servers.web.branch_page import branch_page
from codemem.views.suggestion_queue import SuggestionQueue
from codemem.views.viewer import Viewer


def slow_calls(open_project: Callable[[], Project]) -> list[Callable[..., Any]]:
    for_branch, for_unused = open_project(), open_project()

    def branch(base: str | None) -> dict[str, Any]:
        return branch_page(for_branch.review(base))

    def unused() -> Unused:
        return for_unused.graph.unused()

    rules, suggestions = Viewer(open_project()).rules, SuggestionQueue(open_project()).suggestions
    return [rules, suggestions, branch, unused]
