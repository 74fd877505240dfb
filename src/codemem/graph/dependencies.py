"""What a file or folder imports, what imports it, and the cycles that it is on."""

from collections import deque
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from pathlib import PurePosixPath

from codemem.code.view import ROOT_FOLDER
from codemem.graph.reader import GraphReader
from codemem.graph.trees import grow
from codemem.graph.unseen.partly_read import broken_files, broken_files_with, partly_read
from codemem.schema.answers import Code, Dependencies
from codemem.schema.code import IMPORTS
from codemem.schema.memory import FOLDER, Place

_MOST_CYCLES = 20


def dependencies(reader: GraphReader, target: Place, depth: int, limit: int) -> Dependencies:
    if target.kind == FOLDER:
        paths = reader.catalog.files.paths_under(target.path.removeprefix(ROOT_FOLDER))
    else:
        target, paths = Place(target.path), [target.path]
    described = Code(**reader.describe(target))
    files = [Place(path) for path in paths]
    imports, rest = grow(reader, files, [IMPORTS], depth, limit, backward=False, leaving=True)
    importers, others = grow(reader, files, [IMPORTS], depth, limit, backward=True, leaving=True)
    return Dependencies(
        target=described,
        imports=imports,
        imported_by=importers,
        cycles=_cycles(paths, _imports_from(reader, files)),
        omitted=rest + others,
        memories=reader.met(),
        blind_spots=partly_read(reader, sorted(_may_hide_imports(reader, target, paths))),
    )


def _may_hide_imports(reader: GraphReader, target: Place, own: list[str]) -> set[str]:
    """Return the partly read files of the target, and those that name it or its folder."""
    path = PurePosixPath(target.path)
    broken = set(broken_files(reader))
    names = {path.stem, path.parent.name} - {""}
    return broken.intersection(own).union(broken_files_with(reader, names) if names else ())


def _imports_from(reader: GraphReader, files: list[Place]) -> list[tuple[str, str]]:
    """Return the imports of these files and of all that they lead to."""
    seen, imports = set(files), set()
    while files:
        steps = reader.steps(files, [IMPORTS], backward=False)
        imports |= {(step.origin.path, step.place.path) for step in steps}
        files = list({step.place for step in steps} - seen)
        seen.update(files)
    return sorted(pair for pair in imports if pair[0] != pair[1])


def _cycles(paths: list[str], edges: list[tuple[str, str]]) -> list[list[str]]:
    """Return the shortest cycle through each path that is not on one found already."""
    suspects = _leading_to_a_cycle(edges) & _leading_to_a_cycle([edge[::-1] for edge in edges])
    imports: dict[str, list[str]] = {path: [] for path in suspects}
    for importer, imported in edges:
        if importer in suspects and imported in suspects:
            imports[importer].append(imported)
    cycles: list[list[str]] = []
    for path in paths:
        is_new = path in suspects and not any(path in cycle for cycle in cycles)
        if is_new and len(cycles) < _MOST_CYCLES and (cycle := _shortest_cycle(path, imports)):
            cycles.append(cycle)
    return sorted(cycles, key=len)


def _leading_to_a_cycle(edges: list[tuple[str, str]]) -> set[str]:
    """Return the files that a topological sort cannot place."""
    sorter: TopologicalSorter[str] = TopologicalSorter()
    for importer, imported in edges:
        sorter.add(importer, imported)
    with suppress(CycleError):
        sorter.prepare()
    unplaced = {importer for importer, _ in edges}
    while ready := sorter.get_ready():
        sorter.done(*ready)
        unplaced.difference_update(ready)
    return unplaced


def _shortest_cycle(start: str, imports: dict[str, list[str]]) -> list[str]:
    seen = {start}
    routes = deque([[start]])
    while routes:
        route = routes.popleft()
        for imported in imports[route[-1]]:
            if imported == start:
                return route
            if imported not in seen:
                seen.add(imported)
                routes.append([*route, imported])
    return []
