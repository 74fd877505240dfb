"""The map: folders, files and functions, each with its size, memories and hardest code."""

import heapq
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from codemem.indexer.registry import dialect_of, load
from codemem.memory.review import doubt_of, needs_review
from codemem.schema.code import FUNCTION, Definition
from codemem.schema.coverage import Measured
from codemem.schema.errors import NotFoundError
from codemem.schema.memory import FRESH, MISSING, STATUSES
from codemem.store.catalog_tables.file_rows import FileRow
from codemem.sync.coverage.keeping import WHOLE_FILE
from codemem.sync.view import View
from codemem.views.memories_in_view import LinkedMemory, MemoriesInView, memories_of

# With less of the map than this, a folder or file is one tile: its parts would be too small to see.
_SMALLEST_OPENED_FOLDER = 1 / 120
_SMALLEST_OPENED_FILE = 1 / 60
_FUNCTION_ROOM = 1 / 2500
_VENDOR_FOLDERS = frozenset(("vendor", "vendored", "_vendor", "third_party"))
_MOST_LISTED = 8
_HARD = 6  # Where radon's rank B begins.


class Function(NamedTuple):
    """One that is not inside another. Its complexity is the highest in it."""

    complexity: int
    path: str
    key: str
    line: int
    lines: int
    coverage: Measured | None = None


@dataclass
class Tile:
    path: str
    key: str = ""
    lines: int = 0
    files: int = 0
    complexity: int = 0  # Of the hardest function that has no memory.
    # Runnable lines: with a measure that is current, run by tests, and changed since measured.
    measured: int = 0
    covered: int = 0
    outdated: int = 0
    measured_files: int = 0
    parts: dict[str, "Tile"] = field(default_factory=dict)

    def add_coverage(self, measured: Measured | None) -> None:
        if measured and measured.is_old:
            self.outdated += measured.runnable
        elif measured:
            self.measured += measured.runnable
            self.covered += measured.ran


class CodeMap:
    """Keeps each file's functions, since unpacking every outline is the slow part."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[tuple[str, str], list[Function]]] = {}
        self._coverage: dict[str, list[Measured]] = {}  # What each file adds to its tiles.

    def survey(
        self, view: View, imports: str, in_view: MemoriesInView, folder: str, whole: bool
    ) -> dict[str, Any]:
        """`imports` changes whenever a coverage report is imported."""
        rows = view.catalog.files.sources_under(folder)
        if folder and not rows:
            raise NotFoundError(f"There is no indexed code in {folder}.")
        rows = [row for row in rows if whole or not is_peripheral(row.path)] or rows
        self._catch_up(view, imports, rows)
        all_lines = sum(row.lines for row in rows)
        root = Tile(folder)
        hard: list[Function] = []
        for row in rows:
            _, functions = self._known[row.path]
            unexplained = _without_memories(functions, in_view.at(row.path))
            hard += (function for function in unexplained.values() if function.complexity >= _HARD)
            hardest = max((function.complexity for function in unexplained.values()), default=0)
            for tile in _tiles_down_to(root, row.path):
                tile.lines += max(row.lines, 1)
                tile.files += 1
                tile.complexity = max(tile.complexity, hardest)
                for measured in self._coverage[row.path]:
                    tile.add_coverage(measured)
                tile.measured_files += any(not each.is_old for each in self._coverage[row.path])
            if row.lines >= all_lines * max(_SMALLEST_OPENED_FILE, len(functions) * _FUNCTION_ROOM):
                tile.parts = {f.key: _function_tile(f, f.key in unexplained) for f in functions}
        pins = list(in_view.under(folder))
        return {
            "tile": _described(root, pins, all_lines * _SMALLEST_OPENED_FOLDER),
            "unexplained": [
                f._replace(coverage=None)._asdict() for f in heapq.nlargest(_MOST_LISTED, hard)
            ],
            "memories": memories_of(pins, _MOST_LISTED),
        }

    def _catch_up(self, view: View, imports: str, rows: list[FileRow]) -> None:
        versions = {path: version for path, (version, _) in self._known.items()}
        behind = [row for row in rows if versions.get(row.path) != (row.digest, imports)]
        coverage = view.coverage([row.path for row in behind])
        for row in behind:
            functions = _outermost(row.path, view.catalog.files.outline(row.digest).definitions)
            measured = [f._replace(coverage=coverage.get((f.path, f.key))) for f in functions]
            self._known[row.path] = (row.digest, imports), measured
            # What 1.1 imported has figures only for functions.
            whole = coverage.get((row.path, WHOLE_FILE))
            parts = [function.coverage for function in measured if function.coverage]
            self._coverage[row.path] = [whole] if whole else parts


def step_towards(folder: str, path: str) -> str:
    """Return the file or folder directly in `folder` that is, or holds, `path`."""
    return path[: path.find("/", len(folder)) + 1] or path


def is_peripheral(path: str) -> bool:
    """Tell whether a file is a test, or a copy of someone else's code."""
    dialect = dialect_of(path)
    is_vendored = ".min." in path or not _VENDOR_FOLDERS.isdisjoint(path.split("/"))
    return is_vendored or bool(dialect and load(dialect).is_test(path))


