"""Writes down, as `schema.trails`, what a file takes from other projects and what it offers them.

To the engine, whatever an outside call returns is just foreign. `tracing` reads the same
expressions again and keeps the way there, asking the engine only about the project's own objects.
It runs after a file's edges are known, and only for a project that has met a hub. Since it learns
of other files through queries, an edit spreads to borders exactly as it does to edges.
"""

from collections.abc import Iterable, Iterator

from codemem.indexer.borders.offers import offers
from codemem.indexer.borders.tracing import Tracer, ecosystem_of, inherited, then
from codemem.indexer.inference import ir
from codemem.indexer.inference.calls import callees, runnable
from codemem.indexer.inference.engine import Engine, Unit
from codemem.schema import trails
from codemem.schema.trails import Border, OutsideUse, Trail

_Taking = tuple[str, Iterable[Trail], Iterable[ir.Site]]
_NO_LINE = 0


def border_of(engine: Engine, unit: Unit) -> str:
    if not ecosystem_of(engine, unit.path):
        return ""
    tracer = Tracer(engine, unit)
    return Border(_uses(tracer), {} if engine.rules.is_test(unit.path) else offers(tracer)).text()


def _uses(tracer: Tracer) -> list[OutsideUse]:
    lines: dict[tuple[str, str, Trail], set[int]] = {}
    for how, found, sites in _takings(tracer):
        for trail in found:
            for key, line in sites:
                source = "" if ir.is_nameless(key) else key
                lines.setdefault((source, how, trail), set()).add(line)
    return [OutsideUse(*use, tuple(sorted(at - {_NO_LINE}))) for use, at in sorted(lines.items())]


def _takings(tracer: Tracer) -> Iterator[_Taking]:
    engine, unit = tracer.engine, tracer.unit
    for statement in unit.code.imports:
        for specifier, steps in tracer.ecosystem.imports(statement):
            yield trails.IMPORTED, then(tracer.imported(specifier), *steps), [("", _NO_LINE)]
    for index, sites in unit.code.calls.items():
        call = unit.call(index)
        found = [*tracer.trace(call.callee)]
        for made in callees(engine, unit, call):
            if made.is_class and not runnable(engine, (made,)):
                found += inherited(engine, *made.place)
        yield trails.CALLED, then(found, tracer.call_step(call)), sites
    for how, noted in ((trails.READ, unit.code.reads), (trails.ANNOTATED, unit.code.annotations)):
        for index, sites in noted.items():
            yield how, filter(_ends_in_a_name, tracer.trace(index)), sites
    for key, scope in unit.scopes.items():
        yield trails.INHERITED, tracer.each(scope.bases), [(key, _NO_LINE)]


def _ends_in_a_name(trail: Trail) -> bool:
    """Otherwise it is an object that is only held, and was noted where it was made."""
    return len(trail) > 1 and not trail[-1].startswith(("(", "<"))
