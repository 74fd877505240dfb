"""Starts a catalog from another checkout's. What is known of code holds wherever that code is."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from codemem.store.catalog import NOTES_ON_CODE
from codemem.store.database import LISTED, json_list

# The tables whose rows come from the content of files and commits alone.
_ON_CODE = """files facts definitions fields resolved borders edges resolver_notes routes
requests searched_files terms commits notes sqlite_sequence spelling_files spelled spelled_data
spelled_idx spelled_config"""


def copy_catalog(source: Path, target: Path) -> bool:
    """Leave memories behind, and whatever else is that checkout's own. Say whether it worked."""
    draft = target.with_name(f"draft-{os.urandom(4).hex()}.db")
    try:
        with (
            closing(sqlite3.connect(f"{source.as_uri()}?mode=ro", uri=True, timeout=1)) as original,
            closing(sqlite3.connect(draft, isolation_level=None)) as copy,
        ):
            copy.execute("PRAGMA synchronous = OFF")
            original.backup(copy)
            _strip(copy)
        os.link(draft, target)  # Unlike renaming, it fails if another process has made one.
    except (sqlite3.Error, OSError):
        return False
    finally:
        with suppress(OSError):
            draft.unlink()
    return True


def _strip(copy: sqlite3.Connection) -> None:
    copy.execute("PRAGMA secure_delete = ON")
    # A full-text table takes its own tables with it, so it goes first.
    listed = "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY rootpage"
    for (table,) in copy.execute(listed).fetchall():
        if table not in _ON_CODE.split():
            copy.execute(f'DROP TABLE IF EXISTS "{table}"')
    kept = f"name IN {LISTED} OR name GLOB 'edges: *' OR name GLOB 'terms: *'"
    copy.execute(f"DELETE FROM notes WHERE NOT ({kept})", [json_list(NOTES_ON_CODE)])
    copy.execute("PRAGMA user_version = 0")  # So the tables that are gone are made again.
