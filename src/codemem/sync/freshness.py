"""The one owner of the cache. It meets each need in the right order, and recovers from damage."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from codemem.schema.code import Edge
from codemem.schema.errors import (
    DamagedCacheError,
    NotFoundError,
    Progress,
    TooEarlyError,
    no_progress,
)
from codemem.store.build_name import remove_old_builds
from codemem.store.catalog import CODE, discard_catalog
from codemem.store.catalog_tables.route_rows import ANY_ROUTE
from codemem.store.state import LocalState
from codemem.sync import named
from codemem.sync.early import EarlyAnswers
from codemem.sync.engine import Sync
from codemem.sync.need import ALL_CODE, CURRENT, NAMED_CODE, NO_CODE, NOT_READ, Need
from codemem.sync.view import View
from codemem.text.routes import as_route
from codemem.workspace.disk import locked
from codemem.workspace.root import Workspace
from codemem.workspace.task import report_step

Returned = TypeVar("Returned")


class Freshness:
    """With `longest_wait`, as for a hook, it gives up on other writers and never scans."""

    def __init__(
        self, workspace: Workspace, state: LocalState, longest_wait: float | None = None
    ) -> None:
        self._workspace, self._state, self._longest_wait = workspace, state, longest_wait
        self._met_damage = False
        self._cache_folder: Path | None = None
        self._open_sync: Sync | None = None
        self._to_close = ExitStack()
        self.early = EarlyAnswers()

    def view(self, need: Need, progress: Progress | None = None) -> View:
        if not self._met_damage and (draft := self.early.draft_for(need, self._sync())):
            draft.update(need)
            return self._look_up(draft, need)
        sync = self._sync()
        sync.progress = progress or report_step
        try:
            self._update_catalog(sync, need)
            if not sync.is_quick and _reads_routes(sync, need):
                sync.scan()
                self._update_edges(sync, CURRENT)
            view = self._look_up(sync, need)
            if not sync.is_quick:
                self._update_the_rest(sync, need)
                sync.versions_in_view = sync.catalog.code_versions()
            return view
        finally:
            sync.progress = no_progress

    def _update_catalog(self, sync: Sync, need: Need) -> None:
        if need.code == NAMED_CODE:
            from codemem.sync.quick import update_quickly

            update_quickly(sync, need, after_damage=self._met_damage)
            return
        files, are_all_known = named.files_named(sync, need.targets)
        is_forced = need.right_now or need.diff is not None
        if need.code == ALL_CODE or need.diff is not None or not are_all_known:
            sync.scan(force=is_forced)
        is_first_write = bool(need.memory_files) and not sync.was_ever_scanned
        if need.memories or is_first_write:
            sync.read_memories(force=is_forced)
        sync.read_memory_files(need.memory_files)
        if need.code != NO_CODE or is_first_write:
            sync.read_linked_files(also={*files, *need.files})
        if need.new_commits:
            sync.seek_lost_code_again()
        if need.code != NO_CODE or need.memory_files:
            sync.link()

    def _look_up(self, sync: Sync, need: Need) -> View:
        def look_up() -> View:
            places, diff = [], None
            if need.targets:
                places = named.places_named(need.targets, sync.code(), overloads=need.overloads)
            entries = [named.entry_named(each, sync.catalog) for each in need.memory_ids]
            if need.diff is not None:
                from codemem.code.changes import diff_since

                diff = diff_since(need.diff, sync.code())
            return View(sync, places, diff, entries)

        try:
            return look_up()
        except NotFoundError:
            if sync.is_draft:
                raise TooEarlyError from None
            self._update_catalog(
                sync, Need(ALL_CODE if need.targets else need.code, right_now=True)
            )
            return look_up()

    def _update_the_rest(self, sync: Sync, need: Need) -> None:
        derive = cache(partial(_derive, sync, need))  # It runs once, whoever asks first.
        if need.borders:
            from codemem.sync.edges import want_borders

            want_borders(sync.catalog)
        if need.edges != NOT_READ and not self.early.puts_off_edges(need, sync):
            self._update_edges(sync, need.edges, meanwhile=derive)
        derive()
        if need.terms:
            from codemem.sync.terms import update_terms

            update_terms(sync.workspace, sync.catalog, sync.progress, need.text_terms)
        if need.spellings:
            from codemem.sync.spellings import update_spellings

            update_spellings(sync.workspace, sync.catalog, sync.progress)

    def _update_edges(
        self, sync: Sync, how_current: str, meanwhile: Callable[[], object] = lambda: None
    ) -> None:
        def is_due() -> bool:
            resolved = sync.catalog.resolved_version
            may_lag = resolved is not None and how_current != CURRENT
            return not may_lag and resolved != sync.catalog.version(CODE)

        if is_due():
            from codemem.sync.edges import update_edges

            with locked(sync.catalog.folder / "build.lock"):
                if is_due():  # Whoever had the lock may have done it.
                    update_edges(sync.workspace, sync.catalog, sync.progress, meanwhile)
        sync.link()  # Routes are known only now.

    def keep_imported_edges(self, edges: Mapping[str, list[Edge]]) -> None:
        from codemem.store.state_tables.imported_edges import save_imported
        from codemem.sync.imported_graph.keeping import content_hasher

        save_imported(self._state, edges, content_hasher(self._workspace))
        self._sync().catalog.mark_changed(CODE)

    def begin_operation(self) -> None:
        """Forget what was seen of the disk: anything may have changed since the last one."""
        self.early.begin_operation()
        if self._was_removed():
            self.close()
        elif self._open_sync:
            self._open_sync.begin_operation()

    def retrying(self, work: Callable[[], Returned]) -> Returned:
        """Do some work. If it meets a damaged cache, do it again on a new one."""
        try:
            answer = self.early.answer(work)
            if self._open_sync:
                self._open_sync.end_operation()
            return answer
        except DamagedCacheError:
            self._met_damage = True
            if not self._state.set_aside_if_damaged():
                self.discard_cache()
        except FileNotFoundError:
            if not self._was_removed():
                raise
            self.close()
        return work()

    def discard_cache(self) -> None:
        # Another process may have put a sound catalog in its place already.
        was_replaced = self._was_removed()
        self.close()
        if not was_replaced:
            discard_catalog(self._cache_folder or self._workspace.open_cache_folder())

    def remove_other_builds(self) -> None:
        self._sync().catalog.remove_other_builds()

    def close_with_cache(self, close: Callable[[], None]) -> None:
        """For whatever else holds files of the cache open."""
        self._to_close.callback(close)

    def close(self) -> None:
        self._to_close.close()
        self.early.close()
        if self._open_sync:
            self._open_sync.catalog.close()
        self._open_sync = None

    def _was_removed(self) -> bool:
        return self._open_sync is not None and self._open_sync.catalog.database.was_removed

    def _sync(self) -> Sync:
        if not self._open_sync:
            self._cache_folder = folder = self._workspace.open_cache_folder()
            if not any(folder.glob("build-*")):
                from codemem.sync.seeding import seed_catalog

                seed_catalog(self._workspace, folder, is_quick=self._longest_wait is not None)
            self._open_sync = Sync(self._workspace, folder, self._state, self._longest_wait)
            if self._longest_wait is None:
                remove_old_builds(folder)
        return self._open_sync


def _derive(sync: Sync, need: Need) -> None:
    if need.derived != NOT_READ:
        from codemem.sync.derived.update import derive, derive_if_lost

        if need.derived == CURRENT:
            derive(sync, need.commits)
        else:
            derive_if_lost(sync)


def _reads_routes(sync: Sync, need: Need) -> bool:
    """A route is known only once calls are resolved, which most needs do not wait for."""
    is_named = any(as_route(target.rpartition("::")[2]) for target in need.targets)
    return is_named or (need.code == ALL_CODE and sync.catalog.links.is_watched(ANY_ROUTE))
