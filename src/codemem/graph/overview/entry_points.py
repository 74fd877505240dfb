"""Finds where a program starts, by its manifests and by the habits of its language."""

import json
import posixpath
import tomllib
from collections.abc import Collection, Iterator
from contextlib import suppress

from codemem.code.view import CodeView
from codemem.indexer.facets.conventions import conventions_at
from codemem.indexer.manifests import LARGEST_MANIFEST
from codemem.linker.names import find_by_name
from codemem.schema.code import FUNCTION
from codemem.schema.memory import Place
from codemem.text.decoding import decode

_MOST_ENTRY_POINTS = 8


def entry_points(paths: Collection[str], code: CodeView) -> list[tuple[Place, str]]:
    """Return those in some files: first what is declared, then what is nearest the top."""
    by_habit = [(Place(path), why) for path in paths if (why := _why_by_name(path))]
    mains = (place for name in ("main", "Main") for place in code.named(name))
    by_habit += [(place, "a main function") for place in mains if place.kind == FUNCTION]
    by_habit.sort(key=lambda found: (found[0].path.count("/"), found[0].path, not found[0].key))
    by_file: dict[str, tuple[Place, str]] = {}
    for place, why in (*_python_scripts(code), *_node_programs(code), *by_habit):
        if place.path in paths:
            by_file.setdefault(place.path, (place, why))
    return list(by_file.values())[:_MOST_ENTRY_POINTS]


def _python_scripts(code: CodeView) -> Iterator[tuple[Place, str]]:
    for _, text in _manifests("pyproject.toml", code):
        with suppress(ValueError, AttributeError):  # A manifest may hold anything.
            for name, target in tomllib.loads(text).get("project", {}).get("scripts", {}).items():
                for place in find_by_name(target.replace(":", "."), code)[:1]:
                    yield place, f"the command {name}"


def _node_programs(code: CodeView) -> Iterator[tuple[Place, str]]:
    for path, text in _manifests("package.json", code):
        with suppress(ValueError, AttributeError, TypeError):
            manifest, folder = json.loads(text), posixpath.dirname(path)
            commands = manifest.get("bin", {})
            commands = {manifest.get("name"): commands} if isinstance(commands, str) else commands
            files = {file: f"the command {name}" for name, file in commands.items()}
            files |= dict.fromkeys(
                (manifest.get("main", "index.js"), "src/index.ts"), "the package's main module"
            )
            for file, why in files.items():
                yield Place(posixpath.normpath(posixpath.join(folder, file))), why


def _manifests(name: str, code: CodeView) -> Iterator[tuple[str, str]]:
    for path in code.catalog.files.paths_named(name):
        yield path, decode(code.content(path, LARGEST_MANIFEST) or b"")


def _why_by_name(path: str) -> str | None:
    conventions = conventions_at(path)
    return conventions.entry_files.get(posixpath.basename(path)) if conventions else None