def _outermost(path: str, definitions: list[Definition]) -> list[Function]:
    functions: list[Function] = []
    end = 0
    for found in (definition for definition in definitions if definition.kind == FUNCTION):
        if found.start_byte >= end:
            lines = found.last_line - found.first_line + 1
            functions.append(Function(found.complexity, path, found.key, found.line, lines))
            end = found.end_byte
        elif found.complexity > functions[-1].complexity:
            functions[-1] = functions[-1]._replace(complexity=found.complexity)
    return functions


def _without_memories(functions: list[Function], pins: list[LinkedMemory]) -> dict[str, Function]:
    by_key = {function.key: function for function in functions}
    keys = (key for pin in pins if pin.link.status != MISSING for key in pin.keys)
    explained = {_function_holding(key, by_key) for key in keys}
    return {key: function for key, function in by_key.items() if key not in explained}


def _function_holding(key: str, functions: Container[str]) -> str:
    while key and key not in functions:
        key = key.rpartition(".")[0]
    return key


def _function_tile(function: Function, is_unexplained: bool) -> Tile:
    complexity = function.complexity if is_unexplained else 0
    tile = Tile(function.path, function.key, function.lines, complexity=complexity)
    tile.add_coverage(function.coverage)
    return tile


def _tiles_down_to(tile: Tile, path: str) -> Iterator[Tile]:
    yield tile
    while tile.path != path:
        inner = step_towards(tile.path, path)
        tile = tile.parts.setdefault(inner, Tile(inner))
        yield tile


def _parts_holding(tile: Tile, pin: LinkedMemory) -> set[str]:
    if pin.link.place.path == tile.path:
        return {_function_holding(key, tile.parts) for key in pin.keys}
    return {step_towards(tile.path, pin.link.place.path)}


def _standing(pin: LinkedMemory) -> str:
    """Agree with the review queue: a link holds unless it awaits review."""
    return doubt_of([pin.link]) if needs_review(pin.entry.record, pin.link) else FRESH


def _described(tile: Tile, pins: list[LinkedMemory], fewest_lines: float) -> dict[str, Any]:
    parts = tile.parts if tile.lines >= fewest_lines else {}
    pins_in: dict[str, list[LinkedMemory]] = {}
    for pin in pins if parts else ():
        for name in _parts_holding(tile, pin):
            pins_in.setdefault(name, []).append(pin)
    return vars(tile) | {
        "memories": len({pin.entry.number for pin in pins}),
        "stale": len(
            {pin.entry.number for pin in pins if needs_review(pin.entry.record, pin.link)}
        ),
        "status": max(map(_standing, pins), key=STATUSES.index, default=None),
        "parts": [_described(p, pins_in.get(name, []), fewest_lines) for name, p in parts.items()],
    }
