"""Keeps what cost much to work out, so that it is worked out once."""

from collections.abc import Callable
from typing import Any, TypeVar

from codemem.store.catalog import Catalog

Value = TypeVar("Value")


class Memos:
    """A name must hold all that its value depends on. Values are builtin, and never None."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._known: dict[str, Any] = {}
        self._unsaved: dict[str, Any] = {}

    def get(self, name: str) -> Any:
        if name not in self._known:
            self._known[name] = self.catalog.memos.get(name)
        return self._known[name]

    def put(self, name: str, value: Any) -> None:
        self._known[name] = self._unsaved[name] = value

    def once(self, name: str, compute: Callable[[], Value]) -> Value:
        value: Value | None = self.get(name)
        if value is None:
            self.put(name, value := compute())
        return value

    @property
    def has_unsaved(self) -> bool:
        return bool(self._unsaved)

    def take_unsaved(self) -> dict[str, Any]:
        unsaved, self._unsaved = self._unsaved, {}
        return unsaved

    def save(self) -> None:
        """Keep the new values for other processes, inside a write transaction."""
        self.catalog.memos.put(self._unsaved)
        self.forget()

    def forget(self) -> None:
        """Drop all that this process holds, saved or not."""
        self._known, self._unsaved = {}, {}
