"""A rule in Cypher: each row is a breach, at the first code that the row names."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

from codemem.cypher.rows.code_columns import node_id
from codemem.graph.reader import GraphReader
from codemem.rules.rule import Rule, Violation
from codemem.schema.memory import Place
from codemem.schema.rules import QUERY
from codemem.text.display import shortened

RunQuery = Callable[[str], list[dict[str, Any]]]

_IDS = ("function_id", "class_id", "variable_id", "route_id", "file_id")
_NAMES = ("fully_qualified_name", "file_path", "path", "memory_id", "name", "_label")
_LONGEST_ROW = 200


def rows_of(rule: Rule, run: RunQuery) -> Iterator[Violation]:
    places = rule.reader.shared(_Places)
    for row in run(rule.stored[QUERY]):
        named = [place for value in row.values() if (place := places.named_by(value))]
        subject = next((place for place in named if place.key), next(iter(named), None))
        text = ", ".join(_in_words(value) for value in row.values())
        reason = f"the rule's query returns {shortened(' '.join(text.split()), _LONGEST_ROW)}"
        yield Violation(QUERY, subject, reason)


def _in_words(value: Any) -> str:
    if isinstance(value, dict):
        return str(next((value[name] for name in _NAMES if value.get(name)), "a path"))
    return ", ".join(map(_in_words, value)) if isinstance(value, list) else str(value)


class _Places:
    def __init__(self, reader: GraphReader) -> None:
        self._reader = reader

    def named_by(self, value: Any) -> Place | None:
        """A node, or its id, path or name."""
        if isinstance(value, dict):
            value = next((value[column] for column in _IDS if value.get(column)), None)
        if not isinstance(value, str) or not value.isprintable():
            return None
        files = self._reader.catalog.files
        if files.get(value):
            return Place(value)
        named = [p for p in files.named(value.rpartition(".")[2]) if self._is_called(p, value)]
        return named[0] if len(named) == 1 else self._by_id.get(value)

    def _is_called(self, place: Place, name: str) -> bool:
        full = f".{self._reader.resolved(place.path).prefix}.{place.name}"
        return full.endswith(f".{name}")

    @cached_property
    def _by_id(self) -> dict[str, Place]:
        catalog = self._reader.catalog
        places = [*catalog.files.containing(""), *catalog.routes.places()]
        places += (
            one for row in catalog.files.sources() for one in catalog.files.fields_in(row.path)
        )
        return {node_id(place.path, place.key): place for place in places}
