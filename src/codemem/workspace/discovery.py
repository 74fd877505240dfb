"""Lists a project's files the way git sees them, with or without git."""

import os
import stat
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from codemem.git.running import GitError, run_git, split_paths
from codemem.schema.errors import CodememError
from codemem.text.decoding import decode
from codemem.workspace import head_start
from codemem.workspace.disk import stamp
from codemem.workspace.root import DATA_FOLDER, Workspace
from codemem.workspace.settings import SETTINGS_FILE

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

NEVER_INDEXED = frozenset({DATA_FOLDER, ".git", ".hg", ".svn", "node_modules", "__pycache__"})
EMPTY_SUBMODULE = "a submodule that is not checked out"
OUTSIDE_SPARSE = "outside the sparse checkout"
_ENVIRONMENT_MARKERS = ("pyvenv.cfg", "conda-meta/history")


class Listing(NamedTuple):
    stamps: dict[str, int]  # Of each regular file, by its path from the root.
    left_out: dict[str, str]  # Why, for symbolic links, other checkouts and unusable names.

    @property
    def hidden(self) -> list[str]:
        """What git has and this checkout lacks."""
        lacking = (EMPTY_SUBMODULE, OUTSIDE_SPARSE)
        return sorted(path for path, why in self.left_out.items() if why in lacking)


def discover(workspace: Workspace, known: Collection[str] = ()) -> Listing:
    """The files that are `known` already are looked at while git makes its list."""
    root, stamps, left_out = head_start.result() or ("", {}, {})
    # A known file that it lacks may have been made, and indexed by another process, since.
    if root == str(workspace.root) and not set(known).difference(stamps):
        return Listing(stamps, left_out)
    listing = Listing({}, {})
    if workspace.is_project:
        _add_checkout(listing, workspace, "", known)
    return listing


def discover_ahead(folder: str = ".") -> None:
    """Begin what the next `discover` will be asked for."""

    def give_up(warning: str) -> None:
        raise CodememError(warning)

    def work() -> tuple[object, ...]:
        workspace = Workspace(Path(folder), give_up)
        workspace.require_project()  # `index` may be about to make it one.
        return str(workspace.root), *discover(workspace)

    head_start.begin(work)


def _add_checkout(
    listing: Listing, workspace: Workspace, prefix: str, likely: Iterable[str] = ()
) -> None:
    root, absent = os.path.join(workspace.root, ""), []
    early: dict[str, int] = {}
    listed = _paths(workspace, prefix, lambda: early.update(_regular_files(root, likely)))
    for path in _wanted(listed, workspace.settings.exclude):
        if path in early:
            listing.stamps[path] = early[path]
            continue
        if not path.isascii() and not _is_unicode(path):
            listing.left_out[path.encode(errors="replace").decode()] = "its name is not UTF-8"
            continue
        try:
            found = os.lstat(root + path)
        except OSError:
            absent.append(path)
            continue
        if stat.S_ISREG(found.st_mode):
            listing.stamps[path] = stamp(found)
        elif stat.S_ISLNK(found.st_mode):
            listing.left_out[path] = "a symbolic link"
        elif path.endswith("/"):
            listing.left_out[path] = "a repository or worktree of its own"
        elif os.path.exists(f"{root}{path}/.git") and workspace.contains(path):
            _add_checkout(listing, workspace, path + "/")
        elif stat.S_ISDIR(found.st_mode) and not os.listdir(root + path):
            listing.left_out[path + "/"] = EMPTY_SUBMODULE
    if absent and workspace.repository:
        listing.left_out.update(dict.fromkeys(_outside_sparse(workspace, prefix), OUTSIDE_SPARSE))


def _regular_files(root: str, paths: Iterable[str]) -> Iterator[tuple[str, int]]:
    for path in paths:
        try:
            found = os.lstat(root + path)
        except OSError:
            continue
        if stat.S_ISREG(found.st_mode):
            yield path, stamp(found)


