"""The outside notes that bear on this project, kept where hooks and editors need not wait."""

import json
import os
import sys
import time
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from codemem.programs import detached
from codemem.schema.errors import CodememError
from codemem.schema.results import Link, Memory
from codemem.sync.view import View
from codemem.text.hub_address import shown
from codemem.text.times import timestamp
from codemem.workspace.user_settings import hub_address, looks_everywhere

_SECONDS_FRESH = 300
_REFRESHING_MODULE = "codemem.hub.refreshing"


class Noted(NamedTuple):
    """An outside note, and a use in this project that it bears on."""

    source: str  # The key of the definition that makes the use.
    lines: list[int]
    symbol: str  # What is used.
    is_on_it: bool  # Otherwise the note is on its class or file.
    note: Memory


def copied_notes(view: View, paths: Iterable[str]) -> list[Noted]:
    """Return what the copy has for some files, best first. Start a refresh if one is due."""
    try:
        if not looks_everywhere():
            return []
        file = copy_file(view)
        _refresh_if_due(file, view.workspace.root)
        copy, now = json.loads(file.read_bytes()), timestamp()
        found = [
            Noted(source, lines, symbol, is_on_it, _memory(copy["notes"][number], score, why))
            for path in paths
            for source, lines, symbol, is_on_it, number, score, why in copy["uses"].get(path, ())
        ]
    except (CodememError, OSError, ValueError, LookupError, TypeError):
        return []
    current = (each for each in found if (each.note.expires_at or "~") > now)
    return sorted(current, key=lambda each: -(each.note.score or 0))


def save(file: Path, found: Iterable[tuple[str, Noted]]) -> None:
    notes: dict[tuple[str | None, str], tuple[int, dict[str, Any]]] = {}
    uses: dict[str, list[Any]] = {}
    for path, (*use, note) in found:
        number, _ = notes.setdefault((note.repository, note.id), (len(notes), note.to_dict()))
        uses.setdefault(path, []).append((*use, number, note.score, note.why))
    draft = file.with_suffix(f".{os.getpid()}")
    draft.write_text(json.dumps({"notes": [note for _, note in notes.values()], "uses": uses}))
    draft.replace(file)


def copy_file(view: View) -> Path:
    name = zlib.crc32(os.fsencode(shown(hub_address())))
    return view.catalog.folder / f"outside-notes-{name:08x}.json"


def _refresh_if_due(file: Path, root: Path) -> None:
    """A try counts even if it fails, so that a hub that is down starts no crowd of processes."""
    tried = file.with_suffix(".tried")
    with suppress(FileNotFoundError):
        if abs(time.time() - tried.stat().st_mtime) < _SECONDS_FRESH:
            return
    tried.touch()
    import subprocess

    subprocess.Popen(
        [sys.executable, "-P", "-X", "utf8", "-m", _REFRESHING_MODULE, root],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        **detached(),
    )


def _memory(fields: dict[str, Any], score: float, why: str) -> Memory:
    links = [Link(**link) for link in fields["links"]]
    fields = fields | {"links": links, "score": score, "why": why}
    return Memory(**fields)
