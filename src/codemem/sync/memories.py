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

_BATCH = 5000


def update_memories(catalog: WritableCatalog, folders: MemoryFolders, paths: Iterable[str]) -> None:
    """Read the files at these paths again, inside a write transaction."""
    rows, paths = catalog.memories, sorted(paths)
    known = {row.path: row for row in rows.files_at(paths)}
    records: dict[str, Record] = {}
    claims: set[str] = set()
    kept, replaced = [], []
    for path in paths:
        before = known.get(path)
        row, record = _read(folders, path, before)
        if before and (row.digest, row.problem) == (before.digest, before.problem) and row.digest:
            kept.append(before._replace(stamp=row.stamp))
            continue
        if before and before.id:
            replaced.append(before.id)
            claims.add(before.claimed_id)
        if row.stamp == ABSENT:
            rows.remove_file(path)
        else:
            kept.append(row)
        if record:
            records[path] = record
            claims.add(record.id)
    rows.remove(replaced)
    rows.put_files(kept)
    if claims:
        _settle_claims(catalog, folders, claims, records)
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
    return row._replace(claimed_id=record.id, id=record.id), record


def _settle_claims(
    catalog: WritableCatalog, folders: MemoryFolders, claims: set[str], read: Mapping[str, Record]
) -> None:
    """Give each id to one of the files that state it. Copies of that file get ids of their own."""

    def precedence(row: MemoryFileRow) -> tuple[bool, bool, int, str]:
        is_named_for_it = row.path.endswith(f"-{row.claimed_id}.md")
        return folders.scope_of(row.path) != TEAM, not is_named_for_it, len(row.path), row.path

    rows, records = catalog.memories, []
    claimants = sorted(rows.files_claiming(claims), key=precedence)
    rows.remove(row.id for row in claimants)
    given: set[str] = set()
    for row in claimants:
        memory_id = folders.own_id(row.path) if row.claimed_id in given else row.claimed_id
        given.add(row.claimed_id)
        record = read.get(row.path) or _read(folders, row.path)[1]
        if not record or memory_id != row.id:
            rows.put_files([row._replace(id=memory_id if record else "")])
        if record:
            records.append(record._replace(id=memory_id))
    # They are linked in this order, which is fastest when those on one file come together.
    records.sort(key=lambda record: (record.links[0].at if record.links else "", record.id))
    for start in range(0, len(records), _BATCH):
        rows.put((record, names_in(record)) for record in records[start : start + _BATCH])
