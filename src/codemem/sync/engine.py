"""The steps that bring the catalog up to date. `Freshness` chooses which to take."""

import os
import time
from collections.abc import Hashable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from codemem.code.memos import Memos
from codemem.code.view import CodeView
from codemem.indexer.recognising import checked_languages, recognise
from codemem.indexer.registry import PLUGIN_WARNINGS, dialect_of
from codemem.memory.folders import MemoryFolders
from codemem.schema.errors import Progress, no_progress
from codemem.store.catalog import FILES, HIDDEN, LANGUAGES, WritableCatalog
from codemem.store.catalog_tables.link_rows import ANY_CHANGE, AT_ONCE, AWAITS_SCAN, WANTS_SCAN
from codemem.store.state import LocalState
from codemem.workspace.disk import ABSENT, UNSETTLED, differs, stamp_of
from codemem.workspace.root import Workspace

if TYPE_CHECKING:
    from codemem.sync.findings import Findings

# Looking at every file takes too long to do on each call of an open project, unless there are few.
_SECONDS_BETWEEN_LOOKS = 1.5
_FEW_FILES = 300
_MOST_LASTING = 5000
_LAST_SCAN = "head, root and what was left out at the last scan"


class Sync:
    """With `longest_wait`, as for a hook, it waits only so long and never scans the project."""

    is_draft = False  # See `draft.py`.

    def __init__(
        self,
        workspace: Workspace,
        cache_folder: Path,
        state: LocalState,
        longest_wait: float | None,
    ) -> None:
        self.workspace = workspace
        self.state = state
        self.folders = MemoryFolders(workspace)
        self.catalog = WritableCatalog(cache_folder, longest_wait, in_memory=self.is_draft)
        self._memos = Memos(self.catalog)
        self._code: CodeView | None = None
        self._lasting: dict[Hashable, Any] = {}  # What views have worked out from these files:
        self._files_version = ""
        self._findings: Findings | None = None
        self.versions_in_view: list[str] = []  # Those of the code, when the last view was given.
        self.is_quick = longest_wait is not None
        self.progress: Progress = no_progress
        self.parsed = 0
        self._has_scanned = False  # In this operation.
        self._looked_at: dict[str, float] = {}
        self._file_counts: dict[str, int] = {}
        self._reported: set[tuple[str, str]] = set()
        for warning in PLUGIN_WARNINGS:
            workspace.warn(warning)

    def begin_operation(self) -> None:
        self._has_scanned = False
        self.parsed = 0
        self._code = None
        if len(self._lasting) > _MOST_LASTING:
            self._lasting = {}
        self._findings = None

    def end_operation(self) -> None:
        if not self._findings:
            return
        if self.versions_in_view == self.catalog.code_versions():
            self._findings.save()
        else:  # Another process has indexed an edit, so they may mix old edges with new.
            self._memos.forget()

    @property
    def findings(self) -> "Findings":
        from codemem.sync.findings import Findings

        if not self._findings:
            start = str(self.workspace.start)
            self._findings = Findings(self.catalog, self._memos, self.state, start)
        return self._findings

    @property
    def head(self) -> str:
        return self._last_scan()[0]

    @property
    def was_ever_scanned(self) -> bool:
        return bool(self._last_scan()[1])

    def code(self) -> CodeView:
        """One view serves all steps of an operation, until it looks at more files."""
        version = self.catalog.version(FILES)
        if version != self._files_version:
            self._files_version, self._lasting, self._code = version, {}, None
        if not self._code or self._code.is_current != self._has_scanned:
            self._code = CodeView(
                self.workspace,
                self.catalog,
                is_current=self._has_scanned,
                memos=self._memos,
                lasting=self._lasting,
            )
        return self._code

    def read_linked_files(self, also: Iterable[str]) -> None:
        """Look at some files and at those that memories are linked to. If there are few, at all."""
        paths = set(also)
        if not (self.is_quick or self._has_scanned):
            if not self.was_ever_scanned or self._is_small():
                self.scan(force=not self.was_ever_scanned)
            elif self._is_due("linked files"):
                paths.update(self.catalog.links.linked_paths())
                if self._changed_unlisted():
                    self.scan(force=True)
        self.read_files(paths)

    def seek_lost_code_again(self) -> None:
        """Queue the links that history may settle: more of it may have been fetched."""
        with self.catalog.writing():
            self.catalog.links.queue_watchers([ANY_CHANGE])

    def scan(self, *, force: bool = False) -> None:
        from codemem.workspace.discovery import discover

        if self._has_scanned or self.is_quick or not self._is_due("all files", force):
            return
        catalog, is_first = self.catalog, not self.was_ever_scanned
        known = catalog.files.stamps()
        stamps, left_out = listing = discover(self.workspace, known)
        languages = checked_languages(self.workspace.settings.languages)
        self._file_counts["sources"] = len(stamps)
        hidden = listing.hidden
        left_out = {path: why for path, why in left_out.items() if _is_worth_naming(path)}
        found = (self.workspace.head(), str(self.workspace.root), left_out)
        changed = _changes(stamps, known)
        unlisted = self._changed_unlisted()
        hides_others = hidden != catalog.note(HIDDEN, [])
        is_remapped = list(languages.items()) != list(catalog.note(LANGUAGES, {}).items())
        if changed or unlisted or hides_others or is_remapped or found != self._last_scan():
            with catalog.writing():
                if is_remapped:
                    self._read_again_as(languages)
                self._update_files(changed)
                catalog.links.drop_unlisted(unlisted)
                moved_on = (
                    [ANY_CHANGE] if hides_others or found[:2] != self._last_scan()[:2] else []
                )
                catalog.links.queue_watchers([*unlisted, *moved_on])
                catalog.set_note(_LAST_SCAN, found)
                catalog.set_note(HIDDEN, hidden)
        if is_first:
            from codemem.sync.seeding import offer_to_clones

            offer_to_clones(self.workspace, catalog.database.path)
        self._has_scanned = True
        self._looked_at["all files"] = time.monotonic()

    def _read_again_as(self, languages: dict[str, str]) -> None:
        from codemem.sync.files import FileUpdate

        before, known = self.catalog.note(LANGUAGES, {}), self.catalog.files.stamps()
        self.catalog.set_note(LANGUAGES, languages)
        affected = (p for p in known if recognise(p, b"", before) != recognise(p, b"", languages))
        update = FileUpdate(self.workspace, self.catalog)
        update.apply({path: known[path] for path in affected}, self.progress)
        self.parsed += update.parsed

    def left_out(self) -> dict[str, str]:
        return self._last_scan()[2]

    def read_files(self, paths: Iterable[str]) -> None:
        """Look at these files alone, unless one is new: only a scan can tell if it is ignored."""
        wanted = list(paths)
        if self._has_scanned or not wanted:
            return
        root = os.path.join(self.workspace.root, "")
        known = self.catalog.files.stamps(wanted)
        unlisted = (path for path in wanted if path not in known and dialect_of(path))
        if not self.is_quick and any(os.path.isfile(root + path) for path in unlisted):
            self.scan(force=True)
        elif changed := _differences({path: stamp_of(root + path) for path in known}, known):
            with self.catalog.writing():
                self._update_files(changed)

    def read_memories(self, *, force: bool = False, skipping: tuple[str, ...] = ()) -> None:
        """`skipping` names folders, as `folders.scopes` does, that are taken to be unchanged."""
        if not self._is_due("memories", force):
            return
        known = self.catalog.memories.file_stamps()
        if skipping:
            known = {path: stamp for path, stamp in known.items() if not path.startswith(skipping)}
        stamps = self.folders.stamps(skipping)
        self._file_counts["memories"] = len(stamps)
        self.read_memory_files(_changes(stamps, known))
        self._looked_at["memories"] = time.monotonic()
        problems = {(row.path, row.problem) for row in self.catalog.memories.files_with_problems()}
        for path, problem in sorted(problems - self._reported):
            self.workspace.warn(f"{path} is skipped, because {problem.rstrip('.')}.")
        self._reported = problems

    def read_memory_files(self, paths: Iterable[str]) -> None:
        if wanted := list(paths):
            from codemem.sync.memories import update_memories

            with self.catalog.writing():
                update_memories(self.catalog, self.folders, wanted)

    def link(self) -> None:
        """Link the memories that are new, or whose code changed. Scan if some code is gone."""
        if self.catalog.derived.has_work(needing_scan=self._has_scanned):
            from codemem.sync.derived.files import update_files

            update_files(self.catalog, self.code())
        queue = self.catalog.links
        ready = AT_ONCE if self.is_quick else AWAITS_SCAN if self._has_scanned else WANTS_SCAN
        if not queue.queued(ready):
            return
        from codemem.sync.links import update_links

        update_links(self.catalog, self.code(), self.progress)
        if not self.is_quick and not self._has_scanned and queue.queued(WANTS_SCAN):
            self.scan(force=True)
            update_links(self.catalog, self.code(), self.progress)

    def _update_files(self, changed: Mapping[str, int]) -> None:
        from codemem.sync.files import FileUpdate

        # Another process may have done the work while this one waited for its turn.
        known = self.catalog.files.stamps(changed)
        root = os.path.join(self.workspace.root, "")
        stamps = {path: stamp for path, stamp in changed.items() if differs(stamp, known.get(path))}
        stamps |= {path: stamp_of(root + path) for path, stamp in stamps.items() if stamp != ABSENT}
        update = FileUpdate(self.workspace, self.catalog)
        update.apply(stamps, self.progress)
        self.parsed += update.parsed

    def _last_scan(self) -> tuple[str, str, dict[str, str]]:
        head, root, left_out = self.catalog.note(_LAST_SCAN, ("", "", {}))
        return head, root, left_out

    def _changed_unlisted(self) -> list[str]:
        known = self.catalog.links.unlisted()
        return list(
            _differences({path: stamp_of(self.workspace.root / path) for path in known}, known)
        )

    def _is_small(self) -> bool:
        if "sources" not in self._file_counts:
            self._file_counts["sources"] = self.catalog.files.count()
        return sum(self._file_counts.values()) < _FEW_FILES

    def _is_due(self, look: str, force: bool = False) -> bool:
        now = time.monotonic()
        last = self._looked_at.get(look)
        if force or last is None or now - last > _SECONDS_BETWEEN_LOOKS or self._is_small():
            self._looked_at[look] = now
            return True
        return False


def _changes(found: dict[str, int], known: dict[str, int]) -> dict[str, int]:
    """What is known and not found is absent."""
    if found == known and UNSETTLED not in found.values():
        return {}
    return _differences(dict.fromkeys(known, ABSENT) | found, known)


def _differences(found: Mapping[str, int], known: Mapping[str, int]) -> dict[str, int]:
    return {path: stamp for path, stamp in found.items() if differs(stamp, known.get(path))}


def _is_worth_naming(path: str) -> bool:
    return path.endswith("/") or bool(dialect_of(path))
