"""What git says of the checkout that is published."""

import re
from typing import NamedTuple

from codemem.git.running import GitError, run_git
from codemem.schema.hub import Published
from codemem.workspace.root import Workspace


class Revision(NamedTuple):
    name: str  # The repository's, with the folder of a subproject.
    commit: str = ""
    time: int = 0
    tag: str = ""  # The version of a package whose manifest has none, as in Go.
    is_dirty: bool = False


def read_revision(workspace: Workspace) -> Revision:
    repository, commit = workspace.repository, workspace.head()
    if not (repository and commit):
        return Revision(workspace.root.name)
    origin = re.sub(r"[?#].*", "", _ask(workspace, "config", "--get", "remote.origin.url") or "")
    name = re.split(r"[/:\\@]", origin.rstrip("/").removesuffix(".git").rstrip("/"))[-1].strip(".")
    main = repository.common_dir.parent if repository.common_dir.name == ".git" else repository.top
    inner = workspace.root.relative_to(repository.top).parts
    tag = _ask(workspace, "describe", "--tags", "--abbrev=0", "--match=v[0-9]*", "--match=[0-9]*")
    return Revision(
        name="/".join((name or main.name, *inner)),
        commit=commit,
        time=int(_ask(workspace, "log", "-1", "--format=%ct", commit, "--") or 0),
        tag=tag or "",
        is_dirty=bool(_ask(workspace, "status", "--porcelain", "--untracked-files=no", "--", ".")),
    )


def is_older(workspace: Workspace, own: Revision, published: Published) -> bool:
    """Ancestry decides. Where git cannot tell, as in a shallow clone, the commits' dates do."""
    other = published.commit_hash
    if other == own.commit or not re.fullmatch("[0-9a-f]{40,64}", other) or not own.commit:
        return False
    if _ask(workspace, "merge-base", "--is-ancestor", other, own.commit) is not None:
        return False
    if _ask(workspace, "merge-base", "--is-ancestor", own.commit, other) is not None:
        return True
    is_complete = not (workspace.repository and workspace.repository.cut_off_at())
    if is_complete and _ask(workspace, "cat-file", "-e", other) is None:
        return own.time <= published.committed_at  # It has never heard of that commit.
    return own.time < published.committed_at


def _ask(workspace: Workspace, *arguments: str) -> str | None:
    try:
        return run_git(workspace.root, *arguments).decode(errors="replace").strip()
    except GitError:
        return None
