"""Describes code in other repositories, with its notes and the commit that it is from."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from codemem.hub.notes import memory_from
from codemem.schema import hub
from codemem.schema.answers import Code
from codemem.schema.code import ROUTE, symbol_of
from codemem.schema.frozen import replace
from codemem.schema.memory import FILE, MISSING
from codemem.schema.results import Memory
from codemem.store.hub import reading
from codemem.store.hub.reading import Filed
from codemem.store.hub.trips import Trips, together
from codemem.text.times import timestamp

FarKey = tuple[str, str, str]  # A project, a path, and a key or "".


class Far(NamedTuple):
    code: Code
    last_line: int
    is_test: bool
    notes: list[Memory]
    notes_around: list[Memory]  # On its class, and then on its file.

    def fields(self) -> dict[str, Any]:
        return dict(vars(self.code))


def describe(
    keys: Iterable[FarKey], version_notes: dict[str, str | None]
) -> Trips[dict[FarKey, Far]]:
    """A key that names no published definition is left out."""
    if not (wanted := set(keys)):
        return {}
    projects, paths, symbol_keys = map(set, zip(*wanted, strict=True))
    file_rows, definition_rows, links, note_rows, origins = yield from together(
        reading.where(hub.File, project=projects, path=paths),
        reading.where(hub.Defined, project=projects, path=paths, symbol_key=symbol_keys),
        reading.where(hub.NoteLink, project=projects, path=paths),
        reading.notes_in(projects, paths),
        origins_of(projects, version_notes),
    )
    files = {(project, each.path): each for project, each in file_rows}
    definitions = {(project, d.path, d.symbol_key): d for project, d in definition_rows}
    linked: dict[FarKey, list[tuple[str, str]]] = {}
    for project, link in links:
        linked.setdefault((project, link.path, link.symbol_key), []).append((project, link.note))
    notes = current_notes(note_rows, origins)

    def notes_on(*places: FarKey) -> list[Memory]:
        found = ((notes.get(note), at) for at in places for note in linked.get(at, ()))
        return [note for note, at in found if note and _is_still_on(note, at)]

    described = {}
    for key in wanted:
        project, path, symbol_key = key
        defined = definitions.get(key)
        if (defined or not symbol_key) and (file := files.get((project, path))):
            own = notes_on(key)
            code = Code(
                path=path,
                symbol=symbol_of(symbol_key) or None,
                kind=defined.kind if defined else FILE,
                line=defined.line if defined else None,
                memory_ids=[note.id for note in own],
                **origins[project],
            )
            around = notes_on(*_holders(key)) if code.kind != ROUTE else []
            described[key] = Far(
                code, defined.last_line if defined else 0, bool(file.is_test), own, around
            )
    return described


def origins_of(
    projects: set[str], version_notes: dict[str, str | None]
) -> Trips[dict[str, dict[str, Any]]]:
    """Return, for each project, the fields that mark a result as its."""
    published = yield from reading.projects(projects)
    return {
        each.id: {
            "repository": each.name,
            "commit": each.commit_hash or None,
            "version_note": version_notes.get(each.id),
        }
        for each in published
    }


def current_notes(
    rows: Filed[hub.Note], origins: dict[str, dict[str, Any]]
) -> dict[tuple[str, str], Memory]:
    now = timestamp()
    return {
        (project, row.note): replace(memory, **origins[project])
        for project, row in rows
        if (memory := memory_from(row.body)) and (memory.expires_at or "~") > now
    }


def _is_still_on(note: Memory, key: FarKey) -> bool:
    _, path, symbol_key = key
    here = (link for link in note.links if link.path == path and link.status != MISSING)
    return any((link.symbol or "") == symbol_of(symbol_key) for link in here)


def _holders(key: FarKey) -> Iterable[FarKey]:
    project, path, symbol_key = key
    while symbol_key:
        symbol_key = symbol_key.rpartition(".")[0]
        yield project, path, symbol_key
