"""The project's code, as it is on disk and as commits hold it."""

import os
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Any, TypeVar, cast

from codemem.code.memos import Memos
from codemem.code.source_file import SourceFile
from codemem.git.blobs import read_versions
from codemem.git.versions import commits_touching
from codemem.indexer.registry import Dialect, dialect_of
from codemem.indexer.source import LARGEST_SOURCE, UnreadableSourceError, content_digest, normalise
from codemem.schema.code import Definition
from codemem.schema.memory import FOLDER, Place
from codemem.store.catalog import HIDDEN, Catalog
from codemem.store.catalog_tables.file_rows import FileRow
from codemem.store.catalog_tables.link_rows import AWAITS_SCAN, WANTS_SCAN
from codemem.workspace.disk import stamp_of
from codemem.workspace.root import Workspace

ROOT_FOLDER = "./"
_MOST_VERSIONS = 40
Shared = TypeVar("Shared")
Answer = TypeVar("Answer")


class Lookups:
    """What some work depended on, so that only a change to that repeats it.

    A file's path is watched for any change to it. A name, a file name or a folder is watched
    for one that comes or goes.
    """

    def __init__(self) -> None:
        self.watches: set[str] = set()
        # The stamps of paths that a scan does not list: ignored files, or those that are gone.
        self.unlisted: dict[str, int] = {}
        self.wants_scan = False  # Whether a scan would improve the answer, and is worth making.
        self.awaits_scan = False  # The same, where it can wait for whoever scans next.

    @property
    def when_to_repeat(self) -> int | None:
        """Return the answer's place in the queue of links, or None if it is settled."""
        return WANTS_SCAN if self.wants_scan else AWAITS_SCAN if self.awaits_scan else None


