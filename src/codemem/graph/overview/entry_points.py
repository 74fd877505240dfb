"""Finds where a program starts, by its manifests and by the habits of its language."""

import posixpath
from collections.abc import Collection, Iterator

from codemem.code.manifests import manifests_in
from codemem.code.view import CodeView
from codemem.indexer.facets.conventions import conventions_at
from codemem.linker.names import find_by_name
from codemem.schema.code import FUNCTION
from codemem.schema.memory import Place

_MOST_ENTRY_POINTS = 8


def entry_points(paths: Collection[str], code: CodeView) -> list[tuple[Place, str]]:
    """Return those in some files: first what is declared, then what is nearest the top."""
    by_habit = [(Place(path), why) for path in paths if (why := _why_by_name(path))]
    mains = (place for name in ("main", "Main") for place in code.named(name))
    by_habit += [(place, "a main function") for place in mains if place.kind == FUNCTION]
    by_habit.sort(key=lambda found: (found[0].path.count("/"), found[0].path, not found[0].key))
    by_file: dict[str, tuple[Place, str]] = {}
    for place, why in (*_declared(code), *by_habit):
        if place.path in paths:
            by_file.setdefault(place.path, (place, why))
    return list(by_file.values())[:_MOST_ENTRY_POINTS]


def _declared(code: CodeView) -> Iterator[tuple[Place, str]]:
    for _, manifest in manifests_in(code.workspace, code.catalog.files.paths_matching):
        for name, target in manifest.commands.items():
            yield from ((place, f"the command {name}") for place in find_by_name(target, code)[:1])
        yield from ((Place(path), why) for path, why in manifest.programs())


def _why_by_name(path: str) -> str | None:
    conventions = conventions_at(path)
    return conventions.entry_files.get(posixpath.basename(path)) if conventions else None
