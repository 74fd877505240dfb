"""Lets named records be kept between runs, where only plain tuples can be stored."""

from typing import Any, TypeVar

RecordType = TypeVar("RecordType", bound=type[tuple[Any, ...]])

_TYPES: dict[str, Any] = {}
_ATOMS = frozenset({str, int, bool})
_MARK = ...  # Starts a stored record. The name of its type and its fields follow.


def storable(record_type: RecordType) -> RecordType:
    """Mark a `NamedTuple` that is an argument of a query, or part of a table's row."""
    _TYPES[record_type.__name__] = record_type
    return record_type


class Flattener:
    """Turns records into plain tuples. One that is met again is not turned again."""

    def __init__(self) -> None:
        self._done: dict[int, tuple[Any, ...]] = {}
        self._kept_alive: list[Any] = []  # So that no `id` is used twice.

    def __call__(self, value: Any) -> Any:
        if not isinstance(value, tuple):
            return value
        if type(value) is tuple and _ATOMS.issuperset(map(type, value)):
            return value
        flat = self._done.get(id(value))
        if flat is None:
            fields = [self(item) if item and isinstance(item, tuple) else item for item in value]
            kind = type(value)
            flat = tuple(fields) if kind is tuple else (_MARK, kind.__name__, *fields)
            self._done[id(value)] = flat
            self._kept_alive.append(value)
        return flat


def revived(stored: Any) -> Any:
    """Undo what a `Flattener` did."""
    if not stored or type(stored) is not tuple:
        return stored
    items = [revived(item) if item and type(item) is tuple else item for item in stored]
    if items[0] is not _MARK:
        return tuple(items)
    _, name, *fields = items
    return tuple.__new__(_TYPES[name], fields)
