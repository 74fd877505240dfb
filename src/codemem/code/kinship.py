"""Tells a project's clones and forks from its siblings, which only began from the same template.

All of them have one first commit, and so one id. Three signs can differ, and two must agree: a
rename changes the name, a fork has commits of its own, and a package can be renamed too.
Siblings may have one name and one package, so a checkout that lacks the other's commit must also
have a remote that leads to it.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from codemem.git.running import ask_git
from codemem.workspace.identity import address_id
from codemem.workspace.private_folders import record_of
from codemem.workspace.root import Workspace

ENOUGH = 2
_NO_PACKAGE = "(no package)"


class Signs(NamedTuple):
    name: str  # The repository's.
    commit: str
    packages: tuple[str, ...]
    address: str = ""  # The id that is made from its origin's.


def leave_signs(workspace: Workspace, packages: Iterable[str]) -> Signs:
    """Return signs to be stored elsewhere. This checkout answers to them from now on."""
    signs = signs_of(workspace, packages)
    record_of(workspace.state_folder).add(
        _key(workspace), signs.name.lower(), signs.address, *_listed(signs.packages)
    )
    return signs


def signs_of(workspace: Workspace, packages: Iterable[str]) -> Signs:
    name = _names(workspace)[0]
    return Signs(name, workspace.head(), tuple(packages), address_id(workspace))


def were_left_here(workspace: Workspace, signs: Signs) -> bool:
    return {signs.name.lower(), signs.address, *_listed(signs.packages)} - {""} <= _left(workspace)


def agreement(workspace: Workspace, packages: Iterable[str], other: Signs) -> int:
    """Count the signs that a checkout shares with one that has its id."""
    repository, left = workspace.repository, _left(workspace)
    if workspace.settings.project_id or not (repository and other.commit):
        return ENOUGH  # The id is not that of a first commit.
    has_name = other.name.lower() in left.union(name.lower() for name in _names(workspace))
    has_package = not left.union(_listed(packages)).isdisjoint(_listed(other.packages))
    is_cut_off = has_name and bool(repository.cut_off_at())  # A shallow clone cannot have it.
    if is_cut_off or has_commit(workspace, other.commit):
        return has_name + has_package + 1
    is_elsewhere = other.address and other.address not in addresses_of(workspace)
    return 0 if is_elsewhere else has_name + has_package


def addresses_of(workspace: Workspace) -> set[str]:
    """Return the ids of where a checkout's remotes are, among all the signs that it has left."""
    remotes = (address_id(workspace, url) for url in _remotes(workspace).values())
    return {address_id(workspace), *remotes, *_left(workspace)}


def has_commit(workspace: Workspace, commit: str) -> bool:
    is_hash = re.fullmatch("[0-9a-f]{40,64}", commit)
    return bool(is_hash and ask_git(workspace, "cat-file", "-t", commit))


def _names(workspace: Workspace) -> list[str]:
    """Return what the repository is called at its origin, and then at its other remotes."""
    if not (repository := workspace.repository):
        return [workspace.root.name]
    names = {}
    for key, url in _remotes(workspace).items():
        path = re.sub(r"[?#].*", "", url).rstrip("/").removesuffix(".git").rstrip("/")
        names[key] = re.split(r"[/:\\@]", path)[-1].strip(".")
    main = repository.common_dir.parent if repository.common_dir.name == ".git" else repository.top
    return [names.pop("remote.origin.url", "") or main.name, *names.values()]


def _remotes(workspace: Workspace) -> dict[str, str]:
    listed = ask_git(workspace, "config", "--get-regexp", r"^remote\..*\.url$")
    return dict(line.partition(" ")[::2] for line in listed.decode(errors="replace").splitlines())


def _listed(packages: Iterable[str]) -> list[str]:
    return list(packages) or [_NO_PACKAGE]


def _left(workspace: Workspace) -> set[str]:
    return set(record_of(workspace.state_folder).get(_key(workspace)))


def _key(workspace: Workspace) -> str:
    """A copy of the folder has the record too, and may be on its way to becoming a sibling."""
    return f"signs left by {workspace.repository.common_dir if workspace.repository else ''}"