def _outside_sparse(workspace: Workspace, prefix: str) -> set[str]:
    """Return what a sparse checkout leaves out: whole folders, where it can."""
    try:
        listed = split_paths(run_git(workspace.root / prefix, "ls-files", "-zt"))
    except GitError:
        return set()
    exists = cache(lambda path: os.path.lexists(workspace.root / path))
    hidden = set()
    for path in (prefix + entry[2:] for entry in listed if entry.startswith("S ")):
        outwards_in = [*accumulate(part + "/" for part in path.split("/")[:-1]), path]
        hidden.update([each for each in outwards_in if not exists(each)][:1])
    return hidden


def _paths(workspace: Workspace, prefix: str, meanwhile: Callable[[], None]) -> list[str]:
    """List the root or a submodule. A nested repository is listed as a folder, with its slash."""
    if workspace.repository:
        try:
            command = ("ls-files", "-zco", "--exclude-standard")
            listed = run_git(workspace.root / prefix, *command, meanwhile=meanwhile)
        except GitError as error:
            workspace.warn(f"Listing files without git, because {error}.")
        else:
            # Git lists nothing in a folder that an enclosing repository ignores.
            paths = [prefix + path for path in os.fsdecode(listed).split("\0")[:-1] if path != "./"]
            if paths or workspace.repository.top == workspace.root:
                return paths
    return list(_walk(workspace.root, prefix))


def _wanted(paths: list[str], exclude: tuple[str, ...]) -> Iterable[str]:
    environments = tuple(
        path.removesuffix(marker)
        for path in paths
        if path.endswith(_ENVIRONMENT_MARKERS)
        for marker in _ENVIRONMENT_MARKERS
        if path.endswith("/" + marker)
    )
    kept = [
        path
        for path in paths
        if NEVER_INDEXED.isdisjoint(path.split("/")) and not path.startswith(environments)
    ]
    if not exclude:
        return kept
    try:
        return _patterns(exclude).match_files(kept, negate=True)
    except ValueError as error:
        raise CodememError(f"{SETTINGS_FILE}: exclude holds a bad pattern ({error}).") from None


def _walk(root: Path, prefix: str) -> Iterator[str]:
    pending: list[tuple[str, list[tuple[str, GitIgnoreSpec]]]] = [(prefix, [])]
    while pending:
        folder, rules = pending.pop()
        try:
            entries = {entry.name: entry for entry in os.scandir(root / folder)}
        except OSError:
            continue
        if folder != prefix and "pyvenv.cfg" in entries:
            continue
        if folder != prefix and ".git" in entries:
            yield folder
            continue
        if ".gitignore" in entries and entries[".gitignore"].is_file(follow_symlinks=False):
            rules = [(folder, _ignore_rules(root / folder / ".gitignore")), *rules]
        for name, entry in entries.items():
            is_folder = entry.is_dir(follow_symlinks=False)
            path = folder + name + "/" * is_folder
            if name in NEVER_INDEXED or _is_ignored(path, rules):
                continue
            if is_folder:
                pending.append((path, rules))
            else:
                yield path


def _is_ignored(path: str, rules: "list[tuple[str, GitIgnoreSpec]]") -> bool:
    for folder, patterns in rules:
        verdict = patterns.check_file(path.removeprefix(folder)).include
        if verdict is not None:
            return verdict
    return False


def _ignore_rules(file: Path) -> "GitIgnoreSpec":
    try:
        lines = decode(file.read_bytes()).split("\n")
    except OSError:
        lines = []
    return _patterns(line for line in lines if _is_pattern(line))


def _is_pattern(line: str) -> bool:
    """Git passes over a line that it cannot read."""
    try:
        _patterns([line])
    except ValueError:
        return False
    return True


def _patterns(lines: Iterable[str]) -> "GitIgnoreSpec":
    import re

    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(lines)
    except re.error as error:
        raise ValueError(error) from None


def _is_unicode(path: str) -> bool:
    return not any("\ud800" <= character <= "\udfff" for character in path)
