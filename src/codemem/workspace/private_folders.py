"""Finds a project's private folder in git's directory, whatever the project is called by now.

A subproject's folder is named after its first path, and is never moved, since another branch or
worktree may still have that path. Its `project.json` lists the paths that it has served.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from codemem.git.running import GitError, Repository, run_git
from codemem.workspace.disk import make_ignored_folder, write_whole
from codemem.workspace.locations import DATA_FOLDER, folder_name, repository_of
from codemem.workspace.name_lists import NameLists
from codemem.workspace.scope_guard import ScopeGuard

PATHS = "paths"  # From the top of the repository.
IDS = "ids"
_COPIED_TO = "copied to"
# This file names the private folder, and moves with a subproject even if git is not told.
_TAG = Path(DATA_FOLDER, "cache", "private-folder")
_MEMORIES = ("memories", "working", "recovery")
_STATE = ("state.db-wal", "state.db")


def record_of(private_folder: Path) -> NameLists:
    return NameLists(private_folder / "project.json")


def find_private_folder(root: Path, repository: Repository, guard: ScopeGuard) -> Path:
    path = root.relative_to(repository.top).as_posix()
    folder = repository.common_dir / "codemem" / folder_name(path)
    if path != "." and not guard.objection(folder.parent):
        folder = _serving(repository, path) or _left_behind(repository, path) or _unused(folder)
    if not guard.objection(folder):
        with suppress(OSError):  # A read-only checkout is worked out again each time.
            _take_over_from_before_git(root, folder, guard)
            if path == ".":
                _take_over_from_enclosing(root, folder)
            else:
                record_of(folder).add(PATHS, path)
                _tag(repository, root, folder)
    return folder


def stranded_folders(repository: Repository) -> list[Path]:
    """Return the folders that hold private memories of a subproject which is in no worktree."""
    tops = repository.checkouts()

    def is_served(folder: Path) -> bool:
        if paths := record_of(folder).get(PATHS):
            return any(_is_project(top / path) for top in tops for path in paths)
        name = folder.name.rpartition("-")[0]
        return any(folder_name(path) == folder.name for path in _projects_named(tops, name))

    return [
        folder
        for folder in _subproject_folders(repository)
        if any(folder.glob("memories/**/*.md"))
        and not record_of(folder).get(_COPIED_TO)
        and not is_served(folder)
    ]


def earlier_folders(repository: Repository, path: str) -> Iterator[Path]:
    """Yield the private folders of the paths that git says a subproject had before."""
    from codemem.git.renamed_folders import names_of_folder

    for name in names_of_folder(repository, path)[1:]:
        if not _is_tracked(repository, name.path) and (folder := _serving(repository, name.path)):
            yield folder


def take_over(old: Path, new: Path) -> None:
    """Copy one private folder into another, once. The old stays, in case the change is undone."""
    if not record_of(old).get(_COPIED_TO):
        _copy_missing(old, new, (*_MEMORIES, *_STATE))
        record_of(old).add(_COPIED_TO, str(new))


def _subproject_folders(repository: Repository) -> list[Path]:
    folders = (repository.common_dir / "codemem").glob("*-*")
    return sorted(folder for folder in folders if folder.is_dir() and not folder.is_symlink())


def _serving(repository: Repository, path: str) -> Path | None:
    """Return the folder that was last used at a path. The first release recorded no paths."""
    usual = repository.common_dir / "codemem" / folder_name(path)
    if os.path.isdir(usual) and record_of(usual).get(PATHS)[-1:] in ([], [path]):
        return usual
    folders = _subproject_folders(repository)
    return next((each for each in folders if record_of(each).get(PATHS)[-1:] == [path]), None)


def _left_behind(repository: Repository, path: str) -> Path | None:
    """Return the folder of a subproject that has been moved to a path."""
    root, has_one_left = repository.top / path, False
    tagged = _tag_at(root) if _is_ours(repository, root / _TAG) else ""
    for folder in _subproject_folders(repository):
        paths = record_of(folder).get(PATHS)
        if not paths:
            has_one_left = True
        elif folder.name == tagged and _tag_at(repository.top / paths[-1]) != tagged:
            return folder  # A copy has the tag too, but then the original still does.
        elif not _is_tracked(repository, paths[-1]):
            if path in paths and not _is_project(repository.top / paths[-1]):
                return folder
            has_one_left = True
    return next(earlier_folders(repository, path), None) if has_one_left else None


def _unused(folder: Path) -> Path:
    while record_of(folder).get(PATHS):
        folder = folder.with_name(folder.name + "+")
    return folder


def _is_tracked(repository: Repository, path: str) -> bool:
    return os.path.isdir(folder := repository.top / path) and repository.tracks_under(folder)


def _is_project(root: Path) -> bool:
    """When git moves or removes a folder, it leaves what it ignores, our cache included."""
    if not os.path.isdir(root / DATA_FOLDER):
        return False
    try:
        return bool(run_git(root, "ls-files", "-co", "--exclude-standard"))
    except GitError:
        return True


def _projects_named(tops: list[Path], name: str) -> Iterator[str]:
    for top in tops:
        for parent, folders, _ in os.walk(top):
            if DATA_FOLDER in folders and os.path.basename(parent)[:40] == name:
                yield Path(parent).relative_to(top).as_posix()
            folders[:] = [each for each in folders if each not in (".git", "node_modules")]


def _tag_at(root: Path) -> str:
    tag = root / _TAG
    with suppress(OSError):
        if os.path.realpath(tag) == str(tag) and tag.is_file():
            return os.fsdecode(tag.read_bytes())
    return ""


def _tag(repository: Repository, root: Path, folder: Path) -> None:
    if _tag_at(root) != folder.name and _is_ours(repository, tag := root / _TAG):
        make_ignored_folder(tag.parent)
        write_whole(tag, os.fsencode(folder.name), durable=False)


def _is_ours(repository: Repository, tag: Path) -> bool:
    return os.path.realpath(tag) == str(tag) and not repository.tracks_under(tag.parent)


def _take_over_from_enclosing(root: Path, folder: Path) -> None:
    """`git init` in a subproject gives it a git directory of its own."""
    enclosing = repository_of(root.parent)
    if enclosing and (old := _serving(enclosing, root.relative_to(enclosing.top).as_posix())):
        take_over(old, folder)


def _take_over_from_before_git(root: Path, folder: Path, guard: ScopeGuard) -> None:
    """The memories are still read where they are. Their copies must outlive `git clean`."""
    old = root / DATA_FOLDER / "private"
    is_new = os.path.isdir(old) and not record_of(old).get(_COPIED_TO)
    if is_new and not guard.objection(old) and not guard.tracked_as_private():
        _copy_missing(old, folder, ("recovery", *_STATE))
        make_ignored_folder(old)
        record_of(old).add(_COPIED_TO, str(folder))


def _copy_missing(old: Path, new: Path, names: tuple[str, ...]) -> None:
    has_state = os.path.exists(new / "state.db")
    for name in (name for name in names if not (has_state and name in _STATE)):
        for file in (old / name, *(old / name).rglob("*")):
            copy = new / file.relative_to(old)
            is_plain = all(os.path.realpath(each) == str(each) for each in (file, copy))
            if is_plain and file.is_file() and not os.path.lexists(copy):
                write_whole(copy, file.read_bytes())
    record_of(new).add(IDS, *record_of(old).get(IDS))
