"""Keeps what is private out of a graph that leaves this machine."""

from collections.abc import Callable

from codemem.cypher.sink import GraphSink
from codemem.schema.graph import CODE_TABLES, FROM, MEMORY_TABLE, TABLES, TO, Row
from codemem.schema.memory import DERIVED, TEAM

_CODE = frozenset(CODE_TABLES)


class Shareable:
    """A GraphSink that passes on code, the team's and derived memories, and their entities."""

    def __init__(self, sink: GraphSink) -> None:
        self._sink = sink
        self._held: dict[tuple[str, tuple[str, str] | None], list[Row]] = {}

    def rows(self, table: str, ends: tuple[str, str] | None = None) -> Callable[[Row], None]:
        ends = ends or next(iter(TABLES[table].ends), None)
        if _CODE.issuperset(ends or [table]):
            return self._sink.rows(table, ends)
        return self._held.setdefault((table, ends), []).append

    def flush(self) -> None:
        self._sink.flush()

    def finish(self) -> None:
        kept = self._shared_nodes()
        memory_ids = {key for table, key in kept if table != "Entity"}
        for (table, ends), rows in self._held.items():
            key_columns = (FROM, TO) if ends else (TABLES[table].key,)
            for row in rows:
                nodes = zip(ends or [table], (row[column] for column in key_columns), strict=True)
                is_told_by_team = table != "RELATED" or row["memory_id"] in memory_ids
                if is_told_by_team and all(of in _CODE or (of, key) in kept for of, key in nodes):
                    self._sink.rows(table, ends)(row)

    def _shared_nodes(self) -> set[tuple[str, str]]:
        kept = set()
        for table in MEMORY_TABLE.values():
            rows = self._held.get((table, None), [])
            ids = {row["memory_id"] for row in rows if row["scope"] in (TEAM, DERIVED)}
            mentions = self._held.get(("MENTIONS", (table, "Entity")), [])
            kept |= {(table, memory_id) for memory_id in ids}
            kept |= {("Entity", row[TO]) for row in mentions if row[FROM] in ids}
        return kept
