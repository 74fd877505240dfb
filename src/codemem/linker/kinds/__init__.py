"""The kinds of thing that a memory can be pinned to. A new kind is one module and one entry here.

`schema.graph.TABLE_OF` says which kinds have nodes in the graph.
"""

from collections.abc import Iterator
from importlib import import_module
from typing import NamedTuple, cast

from codemem.code.view import CodeView
from codemem.linker.kinds.kind import Excerpt, TargetKind
from codemem.schema import code
from codemem.schema.memory import FILE, FOLDER, Place
from codemem.schema.targets import KEY, LINES, SECTION, Target


class Traits(NamedTuple):
    """What others may ask about a kind, since none tests for one by name."""

    module: str  # In the linker. It is imported on first use, and holds `KIND`.
    is_text: bool = False  # It is read from its file when asked for, and is not in the index.
    is_numbered: bool = False  # It has no name, only the numbers of its lines.
    is_setting: bool = False  # Its bare name counts beside its file's, and may hold positions.
    is_stretch: bool = False  # Whatever shares lines with it is about it too.
    is_member: bool = False  # It belongs to a class, whichever definition its lines are in.
    is_assembled: bool = False  # Its name is put together from several files.


# Each kind that a place or an anchor can have. A typed target is offered to them in this order.
_KINDS = {
    FILE: Traits("kinds.paths"),
    FOLDER: Traits("kinds.paths"),
    code.ROUTE: Traits("kinds.routes", is_assembled=True),
    code.FUNCTION: Traits("kinds.definitions"),
    code.CLASS: Traits("kinds.definitions"),
    code.CONSTANT: Traits("kinds.definitions"),
    code.TYPE_ALIAS: Traits("kinds.definitions"),
    code.FIELD: Traits("parts.fields", is_member=True),
    LINES: Traits("kinds.lines", is_text=True, is_numbered=True, is_stretch=True),
    SECTION: Traits("parts.sections", is_text=True, is_stretch=True),
    KEY: Traits("parts.keys", is_text=True, is_setting=True),
}


def is_known(kind: str) -> bool:
    """An anchor may come from a later release."""
    return kind in _KINDS


def traits(kind: str) -> Traits:
    return _KINDS.get(kind, Traits(""))


def kind_named(kind: str) -> TargetKind:
    return cast("TargetKind", import_module(f"codemem.linker.{_KINDS[kind].module}").KIND)


def every_kind() -> Iterator[TargetKind]:
    return map(kind_named, {one.module: kind for kind, one in _KINDS.items()}.values())


def find_in_files(paths: list[str], key: str, code: CodeView) -> list[Place]:
    """Return what a key names in some files, of the first kind that has any."""
    for kind in every_kind():
        if places := [place for path in paths for place in kind.find(Target(path, key), code)]:
            return places
    return []


def excerpts_now(place: Place, code: CodeView) -> list[Excerpt]:
    target, raw = Target(place.path, place.key), code.content(place.path) or b""
    return kind_named(place.kind).excerpts(target, None, raw, code)
