"""Folders, files and entities, as the views list them."""

from collections import Counter
from typing import Any

from codemem.schema.coverage import CoveredLines
from codemem.schema.errors import NotFoundError
from codemem.schema.memory import Place
from codemem.sync.coverage.keeping import WHOLE_FILE
from codemem.sync.view import View
from codemem.views.code_map import step_towards
from codemem.views.memories_in_view import MemoriesInView, memories_of
from codemem.views.open_files import OpenFiles
from codemem.views.outlines import outline_of, problem_in

_MOST_ENTITIES = 200


def folder_listing(files: OpenFiles, in_view: MemoriesInView, folder: str) -> list[dict[str, Any]]:
    """Return what a folder holds, folders first, with counts of memories."""
    paths = {step_towards(folder, path) for path in files.under(folder)}
    pinned = {
        (step_towards(folder, pin.link.place.path), pin.entry.number)
        for pin in in_view.under(folder)
    }
    counts = Counter(path for path, _ in pinned)
    ordered = sorted(paths, key=lambda path: (not path.endswith("/"), path.casefold()))
    return [{"path": path, "memories": counts[path]} for path in ordered]


def file_page(view: View, files: OpenFiles, in_view: MemoriesInView, path: str) -> dict[str, Any]:
    """Return a file's memories and, if it may be shown, its text."""
    row, text = view.catalog.files.get(path), files.text(path)
    memories = memories_of(in_view.at(path))
    if text is None and not (memories or files.has(path)):
        raise NotFoundError(f"{path} is not an indexed source file, nor one that git tracks.")
    outline = [] if text is None else outline_of(path, view.code)
    return {
        "path": path,
        "language": row.language if row else "",
        "is_source": bool(row and row.digest),
        "text": text,
        "problem": "" if text is None else problem_in(path, view.code),
        "coverage": _coverage_of(view, path),
        "definitions": [
            each | {"memories": len(in_view.on(Place(path, each["key"])))} for each in outline
        ],
        "memories": memories,
    }


def _coverage_of(view: View, path: str) -> dict[str, Any] | None:
    """The figures are named as a tile's are."""
    if not (whole := view.coverage([path]).get((path, WHOLE_FILE))):
        return None
    figures = {"covered": whole.ran, "measured": whole.runnable, "is_old": whole.is_old}
    return figures | (view.covered_lines(path) or CoveredLines([], []))._asdict()


def entity_listing(in_view: MemoriesInView, text: str) -> list[dict[str, Any]]:
    """Return the entities whose names hold the text, the most spoken of first."""
    matching = [
        known for name, known in in_view.entities.items() if text.strip().casefold() in name
    ]
    matching.sort(key=lambda known: (-len(known.entries), known.name))
    return [
        {"name": known.name, "kind": known.kind, "memories": len(known.entries)}
        for known in matching[:_MOST_ENTITIES]
    ]
