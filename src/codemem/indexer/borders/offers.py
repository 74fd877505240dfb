"""Lists what one file offers other projects: its module's names, its classes' and its results."""

from collections.abc import Iterable, Iterator

from codemem.indexer.borders.tracing import Tracer, then, unpacked
from codemem.indexer.generic.spelling import APART, qualify
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.classes import owners
from codemem.indexer.inference.functions import returns
from codemem.indexer.inference.values import Value, Values
from codemem.schema import trails
from codemem.schema.code import CLASS, FUNCTION, symbol_of
from codemem.schema.trails import OWN, Names, Trail, definition_owner

_Binding = tuple[str, str, Iterable[Trail]]  # An owner, a name in it, and where that leads.
_ANY_NUMBER = 999


def offers(tracer: Tracer) -> dict[str, Names]:
    scopes: dict[str, Names] = {}
    for owner, name, found in (*_of_module(tracer), *_of_definitions(tracer)):
        names = scopes.setdefault(owner, {})
        known = dict.fromkeys((*names.get(name, ()), *found))
        names[name] = list(known) if name == trails.BASES else sorted(known)
    return scopes


def _of_module(tracer: Tracer) -> Iterator[_Binding]:
    engine, unit, ecosystem = tracer.engine, tracer.unit, tracer.ecosystem
    module = f"{ecosystem.name}:{ecosystem.own_module(engine, unit)}"
    yield module, trails.WILDCARD, ()
    if starred := ecosystem.starred(unit):
        yield module, trails.STARRED, [(name,) for name in starred]
    for other in ecosystem.other_ids(engine, unit):
        yield f"{ecosystem.name}:{other}", trails.WILDCARD, [(OWN + module,)]
    for namespace, wildcards in ecosystem.passed_on(unit).items():
        for index in wildcards:
            yield qualify(module, namespace), trails.WILDCARD, _held(tracer, index)
    for qualified, index in ecosystem.exports(unit):
        namespace, _, name = qualified.rpartition(".")
        if not ir.is_nameless(qualified):
            is_nested = namespace and namespace in unit.scopes
            owner = definition_owner(unit.path, namespace) if is_nested else ""
            yield owner or qualify(module, namespace), name, _held(tracer, index, qualified)


def _of_definitions(tracer: Tracer) -> Iterator[_Binding]:
    engine, path = tracer.engine, tracer.unit.path
    for key, scope in tracer.unit.scopes.items():
        owner = definition_owner(path, key)
        if scope.kind == CLASS:
            bases = [trail for base in scope.bases for trail in sorted(_held(tracer, base))]
            yield owner, trails.BASES, bases
            for mark, names in (("", scope.names), (trails.FIELD, scope.fields)):
                for name, index in names.items():
                    yield owner, mark + name, _held(tracer, index, f"{symbol_of(key)}.{name}")
        elif scope.kind == FUNCTION and not ir.is_nameless(key):
            results = [*_own(tracer, returns(engine, path, key)), *tracer.returned(scope)]
            if results:
                yield owner, trails.CALL, results
            if engine.rules.overloads:
                yield owner, trails.ARITY, [_arity(scope)]
            for holder in owners(engine, path, key) if scope.owner else ():
                yield definition_owner(*holder), scope.name, [(OWN + owner,)]


def _held(tracer: Tracer, index: int, key: str = "") -> list[Trail]:
    """`key` is that of the constant or field that the binding may be, which can have notes."""
    engine, unit = tracer.engine, tracer.unit
    expression = unit.expressions[index]
    if taken := _taken_from_a_module(tracer, expression):
        return [taken]
    held = engine.evaluate(unit, index)
    found = [*_own(tracer, held, in_result=False), *tracer.trace(index)]
    is_variable = not any(value.is_function or value.is_class for value in held)
    if key and is_variable and expression.op != ir.IMPORT:
        found.append((OWN + definition_owner(unit.path, key.removesuffix(APART)),))
    return found


def _taken_from_a_module(tracer: Tracer, expression: ir.Expression) -> Trail:
    """Point at the name in its own module, so that a constant is followed there too."""
    engine, unit, taken = tracer.engine, tracer.unit, None
    if isinstance(expression, ir.Imported):
        taken = tracer.ecosystem.taken_from(engine, unit, expression.specifier)
    elif isinstance(expression, ir.Member):
        sources = engine.evaluate(unit, expression.owner)
        if len(sources) == 1 and sources[0].kind == values.MODULE:
            taken = sources[0], expression.name
    module = _module(tracer, taken[0]) if taken else ()
    return (*module, taken[1]) if taken and module else ()


def _module(tracer: Tracer, module: Value) -> Trail:
    name = tracer.ecosystem.module_id(tracer.engine, module)
    return (f"{OWN}{tracer.ecosystem.name}:{name}",) if name else ()


def _own(tracer: Tracer, held: Values, *, in_result: bool = True) -> Iterator[Trail]:
    """What callers pass to an untyped parameter is left out: others may pass something else."""
    for value, steps in unpacked(held):
        start: Trail = (OWN + definition_owner(*value.place),)
        if value.kind == values.VARIABLE:
            yield from then(_own(tracer, value.bound), *steps)
        elif value.kind == values.MODULE:
            yield from filter(None, [_module(tracer, value)])
        elif value.kind == values.THIS and in_result:
            yield (trails.RECEIVER, *steps)
        elif value.is_object:
            yield (*start, trails.INSTANCE, *steps)
        elif value.kind == values.GETTER:
            yield (*start, trails.GET)
        elif value.is_class or value.is_function:
            yield (*start, *steps)


def _arity(scope: ir.Scope) -> Trail:
    listed = [one for one in scope.parameters if one.mode not in ir.RECEIVERS]
    fewest = sum(one.default is None and one.mode != ir.REST for one in listed)
    most = _ANY_NUMBER if any(one.mode == ir.REST for one in listed) else len(listed)
    return str(fewest), str(most)
