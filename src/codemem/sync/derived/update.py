"""Brings the derived memories up to date. With nothing new, it reads no file and starts no git."""

from contextlib import suppress

from codemem.git.running import GitError
from codemem.git.versions import ignored_commits, is_in_history
from codemem.schema.errors import CodememError
from codemem.store.state_tables.index_choices import index_choices, keep_choice
from codemem.sync.engine import Sync

_DEFAULT_HISTORY = 500
_HISTORY = "history"
_HISTORY_READ = "history that memories were derived from"


def derive(sync: Sync, history: int | None = None) -> None:
    """Derive from every source. A number of commits holds until another is given."""
    catalog, settings = sync.catalog, sync.workspace.settings
    kinds = f"comments={settings.derive_comments} docs={settings.derive_docs}"
    if catalog.derived.kinds() != kinds:
        sync.scan(force=True)
        with catalog.writing():
            catalog.derived.begin(kinds)
    count = _commits_wanted(sync, history)
    _update_commits(sync, count if settings.derive_commits else 0)
    sync.link()


def derive_if_lost(sync: Sync) -> None:
    """Bring back what `index` had derived, after an upgrade or the loss of the cache.

    Commits may lag, but none may stay that the branch does not have.
    """
    is_lost = sync.catalog.derived.kinds() is None and index_choices(sync.state)
    if is_lost or has_foreign_commits(sync):
        derive(sync)


def has_foreign_commits(sync: Sync) -> bool:
    """Say whether a switch of branch, a reset or a rebase has left some behind."""
    read_at = _head_read(sync)
    return bool(read_at) and not is_in_history(sync.workspace, read_at)


def _head_read(sync: Sync) -> str:
    return str((sync.catalog.note(_HISTORY_READ) or [""])[0])


def has_commits(sync: Sync) -> bool:
    """Say whether commits are memories in this project."""
    return bool(_head_read(sync))


def reads_history(sync: Sync) -> bool:
    """Say whether there are commits, and `index --history 0` has not said to leave them alone."""
    return bool(sync.workspace.head()) and str(index_choices(sync.state).get(_HISTORY)) != "0"


def _commits_wanted(sync: Sync, given: int | None) -> int:
    kept = index_choices(sync.state)
    if given is not None:
        keep_choice(sync.state, _HISTORY, min(given, 2**31 - 1))
        kept = index_choices(sync.state)
    elif not kept:
        with suppress(CodememError, OSError):  # A read-only checkout can be indexed too.
            keep_choice(sync.state, _HISTORY, None)
    return _DEFAULT_HISTORY if kept.get(_HISTORY) is None else int(kept[_HISTORY])


def _update_commits(sync: Sync, count: int) -> None:
    """If git cannot give the commits, say so, have none, and try again the next time."""
    workspace, catalog = sync.workspace, sync.catalog
    head = workspace.head() if count else ""
    cut_off = workspace.repository.cut_off_at() if workspace.repository else []
    wanted = (head, count, cut_off, ignored_commits(workspace))
    if catalog.note(_HISTORY_READ) == wanted:
        return
    from codemem.sync.derived.commits import update_commits

    catalog.set_note(_HISTORY_READ, None)
    try:
        update_commits(workspace, catalog, head, count, sync.progress)
        catalog.set_note(_HISTORY_READ, wanted)
    except GitError as error:
        workspace.warn(f"Commits are left out, because {error}. `index --history 0` stops trying.")
        update_commits(workspace, catalog, "", 0, sync.progress)
