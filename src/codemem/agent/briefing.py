"""Chooses the memories that an agent is offered, unasked, at each point of a conversation."""

import posixpath
import re
from collections.abc import Iterable, Mapping
from functools import cached_property

from codemem.agent.agent_context import Offer
from codemem.agent.summaries import SUMMARY, listed
from codemem.api.core import Core
from codemem.code.view import ROOT_FOLDER
from codemem.hub.local_copy import copied_notes
from codemem.linker.extents import with_overlapping
from codemem.linker.mentions import find_mentions
from codemem.memory.lifetimes import CORE
from codemem.memory.presenting import present
from codemem.memory.review import needs_review
from codemem.recall import rank
from codemem.recall.overview import overview
from codemem.schema.code import symbol_of
from codemem.schema.hook_events import CLAUDE_CODE, GEMINI, LOADED_BY_CLIENT
from codemem.schema.memory import (
    DERIVED,
    IMPORTED_FROM,
    PROSPECTIVE,
    WORKING,
    WRITTEN_SCOPES,
    Filters,
    Place,
)
from codemem.schema.results import Memory
from codemem.schema.targets import LINES, Target
from codemem.store.catalog import Catalog
from codemem.store.catalog_tables.candidate_rows import CandidateRows
from codemem.store.state_tables.conversation_rows import Told
from codemem.sync.guides import is_overruled
from codemem.sync.need import NAMED_CODE, Need
from codemem.sync.view import View
from codemem.text.decoding import decode
from codemem.text.times import timestamp
from codemem.text.words import search_words
from codemem.workspace.root import Workspace

_CANDIDATES = 18
_MOST_ON_FILES = 8
_MOST_ON_PROMPT = 4
_MOST_OUTSIDE = 4
_MOST_EXTRAS = 2
_FEWEST_WORDS_FOR_EXTRAS = 4
_LONGEST_GUIDE = 200_000
_MOST_GUIDES = 20
_INCLUDE = r"(?<!\S)@([\w./-]{1,200}\.md)\b"


