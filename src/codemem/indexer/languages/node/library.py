"""What the functions of JavaScript's library, React and Vue do with a project's objects."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from codemem.indexer.generic.resolution.library import Library, words
from codemem.indexer.generic.resolution.outside import is_outside
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.functions import concrete, returns
from codemem.indexer.inference.members import elements
from codemem.indexer.inference.values import OUTSIDE, Value, Values, holding, instances, union

# Methods of the platform and of common libraries, which a project's namesake says nothing about.
COMMON_METHODS = words(
    "addEventListener removeEventListener dispatchEvent preventDefault stopPropagation toString"
    " getAttribute setAttribute removeAttribute querySelector querySelectorAll getElementById"
    " getBoundingClientRect scrollIntoView scrollTo appendChild removeChild createElement toJSON"
    " getItem setItem removeItem forEach flatMap indexOf startsWith endsWith findIndex valueOf"
    " toLowerCase toUpperCase toISOString getTime hasOwnProperty setHeader getHeader readFile"
    " writeFile handleSubmit setValue getValue getValues setState getState findOne findMany findAll"
    " findFirst findById deleteMany updateMany updateOne deleteOne sendMessage postMessage"
    " addListener removeListener removeAllListeners"
)


class NodeLibrary(Library):
    def method(self, container: Value, name: str) -> Values:
        if container.kind == values.TUPLE and container.key:
            return container.first if name == container.key else OUTSIDE
        return super().method(container, name)

    def callback_parameter(self, receivers: Values, method: str, position: int) -> Values:
        maps = [each.last for each in receivers if each.kind == values.MAPPING and position == 0]
        return union([super().callback_parameter(receivers, method, position), *maps])


class _Call(NamedTuple):
    engine: Engine
    unit: Unit
    call: ir.Call

    @property
    def given(self) -> Values:
        return concrete(self.engine, self.engine.evaluate(self.unit, self.call.argument(0)))

    @property
    def computed(self) -> Values:
        """What the function that it is given returns."""
        return union([returns(self.engine, *each.place) for each in self.given if each.is_function])

    @property
    def typed(self) -> Values:
        """The objects of its last type argument."""
        types = self.unit.expressions[index := self.call.argument(None, ir.TYPE_ARGUMENTS)]
        last = types.items[-1] if isinstance(types, ir.Items) else index
        return instances(self.engine.evaluate(self.unit, last))

    @property
    def kept(self) -> Values:
        """The `T` of `useState<T>(first)`, or else what it is first given."""
        return self.typed or self.computed or self.given

    @property
    def entries(self) -> Values:
        """The values of the record that it is given."""
        return union([each.last for each in self.given if each.kind == values.MAPPING])

    def flat(self, found: Values) -> Values:
        return union(
            [elements(self.engine, (v,)) if v.kind in values.CONTAINERS else (v,) for v in found]
        )


def _box(member: str, held: Values) -> Values:
    """Make an object of a library's with one member that matters, such as `current`."""
    return (Value(values.TUPLE, "", member, values.trimmed([held])),)


def _unboxed(found: Values) -> Values:
    return union([each.first for each in found if each.kind == values.TUPLE and each.key])


def _array(held: Values) -> Values:
    return holding(values.SEQUENCE, held)


def _map(held: Values) -> Values:
    return holding(values.MAPPING, OUTSIDE, held)


def _pair(first: Values, second: Values) -> Values:
    return holding(values.TUPLE, first, second)


class _Result(NamedTuple):
    part: Callable[[_Call], Values]  # Of the call,
    wrapped: Callable[[Values], Values] = tuple  # and how it is given back.


_RESULTS: Mapping[str, _Result] = {
    "map": _Result(lambda call: call.computed, _array),
    "flatMap": _Result(lambda call: call.flat(call.computed), _array),
    "Set": _Result(lambda call: call.flat(call.kept), _array),
    **dict.fromkeys(("Map", "WeakMap"), _Result(lambda call: call.typed, _map)),
    "Array.from": _Result(lambda call: call.flat(call.given), _array),
    "Object.values": _Result(lambda call: call.entries, _array),
    "Object.entries": _Result(lambda call: call.entries, lambda held: _array(_pair(OUTSIDE, held))),
    **dict.fromkeys(("then", "useMemo"), _Result(lambda call: call.computed)),
    **dict.fromkeys(
        ("Promise.all", "Promise.resolve", "reactive"), _Result(lambda call: call.given)
    ),
    "useState": _Result(lambda call: call.kept, lambda held: _pair(held, OUTSIDE)),
    "useRef": _Result(lambda call: call.kept, lambda held: _box("current", held)),
    "createContext": _Result(lambda call: call.kept, lambda held: _box("context", held)),
    "useContext": _Result(lambda call: _unboxed(call.given)),
    **dict.fromkeys(
        ("ref", "shallowRef", "computed"),
        _Result(lambda call: call.kept, lambda held: _box("value", held)),
    ),
    "renderHook": _Result(
        lambda call: call.computed, lambda held: _box("result", _box("current", held))
    ),
}


def library_result(engine: Engine, unit: Unit, call: ir.Call) -> Values:
    """Return what a call gives, if it is one of these and holds objects of the project's."""
    callee, name = unit.expressions[call.callee], unit.written_name(call.callee)
    owner = unit.written_name(callee.owner) if isinstance(callee, ir.Member) else ""
    result = _RESULTS.get(f"{owner}.{name}", _RESULTS.get(name))
    if result is None or not is_outside(engine.evaluate(unit, call.callee)):
        return ()
    held = result.part(_Call(engine, unit, call))
    return () if is_outside(held) else result.wrapped(held)
