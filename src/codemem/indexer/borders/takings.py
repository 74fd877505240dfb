"""Lists one file's uses of outside code."""

from collections.abc import Iterable, Iterator

from codemem.indexer.borders.tracing import Tracer, inherited, then
from codemem.indexer.inference import ir
from codemem.indexer.inference.calls import callees, runnable
from codemem.schema import trails
from codemem.schema.trails import OutsideUse, Trail

_Taking = tuple[str, Iterable[Trail], Iterable[ir.Site]]
_NO_LINE = 0


def takings(tracer: Tracer) -> list[OutsideUse]:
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
