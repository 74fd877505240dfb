"""Brings the catalog's memories in line with their files."""

import zlib
from collections.abc import Iterable, Mapping

from codemem.memory.entities import names_in
from codemem.memory.folders import MemoryFolders
from codemem.schema.errors import CodememError
from codemem.schema.memory import TEAM, Record
from codemem.store.catalog import MEMORIES, WritableCatalog
from codemem.store.catalog_tables.memory_rows import MemoryFileRow
from codemem.workspace.disk import ABSENT, stamp_of


def update_memories(catalog: WritableCatalog, folders: MemoryFolders, paths: Iterable[str]) -> None:
    """Read the files at these paths again, inside a write transaction."""
    rows = catalog.memories
    records: dict[str, Record] = {}
    claims: set[str] = set()
    for path in sorted(paths):
        before = rows.file(path)
        row, record = _read(folders, path, before)
        if before and (row.digest, row.problem) == (before.digest, before.problem) and row.digest:
            rows.put_file(before._replace(stamp=row.stamp))
            continue
        if before and before.id:
            rows.remove(before.id)
            claims.add(before.claimed_id)
        if row.stamp == ABSENT:
            rows.remove_file(path)
        else:
            rows.put_file(row)
        if record:
            records[path] = record
            claims.add(record.id)
    for claimed_id in sorted(claims):
        _settle_claim(catalog, folders, claimed_id, records)
    if claims:
        catalog.mark_changed(MEMORIES)


def _read(
    folders: MemoryFolders, path: str, before: MemoryFileRow | None = None
) -> tuple[MemoryFileRow, Record | None]:
    """Read a file, but parse it only if its text differs from `before`'s."""
    row = MemoryFileRow(path, stamp_of(path))
    # A row can be from before the project moved, or from before it had git.
    if row.stamp == ABSENT or not path.startswith(tuple(folders.scopes)):
        return row._replace(stamp=ABSENT), None
    try:
        text = folders.read_text(path)
        row = row._replace(digest=len(text) << 32 | zlib.crc32(text.encode(errors="replace")))
        if before and before.digest == row.digest:
            return row._replace(problem=before.problem), None
        record = folders.parse(path, text)
    except FileNotFoundError:
        return MemoryFileRow(path, ABSENT), None
    except OSError as error:
        return MemoryFileRow(path, row.stamp, problem=error.strerror or str(error)), None
    except CodememError as error:
        return row._replace(problem=str(error)), None
    return row._replace(claimed_id=record.id), record


def _settle_claim(
    catalog: WritableCatalog, folders: MemoryFolders, claimed_id: str, records: Mapping[str, Record]
) -> None:
    """Give an id to one of the files that state it. Copies of that file get ids of their own."""

    def precedence(row: MemoryFileRow) -> tuple[bool, bool, int, str]:
        is_named_for_it = row.path.endswith(f"-{claimed_id}.md")
        return folders.scope_of(row.path) != TEAM, not is_named_for_it, len(row.path), row.path

    rows = catalog.memories
    claimants = sorted(rows.files_claiming(claimed_id), key=precedence)
    for row in claimants:
        rows.remove(row.id)
    for position, row in enumerate(claimants):
        memory_id = folders.own_id(row.path) if position else claimed_id
        record = records.get(row.path) or _read(folders, row.path)[1]
        rows.put_file(row._replace(id=memory_id if record else ""))
        if record:
            rows.put(record._replace(id=memory_id), names_in(record))