class CodeView:
    """Looks up code, and can tell what a piece of work looked up."""

    def __init__(
        self,
        workspace: Workspace,
        catalog: Catalog,
        *,
        is_current: bool,
        memos: Memos | None = None,
        lasting: dict[Hashable, Any] | None = None,
    ) -> None:
        self.workspace = workspace
        self.catalog = catalog
        self.is_current = is_current  # Whether every file has just been looked at.
        self.knows_every_name = True  # Not before every file has been parsed once.
        self.memos = memos or Memos(catalog)
        self._lasting = {} if lasting is None else lasting
        self._lookups = Lookups()
        self._hidden: set[str] | None = None
        self._shared: dict[object, Any] = {}
        self._named: dict[str, list[Place]] = {}
        self._source_files: dict[str, SourceFile | None] = {}
        self._old_contents: dict[tuple[str, str], bytes | None] = {}  # By commit and path.
        self._old_files: dict[tuple[str, str], SourceFile | None] = {}

    def traced(self, work: Callable[..., Answer], *arguments: Any) -> tuple[Answer, Lookups]:
        """Do `work(*arguments, self)`, and return its answer with what that depends on."""
        outer = self._lookups
        self._lookups = lookups = Lookups()
        try:
            return work(*arguments, self), lookups
        finally:
            self._lookups = outer

    def reused(self, key: Hashable, work: Callable[..., Answer], *arguments: Any) -> Answer:
        """Do `work(*arguments, self)` once for many links. It may depend on watched words alone."""
        if key not in self._shared:
            self._shared[key] = self.traced(work, *arguments)
        answer, lookups = self._shared[key]
        self._lookups.watches.update(lookups.watches)
        return cast("Answer", answer)

    def lasting(self, key: Hashable, work: Callable[..., Answer], *arguments: Any) -> Answer:
        """Do `work(*arguments, catalog)` once, for as long as the catalog's files stay the same."""
        if key not in self._lasting:
            self._lasting[key] = work(*arguments, self.catalog)
        return cast("Answer", self._lasting[key])

    def watch(self, *words: str) -> None:
        """Make the answer in hand depend on these paths or names."""
        self._lookups.watches.update(words)

    def await_scan(self, *, ask_for_one: bool) -> None:
        """Have the answer in hand worked out again once every file has been looked at."""
        if not self.is_current:
            self._lookups.awaits_scan = True
            self._lookups.wants_scan |= ask_for_one

    def shared(self, make: "Callable[[CodeView], Shared]") -> Shared:
        """Return something that is made once for all the links that this view serves."""
        if make not in self._shared:
            self._shared[make] = make(self)
        return cast("Shared", self._shared[make])

    def at_path(self, path: str) -> Place | None:
        """Return the file or folder at a path from the root, indexed or not."""
        bare = path.rstrip("/")
        self.watch(bare, bare + "/")
        if bare == ".":
            return Place(ROOT_FOLDER, kind=FOLDER)
        if listed := self.listed_at(path):
            return listed
        if not self.workspace.contains(bare) or ".git" in bare.split("/"):
            return None
        full = os.path.join(self.workspace.root, bare)
        self._lookups.unlisted[bare] = stamp_of(full)
        if not (os.path.exists(full) and self.workspace.has_exact_case(bare)):
            return None
        if os.path.isdir(full):
            return Place(bare + "/", kind=FOLDER)
        return Place(path) if bare == path and os.path.isfile(full) else None

    def listed_at(self, path: str) -> Place | None:
        """Like `at_path`, without the files that git or the settings leave out."""
        folder = path.rstrip("/") + "/"
        self.watch(path, folder)
        if self.catalog.files.get(path):
            return Place(path)
        return Place(folder, kind=FOLDER) if self.catalog.files.paths_under(folder, 1) else None

    def is_hidden(self, path: str) -> bool:
        """Say whether a sparse checkout or an empty submodule keeps a path from view."""
        if self._hidden is None or not self.is_current:
            self._hidden = set(self.catalog.note(HIDDEN, ()))
        around = accumulate(part + "/" for part in path.rstrip("/").split("/"))
        return bool(self._hidden) and not self._hidden.isdisjoint([path, *around])

    def paths_ending(self, suffix: str) -> list[str]:
        name = suffix.rpartition("/")[2]
        self.watch(name)
        named = self.catalog.files.paths_named(name)
        return [path for path in named if f"/{path}".endswith(f"/{suffix}")]

    def named(self, name: str) -> list[Place]:
        self.watch(name)
        # Many memories mention the same common names. Until a scan, the answer may still change.
        if name not in self._named or not self.is_current:
            self._named[name] = self.catalog.files.named(name)
        return self._named[name].copy()

    def defined_in(self, path: str) -> list[Place]:
        self.watch(path)
        return self.catalog.files.defined_in(path)

    def fields_named(self, name: str) -> list[Place]:
        self.watch(name)
        return self.catalog.files.fields_named(name)

    def fields_in(self, path: str) -> list[Place]:
        self.watch(path)
        return self.catalog.files.fields_in(path)

    def definition(self, path: str, key: str) -> Place | None:
        """Return the definition or field with a key."""
        self.watch(path)
        return self.catalog.files.definition(path, key)

    def namespace(self, path: str) -> str:
        self.watch(path)
        row = self.catalog.files.get(path)
        return row.namespace if row else ""

    def outline(self, path: str) -> list[Definition]:
        """Return a file's definitions as they were indexed."""
        self.watch(path)
        row = self.catalog.files.get(path)
        return self.catalog.files.outline(row.digest).definitions if row and row.digest else []

    def content(self, path: str, limit: int = -1) -> bytes | None:
        """Return a file's bytes as they are on disk now."""
        self.watch(path)
        try:
            return self.workspace.read(path, limit)
        except OSError:
            return None

    def dialect(self, path: str) -> Dialect | None:
        """Unlike `dialect_of`, it knows the indexed files that their suffixes do not give away."""
        row = self.catalog.files.get(path)
        return dialect_of(path, row.language if row else "")

    def source_file(self, path: str) -> SourceFile | None:
        """Return a source file as it is on disk now, with definitions that fit it."""
        self.watch(path)
        if path not in self._source_files:
            raw = self.content(path, LARGEST_SOURCE + 1) if self.dialect(path) else None
            self._source_files[path] = SourceFile.of(path, raw, self.memos)
        return self._source_files[path]

    def read_ahead(self, commits: Iterable[str], paths: Sequence[str]) -> None:
        """Ask git once for many versions that will be wanted."""
        wanted = {(commit, path) for commit in commits for path in paths}
        unread = [version for version in wanted if version not in self._old_contents]
        self._old_contents.update(zip(unread, read_versions(self.workspace, unread), strict=True))

    def content_at(self, commit: str, path: str) -> bytes | None:
        self.read_ahead([commit], [path])
        return self._old_contents[commit, path]

    def source_file_at(self, commit: str, path: str) -> SourceFile | None:
        if (commit, path) not in self._old_files:
            raw = self.content_at(commit, path)
            self._old_files[commit, path] = SourceFile.of(path, raw, self.memos)
        return self._old_files[commit, path]

    def likely_commits(self, path: str, anchored_at: str) -> Iterator[str]:
        """An anchor's commit lacks code that was not committed yet, and a squash drops it."""
        yield anchored_at
        newest = [commit for commit, _ in commits_touching(self.workspace, [path], _MOST_VERSIONS)]
        self.read_ahead(newest, [path])
        yield from newest


def indexed_source(workspace: Workspace, catalog: Catalog, path: str, digest: str) -> bytes | None:
    """Return a file's source, or None if it is no longer what the catalog has parsed."""
    row = catalog.files.get(path)
    return source_of(workspace, row._replace(digest=digest)) if row else None


def source_of(workspace: Workspace, row: FileRow) -> bytes | None:
    dialect = dialect_of(row.path, row.language)
    try:
        source = normalise(workspace.read(row.path, LARGEST_SOURCE + 1), dialect)
    except (OSError, UnreadableSourceError):
        return None
    return source if dialect and content_digest(dialect, source) == row.digest else None


def place_of(path: str, definition: Definition) -> Place:
    return Place(path, definition.key, definition.kind, definition.line)
