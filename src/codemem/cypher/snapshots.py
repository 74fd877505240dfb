"""Immutable Kuzu databases, and the pointer file that says which one is current."""

import json
import os
import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from codemem.schema.errors import CodememError, DamagedCacheError
from codemem.workspace.child import Child, ChildFailedError
from codemem.workspace.disk import checksum_of, write_whole

if TYPE_CHECKING:
    from codemem.cypher.rows import CatalogRows

KUZU_PROCESS = "codemem.cypher.kuzu_process"
MOST_ROWS = 1_000_000
QUERY_SECONDS = 60
_MISTAKES = ("Parser exception", "Binder exception", "Catalog exception", "Parameter ")


class Snapshot(NamedTuple):
    name: str
    code_version: str
    version: str  # Of everything in it, the code included.
    code_inputs: str
    size: int
    changed_ns: int
    checksum: int


class SnapshotGoneError(DamagedCacheError):
    """The snapshot was replaced, or was damaged and has been dropped."""


class Snapshots:
    """Any number of processes read. Whoever builds must hold the build lock."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._pointer = folder / "graph.json"
        self._reader: Child | None = None
        self._reading: Snapshot | None = None

    def current(self) -> Snapshot | None:
        """Return the snapshot that the pointer names, if it is whole."""
        try:
            snapshot = Snapshot(**json.loads(self._pointer.read_bytes()))
            stat = os.stat(self._database(snapshot.name))
        except (OSError, ValueError, TypeError):
            return None
        untouched = (stat.st_size, stat.st_ctime_ns) == (snapshot.size, snapshot.changed_ns)
        known = untouched or (snapshot == self._reading and stat.st_size == snapshot.size)
        return snapshot if known or self._is_intact(snapshot) else None

    def build(
        self, code_version: str, version: str, size_hint: int, rows: "CatalogRows"
    ) -> Snapshot:
        from codemem.cypher.loading import GraphLoad

        # A new name each time: Kuzu would replay an old write-ahead log into a reused one.
        name = f"graph-{os.urandom(6).hex()}"
        database = self._database(name)
        database.parent.mkdir()
        load = GraphLoad(database, size_hint, Child(KUZU_PROCESS))
        try:
            load.run(rows, has_code=self._copy_current(rows.code_inputs, database))
            stat = database.stat()
            identity = (stat.st_size, stat.st_ctime_ns, checksum_of(database))
            snapshot = Snapshot(name, code_version, version, rows.code_inputs, *identity)
            write_whole(self._pointer, json.dumps(snapshot._asdict()).encode())
        finally:
            load.close()
            self.remove_unused()
        return snapshot

    def _copy_current(self, code_inputs: str, database: Path) -> bool:
        """Start from a snapshot of the same code: memories change more often, and load quicker."""
        current = self.current()
        if not (current and current.code_inputs == code_inputs and self._is_intact(current)):
            return False
        shutil.copyfile(self._database(current.name), database)
        return True

    def unused(self) -> list[Path]:
        """Return the snapshots that were replaced, or are being built, or never were finished."""
        current = self.current()
        folders = self._folder.glob("graph-*")
        return [folder for folder in folders if not current or folder.name != current.name]

    def remove_unused(self) -> None:
        for folder in self.unused():
            shutil.rmtree(folder, ignore_errors=True)

    def warm_up(self) -> None:
        """Start the reader, so that it imports Kuzu while this process looks at files."""
        if not (self._reader and self._reader.is_running):
            self.close()
            self._reader = Child(KUZU_PROCESS)

    def query(
        self, snapshot: Snapshot, cypher: str, parameters: dict[str, Any]
    ) -> tuple[list[str], list[list[Any]]]:
        """Return column names and rows. Cypher from a user must have passed the guard."""
        try:
            arguments = (cypher, parameters, MOST_ROWS, QUERY_SECONDS)
            columns, rows = self._open(snapshot).call(
                "query", *arguments, seconds=2 * QUERY_SECONDS
            )
        except CodememError as error:
            raise self._explain(snapshot, cypher, error) from None
        if rows is None:
            raise CodememError(f"The query has more than {MOST_ROWS:,} rows. Add a LIMIT.")
        return columns, rows

    def close(self) -> None:
        if self._reader:
            self._reader.close()
        self._reader = self._reading = None

    def _open(self, snapshot: Snapshot) -> Child:
        if self._reading not in (None, snapshot):
            self.close()
        self.warm_up()
        assert self._reader
        if not self._reading:
            path = str(self._database(snapshot.name))
            self._reader.call("open_database", path, True, snapshot.size, seconds=QUERY_SECONDS)
            self._reading = snapshot
        return self._reader

    def _explain(self, snapshot: Snapshot, cypher: str, error: CodememError) -> CodememError:
        if self._reading and str(error).startswith(_MISTAKES):
            from codemem.cypher.query_text import schema_hint

            return CodememError(f"{error}{schema_hint(str(error), cypher)}")
        if not self._is_intact(snapshot):
            self.close()
            self._database(snapshot.name).unlink(missing_ok=True)
            return SnapshotGoneError("The graph is damaged. Run `codemem index --full`.")
        if isinstance(error, ChildFailedError) or str(error).startswith(("Interrupted", "Buffer")):
            return CodememError(
                f"The query was stopped: it needs more than {QUERY_SECONDS} seconds, or too much "
                "memory. Narrow the match, or bound the length of its paths."
            )
        return error

    def _is_intact(self, snapshot: Snapshot) -> bool:
        try:
            return checksum_of(self._database(snapshot.name)) == snapshot.checksum
        except OSError:
            return False

    def _database(self, name: str) -> Path:
        return self._folder / os.path.basename(name) / "graph.kuzu"
