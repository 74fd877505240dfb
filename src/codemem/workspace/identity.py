"""What a project is known by, in every clone and worktree and wherever it is moved."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from codemem.git.running import GitError, Repository, run_git
from codemem.schema.errors import CodememError
from codemem.workspace.name_lists import NameLists
from codemem.workspace.private_folders import IDS, PATHS, record_of
from codemem.workspace.root import Workspace

# Where an id comes from, the surest first.
SETTING, HISTORY, ADDRESS, LOCAL = "setting", "history", "address", "local"
_WORKED_OUT_FOR = "worked out for"
_HOSTED = r"(?:[a-z+]+://)?(?:[^/]*@)?([^/:@]{2,})(?::\d+/|[:/])(.*)"


class Identity(NamedTuple):
    """A project's checkouts share one of `id` and `aliases`, as may a `code.kinship` sibling.

    A shallow clone lacks the first commit, so its id is made from the address that it was cloned
    from. A full clone has that one among its aliases.
    """

    id: str
    source: str
    aliases: tuple[str, ...] = ()
    address: str = ""  # The one among them that another project may get.


def identify(workspace: Workspace) -> Identity:
    """Work the identity out afresh, which walks the history. Nothing that git sees is written."""
    workspace.require_project()
    with suppress(OSError, CodememError):
        workspace.prepare(workspace.private_folder)
    record, repository = _record(workspace), workspace.repository
    found: dict[str, str] = {}
    if chosen := workspace.settings.project_id:
        found[SETTING] = chosen
    elif repository and workspace.head():
        path = workspace.root.relative_to(repository.top).as_posix()
        found = {HISTORY: _from_history(repository, path), ADDRESS: address_id(workspace)}
    found = {source: name for source, name in found.items() if name}
    source = next(iter(found), LOCAL)
    own = found.get(source) or next(reversed(record.get(IDS)), "") or os.urandom(8).hex()
    record.add(IDS, own)
    record.add(_WORKED_OUT_FOR, _circumstances(workspace))
    if source == SETTING:  # It may be there to tell the project from another with its history.
        return Identity(own, source)
    others = dict.fromkeys([*found.values(), *record.get(IDS)])
    record.add(ADDRESS, found.get(ADDRESS, ""))  # Not for good: another project may get it.
    return Identity(
        own, source, tuple(name for name in others if name != own), found.get(ADDRESS, "")
    )


def known_identity(workspace: Workspace) -> Identity:
    """Return what the project is known by, without walking its history again."""
    record = _record(workspace)
    is_current = record.get(_WORKED_OUT_FOR)[-1:] == [_circumstances(workspace)]
    if not is_current or workspace.settings.project_id:
        return identify(workspace)
    *earlier, own = record.get(IDS) or [""]
    return Identity(own, "", (*earlier, *record.get(ADDRESS)[-1:]))


def is_known_as(workspace: Workspace, wanted: str, root: str | None) -> bool:
    """The root decides in a read-only folder without history, where no id can be kept."""
    identity, kept = known_identity(workspace), _record(workspace).get(IDS)
    is_same_place = not kept and root == str(workspace.root)
    return wanted in (identity.id, *identity.aliases, *kept) or is_same_place


def id_for_path(root: str, workspace: Workspace) -> str:
    """The first release named a project by its path. The first to be met there keeps that name."""
    known = NameLists(workspace.user_folder / "projects.json")
    if ids := known.get(root):
        return ids[0]
    if not workspace.is_project or Path(root) not in _roots(workspace):
        return ""
    own = identify(workspace).id
    known.add(root, own)
    return own


def _roots(workspace: Workspace) -> list[Path]:
    """Return where the project is or was, in each worktree."""
    if not (repository := workspace.repository):
        return [workspace.root]
    paths = _record(workspace).get(PATHS) or [str(workspace.root.relative_to(repository.top))]
    return [top / path for top in repository.checkouts() for path in paths]


def _record(workspace: Workspace) -> NameLists:
    return record_of(workspace.state_folder)


def _circumstances(workspace: Workspace) -> str:
    """Return a text that changes when the project may have gained an id."""
    is_shallow = bool(workspace.repository and workspace.repository.cut_off_at())
    return f"{bool(workspace.head())} {is_shallow} {workspace.settings.project_id}"


def _from_history(repository: Repository, path: str) -> str:
    """Hash the first commit, and for a subproject the path at which it began."""
    from codemem.git.renamed_folders import names_of_folder

    first = _ask(repository, "rev-list", "--first-parent", "--max-parents=0", "HEAD", "--")
    if not first or first in repository.cut_off_at():
        return ""
    if path == ".":
        return _hashed(first)
    began = names_of_folder(repository, path)[-1]
    return _hashed(first, began.path, str(began.namesakes))


def address_id(workspace: Workspace, url: str = "") -> str:
    """Of the origin, by default. What was cloned from nowhere is itself what others clone."""
    if not (repository := workspace.repository):
        return ""
    path = workspace.root.relative_to(repository.top).as_posix()
    url = url or _ask(repository, "config", "--get", "remote.origin.url")
    url = (url or str(repository.common_dir)).removeprefix("file://")
    if not os.path.isabs(url) and (hosted := re.fullmatch(_HOSTED, url.lower())):
        url = f"{hosted[1]}/{hosted[2].lstrip('/')}"
    else:
        url = Path(os.path.normpath(repository.top / url)).as_posix()
    return _hashed(url.rstrip("/").removesuffix(".git").rstrip("/"), path)


def _ask(repository: Repository, *arguments: str) -> str:
    try:
        return os.fsdecode(run_git(repository.top, "--no-replace-objects", *arguments)).strip()
    except GitError:
        return ""


def _hashed(*parts: str) -> str:
    from hashlib import blake2b

    return blake2b(os.fsencode("\0".join(parts)), digest_size=8).hexdigest()
