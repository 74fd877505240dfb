"""A catalog in this process's memory, which stands in while the first scan goes on.

It lists every file and holds every memory, but parses and links only what is asked about. Nothing
of it is kept, so it waits for no writer, and the catalog that takes over is that of a cold index.
"""

from collections.abc import Collection, Iterable

from codemem.code.view import CodeView
from codemem.indexer.recognising import checked_languages
from codemem.linker.anchors import locate, may_lead_to
from codemem.linker.kinds import traits
from codemem.linker.links import stored_links
from codemem.schema.errors import TooEarlyError
from codemem.schema.memory import FOLDER, MISSING, ResolvedLink
from codemem.schema.targets import Target
from codemem.store.catalog import HIDDEN, LANGUAGES
from codemem.store.catalog_tables.file_rows import FileRow
from codemem.store.catalog_tables.link_rows import AT_ONCE, AWAITS_SCAN
from codemem.store.catalog_tables.memory_rows import Entry
from codemem.sync import named
from codemem.sync.engine import Sync
from codemem.sync.links import update_links
from codemem.sync.need import ALL_CODE, CURRENT, Need
from codemem.workspace.discovery import Listing
from codemem.workspace.disk import UNSETTLED


class Draft(Sync):
    """Whatever takes every file to know raises TooEarlyError."""

    is_draft = True

    def __init__(self, real: Sync, listing: Listing) -> None:
        super().__init__(real.workspace, real.catalog.folder.parent, real.state, None)
        with self.catalog.writing():
            self.catalog.files.put(*(FileRow(path, UNSETTLED) for path in listing.stamps))
            self.catalog.set_note(HIDDEN, listing.hidden)
            self.catalog.set_note(LANGUAGES, checked_languages(self.workspace.settings.languages))

    def begin_operation(self) -> None:
        """What was linked for an earlier answer may have been edited since."""
        super().begin_operation()
        if self._changed_unlisted():
            raise TooEarlyError
        self._read_listed(self.catalog.links.linked_paths())

    def scan(self, *, force: bool = False) -> None:
        raise TooEarlyError

    def update(self, need: Need) -> None:
        paths, are_all_known = named.files_named(self, need.targets)
        if need.code == ALL_CODE or need.edges == CURRENT or need.diff or not are_all_known:
            raise TooEarlyError
        if need.memories:
            self.read_memories()
        paths.update(need.files)
        self.read_files(paths)
        rows = self.catalog.memories
        files = filter(None, map(rows.file, need.memory_files))
        ids = [*need.memory_ids, *(file.id for file in files if file.id)]
        wanted = [named.entry_named(each, self.catalog) for each in ids]
        self._link([*wanted, *self._pinned_to(paths)])

    def _pinned_to(self, paths: Collection[str]) -> list[Entry]:
        """Return the unlinked memories on some files or on folders. Their code may have moved."""
        if not paths:
            return []
        entries = self.catalog.memories.entries(self.catalog.links.queued(AT_ONCE))
        code = self.code()
        likely = [
            (entry, link)
            for entry in entries
            for link in stored_links(entry.record, code)
            if may_lead_to(link, paths, code)
        ]
        self._read_listed(Target.parse(link.at).path for _, link in likely)
        found = []
        for entry, stored in likely:
            link, lookups = code.traced(locate, stored)
            if lookups.awaits_scan or not _is_in_place(link):
                raise TooEarlyError
            if link.place.path in paths or link.place.kind == FOLDER:
                found.append(entry)
        return found

    def _link(self, entries: list[Entry]) -> None:
        queue, code = self.catalog.links, self.code()
        numbers = {entry.number for entry in entries}.intersection(queue.queued(AT_ONCE))
        stored = (link for entry in entries for link in stored_links(entry.record, code))
        self._read_listed(Target.parse(link.at).path for link in stored)
        update_links(self.catalog, code, self.progress, only=numbers)
        links = (link for entry in self.catalog.memories.entries(numbers) for link in entry.links)
        # Among few files, a name may be taken for other code than it means.
        is_sure = all(_is_in_place(one) and not (one.grade and one.grade.cause) for one in links)
        if not is_sure or numbers.intersection(queue.queued(AWAITS_SCAN)):
            raise TooEarlyError

    def _read_listed(self, paths: Iterable[str]) -> None:
        self.read_files(self.catalog.files.stamps(paths))

    def code(self) -> CodeView:
        code = super().code()
        code.knows_every_name = False
        return code


def _is_in_place(link: ResolvedLink) -> bool:
    """Code that has left its file, or has only a name, could be in any other."""
    is_found = link.status != MISSING and not traits(link.place.kind).is_assembled
    return is_found and link.place.path.rstrip("/") == Target.parse(link.stored.at).path.rstrip("/")
