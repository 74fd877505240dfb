"""Commits as episodes, linked to the code that they changed as it is named today."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from codemem.indexer.registry import DIALECTS, dialect_of
from codemem.memory.ids import derived_id
from codemem.memory.secrets import redact
from codemem.schema.errors import Progress
from codemem.schema.memory import DERIVED, EPISODIC, Place, Record, StoredLink
from codemem.schema.times import timestamp
from codemem.schema.words import search_words
from codemem.store.catalog import MEMORIES, WritableCatalog
from codemem.sync.derived.touches import Move, Symbol, Touches, Trail, find_touches
from codemem.workspace import history
from codemem.workspace.history import BlobReader, Commit
from codemem.workspace.root import DATA_FOLDER, Workspace

_ORIGIN = "/commits"  # No path starts so.
_BATCH = 250
_MOST_FILES = 60  # A commit that changes more is about none of them.
_FEW_FILES = 3
_MOST_LINKS = 60
_LONGEST_MESSAGE = 4000
_LATEST_TIME = 2**35
_IMPORTANCE, _CHORE_IMPORTANCE = 0.35, 0.25
_WHY = "the commit changed it"
_SUFFIXES = [suffix for dialect in DIALECTS for suffix in dialect.suffixes]
_BOT = re.compile(r"\[bot\]|\bbot\b|dependabot|renovate\b|github-actions|pre-commit-ci", re.I)
_TRAILER = re.compile(
    r"^(?:[\w-]+-by:|change-id:|git-svn-id:|\(cherry picked from ).*\n?", re.I | re.MULTILINE
)
_SAYS_NOTHING = re.compile(r"(?:initial|first) (?:commit|import)\W*$|(?:fixup|squash)! ", re.I)
_CHORE = re.compile(
    r"^style\b|\b(?:re-?format\w*|(?:run|ran|apply|applied|with) (?:black|ruff|prettier|isort)"
    r"|pyupgrade|gofmt|rustfmt|clang-format|flake8|mypy|pyright|lint|pep-?8|typos?|bump\w*|pre-commit)\b",
    re.I,
)


class _Facts(NamedTuple):
    """What is kept of a commit. It depends on that commit alone, so each is read once."""

    message: str  # Empty for a commit that is left out.
    author: str
    time: int
    is_chore: bool
    changed: dict[Symbol, int]
    moves: list[Move]


def update_commits(
    workspace: Workspace, catalog: WritableCatalog, head: str, count: int, progress: Progress
) -> None:
    """Make the newest commits the only ones that are memories. Without a `head` there are none."""
    hashes = history.newest_hashes(workspace, head, count) if head else []
    records = list(_records(workspace, catalog, hashes, progress))
    with catalog.writing():
        if catalog.derived.replace(_ORIGIN, records):
            catalog.mark_changed(MEMORIES)
        catalog.derived.forget_old_commits(hashes)


def _records(
    workspace: Workspace, catalog: WritableCatalog, hashes: list[str], progress: Progress
) -> Iterator[Record]:
    """Return the memories of a history, which is given from the newest commit back."""
    known = catalog.derived.commits(hashes)
    if unread := [name for name in hashes if name not in known]:
        assert workspace.repository
        with history.blob_reader(workspace.repository) as read:
            for start in range(0, len(unread), _BATCH):
                progress("Reading history", start, len(unread))
                batch = dict(_read(workspace, unread[start : start + _BATCH], read))
                with catalog.writing():
                    catalog.derived.put_commits(batch)
                known |= batch
    trail = Trail()
    for name in hashes:
        facts = _Facts._make(known[name])
        if facts.message:
            yield _record(name, facts, trail)
        trail.add_earlier(facts.moves)


def _read(
    workspace: Workspace, hashes: list[str], read: BlobReader
) -> Iterator[tuple[str, tuple[object, ...]]]:
    commits = list(history.read_commits(workspace, hashes))
    focused = [commit.hash for commit in commits if 0 < len(commit.files) <= _MOST_FILES]
    edits = history.read_edits(workspace, focused, _SUFFIXES)
    is_whole_repository = workspace.repository and workspace.repository.top == workspace.root
    for commit in commits:
        touches = find_touches(commit.files, edits.get(commit.hash, {}), read)
        is_ours = commit.files or is_whole_repository
        yield commit.hash, tuple(_facts(commit, touches, _message(commit) if is_ours else ""))


def _facts(commit: Commit, touches: Touches, message: str) -> _Facts:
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
    is_chore = is_bulk or is_idle or bool(_CHORE.search(message.partition("\n")[0]))
    return _Facts(message, commit.author, commit.time, is_chore, changed, moves + renames)


def _message(commit: Commit) -> str:
    """Return what a person said of a commit, or "" if nobody said anything."""
    message = _TRAILER.sub("", commit.message.replace("\r", "")).strip()
    is_by_bot = _BOT.search(f"{commit.author} {commit.email}")
    says_little = _SAYS_NOTHING.match(message) or len(search_words(message[:200])) < 2
    if commit.is_merge or is_by_bot or says_little:
        return ""
    return redact(message[: 2 * _LONGEST_MESSAGE])[:_LONGEST_MESSAGE]


def _record(name: str, facts: _Facts, trail: Trail) -> Record:
    most_changed = sorted(facts.changed, key=lambda symbol: (-facts.changed[symbol], symbol))
    symbols = list(dict.fromkeys(map(trail.today, most_changed[:_MOST_LINKS])))
    # The more that a commit changed, the less it is about any one thing.
    relevance = round(max(len(facts.changed), 1) ** -0.25, 2)
    targets = (Place(*symbol).target for symbol in symbols)
    return Record(
        id=derived_id("commit", name),
        content=facts.message,
        scope=DERIVED,
        type=EPISODIC,
        category="commit",
        importance=_CHORE_IMPORTANCE if facts.is_chore else _IMPORTANCE,
        author=facts.author,
        created_at=timestamp(min(facts.time, _LATEST_TIME)),
        links=tuple(StoredLink(at, relevance=relevance, why=_WHY) for at in targets),
        source=f"commit:{name}",
    )
