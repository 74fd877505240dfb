"""Starts a catalog from another checkout's. What is known of code holds wherever that code is."""

import os
import sqlite3
from collections.abc import Callable, Collection
from contextlib import closing, suppress
from pathlib import Path

from codemem.schema.errors import CodememError
from codemem.store.catalog import LENDER, NOTES_ON_CODE
from codemem.store.catalog_tables.file_rows import FileRow, FileRows
from codemem.store.catalog_tables.term_rows import SOURCES, TermRows
from codemem.store.database import LISTED, Database, json_list, pack

# The tables whose rows come from the content of files and commits alone. The index of spellings
# is not among them, because one file's words cannot be taken out of it. Nor are the edges, which
# tell of other files: they are borrowed when they are needed.
_BY_PATH = ("files", "definitions", "fields")
_ON_CODE = (*_BY_PATH, "facts", "searched_files", "terms", "commits", "notes")


def copy_catalog(
    source: Path, target: Path, has_file: Callable[[FileRow], bool], commits: Collection[str]
) -> bool:
    """Take only what is known of the files and commits that are here. Say whether it worked."""
    draft = target.with_name(f"draft-{os.urandom(4).hex()}.db")
    try:
        with (
            closing(sqlite3.connect(f"{source.as_uri()}?mode=ro", uri=True, timeout=1)) as original,
            closing(sqlite3.connect(draft, isolation_level=None)) as copy,
        ):
            copy.execute("PRAGMA synchronous = OFF")
            original.backup(copy)
        with closing(Database(draft)) as database:
            with database.writing():
                _keep_code(database)
                _keep_files(database, has_file)
                database.run(f"DELETE FROM commits WHERE hash NOT IN {LISTED}", json_list(commits))
                database.run("REPLACE INTO notes VALUES (?, ?)", LENDER, pack(str(source)))
            database.run("VACUUM")  # What was deleted, here or long ago, is still in free pages.
        os.link(draft, target)  # Unlike renaming, it fails if another process has made one.
    except (sqlite3.Error, OSError, CodememError):
        return False
    finally:
        with suppress(OSError):
            draft.unlink()
    return True


def _keep_code(copy: Database) -> None:
    # A full-text table takes its own tables with it, so it goes first.
    listed = "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY rootpage"
    for table in copy.column(listed):
        if table not in (*_ON_CODE, "sqlite_sequence"):
            copy.run(f'DROP TABLE IF EXISTS "{table}"')
    kept = f"name IN {LISTED} OR name GLOB 'terms: *'"
    copy.run(f"DELETE FROM notes WHERE NOT ({kept})", json_list(NOTES_ON_CODE))
    copy.run("PRAGMA user_version = 0")  # So the tables that are gone are made again.


def _keep_files(copy: Database, has_file: Callable[[FileRow], bool]) -> None:
    sources = FileRows(copy).sources()
    shared = [row.path for row in sources if has_file(row)]
    for table in _BY_PATH:
        copy.run(f"DELETE FROM {table} WHERE path NOT IN {LISTED}", json_list(shared))
    copy.run("DELETE FROM facts WHERE digest NOT IN (SELECT digest FROM files)")
    TermRows(copy, SOURCES).erase_outdated()
