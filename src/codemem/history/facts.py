"""What is kept of a commit. It depends on that commit alone, so each is read once."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from codemem.git.blobs import BlobReader, blob_stream
from codemem.git.commits import Commit, read_commits, read_patches
from codemem.git.patches import FileDiff
from codemem.history.chores import is_bot, sounds_like_a_chore
from codemem.history.touches import Move, Symbol, Touches, find_touches
from codemem.indexer.registry import DIALECTS, dialect_of
from codemem.schema.errors import Progress
from codemem.store.catalog import WritableCatalog
from codemem.text.masking import masked
from codemem.text.words import search_words
from codemem.workspace.root import DATA_FOLDER, Workspace

_BATCH = 250
_MOST_FILES = 60  # A commit that changes more is about none of them.
_FEW_FILES = 3
_LONGEST_MESSAGE = 4000
# The patches of schemas are not read, since one may be a dump of a whole database.
_SOURCES = [f"*{suffix}" for each in DIALECTS if not each.is_schema for suffix in each.suffixes]
_TRAILER = re.compile(
    r"^(?:[\w-]+-by:|change-id:|git-svn-id:|\(cherry picked from ).*\n?", re.I | re.MULTILINE
)
_SAYS_NOTHING = re.compile(
    r"(?:initial|first) (?:commit|import)\W*$|(?:fixup|squash)! |merge (?:branch|commit) .*\Z", re.I
)


class CommitFacts(NamedTuple):
    message: str  # Empty for a commit that is left out.
    author: str
    time: int
    is_chore: bool
    changed: dict[Symbol, int]  # How many lines.
    moves: list[Move]
    paths: list[str]  # None are given for a commit that changes very many.


def commit_facts(
    workspace: Workspace,
    catalog: WritableCatalog,
    hashes: list[str],
    progress: Progress | None = None,
) -> dict[str, CommitFacts]:
    """Return the facts in the order asked, reading those that are not kept yet."""
    known = catalog.derived.commits(hashes)
    if unread := [name for name in hashes if name not in known]:
        assert workspace.repository
        with blob_stream(workspace.repository) as read:
            for start in range(0, len(unread), _BATCH):
                if progress:
                    progress("Reading history", start, len(unread))
                batch = dict(_read(workspace, unread[start : start + _BATCH], read))
                with catalog.writing():
                    catalog.derived.put_commits(batch)
                known |= batch
    return {name: CommitFacts._make(known[name]) for name in hashes}


def facts_without_diffs(workspace: Workspace, hashes: list[str]) -> dict[str, CommitFacts]:
    """Read what commits say and which files they change, many times as fast."""
    commits = read_commits(workspace, hashes) if hashes else ()
    # With a file to show for it, a commit is not taken to have changed white space alone.
    return {
        commit.hash: _facts(commit, Touches({("", ""): 1}, []), _message(commit))
        for commit in commits
    }


def _read(
    workspace: Workspace, hashes: list[str], read: BlobReader
) -> Iterator[tuple[str, tuple[object, ...]]]:
    commits = list(read_commits(workspace, hashes))
    focused = [commit.hash for commit in commits if 0 < len(commit.files) <= _MOST_FILES]
    diffs: dict[str, list[FileDiff]] = {}
    for name, _, diff in read_patches(workspace, focused, _SOURCES, "--ignore-all-space"):
        diffs.setdefault(name, []).append(diff)
    is_whole_repository = workspace.repository and workspace.repository.top == workspace.root
    for commit in commits:
        # A submodule's name may end as a source file's does.
        blobs = {"", *(file.blob for file in commit.files)}
        touches = find_touches([d for d in diffs.get(commit.hash, ()) if d.blob in blobs], read)
        is_ours = commit.files or is_whole_repository
        yield commit.hash, tuple(_facts(commit, touches, _message(commit) if is_ours else ""))


def _facts(commit: Commit, touches: Touches, message: str) -> CommitFacts:
    changed, moves = touches
    files = [file for file in commit.files if DATA_FOLDER not in file.path.split("/")]
    renames = [((f.old_path, ""), (f.path, "")) for f in files if f.old_path != f.path]
    is_bulk = len(files) > _MOST_FILES
    others = [file.path for file in files if file.blob and not dialect_of(file.path)]
    # Nearly every change to code touches a changelog or a doc, and is not about it.
    if len(files) <= _FEW_FILES or not (changed or is_bulk):
        changed |= {(path, ""): 1 for path in others}
    if commit.files and not files:
        message = ""
    is_idle = bool(files) and not changed and not renames
    is_chore = is_bulk or is_idle or sounds_like_a_chore(commit.message.partition("\n")[0])
    is_chore |= is_bot(commit.author, commit.email)
    paths = [] if is_bulk else [file.path for file in files]
    return CommitFacts(
        message, commit.author, commit.time, is_chore, changed, moves + renames, paths
    )


def _message(commit: Commit) -> str:
    """Return what a person said of a commit, or "" if nobody said anything."""
    message = _TRAILER.sub("", commit.message.replace("\r", "")).strip()
    says_little = _SAYS_NOTHING.match(message) or len(search_words(message[:200])) < 2
    if commit.is_merge or is_bot(commit.author, commit.email) or says_little:
        return ""
    return masked(message[: 2 * _LONGEST_MESSAGE])[:_LONGEST_MESSAGE]
