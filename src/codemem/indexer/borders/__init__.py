"""Writes down, as `schema.trails`, what a file takes from other projects and what it offers them.

To the engine, whatever an outside call returns is just foreign. `tracing` reads the same
expressions again and keeps the way there, asking the engine only about the project's own objects.
It runs after a file's edges are known, and only for a project that has met a hub. Since it learns
of other files through queries, an edit spreads to borders exactly as it does to edges.
"""

from codemem.indexer.borders.offers import offers
from codemem.indexer.borders.takings import takings
from codemem.indexer.borders.tracing import Tracer, ecosystem_of
from codemem.indexer.inference.engine import Engine, Unit
from codemem.schema.trails import Border


def border_of(engine: Engine, unit: Unit) -> str:
    if not ecosystem_of(engine, unit.path):
        return ""
    tracer = Tracer(engine, unit)
    return Border(takings(tracer), {} if engine.rules.is_test(unit.path) else offers(tracer)).text()
