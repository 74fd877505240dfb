"""What leaves some of the project's code for other repositories, and what enters it from them."""

from collections.abc import Callable, Iterable

from codemem.hub.asking import Question
from codemem.hub.crossings import Crossing, Crossings
from codemem.hub.own_routes import own_requests, own_routes
from codemem.hub.requests import requests_of, routes_reached
from codemem.schema.memory import Place
from codemem.schema.trails import Border, OutsideUse
from codemem.store.hub.trips import Trips, together
from codemem.sync.view import View


def leaving(
    view: View,
    places: Iterable[Place],
    wanted: Callable[[OutsideUse], bool] = bool,
    *,
    as_files: bool = False,
) -> Question[Crossing]:
    """A place stands for itself alone, and a file for its top level."""
    keys = {(place.path, place.key) for place in places}
    borders = view.catalog.edges.borders({path for path, _ in keys})
    uses = [
        (path, use)
        for path, text in sorted(borders.items())
        for use in Border.read(text).uses
        if (path, use.source) in keys and wanted(use)
    ]
    requests = [] if as_files else [r for r in own_requests(view.catalog) if r[:2] in keys]

    def question(crossings: Crossings) -> Trips[list[Crossing]]:
        parts = crossings.used_by(uses, as_files), routes_reached(crossings, requests)
        used, requested = yield from together(*parts)
        return [*used, *requested]

    return question


def entering(view: View, places: Iterable[Place], *, as_files: bool = False) -> Question[Crossing]:
    """With `as_files`, the far ends are the files that hold them."""
    keys = {(place.path, place.key) for place in places}
    routes = [] if as_files else own_routes(view.catalog)

    def question(crossings: Crossings) -> Trips[list[Crossing]]:
        parts = crossings.users_of(keys, as_files), requests_of(crossings, routes, keys)
        using, requesting = yield from together(*parts)
        return [*using, *requesting]

    return question
