"""The kinds of thing that a memory can be pinned to. A new kind is one module and one entry here.

`schema.graph.TABLE_OF` says which kinds have nodes in the graph.
"""

from collections.abc import Iterator
from importlib import import_module
from typing import cast

from codemem.code.view import CodeView
from codemem.linker.kinds.kind import Excerpt, TargetKind
from codemem.schema import code
from codemem.schema.memory import FILE, FOLDER, Place
from codemem.schema.targets import KEY, LINES, SECTION, Target

# The module of each kind that a place or an anchor can have. A typed target is offered to them in
# this order. Each is imported on first use.
_MODULES = {
    FILE: "paths",
    FOLDER: "paths",
    code.ROUTE: "routes",
    code.FUNCTION: "definitions",
    code.CLASS: "definitions",
    code.CONSTANT: "definitions",
    code.TYPE_ALIAS: "definitions",
    code.FIELD: "fields",
    LINES: "lines",
    SECTION: "sections",
    KEY: "keys",
}


def is_known(kind: str) -> bool:
    """An anchor may come from a later release."""
    return kind in _MODULES


def kind_named(kind: str) -> TargetKind:
    return cast("TargetKind", import_module(f"{__name__}.{_MODULES[kind]}").KIND)


def every_kind() -> Iterator[TargetKind]:
    return map(kind_named, {module: kind for kind, module in _MODULES.items()}.values())


def find_in_files(paths: list[str], key: str, code: CodeView) -> list[Place]:
    """Return what a key names in some files, of the first kind that has any."""
    for kind in every_kind():
        if places := [place for path in paths for place in kind.find(Target(path, key), code)]:
            return places
    return []


def excerpts_now(place: Place, code: CodeView) -> list[Excerpt]:
    target, raw = Target(place.path, place.key), code.content(place.path) or b""
    return kind_named(place.kind).excerpts(target, None, raw, code)
