"""The scopes of some projects. They are fetched whole, since a trip for each step is too slow."""

import json

from codemem.schema.hub import Scope
from codemem.schema.trails import Names
from codemem.store.hub.reading import Filed


class Scopes:
    def __init__(self, rows: Filed[Scope]) -> None:
        self._rows: dict[tuple[str, str], list[Scope]] = {}
        self._names: dict[tuple[str, str], Names] = {}
        for project, scope in rows:
            self._rows.setdefault((project, scope.owner), []).append(scope)

    def has(self, project: str, owner: str) -> bool:
        return (project, owner) in self._rows

    def names(self, project: str, owner: str) -> Names:
        if (key := (project, owner)) not in self._names:
            names = self._names[key] = {}
            for scope in self._rows.get(key, ()):
                for name, found in json.loads(scope.names).items():
                    names.setdefault(name, []).extend(map(tuple, found))
        return self._names[key]

    def paths(self, project: str, owner: str) -> list[str]:
        return [scope.path for scope in self._rows.get((project, owner), ()) if scope.path]