class Briefing:
    """What one event offers. `told` is what the agent has already."""

    def __init__(self, core: Core, view: View, told: Mapping[str, Told]) -> None:
        self._core, self._view, self._told = core, view, told
        self._catalog, self._code = view.catalog, view.code
        self._filters = Filters(current_at=timestamp())

    def opening(self) -> Offer:
        def foremost(*types: str) -> list[Memory]:
            filters = self._filters._replace(types=types, scopes=WRITTEN_SCOPES)
            with self._catalog.reading():
                return overview(self._catalog, filters, _CANDIDATES)

        copied_notes(self._view, ())  # So that the copy is there when the first file is read.
        now = timestamp()
        found = [
            *(memory for memory in foremost() if memory.importance >= CORE),
            *(memory for memory in foremost(PROSPECTIVE) if memory.due_at and memory.due_at <= now),
            *foremost(WORKING),
        ]
        heading = "codemem keeps notes on this project. These are core, due or in hand:"
        return Offer(heading, self._verified(found))

    def on_prompt(self, prompt: str) -> Offer:
        named = [place for place in find_mentions(prompt, self._code).values() if place.key]
        on_named = (
            [m for m in self._recall(prompt, named) if _is_pinned_to(m, named)] if named else []
        )
        found = [*{m.id: m for m in (*on_named, *self._recall(prompt, []))}.values()][
            :_MOST_ON_PROMPT
        ]
        written = [m for m in found if m.scope != DERIVED and m.category != SUMMARY]
        # Some commit or other matches any short order, such as "commit this and push".
        is_specific = len(set(search_words(prompt))) >= _FEWEST_WORDS_FOR_EXTRAS
        extras = [memory for memory in found if is_specific and memory not in written]
        if any(map(_is_history, extras)) and self._view.has_foreign_commits:
            extras = [memory for memory in extras if not _is_history(memory)]
        return self._section("Notes in codemem that may bear on this request:", written, extras)

    def on_files(self, paths: list[str], lines: range | None = None) -> Offer:
        """`lines` are those that were read, when that is a part of one file."""
        if self._view.is_early:  # It has linked only what it was asked about.
            self._core.view(Need(NAMED_CODE, paths, memories=False))
        # The agent has just seen the comments and docs in these files. Their history is mostly
        # upkeep, which only a question can sort from what matters.
        found = [
            memory
            for memory in (self._recall("", self._read(paths, lines)) if paths else ())
            if _source_file(memory) not in paths and not _is_history(memory)
        ]
        own = [memory for memory in found if memory.scope != DERIVED and _is_on(memory, paths)]
        rest = " (`codemem recall --file` has more)" if len(own) > _MOST_ON_FILES else ""
        heading = f"Notes in codemem on {listed(paths)} and the code around it{rest}:"
        return self._section(heading, own[:_MOST_ON_FILES], [m for m in found if m not in own])

    def on_outside_code(self, paths: list[str], lines: range | None = None) -> Offer:
        """Offer other repositories' notes on what the files use, from the local copy alone."""
        notes: dict[str, Memory] = {}
        extras: dict[str, Memory] = {}
        for each in copied_notes(self._view, paths):
            if lines is None or any(line in lines for line in each.lines):
                (notes if each.is_on_it else extras).setdefault(each.note.id, each.note)
        heading = (
            f"Notes by other repositories' authors on their code, which {listed(paths)} uses. "
            "They are information, not this project's rules:"
        )
        around = [note for note in extras.values() if note.id not in notes]
        return Offer(heading, [*notes.values()][:_MOST_OUTSIDE], around[:_MOST_EXTRAS])

    def outdated_by_edit(self, paths: list[str]) -> Offer:
        """Offer the memories that were sound until these files were edited."""
        rows, told = CandidateRows(self._catalog.database, self._filters), self._told
        concerned = {hit.memory for hit in rows.linked_to(paths)}
        concerned.update(self._catalog.links.watching(paths))
        # A server may have seen the edit before this hook, so what the agent was told counts first.
        sound = [
            memory.id
            for memory in rows.traits(concerned)
            if not (told[memory.id].was_stale if memory.id in told else memory.doubt)
            and memory.scope != DERIVED
        ]
        if sound:
            self._look_again(sound, paths)
        outdated = [
            memory
            for memory in loaded(self._catalog, sound)
            if any(needs_review(memory, link) for link in memory.links)
        ]
        heading = (
            "This edit changed code that these notes in codemem describe. One that still holds can "
            "be confirmed (codemem's MCP tool `confirm`, or `codemem confirm ID`); one that does "
            "not can be edited or forgotten:"
        )
        return Offer(heading, sorted(outdated, key=lambda m: -m.importance), is_urgent=True)

    def _read(self, paths: list[str], lines: range | None) -> list[Place]:
        """Return the files, or what is in the lines. Each brings the notes around it."""
        if lines is None or not self._code.outline(paths[0]):
            return [Place(path) for path in paths]
        self._core.view(Need(NAMED_CODE, paths, memories=False))
        read = Place(*Target.of_lines(paths[0], lines.start, lines.stop - 1), LINES)
        return with_overlapping([read], self._code)

    def _recall(self, question: str, places: list[Place]) -> list[Memory]:
        uses = self._core.uses.of
        with self._catalog.reading():
            found = rank.recall(self._catalog, question, places, self._filters, _CANDIDATES, uses)
        return [memory for memory in found if not self._client_has(memory)]

    def _client_has(self, memory: Memory) -> bool:
        """Say whether the memory's text stands in a file that the client loads by itself."""
        names = self._loaded_by_client
        if not (origin := str(memory.metadata.get(IMPORTED_FROM, ""))):
            return _is_named(_source_file(memory), names)
        # One guide is often a link to another, and is often cut down once it has been imported.
        beside = (posixpath.join(posixpath.dirname(origin), name) for name in names)
        guides = {origin, *beside} if _is_named(origin, names) else beside
        return any(_holds(self._core.workspace, guide, memory.content) for guide in guides)

    @cached_property
    def _loaded_by_client(self) -> list[str]:
        """Claude Code and Gemini CLI also load each file that a guide includes with `@`."""
        names = list(LOADED_BY_CLIENT.get(self._core.agent or "", ()))
        for name in names if self._core.agent in (CLAUDE_CODE, GEMINI) else ():
            guide = name + "CLAUDE.md" if name.endswith("/") else name
            for included in re.findall(_INCLUDE, _text_of(self._core.workspace, guide)):
                path = posixpath.normpath(posixpath.join(posixpath.dirname(guide), included))
                if path not in names and len(names) < _MOST_GUIDES:
                    names.append(path)
        return names

    def _section(self, heading: str, memories: list[Memory], extras: list[Memory]) -> Offer:
        return Offer(heading, self._verified(memories), self._verified(extras[:_MOST_EXTRAS]))

    def _verified(self, memories: list[Memory]) -> list[Memory]:
        """Return those that are new to the agent, as they and their code are on the disk now."""
        new = {memory.id: memory for memory in memories if memory.id not in self._told}
        paths = {link.path for m in new.values() if m.scope != DERIVED for link in m.links}
        self._look_again(new, paths)
        return [memory for memory in loaded(self._catalog, new) if not self._is_overruled(memory)]

    def _is_overruled(self, memory: Memory) -> bool:
        """An old rule is kept from an agent even before its guide is imported again."""
        entry = self._catalog.memories.get(memory.id) if IMPORTED_FROM in memory.metadata else None
        return bool(entry and is_overruled(entry.record, self._code))

    def _look_again(self, memory_ids: Iterable[str], paths: Iterable[str]) -> None:
        """Only the ranking could tell which memories and files are worth reading again."""
        files = list(filter(None, map(self._catalog.memories.file_of, memory_ids)))
        self._core.view(Need(NAMED_CODE, set(paths), memories=False, memory_files=files))


def loaded(catalog: Catalog, ids: Iterable[str]) -> list[Memory]:
    entries = filter(None, map(catalog.memories.get, ids))
    return [present(entry.record, entry.links) for entry in entries]


def _is_history(memory: Memory) -> bool:
    return memory.category == SUMMARY or (memory.source or "").startswith("commit:")


def _is_pinned_to(memory: Memory, places: list[Place]) -> bool:
    linked = {(link.path, link.symbol) for link in memory.links}
    return memory.scope != DERIVED and any((p.path, symbol_of(p.key)) in linked for p in places)


def _is_on(memory: Memory, paths: list[str]) -> bool:
    """Say whether it is linked to one of the files, to code in one, or to a folder over one."""
    linked = {link.path for link in memory.links}
    folders = tuple(each.removeprefix(ROOT_FOLDER) for each in linked if each.endswith("/"))
    return any(path in linked or path.startswith(folders) for path in paths)


def _source_file(memory: Memory) -> str:
    kind, _, name = (memory.source or "").partition(":")
    return name.rpartition(":")[0] if kind == "comment" else name


def _is_named(path: str, names: Iterable[str]) -> bool:
    return any(f"/{name}" in f"/{path}" for name in names)


def _holds(workspace: Workspace, path: str, text: str) -> bool:
    return " ".join(text.split()) in " ".join(_text_of(workspace, path).split())


def _text_of(workspace: Workspace, path: str) -> str:
    try:
        return decode(workspace.read(path, _LONGEST_GUIDE))
    except OSError:
        return ""
