"""Minimal APIs: `MapGet` and its kin, on the application or on a group."""

import re
from collections.abc import Iterator

from codemem.indexer.frameworks import routing
from codemem.indexer.frameworks.aspnet.services import pipeline, run_for
from codemem.indexer.frameworks.aspnet.templates import paths_of
from codemem.indexer.frameworks.framework import Entry
from codemem.indexer.frameworks.router_calls import Group, RouterCalls, Row, Use, Verb, verbs
from codemem.indexer.frameworks.routing import Declared, Router
from codemem.indexer.frameworks.view import Codebase, Expression
from codemem.indexer.inference import values
from codemem.indexer.inference.values import Value, Values, holding

_CONVENTION = re.compile("With|Require|Has|Produces|Accepts|Allow|Disable|Cache|Exclude|MapTo")


class MinimalApi(RouterCalls):
    calls = {
        **verbs(lambda method: f"Map{method.title()}"),
        "Map": Verb(),
        "MapMethods": Verb(methods=1),
        "MapGroup": Group(),
        "AddEndpointFilter": Use(),
    }
    verbs_return_routes = True

    def row(self, call: Expression) -> Row | None:
        """Much else is called `Map`."""
        is_other = call.name == "Map" and not call.argument(0).looks_like_path
        return None if is_other else super().row(call)

    def paths(self, given: Expression) -> list[str]:
        return [path for template in super().paths(given) for path in paths_of(template)]

    def declared(self, call: Expression, verb: Verb) -> Iterator[Declared]:
        middleware = tuple(pipeline(call.file))
        return (route._replace(middleware=middleware) for route in super().declared(call, verb))

    def receivers(self, call: Expression) -> list[Router]:
        """Nothing else has methods of these names, so what is no group is the application."""
        return super().receivers(call) or [routing.EVERYWHERE]

    def known_receivers(self, call: Expression) -> list[Router]:
        return self.receivers(call)

    def joined(self, call: Expression, parent: Router) -> Iterator[Entry]:
        yield from super().joined(call, parent)
        yield from routing.wrapped(parent, run_for(call) if call.types else ())

    def method_result(self, call: Expression) -> Values:
        return tuple([Value(values.HANDLE, *router) for router in self.routers(call)])

    def outside_member(self, codebase: Codebase, owner: Value, name: str) -> Values:
        """The conventions that are set on a group return it."""
        is_convention = owner.kind == values.HANDLE and _CONVENTION.match(name)
        is_ours = is_convention and codebase.is_declared("extension", name)
        return holding(values.CALLABLE, (owner,)) if is_convention and not is_ours else ()


FRAMEWORK = MinimalApi()
