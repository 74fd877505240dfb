"""What an operation reads, once its need has been met. Nothing here changes what is stored."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, cast

from codemem.code.view import CodeView
from codemem.git.running import GitError
from codemem.schema.code import Edge
from codemem.schema.coverage import CoveredLines
from codemem.schema.memory import Place
from codemem.store.catalog import CODE, Catalog
from codemem.store.catalog_tables.file_rows import FileRow
from codemem.store.catalog_tables.link_rows import AT_ONCE
from codemem.store.catalog_tables.memory_rows import Entry
from codemem.sync.engine import Sync

if TYPE_CHECKING:
    from codemem.code.changes import Diff
    from codemem.code.source_file import SourceFile
    from codemem.history.makers import Maker
    from codemem.history.past import Past
    from codemem.sync.coverage.keeping import Coverage
    from codemem.sync.earlier_edges import EarlierEdges
    from codemem.sync.findings import Function
    from codemem.sync.spellings import WordFinder


class View:
    def __init__(
        self,
        sync: Sync,
        places: Sequence[Place] = (),
        diff: "Diff | None" = None,
        entries: Sequence[Entry] = (),
    ) -> None:
        self._sync = sync
        self.workspace = sync.workspace
        self.catalog: Catalog = sync.catalog
        self.places = list(places)  # What the need's `targets` name.
        self.changes = diff.changes if diff else ()  # What its `diff` did to the project,
        self.changed_outside = diff.outside if diff else ()  # and to the rest of the repository.
        self.diff_base = diff.base if diff else ""
        self.entries = list(entries)  # What its `memory_ids` name.

    @cached_property
    def code(self) -> CodeView:
        return self._sync.code()

    @cached_property
    def past(self) -> "Past":
        """It keeps what it works out, so it cannot be asked inside a reading of the catalog."""
        from codemem.history.past import Past

        return Past(self.code, self._sync.catalog)

    def makers(self, places: Sequence[Place]) -> "list[Maker]":
        """Trace the definitions through the whole history. A file has only the newest commits."""
        definitions = [place for place in places if place.key]
        if not definitions:
            return []
        from codemem.history.makers import makers_of

        try:
            return makers_of(definitions, self.past)
        except GitError as error:
            self.workspace.warn(f"Older commits are left out, because {error}.")
            return []

    @cached_property
    def words(self) -> "WordFinder":
        from codemem.sync.spellings import WordFinder

        return WordFinder(self.workspace, self.catalog)

    @property
    def has_foreign_commits(self) -> bool:
        """Only a view that did not ask for derived memories can, as a hook's."""
        from codemem.sync.derived.update import has_foreign_commits

        return has_foreign_commits(self._sync)

    @property
    def head(self) -> str:
        """The commit that was checked out at the last scan."""
        return self._sync.head

    @property
    def edges_version(self) -> str:
        """The version of the code that the edges belong to."""
        return self.catalog.resolved_version or ""

    @property
    def has_current_edges(self) -> bool:
        """Only a hook's view may have asked for them in vain."""
        return self.edges_version == self.catalog.version(CODE)

    @property
    def derives_commits(self) -> bool:
        from codemem.sync.derived.update import has_commits

        return has_commits(self._sync)

    @property
    def reads_history(self) -> bool:
        from codemem.sync.derived.update import reads_history

        return reads_history(self._sync)

    @property
    def is_indexed(self) -> bool:
        """Only a hook gets a view of a project whose first scan has not ended."""
        return self._sync.was_ever_scanned or self.is_early

    @property
    def is_early(self) -> bool:
        """Such a view has linked only the memories that were named, or are on the files named."""
        return self._sync.is_draft

    def not_yet_linked(self, memory_ids: Iterable[str]) -> list[str]:
        if not self.is_early:
            return []
        waiting = set(self.catalog.links.queued(AT_ONCE))
        entries = filter(None, map(self.catalog.memories.get, memory_ids))
        return [entry.record.id for entry in entries if entry.number in waiting]

    @property
    def files_parsed(self) -> int:
        """How many this operation has had parsed."""
        return self._sync.parsed

    def kept(self, topic: str, work_out: "Function") -> "Function":
        """Keep a function's results until a file changes, and with them what `code.memos` has.

        A hook has not looked at every file, so it cannot tell whether they still hold.
        """
        if self._sync.is_quick:
            return cast("Function", cache(work_out))
        return self._sync.findings.kept(topic, work_out)

    def roles(self, files: Iterable[FileRow]) -> dict[str, str]:
        """Return what each is: a test, an example, generated or vendored. "" is none of them."""
        from codemem.workspace.generated import looks_of
        from codemem.workspace.roles import roles_of

        looks = self._sync.findings.kept_by_file("looks", partial(looks_of, self.workspace))
        return roles_of(self.workspace, {file.path: file.is_test for file in files}, looks)

    def left_out(self) -> dict[str, str]:
        """Return the source files and folders that a scan passes over, each with the reason."""
        return self._sync.left_out()

    def coverage(self, paths: Collection[str] | None = None) -> "Coverage":
        """Return what imported reports say of some files and their functions, or of all."""
        from codemem.sync.coverage.keeping import coverage_now

        return coverage_now(self._sync.state, self.code, paths)

    def covered_lines(self, path: str) -> CoveredLines | None:
        """Return which lines of a file ran and which did not, unless it has changed since."""
        from codemem.sync.coverage.keeping import lines_now

        return lines_now(self._sync.state, self.code, path)

    def docs(self) -> list[str]:
        """Return the paths of the pages that tell of the code as it is, so no changelog's."""
        from codemem.sync.derived.docs import tells_of_today

        return sorted(filter(tells_of_today, self.catalog.files.paths_not_read()))

    def edges_with(self, versions: "Mapping[str, SourceFile]") -> "EarlierEdges":
        """Return the edges that there would be with other versions of some files."""
        from codemem.sync.earlier_edges import EarlierEdges

        return EarlierEdges(self.workspace, self.catalog, versions)

    def imported_edges(self) -> list[tuple[str, Edge]]:
        """Return the edges that only an outside index found, each with the path where it starts."""
        from codemem.sync.imported_graph.keeping import only_imported

        return only_imported(self._sync.state, self.workspace, self.catalog)
