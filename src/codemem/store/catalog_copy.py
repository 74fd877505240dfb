"""Starts a catalog from another checkout's. What is known of code holds wherever that code is."""

import os
from collections.abc import Callable, Collection
from contextlib import closing, suppress
from pathlib import Path

from codemem.schema.errors import CodememError
from codemem.store.catalog import LENDER, NOTES_ON_CODE, SCHEMAS
from codemem.store.catalog_tables.file_rows import FileRow, FileRows
from codemem.store.catalog_tables.term_rows import SOURCES, TermRows
from codemem.store.database import LISTED, Database, json_list, pack

# The rows that come from the content of files and commits alone. The index of spellings is not
# among them, because one file's words cannot be taken out of it. Nor are the edges, which tell of
# other files: they are borrowed when they are needed.
_SHARED = {
    "definitions": "+path IN (SELECT path FROM files)",
    "fields": "+path IN (SELECT path FROM files)",
    "facts": "+digest IN (SELECT digest FROM files)",
    "searched_files": "+path IN (SELECT path FROM files)",
    "terms": "1",
}


def copy_catalog(
    source: Path,
    target: Path,
    as_here: Callable[[FileRow], FileRow | None],
    commits: Collection[str],
) -> bool:
    """Take only what is known of the files and commits that are here. Say whether it worked."""
    draft = target.with_name(f"draft-{os.urandom(4).hex()}.db")
    try:
        with closing(Database(draft, longest_wait=1)) as copy:
            copy.run("PRAGMA synchronous = OFF")
            copy.run("PRAGMA journal_mode = MEMORY")
            copy.create(";".join(SCHEMAS))
            copy.attach_to_read(source, "other")
            with copy.reading():  # `writing` would lock the other as well.
                _copy_rows(copy, as_here, commits)
                copy.run("REPLACE INTO notes VALUES (?, ?)", LENDER, pack(str(source)))
                has_erased = TermRows(copy, SOURCES).erase_outdated()
            if has_erased:
                copy.run("VACUUM")  # What was deleted is still in free pages.
        os.link(draft, target)  # Unlike renaming, it fails if another process has made one.
    except (OSError, CodememError):
        return False
    finally:
        with suppress(OSError):
            draft.unlink()
    return True


def _copy_rows(
    copy: Database, as_here: Callable[[FileRow], FileRow | None], commits: Collection[str]
) -> None:
    def take(table: str, condition: str, *parameters: str) -> None:
        copy.run(f"INSERT INTO {table} SELECT * FROM other.{table} WHERE {condition}", *parameters)

    theirs = copy.run(f"SELECT {', '.join(FileRow._fields)} FROM other.files WHERE +digest != ''")
    FileRows(copy).put(*filter(None, (as_here(FileRow._make(row)) for row in theirs)))
    for table, condition in _SHARED.items():
        take(table, condition)
    take("commits", f"hash IN {LISTED}", json_list(commits))
    take("notes", f"name IN {LISTED} OR name GLOB 'terms: *'", json_list(NOTES_ON_CODE))
