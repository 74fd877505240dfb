"""The only module that imports Kuzu. It runs in a child process, since a bad page can crash it."""

import datetime
import math
import os
from typing import Any

import kuzu

# Kuzu's defaults reserve 80% of the RAM and 8 TB of address space.
_SMALLEST_POOL = 2**29
_SMALLEST_CEILING = 2**29
_MOST_THREADS = 4

_connection: kuzu.Connection


def open_database(path: str, read_only: bool, expected_bytes: int) -> None:
    global _connection
    if not read_only:
        os.chdir(os.path.dirname(path))
    database = kuzu.Database(
        path,
        read_only=read_only,
        buffer_pool_size=max(_SMALLEST_POOL, 2 * expected_bytes),
        max_db_size=max(_SMALLEST_CEILING, 1 << (2 * expected_bytes).bit_length()),
        max_num_threads=min(os.cpu_count() or 1, _MOST_THREADS),
    )
    _connection = kuzu.Connection(database)


def close_database() -> None:
    _connection.close()
    _connection.database.close()


def execute(statements: str) -> None:
    _connection.execute(statements)


def query(
    cypher: str, parameters: dict[str, Any], most_rows: int, seconds: float
) -> tuple[list[str], list[list[Any]] | None]:
    """Return column names and rows, or no rows when there are too many."""
    _connection.set_query_timeout(int(seconds * 1000))
    result = _connection.execute(cypher, parameters)
    assert isinstance(result, kuzu.QueryResult)
    with result:
        if result.get_num_tuples() > most_rows:
            return [], None
        return result.get_column_names(), [[_plain(value) for value in row] for row in result]


def _plain(value: Any) -> Any:
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, datetime.datetime):
        return value.isoformat() + ("" if value.tzinfo else "Z")
    return str(value)
