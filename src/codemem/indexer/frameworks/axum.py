"""axum's routes. A router is a value: each call takes one, and gives one back."""

from collections.abc import Iterator
from itertools import product

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.framework import Entry
from codemem.indexer.frameworks.reading import places
from codemem.indexer.frameworks.router_calls import Makes, Mount, RouterCalls, Use, Verb, verbs
from codemem.indexer.frameworks.routing import Declared, Router
from codemem.indexer.frameworks.view import Expression, File
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.values import Location, Values


class Axum(RouterCalls):
    calls = {
        "Router.new": Makes(),
        "route": Verb(nests=True),
        **dict.fromkeys(("route_service", "nest_service"), Verb()),
        **verbs(str.lower),
        **verbs(lambda method: f"{method.lower()}_service"),
        **dict.fromkeys(("any", "any_service"), Verb()),
        "nest": Mount(),
        "merge": Mount(prefix=None),
        **dict.fromkeys(("layer", "route_layer"), Use()),
    }

    # Routers

    def routers(self, given: Expression) -> list[Router]:
        """A layer is only for the routes before it, so it gives a new router for those after."""
        found: list[Router] = []
        pending, seen = [given], {given.number}
        for each in pending:  # A chain of calls may be very long.
            row = self.row(each)
            if isinstance(row, Makes | Use):
                found.append(each.place)
            elif not row and each.is_call and (makers := _makers_called(each.callee)):
                found += makers
            elif sources := _sources(each):
                pending += [one for one in sources if one.number not in seen]
                seen.update(one.number for one in sources)
            elif not each.is_call:
                found += super().routers(each)
        return found

    def receivers(self, call: Expression) -> list[Router]:
        return self.routers(call.receiver) if call.receiver else []

    def method_result(self, call: Expression) -> Values:
        """Routers are followed by how they are written, which a long chain makes cheaper."""
        return ()

    def joined(self, call: Expression, parent: Router) -> Iterator[Entry]:
        if isinstance(self.row(call), Use):
            yield routing.mounted(parent, call.place, "")
            yield routing.made(call.place, home=(call.file.path, call.sites[0][0]))
            yield from routing.wrapped(parent, self.definitions(call.argument(0)))
        elif call.arguments:
            prefixes = self.paths(call.argument(0)) if call.name == "nest" else [""]
            for child, prefix in product(self.routers(call.arguments[-1]), prefixes):
                yield routing.mounted(child, parent, prefix.rstrip("/"))

    def passed(self, call: Expression, given: Expression, parameter: Router) -> Iterator[Entry]:
        """A function that takes a router and returns one has the first one's routes in its own."""
        for maker in _makers_called(call.callee):
            for router in self.routers(given):
                yield routing.mounted(router, parameter, "")
                yield routing.made(parameter, home=maker)

    def rows(self, file: File) -> Iterator[Entry]:
        """A function's router that is not mounted is taken to be what its caller returns."""
        yield from super().rows(file)
        for callee, calls in file.callees():
            for maker in () if file.is_test else _makers_called(callee):
                callers = {caller for call in calls for caller, _ in call.sites}
                yield from (routing.made(maker, home=(file.path, each)) for each in callers)

    # Routes

    def known_receivers(self, call: Expression) -> list[Router]:
        """A call that is given `get(...)` declares a route, whatever it is made on."""
        if call.name not in ("route", "route_service", "nest_service"):
            return []
        has_verbs = isinstance(self.row(call.argument(1)), Verb | Use)
        return self.receivers(call) or ([routing.UNSEEN] if has_verbs else [])

    def paths(self, given: Expression) -> list[str]:
        """A nested router's `/` is its prefix alone."""
        return ["" if path == "/" else path for path in super().paths(given)]

    def declared(self, call: Expression, verb: Verb) -> Iterator[Declared]:
        """Where the methods cannot be read, the route takes any."""
        found = list(super().declared(call, verb)) or super().declared(call, Verb())
        for route in found:
            rest = "/*" if call.name == "nest_service" else ""
            yield route._replace(path=route.path + rest)

    def definitions(self, given: Expression) -> list[Location]:
        """Layers may be stacked, or put on a handler. `from_fn` takes its function last."""
        if given.name in ("layer", "route_layer") and given.is_call:
            return self.definitions(given.receiver) + self.definitions(given.argument(0))
        if "Extension" in given.name + given.receiver.name:  # It only hands data to handlers.
            return []
        if given.name.startswith(("from_fn", "map_re")) and given.arguments:
            return self.definitions(given.arguments[-1])
        return super().definitions(given)


FRAMEWORK = Axum()


def _sources(given: Expression) -> list[Expression]:
    """Return the arms of an `if`, what stands before a `?`, or the receiver of a method."""
    form = given.form
    if isinstance(form, ir.Either) and not form.ignored:
        return [given.file.expression(number) for number in form.alternatives]
    if isinstance(form, ir.Unary) and form.op == ir.ELEMENT:
        return [given.file.expression(form.operand)]
    return [given.receiver] if given.is_call and given.receiver else []


def _makers_called(callee: Expression) -> list[Location]:
    """Return the functions that are declared to give a router, perhaps in a `Result`."""

    def gives_router(function: Location) -> bool:
        returned = callee.file.codebase.returns(function)
        inner = [v for each in returned if each.kind == values.SEQUENCE for v in each.first]
        return any(value.key == "Router" and not value.path for value in (*returned, *inner))

    return list(filter(gives_router, places(v for v in callee.values if v.is_function)))
