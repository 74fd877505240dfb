"""Reads a target: a path, something in a file, a dotted name or a folder."""

import os
import posixpath
from collections.abc import Iterator
from pathlib import Path

from codemem.code.view import CodeView
from codemem.linker.kinds import every_kind, find_in_files, traits
from codemem.linker.names import dotted
from codemem.schema.code import PROPERTY, symbol_of
from codemem.schema.errors import NotFoundError
from codemem.schema.memory import Place
from codemem.schema.targets import Target
from codemem.workspace.root import Workspace

LONGEST_TARGET = 4_000
_MOST_CANDIDATES = 10
split = Target.parse


def resolve(target: str, code: CodeView) -> Place:
    """Return the one place that a target names, or say why there is none."""
    places = resolve_overloads(target, code)
    if len(places) > 1:
        flags = {definition.key: definition.flags for definition in code.outline(places[0].path)}
        if not flags.get(places[0].key, 0) & PROPERTY:  # A getter stands for its setter too.
            raise _ambiguous(target, places)
    return places[0]


def resolve_overloads(target: str, code: CodeView) -> list[Place]:
    """Return the place that a target names, or each overload of it."""
    code.workspace.require_project()
    places = candidates(target, code)
    if not places:
        raise _unknown(target, code)
    if len({(place.path, symbol_of(place.key)) for place in places}) > 1:
        raise _ambiguous(target, places)
    return places


def candidates(target: str, code: CodeView, *, from_root: bool = False) -> list[Place]:
    """Return every place that a target may name. `from_root` ignores the current folder."""
    target = target.strip()
    if not target or len(target) > LONGEST_TARGET or not target.isprintable():
        return []
    if whole := _at_path(target, code, from_root):
        return whole
    typed = Target.parse(target)
    files = [place.path for place in _at_path(typed.path, code, from_root) if place.is_file]
    if files and typed.key:
        return find_in_files(files, typed.key, code)
    return next(filter(None, (kind.find_by_name(target, code) for kind in every_kind())), [])


def paths_meant(text: str, workspace: Workspace, *, from_root: bool = False) -> Iterator[str]:
    """Yield the paths from the root that a typed path can be, the likeliest first."""
    if not text.isprintable() or (from_root and workspace.is_on_another_drive(text)):
        return
    root = workspace.root
    for spelling in dict.fromkeys((text, text.replace("\\", "/"))):
        for base in (root,) if from_root else dict.fromkeys((workspace.start, root, _cwd(root))):
            full = os.path.normpath(os.path.join(base, spelling))
            # The root is a real path, and the one typed may reach it through a symbolic link.
            for path in map(Path, dict.fromkeys((os.path.realpath(full), full))):
                if path.is_relative_to(root):
                    yield path.relative_to(root).as_posix()


def _cwd(root: Path) -> Path:
    try:
        return Path.cwd()
    except OSError:
        return root


def _at_path(text: str, code: CodeView, from_root: bool) -> list[Place]:
    if not text or Target.parse(text).symbol:
        return []
    for path in dict.fromkeys(paths_meant(text, code.workspace, from_root=from_root)):
        if place := code.at_path(path):
            return [place]
    return [Place(path) for path in code.paths_ending(posixpath.normpath(text))]


def _ambiguous(target: str, places: list[Place]) -> NotFoundError:
    symbols = [(place.path, symbol_of(place.key)) for place in places]
    lines = [
        _one_of_several(place) if symbols.count(symbol) > 1 else place.target
        for place, symbol in zip(places[:_MOST_CANDIDATES], symbols, strict=False)
    ]
    if len(places) > _MOST_CANDIDATES:
        lines.append(f"and {len(places) - _MOST_CANDIDATES} more")
    return NotFoundError("\n  ".join([f"{target!r} is ambiguous. Name one of these:", *lines]))


def _one_of_several(place: Place) -> str:
    if not traits(place.kind).is_setting:
        return f"{place.path}:{place.line}"
    return place.target + ("#1" if place.key == symbol_of(place.key) else "")


def _unknown(target: str, code: CodeView) -> NotFoundError:
    typed = Target.parse(target[:LONGEST_TARGET])
    path, line, symbol = typed.path, typed.line, typed.symbol
    files = _at_path(path, code, from_root=False) if path.isprintable() else []
    row = code.catalog.files.get(files[0].path) if files else None
    if row and line is not None:
        return NotFoundError(f"{row.path} has no line {line}: it has {row.lines} lines.")
    if files and typed.lines:
        return NotFoundError(
            f"{files[0].path} has no text at lines {typed.key[1:]}. Give the first and the last "
            "line of a range that is not blank, in a text file of 2 MB at most."
        )
    if files and symbol and not (row and row.digest):
        return _unknown_part(typed._replace(path=files[0].path), code)
    if os.path.isabs(path) and not any(paths_meant(path, code.workspace)):
        return NotFoundError(f"{path!r} is outside the project at {code.workspace.root}.")
    near = _near_misses(row.path if row else "", symbol if row else path, code)
    advice = "\n  ".join([" Did you mean:", *near]) if near else ""
    advice = advice or " Give a path, path:line, path::Class.method, or a unique name."
    return NotFoundError(f"Nothing in the project is called {target[:200]!r}.{advice}")


def _unknown_part(target: Target, code: CodeView) -> NotFoundError:
    from difflib import get_close_matches

    from codemem.linker.extents import reader_of
    from codemem.linker.parts.part import LARGEST_FILE, UnreadableError

    path, otherwise = target.path, "the whole of it or a range of its lines"
    if not (reader := reader_of(path)):
        return NotFoundError(
            f"{path} is not indexed as source code, so only {otherwise} can be named."
        )
    try:
        file = reader(path, code.content(path, LARGEST_FILE + 1) or b"", code)
    except UnreadableError as error:
        return NotFoundError(f"{path} cannot be read, because {error}. Name {otherwise}.")
    near = [str(Target(path, key)) for key in get_close_matches(target.key[:200], file.by_key, n=5)]
    advice = "\n  ".join([" Did you mean:", *near]) if near else ""
    return NotFoundError(f"{path} has no {file.kind} {target.key[:200]!r}.{advice}")


def _near_misses(file: str, text: str, code: CodeView) -> list[str]:
    from difflib import get_close_matches

    files = code.catalog.files
    if file:
        places = files.defined_in(file) + files.fields_in(file)
    elif "/" in text or files.paths_matching(f"*{posixpath.splitext(text)[1] or '/'}"):
        names = {path.rpartition("/")[2] for path in files.stamps()}
        close = get_close_matches(text.rstrip("/").rpartition("/")[2][:200], names, n=5)
        places = [Place(path) for name in close for path in files.paths_named(name)]
    else:
        close = get_close_matches(dotted(text).rpartition(".")[2][:200], files.names(), n=5)
        places = [place for name in close for place in files.named(name)]
    # Compare as much of each name as was typed.
    depth = text.count("/" if places and not places[0].key else ".") + 1
    by_ending: dict[str, list[str]] = {}
    for place in places:
        separator = "." if place.key else "/"
        ending = separator.join(place.name.split(separator)[-depth:])
        by_ending.setdefault(ending, []).append(place.target)
    close = get_close_matches(text[:200], by_ending, n=5, cutoff=0.5)
    return [target for ending in close for target in by_ending[ending]][:5]
