"""A store of Zustand's gives its state: to its hook, to a selector, and from `getState`."""

from codemem.indexer.frameworks.reading import receiver_of
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.framework import Framework
from codemem.indexer.inference.functions import returns
from codemem.indexer.inference.members import member
from codemem.indexer.inference.values import Value, Values, union

_STORE = "zustand"


class Zustand(Framework):
    methods = frozenset({"create", "createStore", "getState"})

    def method_result(self, engine: Engine, unit: Unit, name: str, call: ir.Call) -> Values:
        if name == "getState":
            held = engine.evaluate(unit, receiver_of(unit, call))
            return union([store.first for store in held if store.key == _STORE])
        is_imported = any(each.specifier.startswith(_STORE) for each in unit.code.imports)
        state = _state(engine, unit, call.argument(0)) if is_imported else ()
        return (Value(values.CALLABLE, "", _STORE, (state,)),) if state else ()

    def called(self, engine: Engine, unit: Unit, function: Value, call: ir.Call) -> Values:
        selector = unit.expressions[call.argument(0)]
        if function.key == _STORE and isinstance(selector, ir.Defined):
            chosen = unit.expressions[unit.scopes[selector.key].returned]
            if isinstance(chosen, ir.Member):
                return member(engine, function.first, chosen.name)
        return ()


FRAMEWORK = Zustand()


def _state(engine: Engine, unit: Unit, creator: int) -> Values:
    """Middleware, such as `persist(creator)`, leaves the state as it is."""
    while isinstance(wrapper := unit.expressions[creator], ir.Call):
        creator = wrapper.argument(0)
    functions = (value for value in engine.evaluate(unit, creator) if value.is_function)
    return union([returns(engine, *function.place) for function in functions])
