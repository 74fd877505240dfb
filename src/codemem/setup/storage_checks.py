"""`doctor`'s checks that every memory is where its project will find it."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from codemem.memory.attached_files import missing_files, size_of
from codemem.memory.folders import MemoryFolders
from codemem.schema.errors import CodememError
from codemem.schema.memory import USER, WRITTEN_SCOPES, Record
from codemem.setup.checkup import Checkup
from codemem.text.display import first_few, plural
from codemem.workspace import identity
from codemem.workspace.private_folders import earlier_folders, stranded_folders, take_over
from codemem.workspace.root import DATA_FOLDER, Workspace

_SOURCES = {
    identity.SETTING: "as its settings say",
    identity.HISTORY: "in every clone that has its history",
    identity.ADDRESS: "from its address, since this clone is shallow",
    identity.LOCAL: "on this machine only, until it has a commit",
}


def check_storage(workspace: Workspace) -> Iterator[Checkup]:
    if workspace.is_project:
        with suppress(CodememError):  # Bad settings have a check of their own.
            known = identity.identify(workspace)
            yield Checkup("project", f"it is known as {known.id}, {_SOURCES[known.source]}")
            yield from _homeless_links(workspace)
        yield from _impostors(workspace)
        yield from _stranded(workspace)
    yield from _attachments(workspace)


def _impostors(workspace: Workspace) -> Iterator[Checkup]:
    for folder in MemoryFolders(workspace).scopes:
        if objection := workspace.guard.objection(Path(folder)):
            problem = f"{folder} {objection}, so it is not read"
            yield Checkup("memories", problem, "Remove the symbolic link.")
    if workspace.guard.tracked_as_private():
        yield Checkup(
            "git",
            f"it tracks files in {DATA_FOLDER}/private, which are not read",
            f"If you wrote them, run `git rm -r --cached {DATA_FOLDER}/private`. "
            "If not, remove them with `git rm`.",
        )


def _attachments(workspace: Workspace) -> Iterator[Checkup]:
    """A merge, a kill or a deletion by hand can part a memory from its files."""
    folders = MemoryFolders(workspace)
    for record in _memories(workspace, WRITTEN_SCOPES):
        if names := first_few(list(missing_files(record)), 5):
            yield Checkup(
                "attachments",
                f"memory {record.id} has no file for {names}",
                f"Get it from git or with `codemem restore {record.id}`, "
                f"or run `codemem edit {record.id} --detach NAME`.",
            )
    for folder in map(folders.attached_folder, folders.scopes):
        is_ours = not workspace.guard.objection(Path(folder)) and os.path.isdir(folder)
        files = [file for file in os.listdir(folder) if size_of(folder, file)] if is_ours else []
        if spare := first_few(sorted(folders.not_named_by_memories(folder, files)), 5):
            yield Checkup("attachments", f"no memory has {spare}, in {folder}", "Delete them.")


def _stranded(workspace: Workspace) -> Iterator[Checkup]:
    repository, own = workspace.repository, workspace.private_folder
    if not repository or not (stranded := stranded_folders(repository)):
        return
    path = workspace.root.relative_to(repository.top).as_posix()
    earlier = [] if path == "." else list(earlier_folders(repository, path))
    for folder in stranded:
        count = plural(len(list(folder.glob("memories/**/*.md"))), "private memory file")
        if folder in earlier:
            problem = f"{folder} holds {count} from before this project was moved"
            fix = "Run `codemem doctor --fix`."
            yield Checkup("memories", problem, fix, partial(take_over, folder, own))
        else:
            yield Checkup(
                "memories",
                f"{folder} holds {count} of a subproject that is not in this checkout",
                "If it was moved, run `codemem doctor --fix` where it is now, or move the files to "
                "the private folder that `codemem status` names there. If it is gone, delete them.",
            )


def _homeless_links(workspace: Workspace) -> Iterator[Checkup]:
    """Find user memories that know their project only by a path, at which there is none."""
    by_root: dict[str, list[str]] = {}
    for memory in _memories(workspace, (USER,)):
        root = memory.project if memory.links and not memory.project_id else None
        if root and not identity.id_for_path(root, workspace):
            by_root.setdefault(root, []).append(memory.id)
    for root, ids in by_root.items():
        if not workspace.is_on_another_drive(root) and not os.path.isdir(root):
            yield Checkup(
                "memories",
                f"{root} is gone, and user memories are linked to code in it: {first_few(ids, 5)}",
                "Put its new path after `project:` in their files, or remove their links.",
            )


def _memories(workspace: Workspace, scopes: tuple[str, ...]) -> Iterator[Record]:
    folders = MemoryFolders(workspace)
    others = tuple(folder for folder, scope in folders.scopes.items() if scope not in scopes)
    for path in folders.stamps(skipping=others):
        with suppress(CodememError, OSError):  # Unreadable files have a check of their own.
            yield folders.parse(path, folders.read_text(path))
