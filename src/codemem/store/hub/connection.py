"""One way to talk to both kinds of hub. `?` is a parameter, and `IN ?` takes a list."""

import json
import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

from codemem.schema.errors import CodememError
from codemem.schema.hub import HubError
from codemem.store.database import LISTED, Database
from codemem.text.hub_address import is_server, shown

Statement = tuple[Any, ...]  # SQL, and then its parameters.

_SECONDS_TO_CONNECT = 10
SECONDS_FOR_A_LOCK = 20.0
# A role's own schema comes first in its search path, so the tables may be in another role's.
_SCHEMAS = """
    SELECT nspname, has_schema_privilege(n.oid, 'USAGE') AS is_usable
    FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
    WHERE relname = 'codemem_versions' AND (pg_table_is_visible(c.oid) OR ?)
    ORDER BY pg_table_is_visible(c.oid) DESC, is_usable DESC, c.oid
"""
_ENTER_SCHEMA = (
    f"SELECT set_config('search_path', quote_ident(nspname), true) FROM ({_SCHEMAS} LIMIT 1) AS hub"
)


class Connection(ABC):
    """With `longest_wait`, it is a reader's: it gives up after that many seconds."""

    def run(self, sql: str, *parameters: Any) -> list[Any]:
        return self.run_together([(sql, *parameters)])[0]

    @abstractmethod
    def run_together(self, statements: Sequence[Statement]) -> list[list[Any]]:
        """Return each one's rows, in one round trip."""

    @abstractmethod
    def insert(self, table: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None: ...

    @abstractmethod
    def find_tables(self) -> list[str]:
        """Return the schemas that hold a hub. The rest of the transaction uses the first."""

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
            self._database = Database(self._path, longest_wait or SECONDS_FOR_A_LOCK)

    def run_together(self, statements: Sequence[Statement]) -> list[list[Any]]:
        return [self._run(*statement) for statement in statements]

    def _run(self, sql: str, *parameters: Any) -> list[Any]:
        given = (json.dumps(each) if isinstance(each, list) else each for each in parameters)
        with self._explained():
            return self._database.run(sql.replace("IN ?", f"IN {LISTED}"), *given)

    def insert(self, table: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
        marks = ", ".join("?" * len(columns))
        self._database.run_many(
            f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})", rows
        )

    def find_tables(self) -> list[str]:
        sql = "SELECT 'main' FROM sqlite_master WHERE name = 'codemem_versions'"
        return [schema for (schema,) in self.run(sql)]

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
        self._opening: list[Statement] = []  # These go along with the next statements.
        try:
            options: dict[str, Any] = conninfo_to_dict(address)
        except (psycopg.Error, ValueError):
            options = {}
        # libpq's own words would quote the address, or the half of a password that it took apart.
        if not options or _is_split_wrongly(options):
            raise HubError(
                "The hub's address cannot be read. It is written postgresql://user@host/database, "
                "with any special character percent-encoded, or host=… dbname=… user=…."
            )
        passwords = options.get("password"), options.get("sslpassword"), os.getenv("PGPASSWORD")
        self._passwords = [str(each) for each in passwords if each]
        # Whoever names a search path in the address means a hub of their own.
        self._looks_around = "search_path" not in options.get("options", os.getenv("PGOPTIONS", ""))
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

    def run_together(self, statements: Sequence[Statement]) -> list[list[Any]]:
        from psycopg import ClientCursor

        opening, self._opening = self._opening, []
        with self._explained():
            cursor = ClientCursor(self._connection)  # Only it can send several statements as one.
            spelled = [
                cursor.mogrify(_for_psycopg(sql), given or None)
                for sql, *given in (*opening, *statements)
            ]
            cursor.execute(";".join(spelled))
            results = [each.fetchall() if each.description else [] for each in cursor.results()]
        return results[len(opening) :]

    def insert(self, table: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
        statement = f"COPY {table} ({', '.join(columns)}) FROM STDIN"
        with self._explained(), self._connection.cursor().copy(statement) as copy:
            for row in rows:
                copy.write_row(row)

    def find_tables(self) -> list[str]:
        self._opening.append((_ENTER_SCHEMA, self._looks_around))
        found = self.run(_SCHEMAS, self._looks_around)
        for schema, is_usable in found[:1]:
            if not is_usable:
                raise HubError(
                    f"The hub {shown(self._address)} is in the schema {schema}, which your role "
                    "may not use. Its owner must GRANT USAGE on it, and rights on its tables."
                )
        return [schema for schema, _ in found]

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Closing the connection ends it, which saves the trip that COMMIT would take."""
        self._opening = [
            ("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",),
            ("SET LOCAL statement_timeout = ?", int((self._longest_wait or 0) * 1000)),
            ("SET LOCAL jit = off",),
            (_ENTER_SCHEMA, self._looks_around),
        ]
        try:
            yield
        except HubError:
            with suppress(HubError):
                self.run("ROLLBACK")
            raise

    @contextmanager
    def writing(self, *subjects: str) -> Iterator[None]:
        with self._explained(), self._connection.transaction():
            # A writer that has waited for its turn must see what the one before it wrote.
            self._opening = [
                ("SET TRANSACTION ISOLATION LEVEL READ COMMITTED",),
                ("SET LOCAL lock_timeout = ?", int(SECONDS_FOR_A_LOCK * 1000)),
            ]
            lock = "SELECT pg_advisory_xact_lock(hashtextextended(?, 0))"
            turns = [(lock, f"codemem {subject}") for subject in sorted(subjects)]
            self.run_together([*turns, (_ENTER_SCHEMA, self._looks_around)])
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
            if isinstance(error, psycopg.errors.LockNotAvailable):
                reason = "another process keeps it locked. Nothing was changed; try again later"
            for password in self._passwords:
                reason = reason.replace(password, "…")
            raise HubError(f"The hub {shown(self._address)} cannot be used: {reason}.") from None


def _for_psycopg(sql: str) -> str:
    return sql.replace("IN ?", "= ANY(?::text[])").replace("?", "%s")


def _is_split_wrongly(options: dict[str, Any]) -> bool:
    """A bare `@` or `/` in a password leaves parts of it in the host, port or database."""
    port = str(options.get("port", "")).replace(",", "")
    return "@" in f"{options.get('host')}{options.get('dbname')}" or bool(port.strip("0123456789"))
