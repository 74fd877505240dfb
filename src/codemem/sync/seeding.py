"""Spares a new worktree or clone its cold index, by starting from another checkout's catalog.

Only what is known of the files and commits that both have is taken. So a poor choice costs time,
and neither gives a wrong answer nor tells of the other checkout's work.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from codemem.code.view import source_of
from codemem.git.commits import newest_hashes
from codemem.git.running import GitError, find_repository, run_git
from codemem.store.build_name import build_name
from codemem.store.catalog_tables.file_rows import FileRow
from codemem.workspace.disk import stamp, write_whole
from codemem.workspace.locations import user_folder
from codemem.workspace.root import DATA_FOLDER, Workspace

_SMALLEST_WORTH_COPYING = 2_000_000  # Bytes. A smaller project is parsed in a moment.
_LARGEST_FOR_HOOK = 150_000_000  # It is copied in about a second.
_MOST_LISTED = 30
_MOST_COMMITS = 10_000


def seed_catalog(workspace: Workspace, cache_folder: Path, *, is_quick: bool) -> None:
    """For a checkout that has never had a cache. One that was dropped is built from source."""
    if not workspace.repository:
        return
    from codemem.store.catalog_copy import copy_catalog

    build = build_name(cache_folder)
    for root in dict.fromkeys(_other_checkouts(workspace)):
        cache = root / DATA_FOLDER / "cache"
        source, repository = cache / build / "catalog.db", find_repository(root)
        if is_quick and _size(source) > _LARGEST_FOR_HOOK:
            continue
        if _is_large(source) and repository and not repository.tracks_under(cache):
            (cache_folder / build).mkdir(exist_ok=True)
            target = cache_folder / build / "catalog.db"
            if copy_catalog(source, target, partial(_as_here, workspace), _commits(workspace)):
                return


def _as_here(workspace: Workspace, row: FileRow) -> FileRow | None:
    """Return the row with this checkout's times if the content is the same, so no scan reads it."""
    try:
        found = os.lstat(os.path.join(workspace.root, row.path))
    except (OSError, ValueError):
        return None
    here = row._replace(stamp=stamp(found), size=found.st_size, modified=found.st_mtime)
    return None if source_of(workspace, row) is None else here


def _commits(workspace: Workspace) -> list[str]:
    with suppress(GitError):
        return newest_hashes(workspace, "HEAD", _MOST_COMMITS)
    return []


def offer_to_clones(workspace: Workspace, catalog_file: Path) -> None:
    """List this checkout in the user's cache, with a commit by which a clone knows it."""
    if _is_large(catalog_file) and (head := workspace.head()):
        others = [line for line in _listed() if line.partition(" ")[2] != str(workspace.root)]
        with suppress(OSError, ValueError):
            _list().parent.mkdir(parents=True, exist_ok=True)
            lines = [f"{head} {workspace.root}", *others][:_MOST_LISTED]
            write_whole(_list(), "\n".join(lines).encode())


def _other_checkouts(workspace: Workspace) -> Iterator[Path]:
    assert workspace.repository
    within = workspace.root.relative_to(workspace.repository.top)
    yield from (top / within for top in workspace.repository.checkouts())
    listed = [line.partition(" ")[::2] for line in _listed()]
    asked = "".join(f"{head}\n" for head, _ in listed).encode()
    with suppress(GitError):
        held = run_git(workspace.root, "cat-file", "--batch-check", stdin=asked) if listed else b""
        for head, root in listed:
            other = find_repository(Path(root))
            if f"{head} commit".encode() in held and other and other.top / within == Path(root):
                yield Path(root)


def _is_large(catalog_file: Path) -> bool:
    """It must also be where its path says: a link could lead to a file that git does track."""
    is_in_place = os.path.realpath(catalog_file) == str(catalog_file)
    return is_in_place and _size(catalog_file) >= _SMALLEST_WORTH_COPYING


def _size(catalog_file: Path) -> int:
    with suppress(OSError):
        return sum(file.stat().st_size for file in catalog_file.parent.glob("catalog.db*"))
    return 0


def _list() -> Path:
    return user_folder("cache") / "checkouts"


def _listed() -> list[str]:
    try:
        return _list().read_text("utf-8").splitlines()
    except (OSError, ValueError):
        return []
