"""One way to talk to both kinds of hub. `?` is a parameter, and `IN ?` takes a list."""

import json
import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from codemem.schema.errors import CodememError
from codemem.schema.hub import HubError
from codemem.schema.hub_address import is_server, shown
from codemem.store.database import LISTED, Database

_SECONDS_TO_CONNECT = 10


class Connection(ABC):
    """With `longest_wait`, it is a reader's: it gives up after that many seconds."""

    @abstractmethod
    def run(self, sql: str, *parameters: Any) -> list[Any]: ...

    @abstractmethod
    def insert(self, table: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None: ...

    @abstractmethod
    def has_table(self, name: str) -> bool: ...

    @abstractmethod
    def reading(self) -> AbstractContextManager[None]:
        """See one state throughout. It needs no right to write, and works on a replica."""

    @abstractmethod
    def writing(self, *subjects: str) -> AbstractContextManager[None]:
        """Keep all of the changes or none. Writers that share a subject take turns."""

    @abstractmethod
    def close(self) -> None: ...


def load_driver(address: str) -> None:
    if is_server(address):
        try:
            import psycopg  # noqa: F401
        except ImportError:
            raise HubError(
                "A PostgreSQL hub needs psycopg. Install the `hub` extra: codemem-graph[hub]."
            ) from None


def connect(address: str, longest_wait: float | None = None) -> Connection:
    load_driver(address)
    return (_Postgres if is_server(address) else _SQLite)(address, longest_wait)


class _SQLite(Connection):
    def __init__(self, address: str, longest_wait: float | None) -> None:
        self._path = Path(address)
        if longest_wait is not None and not self._path.exists():
            raise HubError(f"Nothing has been published to {address}. Run `codemem publish`.")
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with self._explained():
            self._database = Database(self._path, longest_wait)

    def run(self, sql: str, *parameters: Any) -> list[Any]:
        given = (json.dumps(each) if isinstance(each, list) else each for each in parameters)
        with self._explained():
            return self._database.run(sql.replace("IN ?", f"IN {LISTED}"), *given)

    def insert(self, table: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
        marks = ", ".join("?" * len(columns))
        self._database.run_many(
            f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})", rows
        )

    def has_table(self, name: str) -> bool:
        return bool(self.run("SELECT 1 FROM sqlite_master WHERE name = ?", name))

    @contextmanager
    def reading(self) -> Iterator[None]:
        with self._explained(), self._database.reading():
            yield

    @contextmanager
    def writing(self, *subjects: str) -> Iterator[None]:
        with self._explained(), self._database.writing():
            yield

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """Damage here must not be taken for damage to the project's cache."""
        try:
            yield
        except CodememError as error:
            if not str(error).startswith(str(self._path)):
                raise
            raise HubError(f"The hub {error}") from None


class _Postgres(Connection):
    def __init__(self, address: str, longest_wait: float | None) -> None:
        import psycopg
        from psycopg.conninfo import conninfo_to_dict

        self._address, self._longest_wait = address, longest_wait
        try:
            options: dict[str, Any] = conninfo_to_dict(address)
        except (psycopg.Error, ValueError):
            options = {}
        # libpq's own words would quote the address, or the half of a password that it took apart.
        if not options or _is_split_wrongly(options):
            raise HubError(
                "The hub's URL cannot be read. It is written postgresql://user@host/database, with "
                "any special character percent-encoded."
            )
        passwords = options.get("password"), options.get("sslpassword"), os.getenv("PGPASSWORD")
        self._passwords = [str(each) for each in passwords if each]
        defaults: dict[str, Any] = {
            "connect_timeout": _SECONDS_TO_CONNECT if longest_wait is None else 2,
            "fallback_application_name": "codemem",
            "client_encoding": "UTF8",
        }
        with self._explained():
            # Nothing is prepared or set for the session, so that a pooler may stand in between.
            self._connection = psycopg.connect(
                **defaults | options, autocommit=True, prepare_threshold=None
            )

    def run(self, sql: str, *parameters: Any) -> list[Any]:
        spelled = sql.replace("IN ?", "= ANY(?::text[])").replace("?", "%s")
        with self._explained():
            cursor = self._connection.execute(spelled, parameters or None)
            return cursor.fetchall() if cursor.description else []

    def insert(self, table: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
        statement = f"COPY {table} ({', '.join(columns)}) FROM STDIN"
        with self._explained(), self._connection.cursor().copy(statement) as copy:
            for row in rows:
                copy.write_row(row)

    def has_table(self, name: str) -> bool:
        sql = "SELECT 1 FROM pg_class WHERE relname = ? AND pg_table_is_visible(oid)"
        return bool(self.run(sql, name))

    @contextmanager
    def reading(self) -> Iterator[None]:
        milliseconds = int((self._longest_wait or 0) * 1000)
        self.run(
            "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;"
            f" SET LOCAL statement_timeout = {milliseconds}; SET LOCAL jit = off"
        )
        yield
        self.run("COMMIT")

    @contextmanager
    def writing(self, *subjects: str) -> Iterator[None]:
        with self._explained(), self._connection.transaction():
            for subject in sorted(subjects):
                self.run(
                    "SELECT pg_advisory_xact_lock(hashtextextended(?, 0))", f"codemem {subject}"
                )
            yield

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        import psycopg

        try:
            yield
        except psycopg.Error as error:
            reason = str(error).strip().partition("\n")[0].rstrip(".")
            for password in self._passwords:
                reason = reason.replace(password, "…")
            raise HubError(f"The hub {shown(self._address)} cannot be used: {reason}.") from None


def _is_split_wrongly(options: dict[str, Any]) -> bool:
    """A bare `@` or `/` in a password leaves parts of it in the host, port or database."""
    port = str(options.get("port", "")).replace(",", "")
    return "@" in f"{options.get('host')}{options.get('dbname')}" or bool(port.strip("0123456789"))
