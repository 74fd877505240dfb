"""What git says of the checkout that is published."""

from collections.abc import Container
from typing import NamedTuple

from codemem.code.kinship import has_commit
from codemem.git.running import ask_git, split_paths
from codemem.schema.hub import Published
from codemem.workspace.root import DATA_FOLDER, Workspace


class Revision(NamedTuple):
    commit: str = ""
    time: int = 0
    tag: str = ""  # The version of a package whose manifest has none.


def read_revision(workspace: Workspace) -> Revision:
    if not (commit := workspace.head()):
        return Revision()
    tag = _ask(workspace, "describe", "--tags", "--abbrev=0", "--match=v[0-9]*", "--match=[0-9]*")
    return Revision(
        commit, int(_ask(workspace, "log", "-1", "--format=%ct", commit, "--") or 0), tag
    )


def uncommitted(workspace: Workspace, sent: Container[str]) -> list[str]:
    """Return the tracked files that were changed, and the untracked ones that are sent."""
    changed = ask_git(workspace, "diff", "--name-only", "--relative", "-z", "HEAD", "--", ".")
    listing = ("--others",) if workspace.head() else ("--others", "--cached")
    others = split_paths(ask_git(workspace, "ls-files", "-z", "--exclude-standard", *listing))
    new = (path for path in others if path in sent or path.startswith(f"{DATA_FOLDER}/memories/"))
    return [*new, *split_paths(changed)]


def is_older(workspace: Workspace, own: Revision, published: Published) -> bool:
    """Ancestry decides. Where git cannot tell, as in a shallow clone, the commits' dates do."""
    other = published.commit_hash
    if not (own.commit and other):
        return False
    if has_commit(workspace, other):
        if (base := _ask(workspace, "merge-base", own.commit, other)) in (own.commit, other):
            return base != other
    elif not (workspace.repository and workspace.repository.cut_off_at()):
        return own.time <= published.committed_at  # It has never heard of that commit.
    return own.time < published.committed_at


def _ask(workspace: Workspace, *arguments: str) -> str:
    return ask_git(workspace, *arguments).decode(errors="replace").strip()
