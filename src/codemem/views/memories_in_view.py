"""The memories in view, by the code that they are linked to."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from codemem.code.view import ROOT_FOLDER, CodeView
from codemem.linker.extents import as_definitions
from codemem.memory.entities import known_entities, names_in
from codemem.memory.presenting import present
from codemem.memory.review import is_minor_change, needs_review
from codemem.memory.rule_field import demands
from codemem.schema.frozen import replace
from codemem.schema.memory import MISSING, Filters, Place, Record, ResolvedLink
from codemem.schema.results import Memory
from codemem.store.catalog_tables.memory_rows import Entry


@dataclass(frozen=True)
class LinkedMemory:
    """One link of a memory."""

    entry: Entry
    link: ResolvedLink
    keys: set[str]  # What it counts for in its file. Lines count for their function too.


@dataclass
class Known:
    """An entity, with the memories that name it."""

    name: str
    kind: str | None = None
    entries: list[Entry] = field(default_factory=list)


class MemoriesInView:
    """A reading of the memories, newest first. It stands until they or the code change."""

    def __init__(self, code: CodeView, scopes: tuple[str, ...], now: str) -> None:
        rows = code.catalog.memories
        written = rows.entries(rows.newest(Filters(scopes=scopes)))
        self._now = now
        # Only what is in view supersedes: a private memory must not hide one of an export.
        self._successors = {old: e.record.id for e in written for old in e.record.supersedes}
        self.entries = [entry for entry in written if not self.why_retired(entry.record)]
        self.retired = [entry for entry in written if self.why_retired(entry.record)]
        self._pins: dict[str, list[LinkedMemory]] = {}
        for entry in self.entries:
            for link in entry.links:
                holders = [] if link.status == MISSING else as_definitions([link.place], code)
                keys = {place.key for place in (link.place, *holders)}
                self._pins.setdefault(link.place.path, []).append(LinkedMemory(entry, link, keys))

    def why_retired(self, memory: Record | Memory) -> str | None:
        if memory.id in self._successors:
            return "superseded"
        if memory.done:
            return "done"
        return "expired" if memory.expires_at and memory.expires_at <= self._now else None

    def with_standing(self, memory: Memory) -> dict[str, Any]:
        """Describe a memory that may no longer be in force."""
        successor, memory = self._successors.get(memory.id), with_demands(memory)
        return memory.to_dict() | {"retired": self.why_retired(memory), "superseded_by": successor}

    def at(self, path: str) -> list[LinkedMemory]:
        """Return the links to a file and its definitions, or to a folder itself."""
        return self._pins.get(path or ROOT_FOLDER, [])

    def on(self, place: Place) -> list[Entry]:
        pins = (pin for pin in self.at(place.path) if place.key in pin.keys)
        return list({pin.entry.number: pin.entry for pin in pins}.values())

    def under(self, folder: str) -> Iterator[LinkedMemory]:
        for path, pins in self._pins.items():
            if path.startswith(folder):
                yield from pins

    @cached_property
    def entities(self) -> dict[str, Known]:
        """The entities that memories state, by casefolded name."""
        stated = known_entities(entry.record for entry in self.entries)
        known = {name: Known(entity.name, entity.kind) for name, entity in stated.items()}
        for entry in self.entries if known else ():
            for name in names_in(entry.record) & known.keys():
                known[name].entries.append(entry)
        return known

    def stale(self) -> list[Entry]:
        """Return the memories that `check` would report, the most important first."""
        stale = (e for e in self.entries if any(needs_review(e.record, link) for link in e.links))
        return sorted(stale, key=lambda entry: -entry.record.importance)

    def with_minor_changes(self) -> list[Entry]:
        """Return the memories whose code changed only in ways that do not seem to bear on them."""
        return [
            entry
            for entry in self.entries
            if any(is_minor_change(entry.record, link) for link in entry.links)
            and not any(needs_review(entry.record, link) for link in entry.links)
        ]


def shown(entry: Entry) -> Memory:
    return with_demands(present(entry.record, entry.links))


def with_demands(memory: Memory) -> Memory:
    """Put a rule in words, for the page."""
    rule = memory.rule
    return replace(memory, rule=rule | {"demands": demands(rule)}) if rule else memory


def memories_of(pins: list[LinkedMemory], limit: int | None = None) -> list[Memory]:
    """Return each pinned memory once, the most important first."""
    entries = {pin.entry.number: pin.entry for pin in pins}.values()
    return [shown(entry) for entry in sorted(entries, key=lambda e: -e.record.importance)[:limit]]
