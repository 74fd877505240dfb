"""A store of Zustand's gives its state: to its hook, to a selector, and from `getState`."""

from codemem.indexer.frameworks.framework import Framework
from codemem.indexer.frameworks.view import Expression
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.values import Value, Values, union

_STORE = "zustand"


class Zustand(Framework):
    methods = frozenset({"create", "createStore", "getState"})

    def method_result(self, call: Expression) -> Values:
        if call.name == "getState":
            return union([store.first for store in call.receiver.values if store.key == _STORE])
        state = _state(call.argument(0)) if call.file.imports(_STORE) else ()
        return (Value(values.CALLABLE, "", _STORE, (state,)),) if state else ()

    def called(self, function: Value, call: Expression) -> Values:
        file, selector = call.file, call.argument(0).form
        if function.key == _STORE and isinstance(selector, ir.Defined):
            chosen = file.expression(file.scopes[selector.key].returned).form
            if isinstance(chosen, ir.Member):
                return file.codebase.member(function.first, chosen.name)
        return ()


FRAMEWORK = Zustand()


def _state(creator: Expression) -> Values:
    """Middleware, such as `persist(creator)`, leaves the state as it is."""
    while creator.is_call:
        creator = creator.argument(0)
    functions = (value for value in creator.values if value.is_function)
    return union([creator.file.codebase.returns(function.place) for function in functions])
