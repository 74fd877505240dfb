"""The day on which private memories were last pruned without anyone asking."""

from codemem.store.state import LocalState

_SCHEMA = "CREATE TABLE IF NOT EXISTS last_prune (day TEXT)"


def was_pruned_on(state: LocalState, day: str) -> bool:
    return bool(state.read("last_prune", "day", "day = ?", day))


def keep_prune_day(state: LocalState, day: str) -> None:
    state.open(_SCHEMA).run("REPLACE INTO last_prune (rowid, day) VALUES (1, ?)", day)
