"""Which project a user memory's links are in, since every project recalls it."""

import os
from contextlib import suppress
from pathlib import Path

from codemem.code import kinship
from codemem.code.kinship import ENOUGH, Signs
from codemem.schema.errors import CodememError
from codemem.schema.memory import USER, Record
from codemem.workspace.identity import id_for_path, identify, is_known_as
from codemem.workspace.root import Workspace


def in_project(memory: Record, workspace: Workspace) -> Record:
    """Say in a user memory that its links are to this project's code."""
    own_id = identify(workspace).id
    name, commit, packages, address = kinship.leave_signs(workspace, _packages(workspace))
    signs = (name, commit, address, *packages) if commit else ()
    return memory._replace(project=str(workspace.root), project_id=own_id, project_signs=signs)


def is_linked_here(memory: Record, workspace: Workspace) -> bool:
    if not workspace.is_project or not (memory.project_id or memory.project):
        return False
    wanted = memory.project_id or id_for_path(memory.project or "", workspace)
    if not wanted or not is_known_as(workspace, wanted, memory.project):
        return False
    stored = None
    if len(memory.project_signs) >= 3:
        name, commit, address, *packages = memory.project_signs
        if kinship.were_left_here(
            workspace, stored := Signs(name, commit, tuple(packages), address)
        ):
            return True
    signs = _signs_today(memory.project, wanted, stored, workspace) or stored
    if signs and stored and kinship.has_commit(workspace, stored.commit):
        signs = signs._replace(address="")  # A fork from then lacks only what came later.
    return not signs or kinship.agreement(workspace, _packages(workspace), signs) >= ENOUGH


def is_linked_elsewhere(memory: Record, workspace: Workspace) -> bool:
    names_one = memory.scope == USER and bool(memory.project or memory.project_id)
    return names_one and not is_linked_here(memory, workspace)


def _signs_today(
    root: str | None, wanted: str, stored: Signs | None, workspace: Workspace
) -> Signs | None:
    """The checkout where a memory was written tells more than old signs, if it is still there."""
    if not root or root == str(workspace.root) or not os.path.isdir(root):
        return None
    with suppress(CodememError, OSError):
        other = Workspace(Path(root), workspace.warn)
        if str(other.root) == root and other.is_project and is_known_as(other, wanted, root):
            packages = _packages(other)
            if not stored or kinship.agreement(other, packages, stored) >= ENOUGH:
                return kinship.signs_of(other, packages)
    return None


def _packages(workspace: Workspace) -> list[str]:
    from codemem.code.manifests import manifests_in

    found = manifests_in(workspace, lambda name: [name] if (workspace.root / name).exists() else [])
    return [f"{family}:{manifest.name}" for family, manifest in found if manifest.name]
