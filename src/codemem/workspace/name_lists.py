"""A small JSON file of named lists, which any process may add to."""

import json
from contextlib import suppress
from pathlib import Path

from codemem.workspace.disk import locked, write_whole


class NameLists:
    """What cannot be read counts as empty, and what cannot be written is not remembered."""

    def __init__(self, file: Path) -> None:
        self._file = file

    def get(self, key: str) -> list[str]:
        """Return a list, whose last name is the one that was added last."""
        return self._read().get(key, [])

    def add(self, key: str, *names: str) -> None:
        if self.get(key)[-len(names) :] == list(names) or not names:
            return
        with suppress(OSError), locked(self._file.with_suffix(".lock")):
            lists = self._read()
            lists[key] = [*(name for name in lists.get(key, []) if name not in names), *names]
            write_whole(self._file, json.dumps(lists, indent=1).encode())

    def _read(self) -> dict[str, list[str]]:
        try:
            is_plain = self._file.is_file() and not self._file.is_symlink()
            stored = json.loads(self._file.read_bytes()) if is_plain else {}
            return {key: list(map(str, names)) for key, names in stored.items()}
        except (OSError, ValueError, RecursionError, AttributeError, TypeError):
            return {}
