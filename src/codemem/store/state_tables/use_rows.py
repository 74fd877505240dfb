"""How often and how lately each memory was used. This is local state, so git never sees it."""

import time
from collections.abc import Iterable
from contextlib import suppress

from codemem.schema.errors import CodememError
from codemem.schema.memory import Use
from codemem.store.database import LISTED, json_list
from codemem.store.state import LocalState
from codemem.text.times import HOUR

_SCHEMA = """
CREATE TABLE IF NOT EXISTS uses (
    id TEXT PRIMARY KEY, times INTEGER DEFAULT 0, used_at REAL DEFAULT 0,
    successes INTEGER DEFAULT 0, failures INTEGER DEFAULT 0, run_at REAL DEFAULT 0
) WITHOUT ROWID
"""
_LAST_PRUNE = "CREATE TABLE IF NOT EXISTS last_prune (day TEXT)"
# Asking the same thing ten times in a row is one use.
_COUNT_USE = f"""
INSERT INTO uses (id, times, used_at) SELECT value, 1, ? FROM json_each(?) WHERE true
ON CONFLICT (id) DO UPDATE SET times = times + 1, used_at = excluded.used_at
WHERE excluded.used_at - used_at > {HOUR}
"""
_COUNT_RUN = """
INSERT INTO uses VALUES (?, 1, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
    times = times + 1, used_at = excluded.used_at, run_at = excluded.run_at,
    successes = successes + excluded.successes, failures = failures + excluded.failures
"""


class UseRows:
    def __init__(self, state: LocalState) -> None:
        self._state = state

    def of(self, ids: Iterable[str]) -> dict[str, Use]:
        """Return the uses of those memories that have any. It never fails."""
        return self._read(f"id IN {LISTED}", json_list(ids))

    def all(self) -> dict[str, Use]:
        return self._read("true")

    def _read(self, condition: str, *parameters: str) -> dict[str, Use]:
        with suppress(CodememError, OSError):
            rows = self._state.read("uses", f"id, {', '.join(Use._fields)}", condition, *parameters)
            return {row[0]: Use(*row[1:]) for row in rows}
        return {}

    def record(self, ids: Iterable[str]) -> None:
        """Count a use of memories that were shown. It gives up rather than wait or fail."""
        if shown := list(ids):
            with suppress(CodememError, OSError):
                database = self._state.open(_SCHEMA, wait=False)
                database.run(_COUNT_USE, time.time(), json_list(shown), wait=False)

    def record_runs(self, memory_id: str, successes: int, failures: int) -> None:
        """Add to a procedure's success record."""
        now = time.time()
        self._state.open(_SCHEMA).run(_COUNT_RUN, memory_id, now, successes, failures, now)
        self._state.mark_graph_changed()

    def was_pruned_on(self, day: str) -> bool:
        return bool(self._state.read("last_prune", "day", "day = ?", day))

    def keep_prune_day(self, day: str) -> None:
        self._state.open(_LAST_PRUNE).run("REPLACE INTO last_prune (rowid, day) VALUES (1, ?)", day)
