"""What leaves some of the project's code for other repositories, and what enters it from them."""

from collections.abc import Callable, Iterable

from codemem.hub.asking import SECONDS, ask
from codemem.hub.crossings import Crossing
from codemem.schema.memory import Place
from codemem.schema.trails import Border, OutsideUse
from codemem.sync.view import View


def leaving(
    view: View,
    places: Iterable[Place],
    wanted: Callable[[OutsideUse], bool] = bool,
    seconds: float = SECONDS,
    *,
    as_files: bool = False,
) -> list[Crossing] | None:
    """A place stands for itself alone, and a file for its top level. None: the hub is not there."""
    keys = {(place.path, place.key) for place in places}
    borders = view.catalog.edges.borders({path for path, _ in keys})
    uses = [
        (path, use)
        for path, text in sorted(borders.items())
        for use in Border.read(text).uses
        if (path, use.source) in keys and wanted(use)
    ]
    return ask(view, lambda crossings: crossings.used_by(uses, as_files), seconds)


def entering(
    view: View, places: Iterable[Place], *, as_files: bool = False
) -> list[Crossing] | None:
    """With `as_files`, the far ends are the files that hold them."""
    keys = {(place.path, place.key) for place in places}
    return ask(view, lambda crossings: crossings.users_of(keys, as_files))
