"""What the frameworks share in reading a file, and in writing its edges."""

from collections.abc import Iterable, Iterator

from codemem.indexer.inference import ir, values
from codemem.indexer.inference.classes import outside_bases
from codemem.indexer.inference.engine import Engine, Unit, declared
from codemem.indexer.inference.functions import concrete
from codemem.indexer.inference.handed import base_name
from codemem.indexer.inference.literals import items
from codemem.indexer.inference.strings import spellings
from codemem.indexer.inference.values import Location, Value, Values
from codemem.schema.code import USES, Edge, Request, Span
from codemem.text.routes import HOLE

_DEEPEST_WRAPPING = 4


def text_of(engine: Engine, unit: Unit, index: int) -> str:
    """Return the likeliest spelling of a string, or ""."""
    found = spellings(engine, unit, index)
    return min(found, key=lambda text: HOLE in text, default="")


def comes_from(engine: Engine, unit: Unit, call: int, *packages: str) -> bool:
    called = engine.evaluate(unit, unit.call(call).callee)
    return any(v.kind == values.EXTERNAL and v.key.startswith(packages) for v in called)


def receiver_of(unit: Unit, call: ir.Call) -> int:
    callee = unit.expressions[call.callee]
    return callee.owner if isinstance(callee, ir.Member) else ir.UNKNOWN


def held_by(engine: Engine, unit: Unit, index: int) -> Values:
    return concrete(engine, engine.evaluate(unit, index))


def definitions_in(engine: Engine, unit: Unit, index: int, depth: int = 0) -> list[Value]:
    """Return the functions and classes that an argument names, through lists and wrappers."""
    found: list[Value] = []
    for item in items(unit, index) if depth < _DEEPEST_WRAPPING else ():
        call = unit.expressions[item]
        if isinstance(call, ir.Call):
            is_view = unit.written_name(item) == "as_view"
            parts = (receiver_of(unit, call),) if is_view else (*call.arguments, call.callee)
            found += [v for part in parts for v in definitions_in(engine, unit, part, depth + 1)]
        else:
            held = engine.evaluate(unit, item)
            found += [
                v for v in held if (v.is_function or v.is_class) and not ir.is_nameless(v.key)
            ]
    return found


def decorations(unit: Unit, *names: str) -> Iterator[tuple[str, str, ir.Call, int]]:
    """Yield each Python decorator of these names: its name, what it is on, its call and its line.

    One without brackets is given as a call without arguments.
    """
    for span in unit.spans:
        scope = unit.scopes.get(span.key) if span.decorators else None
        for position, index in enumerate(scope.decorators if scope else ()):
            if (name := unit.written_name(index)) in names:
                call, line = unit.expressions[index], _line_of(unit, span, index, position)
                yield (
                    name,
                    span.key,
                    call if isinstance(call, ir.Call) else ir.Call(ir.CALL, index, (), ()),
                    line,
                )


def _line_of(unit: Unit, span: Span, decorator: int, position: int) -> int:
    lines = (line for _, line in unit.code.calls.get(decorator, ()))
    return next((n for n in lines if span.first_line <= n < span.line), span.first_line + position)


def has_base(engine: Engine, place: Location, *packages: str) -> bool:
    return any(base_name(base).startswith(packages) for base in outside_bases(engine, *place))


def classes_called(engine: Engine, name: str, near: str) -> Values:
    """Return the class that a string such as `"shop.Cart"` names. `near` is the path that asks."""
    qualifier, _, last = name.rpartition(".")
    found = declared(engine, "class", last.strip("_").lower())
    for is_meant in (
        lambda path: bool(qualifier) and f"/{qualifier.rpartition('.')[2]}/" in f"/{path}",
        lambda path: path == near,
        lambda path: not engine.rules.is_test(path),
    ):
        if len(meant := [place for place in found if is_meant(place[0])]) == 1:
            return (Value(values.CLASS, *meant[0]),)
    return ()


def objects_of_class_given(engine: Engine, unit: Unit, call: ir.Call) -> Values:
    """Return what a container makes of `Cart`, `Cart.class` or `Cart::class`."""
    named = (
        value for item in items(unit, call.argument(0)) for value in engine.evaluate(unit, item)
    )
    return values.instances(tuple([value for value in named if value.is_class]))


def uses(source: str, targets: Iterable[Location], label: str, line: int) -> Iterator[Edge]:
    return (Edge(USES, source, *target, label, (line,)) for target in targets)


def uses_at(unit: Unit, call: int, targets: list[Location], label: str) -> Iterator[Edge]:
    """Yield an edge from each place that makes a call."""
    for site in unit.code.calls[call]:
        yield from uses(unit.holder(site), targets, label, site[1])


def requests_at(unit: Unit, call: int, wanted: Iterable[str | None], label: str) -> list[Request]:
    sites = unit.code.calls[call]
    return [Request(unit.holder(s), one, label, s[1]) for one in wanted if one for s in sites]


def places(found: Iterable[Value]) -> list[Location]:
    return [value.place for value in found]
