"""One family's files as a resolver sees them, read from the catalog."""

from collections.abc import Collection, Mapping
from typing import Any

from codemem.indexer.registry import load_family
from codemem.schema.code import FileFacts
from codemem.store.catalog_tables.edge_rows import EdgeRows, PackedFiles, PackedNotes, pack_resolved
from codemem.store.catalog_tables.file_rows import FileRow, FileRows, unpack_code
from codemem.store.database import pack
from codemem.text.hashing import blake2b

RESOLVED_INPUTS = "edges: digest of each family's input"
_MANY_CHANGES = 0.2  # Past this part of a family's files, a fresh start on all cores is quicker.

# A digest of the manifests, one of each file, and whether the resolver's notes were kept.
Inputs = tuple[str, dict[str, str], bool]
Resolved = tuple[PackedFiles, PackedNotes]


class FamilyTree:
    """A `SourceTree` with no past, that one process resolves whole."""

    def __init__(
        self,
        family: str,
        files: FileRows,
        rows: list[FileRow],
        manifests: dict[str, str],
        has_borders: bool,
    ) -> None:
        self.family = family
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


class EditedTree(FamilyTree):
    """It knows what has changed since an earlier run, and has that run's notes."""

    def start_from(self, earlier: Inputs | None, kept: EdgeRows) -> None:
        settings, digests, had_notes = earlier or ("", {}, False)
        self._kept, self.keeps_notes = kept, True
        self._digests = {path: row.digest for path, row in self.rows.items()}
        self.removed = digests.keys() - self._digests.keys()
        self.paths_differ = digests.keys() != self._digests.keys()
        changed = {path for path, _ in digests.items() ^ self._digests.items()}
        self.is_stale = bool(changed) or settings != self._settings
        self.changed = changed if had_notes and settings == self._settings else None
        if not self.is_stale:
            self.keeps_notes = had_notes

    @property
    def inputs(self) -> Inputs:
        return self._settings, self._digests, self.keeps_notes

    @property
    def keeps_edges(self) -> bool:
        """Whether the files that are not resolved again keep those that they have."""
        return not self.is_stale or self.changed is not None

    @property
    def has_few_changes(self) -> bool:
        return self.changed is not None and len(self.changed) <= _MANY_CHANGES * len(self.rows)

    def notes(self, name: str) -> list[Any]:
        return [] if self.changed is None else self._kept.notes(self.family, name)

    def resolve(self) -> Resolved:
        resolved = load_family(self.family).resolve(self)
        return {path: pack_resolved(file) for path, file in resolved}, self.new_notes

    @property
    def _settings(self) -> str:
        written = repr((self.manifests, self.has_borders))
        return blake2b(written.encode(), digest_size=12).hexdigest()
