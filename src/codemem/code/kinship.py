"""Tells a project's clones and forks from its siblings, which only began from the same template.

All of them have one first commit, and so one id. Three signs can differ, and two must agree: a
rename changes the name, a fork has commits of its own, and a package can be renamed too.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from codemem.git.running import ask_git
from codemem.workspace.private_folders import record_of
from codemem.workspace.root import Workspace

ENOUGH = 2
_NO_PACKAGE = "(no package)"


class Signs(NamedTuple):
    name: str  # The repository's.
    commit: str
    packages: tuple[str, ...]


def leave_signs(workspace: Workspace, packages: Iterable[str]) -> Signs:
    """Return signs to be stored elsewhere. This checkout answers to them from now on."""
    signs = signs_of(workspace, packages)
    record_of(workspace.state_folder).add(
        _key(workspace), signs.name.lower(), *_listed(signs.packages)
    )
    return signs


def signs_of(workspace: Workspace, packages: Iterable[str]) -> Signs:
    name = _names(workspace)[0]
    return Signs(name, workspace.head(), tuple(packages))


def were_left_here(workspace: Workspace, signs: Signs) -> bool:
    return {signs.name.lower(), *_listed(signs.packages)} <= _left(workspace)


def agreement(workspace: Workspace, packages: Iterable[str], other: Signs) -> int:
    """Count the signs that a checkout shares with one that has its id."""
    repository, left = workspace.repository, _left(workspace)
    if workspace.settings.project_id or not (repository and other.commit):
        return ENOUGH  # The id is not that of a first commit.
    has_name = other.name.lower() in left.union(name.lower() for name in _names(workspace))
    has_package = not left.union(_listed(packages)).isdisjoint(_listed(other.packages))
    is_cut_off = has_name and bool(repository.cut_off_at())  # A shallow clone cannot have it.
    return sum([has_name, has_package, is_cut_off or has_commit(workspace, other.commit)])


def has_commit(workspace: Workspace, commit: str) -> bool:
    is_hash = re.fullmatch("[0-9a-f]{40,64}", commit)
    return bool(is_hash and ask_git(workspace, "cat-file", "-t", commit))


def _names(workspace: Workspace) -> list[str]:
    """Return what the repository is called at its origin, and then at its other remotes."""
    if not (repository := workspace.repository):
        return [workspace.root.name]
    listed = ask_git(workspace, "config", "--get-regexp", r"^remote\..*\.url$")
    names = {}
    for key, _, url in (
        line.partition(" ") for line in listed.decode(errors="replace").splitlines()
    ):
        path = re.sub(r"[?#].*", "", url).rstrip("/").removesuffix(".git").rstrip("/")
        names[key] = re.split(r"[/:\\@]", path)[-1].strip(".")
    main = repository.common_dir.parent if repository.common_dir.name == ".git" else repository.top
    return [names.pop("remote.origin.url", "") or main.name, *names.values()]


def _listed(packages: Iterable[str]) -> list[str]:
    return list(packages) or [_NO_PACKAGE]


def _left(workspace: Workspace) -> set[str]:
    return set(record_of(workspace.state_folder).get(_key(workspace)))


def _key(workspace: Workspace) -> str:
    """A copy of the folder has the record too, and may be on its way to becoming a sibling."""
    return f"signs left by {workspace.repository.common_dir if workspace.repository else ''}"
