"""`export`: the written memories, with all that their files hold."""

import os
import stat
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from codemem.api.core import Core
from codemem.memory import interchange
from codemem.memory.attached_files import read_all_attached
from codemem.memory.interchange import Values
from codemem.memory.markdown import unknown_values
from codemem.schema.errors import CodememError
from codemem.schema.memory import DERIVED, Filters
from codemem.sync.need import Need
from codemem.text.display import choose
from codemem.workspace.disk import write_whole

_WRITERS: dict[str, Callable[[Iterable[Values]], str]] = {
    "jsonl": interchange.write_json_lines,
    "json": interchange.write_json,
    "markdown": interchange.write_markdown,
}


def export(core: Core, format: str, filters: Filters, output: str | os.PathLike[str] | None) -> str:
    write = _WRITERS[choose("format", format, list(_WRITERS))]
    refuse_derived(filters.scopes)
    text = write(_values(core, filters))
    if output:
        save(text, output)
    return text


def refuse_derived(scopes: tuple[str, ...]) -> None:
    if DERIVED in scopes:
        raise CodememError("Derived memories are not exported: `codemem index` makes them again.")


def save(text: str, path: str | os.PathLike[str]) -> None:
    """Replace a file whole, so that a failed export leaves the last one as it was."""
    if os.path.exists(path) and not os.path.isfile(path):
        Path(path).write_bytes(text.encode())  # A pipe or a device.
    else:
        mode = stat.S_IMODE(os.stat(path).st_mode) if os.path.exists(path) else None
        write_whole(Path(os.path.realpath(path)), text.encode(), mode=mode)


def _values(core: Core, filters: Filters) -> Iterator[Values]:
    rows, uses = core.view(Need(right_now=True)).catalog.memories, core.uses.all()
    records = (entry.record for entry in rows.entries(rows.newest(filters)))
    for record in sorted(records, key=lambda record: (record.created_at, record.id)):
        files, problems = read_all_attached(record)
        for problem in problems:
            core.warn(f"{problem} It is left out.")
        values = interchange.exported_values(record, files)
        if path := rows.file_of(record.id):
            values["extra"] = unknown_values(core.folders.read_text(path))
        if (use := uses.get(record.id)) and use.run_at:
            values |= {"successes": use.successes, "failures": use.failures}
        yield values
