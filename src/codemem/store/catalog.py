"""The catalog: everything that changes a row at a time. It can always be rebuilt."""

import os
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from codemem.store.build_name import build_name
from codemem.store.catalog_tables import (
    derived_rows,
    edge_rows,
    file_rows,
    link_rows,
    memo_rows,
    memory_rows,
    route_rows,
    spelling_rows,
    term_rows,
)
from codemem.store.database import IN_MEMORY, Database, pack, remove_database, unpack

CODE = "code"
FILES = "files"  # Of any kind.
MEMORIES = "memories"
NAMES = "names"  # Of files and definitions.
RESOLVED = "resolved code"  # Its version is that of the code that the edges belong to.
RESOLVED_VERSION = f"{RESOLVED} version"
TEXTS_INDEXED = "text terms: version of the files"  # Absent until a search has needed them.
HIDDEN = "files and folders that git has and this checkout lacks"
EXTENDED = "names of the files that manifests extend"
LANGUAGES = "the setting `languages`, as the files were read by it"
LENDER = "the catalog of another checkout, whose edges may be borrowed"
NOTES_ON_CODE = (*(f"{half} version" for half in (CODE, NAMES)), LANGUAGES)
_TABLES = (
    file_rows,
    edge_rows,
    memory_rows,
    link_rows,
    derived_rows,
    memo_rows,
    term_rows,
    route_rows,
    spelling_rows,
)
_NOTES = "CREATE TABLE IF NOT EXISTS notes (name TEXT PRIMARY KEY, value BLOB) WITHOUT ROWID"
SCHEMAS = (_NOTES, *(rows.SCHEMA for rows in _TABLES))


class Catalog:
    """The tables of one build of codemem, in a folder of their own under the cache folder."""

    def __init__(
        self, cache_folder: Path, longest_wait: float | None = None, *, in_memory: bool = False
    ) -> None:
        self.folder = cache_folder / build_name(cache_folder)
        self.folder.mkdir(exist_ok=True)
        self.database = Database(
            IN_MEMORY if in_memory else self.folder / "catalog.db", longest_wait
        )
        try:
            self.database.run("PRAGMA cache_size = -16000")  # In kB. Recall's pages fit in it.
            self._create_tables()
            self.database.refuse_stray_writes()
        except BaseException:
            self.database.close()
            raise
        self.files = file_rows.FileRows(self.database)
        self.routes = route_rows.RouteRows(self.database)
        self.edges = edge_rows.EdgeRows(self.database, self.routes)
        self.memories = memory_rows.MemoryRows(self.database)
        self.links = link_rows.LinkRows(self.database)
        self.memos = memo_rows.MemoRows(self.database)
        self.derived = derived_rows.DerivedRows(self.database, self.memories)
        self.spellings = spelling_rows.SpellingRows(self.database)
        self.terms = term_rows.TermRows(self.database, term_rows.SOURCES)
        self.text_terms = term_rows.TermRows(self.database, term_rows.TEXTS)
        self.reading = self.database.reading

    def _create_tables(self) -> None:
        if self.database.value("PRAGMA user_version"):
            return
        with self.database.writing():
            self.database.create(";".join(SCHEMAS))
            self.database.run("PRAGMA user_version = 1")

    def note(self, name: str, default: Any = None) -> Any:
        """Return a small value that was kept under a name."""
        return note_in(self.database, name, default)

    @property
    def resolved_version(self) -> str | None:
        """The version of the code that the edges belong to, or None when there are none yet."""
        version: str | None = self.note(RESOLVED_VERSION)
        return version

    def version(self, half: str) -> str:
        """Return a token that changes with the FILES, the CODE, its NAMES, or the MEMORIES."""
        return str(self.note(f"{half} version", ""))

    def code_versions(self) -> list[str]:
        """Return tokens that change with any file, and with the edges."""
        return [self.version(half) for half in (FILES, CODE, RESOLVED)]


class WritableCatalog(Catalog):
    """What `sync` holds. Others get it as a `Catalog`, whose rows refuse to be written."""

    def writing(self) -> AbstractContextManager[None]:
        return self.database.writing()

    def set_note(self, name: str, value: Any) -> None:
        with self.writing():
            self.database.run("REPLACE INTO notes VALUES (?, ?)", name, pack(value))

    def mark_changed(self, half: str) -> None:
        # Random, because a count would repeat itself in a rebuilt catalog.
        self.set_note(f"{half} version", os.urandom(8).hex())

    def remove_other_builds(self) -> None:
        import shutil

        for folder in self.folder.parent.glob("build-*"):
            if folder != self.folder:
                shutil.rmtree(folder, ignore_errors=True)
        for draft in self.folder.glob("draft-*"):  # Of a copy that was killed.
            draft.unlink(missing_ok=True)

    def close(self) -> None:
        self.database.close()


def note_in(database: Database, name: str, default: Any = None) -> Any:
    blob = database.value("SELECT value FROM notes WHERE name = ?", name)
    return default if blob is None else unpack(blob)


def discard_catalog(cache_folder: Path) -> None:
    """Its folder is left, as the sign that the next one must not be copied from elsewhere."""
    folder = cache_folder / build_name(cache_folder)
    folder.mkdir(parents=True, exist_ok=True)
    remove_database(folder / "catalog.db")
