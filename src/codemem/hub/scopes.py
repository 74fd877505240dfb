"""The scopes that a question has needed so far. Those that it lacks are fetched together."""

import json
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from codemem.schema.hub import Scope
from codemem.schema.trails import Names
from codemem.store.hub.reading import HubRows

Question = TypeVar("Question", bound=Hashable)
Answer = TypeVar("Answer")
_Key = tuple[str, str]  # A project and an owner.


class Scopes:
    def __init__(self, hub: HubRows) -> None:
        self._hub = hub
        self._names: dict[_Key, Names | None] = {}
        self._paths: dict[_Key, list[str]] = {}
        self._lacking: set[_Key] = set()
        self.misses = 0  # An answer is final only if this did not grow while it was worked out.

    def names(self, project: str, owner: str) -> Names | None:
        """Return None if there is no such scope, or if it is not fetched yet."""
        if (project, owner) not in self._names:
            self._lacking.add((project, owner))
            self.misses += 1
        return self._names.get((project, owner))

    def paths(self, project: str, owner: str) -> list[str]:
        self.names(project, owner)
        return self._paths.get((project, owner), [])

    def settle(
        self, questions: Iterable[Question], answer: Callable[[Question], Answer]
    ) -> dict[Question, Answer]:
        """Answer in rounds, so that the trips to the hub follow the longest trail, not how many."""
        answers, pending = {}, list(dict.fromkeys(questions))
        while pending:
            unsettled = []
            for question in pending:
                before = self.misses
                answers[question] = answer(question)
                if self.misses > before:
                    unsettled.append(question)
            self._fetch()
            pending = unsettled
        return answers

    def _fetch(self) -> None:
        self._names |= dict.fromkeys(self._lacking)
        for project, scope in self._hub.at(Scope, "owner", self._lacking):
            key = project, scope.owner
            names = self._names[key] = self._names[key] or {}
            for name, found in json.loads(scope.names).items():
                names.setdefault(name, []).extend(map(tuple, found))
            if scope.path:
                self._paths.setdefault(key, []).append(scope.path)
        self._lacking.clear()
