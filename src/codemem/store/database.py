"""A SQLite database that many processes use at once."""

import json
import marshal
import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from isal import isal_zlib

from codemem.schema.errors import BusyError, CodememError, DamagedCacheError
from codemem.workspace.task import report_step

# The right side of `column IN ...` for a list of any length, given as `json_list(values)`.
LISTED = "(SELECT value FROM json_each(?))"
PAIRS = "(SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(?))"
IN_MEMORY = Path(":memory:")

_BUSY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL)
_OUTSIDE_CAUSES = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_PERM,
)


class Database:
    """One connection, for one thread at a time. It waits out other writers instead of failing."""

    def __init__(self, path: Path, longest_wait: float | None = None) -> None:
        """`longest_wait` limits that wait, in seconds. The path may be IN_MEMORY."""
        self.path = path
        self._longest_wait = longest_wait
        self._is_guarded = False
        try:
            # SQLite's own wait cannot be interrupted, so it is kept short and `run` repeats it.
            self._connection = sqlite3.connect(
                path, timeout=0.02, isolation_level=None, check_same_thread=False, uri=True
            )
        except sqlite3.Error as error:
            raise self._explain(error) from None
        try:
            self.run("PRAGMA journal_mode = WAL")
            self.run("PRAGMA synchronous = NORMAL")
            self.run("PRAGMA journal_size_limit = 4000000")
            self._identity = 0 if path == IN_MEMORY else os.stat(path).st_ino
        except BaseException:
            self.close()
            raise

    def attach_to_read(self, path: Path, name: str) -> None:
        self.run(f"ATTACH ? AS {name}", f"{path.as_uri()}?mode=ro")

    def create(self, schema: str, *, wait: bool = True) -> None:
        """Create the tables and indexes, given as `IF NOT EXISTS` statements, that are lacking."""
        for statement in schema.split(";"):
            self.run(statement, wait=wait)

    def run(self, sql: str, *parameters: Any, wait: bool = True) -> list[Any]:
        """Run one statement, and return its rows. Without `wait`, it is tried only once."""
        started = time.monotonic()
        while True:
            try:
                return self._connection.execute(sql, parameters).fetchall()
            except (sqlite3.Error, UnicodeDecodeError) as error:
                if _code(error) not in _BUSY:
                    raise self._explain(error) from error
            longest_wait = self._longest_wait if wait else 0
            if longest_wait is not None and time.monotonic() - started >= longest_wait:
                raise BusyError(f"{self.path} is being written by another process.")
            report_step("Waiting for another process", 0, 0)
            time.sleep(0.002)

    def run_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        """Run one statement for each row, inside `writing`."""
        try:
            self._connection.executemany(sql, rows)
        except sqlite3.Error as error:
            raise self._explain(error) from error

    def stream(self, sql: str, *parameters: Any) -> Iterator[Any]:
        """Yield rows without holding them all, inside `reading` or `writing`."""
        try:
            yield from self._connection.execute(sql, parameters)
        except sqlite3.Error as error:
            raise self._explain(error) from error

    def column(self, sql: str, *parameters: Any) -> list[Any]:
        return [row[0] for row in self.run(sql, *parameters)]

    def value(self, sql: str, *parameters: Any) -> Any:
        """Return the first value of the first row, or None."""
        rows = self.run(sql, *parameters)
        return rows[0][0] if rows else None

    def trim(self, table: str, column: str, in_use: Iterable[str], spare: int) -> None:
        """Delete a cache's rows that are not in use, except for the newest `spare` of them."""
        unused = f"SELECT rowid FROM {table} WHERE {column} NOT IN {LISTED} ORDER BY rowid DESC"
        sql = f"DELETE FROM {table} WHERE rowid IN ({unused} LIMIT -1 OFFSET ?)"
        self.run(sql, json_list(in_use), spare)

    @contextmanager
    def _transaction(self, *opening: str, wait: bool = True) -> Iterator[None]:
        if self._connection.in_transaction:
            yield
            return
        try:
            for statement in opening:
                self.run(statement, wait=wait)
            yield
            self.run("COMMIT")
        finally:
            if self._connection.in_transaction:
                self._connection.rollback()

    def refuse_stray_writes(self) -> None:
        """From now on, let only what is inside `writing` write."""
        self._is_guarded = True
        self.run("PRAGMA query_only = ON")

    @contextmanager
    def writing(self, *, wait: bool = True) -> Iterator[None]:
        """Be the only writer, and keep all of the changes or none. It cannot nest in `reading`."""
        lifts_guard = self._is_guarded and not self._connection.in_transaction
        try:
            if lifts_guard:
                self.run("PRAGMA query_only = OFF")
            with self._transaction("BEGIN IMMEDIATE", wait=wait):
                yield
        finally:
            if lifts_guard:
                self.run("PRAGMA query_only = ON")

    def reading(self) -> AbstractContextManager[None]:
        """See one state throughout, whatever others write."""
        return self._transaction("BEGIN", "PRAGMA schema_version")

    def is_sound(self) -> bool:
        return bool(self.value("PRAGMA quick_check(1)") == "ok")

    @property
    def was_removed(self) -> bool:
        try:
            return os.stat(self.path).st_ino != self._identity
        except OSError:
            return True

    def close(self) -> None:
        self._connection.close()

    def _explain(self, error: Exception) -> CodememError:
        if _code(error) in _OUTSIDE_CAUSES and not (
            hasattr(self, "_identity") and self.was_removed
        ):
            return CodememError(
                f"{self.path} cannot be used: {error}. Check the free space and permissions there."
            )
        return DamagedCacheError(f"{self.path} is damaged ({error}). Delete it, and try again.")


def _code(error: Exception) -> int:
    return (getattr(error, "sqlite_errorcode", None) or 0) & 0xFF


def remove_database(path: Path) -> None:
    for suffix in ("-wal", "-shm", ""):
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def prefix_bounds(prefix: str) -> tuple[str, str]:
    """Return the ends of the range that holds each text with a prefix. An index can serve it."""
    return prefix, prefix + "\U0010ffff"


def json_list(values: Iterable[Any]) -> str:
    return json.dumps(list(values))


def pack(value: Any) -> bytes:
    """Serialise builtin values. Compression also brings a checksum."""
    return isal_zlib.compress(marshal.dumps(value), 1)


def unpack(blob: bytes) -> Any:
    try:
        return marshal.loads(isal_zlib.decompress(blob))
    except Exception as error:  # Each library has its own kinds for bytes that make no sense.
        raise DamagedCacheError(f"The cache is damaged ({error}). Delete it.") from None
