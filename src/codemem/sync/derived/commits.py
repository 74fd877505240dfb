"""Commits as episodes, linked to the code that they changed as it is named today."""

from codemem.git.commits import newest_hashes
from codemem.git.versions import ignored_commits
from codemem.history.facts import commit_facts
from codemem.history.records import commit_record
from codemem.history.trail import changed_today
from codemem.schema.errors import Progress
from codemem.store.catalog import MEMORIES, WritableCatalog
from codemem.workspace.root import Workspace

_ORIGIN = "/commits"  # No path starts so.


def update_commits(
    workspace: Workspace, catalog: WritableCatalog, head: str, count: int, progress: Progress
) -> None:
    """Make the newest commits the only ones that are memories. Without a `head` there are none."""
    hashes = newest_hashes(workspace, head, count) if head else []
    commits, ignored = (
        commit_facts(workspace, catalog, hashes, progress),
        ignored_commits(workspace),
    )
    records = [
        commit_record(name, commits[name], symbols, is_ignored=name in ignored)
        for name, symbols in zip(commits, changed_today(commits.values()), strict=True)
        if commits[name].message
    ]
    with catalog.writing():
        if catalog.derived.replace(_ORIGIN, records):
            catalog.mark_changed(MEMORIES)
        catalog.derived.forget_old_commits(hashes)
