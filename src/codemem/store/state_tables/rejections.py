"""The suggestions that were turned down in this clone."""

from collections.abc import Iterable

from codemem.store.state import LocalState

_SCHEMA = "CREATE TABLE IF NOT EXISTS rejections (id TEXT PRIMARY KEY) WITHOUT ROWID"


def rejected(state: LocalState) -> set[str]:
    return {suggestion_id for (suggestion_id,) in state.read("rejections")}


def reject(state: LocalState, ids: Iterable[str]) -> None:
    state.open(_SCHEMA).run_many("REPLACE INTO rejections VALUES (?)", [(each,) for each in ids])


def reconsider(state: LocalState, suggestion_id: str) -> None:
    state.open(_SCHEMA).run("DELETE FROM rejections WHERE id = ?", suggestion_id)
