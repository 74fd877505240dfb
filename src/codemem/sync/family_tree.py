"""One family's files as a resolver sees them, read from the catalog."""

from collections.abc import Collection, Mapping
from typing import Any

from codemem.schema.code import FileFacts
from codemem.store.catalog_tables.edge_rows import PackedNotes
from codemem.store.catalog_tables.file_rows import FileRow, FileRows, unpack_code
from codemem.store.database import pack


class FamilyTree:
    """A `SourceTree` with no past, that one process resolves whole."""

    def __init__(
        self, files: FileRows, rows: list[FileRow], manifests: dict[str, str], has_borders: bool
    ) -> None:
        self._files = files
        self.rows = {row.path: row for row in rows}
        self.languages: Mapping[str, str] = {row.path: row.language for row in rows}
        self.shard: Collection[str] = self.languages.keys()
        self.manifests = manifests
        self.has_borders = has_borders
        self.changed: set[str] | None = None
        self.paths_differ = False
        self.new_notes: PackedNotes = {}

    def facts(self, path: str) -> FileFacts:
        row = self.rows[path]
        return unpack_code(self._files.packed_code(row.digest), row.namespace)

    def drop_notes(self) -> None:
        self.changed = None

    def notes(self, name: str) -> list[Any]:
        return []

    def set_note(self, name: str, value: Any) -> None:
        self.new_notes[name] = [pack(value)]

    def add_note(self, name: str, value: Any) -> None:
        self.new_notes.setdefault(name, []).append(pack(value))

    def exchange(self, value: Any) -> list[Any]:
        return []
