"""What Kuzu's loader and the export to Neo4j have in common."""

from collections.abc import Callable
from typing import Protocol

from codemem.schema.graph import Row


class GraphSink(Protocol):
    """Where the graph's rows go."""

    def rows(self, table: str, ends: tuple[str, str] | None = None) -> Callable[[Row], None]:
        """Return the function that adds a row. `ends` is needed where a table has several."""

    def flush(self) -> None:
        """Hand over the rows so far, whose edges must have both ends. Ask for `rows` anew."""
