"""The queue of suggestions."""

from typing import Any

from codemem.api.changes.suggesting import unsettled
from codemem.api.core import Operations, operation
from codemem.api.lookups.rule_checks import RULES_NEED
from codemem.linker.targets import candidates
from codemem.memory.rule_field import check_rule, demands
from codemem.rules.suggesting.ranking import suggestions_for
from codemem.schema.suggestions import Suggestion
from codemem.store.catalog import FILES
from codemem.sync.view import View

_MOST_OFFERED = 50


class SuggestionQueue(Operations):
    """A decision changes no code, so the search is not repeated after each."""

    _last: tuple[tuple[str, str], list[Suggestion]] | None = None

    @operation
    def suggestions(self) -> dict[str, Any]:
        view = self._core.view(RULES_NEED._replace(new_commits=True))
        version = view.catalog.version(FILES), view.head
        if not self._last or self._last[0] != version:
            self._last = version, suggestions_for(view)
        offered = unsettled(self._core, view, self._last[1])
        return {
            "queue": [_described(view, each) for each in offered[:_MOST_OFFERED]],
            "count": len(offered),
        }


def _described(view: View, suggestion: Suggestion) -> dict[str, Any]:
    def located(target: str) -> dict[str, Any]:
        """A name from outside the project has no place."""
        found = candidates(target, view.code, from_root=True)
        return {"name": target, "place": found[0]._asdict() if found else None}

    return {
        "suggestion": suggestion,
        "demands": demands(check_rule(suggestion.rule or {})),
        "about": [located(target) for target in suggestion.at],
        "deviations": [located(target) for target in suggestion.deviations],
    }
