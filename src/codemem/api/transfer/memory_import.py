"""`import`: all of a file's memories, or none. The file is untrusted."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from codemem.api.changes import lifecycle, writing
from codemem.api.changes.attaching import refuse_secret_file, with_attachments
from codemem.api.changes.contradictions import settled
from codemem.api.changes.remembering import in_this_project, linked, yielding_key
from codemem.api.core import Core
from codemem.linker.patterns import links_to_patterns
from codemem.memory import interchange
from codemem.memory.guide_paths import patterns_of
from codemem.memory.guides import FOLDER_GUIDES, split_guide
from codemem.memory.import_checks import Arrival, check_arrival
from codemem.memory.interchange import Item
from codemem.memory.markdown import file_values
from codemem.schema.errors import CodememError
from codemem.schema.memory import (
    IMPORTED_FROM,
    PRIVATE,
    USER,
    WORKING,
    WRITTEN_SCOPES,
    Record,
    StoredLink,
)
from codemem.schema.reports import ImportReport
from codemem.schema.results import Memory
from codemem.store.catalog_tables.memory_rows import text_label
from codemem.sync.coverage.formats import TELLING_BYTES, reader_of
from codemem.sync.guides import guide_of, guides_beside, is_dropped
from codemem.sync.need import ALL_CODE, MEMORY_FILES, NOTHING, Need
from codemem.sync.view import View
from codemem.text.decoding import read_text
from codemem.text.display import choose

_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
_GUIDE_SUFFIXES = ("", ".md", ".markdown", ".mdc", ".txt")
_MACHINE_XML = r"\s*<(?:\?xml|CoverageSession|testsuite)"
_MOST_PROBLEMS = 10
_LARGEST_FILE = 500_000_000


def import_(
    core: Core,
    file: str | os.PathLike[str] | None,
    text: str | None,
    scope: str | None,
    allow_secrets: bool,
) -> ImportReport:
    if (file is None) == (text is None):
        raise CodememError("Give either a file or a text to import.")
    path = None if file is None else Path(file)
    text = read_text(path, _LARGEST_FILE) if path else (text or "").replace("\r\n", "\n")
    scope = scope and choose("scope", scope, WRITTEN_SCOPES)
    if scope != USER:
        core.workspace.require_project()
    items = _exported_items(text, path)
    given = list(split_guide(text) if items is None else items)
    arrivals = _checked(core, given, scope, allow_secrets)
    if items is None:
        applies_to = _links_to_its_paths(core, text, path) if scope != USER else ()
        arrivals = [_from_guide(core, arrival, path, applies_to) for arrival in arrivals]
    added = _add(core, arrivals)
    guide = _origin(core, path) if items is None and scope != USER else ""
    retired = _retire(core, guide) if guide else []
    if items is None:
        _point_out_contradictions(core, added)
    return ImportReport(memories=added, known=len(given) - len(added), retired=retired)


def _retire(core: Core, guide: str) -> list[Memory]:
    """Forget the rules that a guide has dropped."""
    view = core.view(MEMORY_FILES._replace(files=guides_beside(guide)))
    retired = []
    for entry in view.catalog.memories.labelled(IMPORTED_FROM):
        origin = guide_of(entry.record)
        was_renamed = guide in guides_beside(origin) and not view.code.at_path(origin)
        if origin and (origin == guide or was_renamed) and is_dropped(entry.record, view.code):
            retired.append(writing.remove(core, entry))
    return retired


def _point_out_contradictions(core: Core, added: list[Memory]) -> None:
    view = core.view(NOTHING)
    for entry in filter(None, (view.catalog.memories.get(memory.id) for memory in added)):
        settled(view, entry.record, apart_from={memory.id for memory in added})


def _origin(core: Core, path: Path | None) -> str:
    root = core.workspace.root
    if path and (folder := path.parent.resolve()).is_relative_to(root):
        return (folder / path.name).relative_to(root).as_posix()
    return ""


def _add(core: Core, arrivals: list[Arrival]) -> list[Memory]:
    with core.writer.lock(PRIVATE):
        view = core.view(MEMORY_FILES._replace(right_now=True))
        new = [
            arrival._replace(record=_placed(core, view, _with_files(core, arrival)))
            for arrival in arrivals
            if not _is_known(view, arrival)
        ]
        added = writing.create_all(
            core, [(arrival.record, arrival.front_matter) for arrival in new]
        )
    for arrival in new:
        if arrival.successes or arrival.failures:
            core.uses.record_runs(arrival.record.id, arrival.successes, arrival.failures)
    if any(arrival.record.type == WORKING for arrival in new):
        lifecycle.make_room(core)
    return added


def _exported_items(text: str, path: Path | None) -> Iterable[Item] | None:
    """Read whichever export a text is. Return None for a guide, which is any other Markdown."""
    if reader_of(text[:TELLING_BYTES].encode(errors="replace")):
        raise CodememError(f"{path or 'The input'} is a coverage report, which holds no memories.")
    suffix = path.suffix.lower() if path else ""
    lines = [line for line in text.split("\n") if line.strip()]
    if (document := interchange.whole_document(text)) is not None:
        return _document_items(document)
    if interchange.is_markdown_export(text):
        return interchange.read_markdown(text)
    is_json = text.lstrip().startswith("{") or 2 * sum(s[0] == "{" for s in lines) >= len(lines)
    if is_json or suffix in _JSON_SUFFIXES:
        return interchange.read_json_lines(text)
    if suffix not in _GUIDE_SUFFIXES or "\0" in text or re.match(_MACHINE_XML, text):
        raise CodememError(
            f"{path or 'The input'} is neither JSON Lines nor Markdown, nor a coverage report."
        )
    values = file_values(text)
    return [Item("line 1", values)] if values else None


def _document_items(document: object) -> list[Item]:
    """Read one JSON document: a memory, a list of them, or what `list --json` prints."""
    if isinstance(document, dict) and "memories" not in document:
        return [Item("line 1", document)]
    listed = document["memories"] if isinstance(document, dict) else document
    if not isinstance(listed, list):
        return [Item("line 1", listed)]
    return [Item(f"memory {number}", values) for number, values in enumerate(listed, 1)]


def _checked(
    core: Core, items: Iterable[Item], scope: str | None, allow_secrets: bool
) -> list[Arrival]:
    arrivals: dict[str, Arrival] = {}
    problems = []
    for item in items:
        try:
            if item.problem:
                raise CodememError(item.problem)
            arrival = check_arrival(item.values, scope, allow_secrets=allow_secrets)
            for file in () if allow_secrets else arrival.files:
                refuse_secret_file(core, file)
            first = arrivals.setdefault(arrival.record.id, arrival).record
            if text_label(first.content) != text_label(arrival.record.content):
                raise CodememError(f"an earlier memory has the id {first.id} too")
        except CodememError as error:
            problems.append(f"{item.where}: {error}")
    if problems:
        if len(problems) > _MOST_PROBLEMS:
            problems[_MOST_PROBLEMS:] = [f"and {len(problems) - _MOST_PROBLEMS} more"]
        raise CodememError("\n  ".join(["Nothing was imported. Mend these first:", *problems]))
    return list(arrivals.values())


def _links_to_its_paths(core: Core, guide: str, path: Path | None) -> tuple[StoredLink, ...]:
    """The patterns of `web/.cursor/rules/a.mdc` start in `web/`."""
    if not (patterns := patterns_of(guide)):
        return ()
    if start := re.match(r"(.+?/)\.(?:cursor|claude)/", _origin(core, path)):
        patterns = [start[1] + (each if "/" in each else f"**/{each}") for each in patterns]
    return links_to_patterns(patterns, core.view(Need(ALL_CODE)).code)


def _from_guide(
    core: Core, arrival: Arrival, path: Path | None, applies_to: tuple[StoredLink, ...]
) -> Arrival:
    """Link a piece to the code that it names. A guide in a subfolder is about that folder."""
    record, root = arrival.record._replace(author=core.workspace.author), core.workspace.root
    targets: tuple[str, ...] = ()
    if path and (origin := _origin(core, path)):
        folder, imported_as = path.parent.resolve(), text_label(record.content)
        record = record._replace(metadata={IMPORTED_FROM: origin}, imported_as=imported_as)
        if path.name in FOLDER_GUIDES and folder != root and not folder.name.startswith("."):
            targets = (os.path.join(folder, ""),)
    record = linked(core, record, targets)
    return arrival._replace(record=record._replace(links=(*applies_to, *record.links)))


def _with_files(core: Core, arrival: Arrival) -> Record:
    if names := ", ".join(arrival.left_behind):
        core.warn(f"Memory {arrival.record.id} comes without {names}: only `export` carries files.")
    return with_attachments(core, arrival.record, arrival.files)


def _is_known(view: View, arrival: Arrival) -> bool:
    rows, record = view.catalog.memories, arrival.record
    if holder := rows.get(record.id):
        if text_label(holder.record.content) != text_label(record.content):
            view.workspace.warn(
                f"Memory {record.id} is here with another text, and is left as it is."
            )
        return True
    for twin in rows.labelled(text_label(record.content)):
        has_all = all(file.name in twin.record.attachments for file in arrival.files)
        if (
            has_all
            and twin.record.scope == record.scope
            and _targets(record) <= _targets(twin.record)
        ):
            view.workspace.warn(f"A duplicate is left out: memory {twin.record.id} says the same.")
            return True
    return False


def _targets(record: Record) -> set[str]:
    return {link.at for link in record.links if not link.mention}


def _placed(core: Core, view: View, record: Record) -> Record:
    """Keep a record from reaching other projects, or displacing a memory, unnoticed."""
    if record.scope == USER:
        core.warn(
            "This adds user memories, which every project recalls. "
            "`codemem list --scope user` shows them."
        )
    if record.scope != USER or not (record.project or record.project_id):
        record = in_this_project(core, record)
    for hidden in filter(view.catalog.memories.file_of, record.supersedes):
        core.warn(f"Memory {record.id} supersedes memory {hidden}, which recall now leaves out.")
    return yielding_key(view, record)._replace(agent=record.agent or core.agent)
