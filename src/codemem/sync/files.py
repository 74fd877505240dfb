"""Brings the catalog's files and definitions in line with the disk."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress

from codemem.indexer.manifests import LARGEST_MANIFEST, is_manifest, manifest_problem
from codemem.indexer.recognising import FIRST_LINE_BYTES, may_be_script, recognise
from codemem.indexer.registry import Dialect, dialect_of, load
from codemem.indexer.source import LARGEST_SOURCE, UnreadableSourceError, content_digest, normalise
from codemem.schema.code import FileFacts
from codemem.schema.errors import Progress
from codemem.store.catalog import CODE, EXTENDED, FILES, LANGUAGES, NAMES, WritableCatalog
from codemem.store.catalog_tables.file_rows import FileRow, unpack_outline
from codemem.store.catalog_tables.link_rows import AWAITS_SCAN, WANTS_SCAN
from codemem.sync.extraction import Job, extract_all
from codemem.text.decoding import decode
from codemem.workspace.disk import ABSENT
from codemem.workspace.root import Workspace


class FileUpdate:
    """One pass over files whose stamps differ from the catalog's, inside a write transaction."""

    def __init__(self, workspace: Workspace, catalog: WritableCatalog) -> None:
        self._workspace = workspace
        self._catalog = catalog
        self._awaiting_facts: dict[str, list[FileRow]] = {}
        self._digest_of_job: dict[str, str] = {}
        self._new_digests: set[str] = set()
        self._old_digests: set[str] = set()
        self._changed_words: set[str] = set()
        self._code_changed = self._names_changed = False
        self._mapped: dict[str, str] = catalog.note(LANGUAGES, {})
        self._extended = set(catalog.note(EXTENDED, ()))
        self.parsed = 0

    def apply(self, stamps: Mapping[str, int], progress: Progress) -> None:
        files = self._catalog.files
        total = sum(stamp != ABSENT and bool(dialect_of(path)) for path, stamp in stamps.items())
        for path, packed in extract_all(self._jobs(stamps)):
            digest = self._digest_of_job.pop(path)
            if not isinstance(packed, str):
                files.put_facts(digest, packed)
            for row in self._awaiting_facts.pop(digest):
                if isinstance(packed, str):
                    self._put(row._replace(digest="", problem=packed))
                else:
                    self._put(row, unpack_outline(packed[0]))
            progress("Parsing", self.parsed, total)
        files.drop_unused_facts(self._old_digests)
        if self._changed_words:
            self._catalog.mark_changed(FILES)
            self._catalog.links.queue_watchers(self._changed_words)
            self._catalog.links.queue_unsettled(WANTS_SCAN if self._names_changed else AWAITS_SCAN)
            self._catalog.derived.queue(self._changed_words & stamps.keys(), self._changed_words)
        if self._code_changed:
            self._catalog.mark_changed(CODE)
        if self._names_changed:
            self._catalog.mark_changed(NAMES)

    def _jobs(self, stamps: Mapping[str, int]) -> Iterator[Job]:
        """Store what needs no parsing, and yield the rest."""
        files = self._catalog.files
        for path, stamp in sorted(stamps.items()):
            if stamp == ABSENT:
                self._remove(path)
                continue
            row, source = self._read(path, stamp)
            if not row.digest:
                self._put(row)
            elif (before := files.get(path)) and (before.digest, before.size) == (
                row.digest,
                row.size,
            ):
                files.put(before._replace(stamp=row.stamp, modified=row.modified))
            elif files.has_facts(row.digest):
                self._put(row, files.outline(row.digest))
            elif row.digest in self._awaiting_facts:
                self._awaiting_facts[row.digest].append(row)
            else:
                self._awaiting_facts[row.digest] = [row]
                self._digest_of_job[path] = row.digest
                self._new_digests.add(row.digest)
                yield path, row.language, source

    def _read(self, path: str, stamp: int) -> tuple[FileRow, bytes]:
        row = FileRow(path, stamp)
        if not (dialect := self._dialect(path)):
            return row._replace(problem=self._manifest_problem(path)), b""
        try:
            raw = self._workspace.read(path, LARGEST_SOURCE + 1)
            modified = os.stat(os.path.join(self._workspace.root, path)).st_mtime
            source = normalise(raw, dialect)
        except OSError as error:
            return row._replace(problem=error.strerror or "it cannot be read"), b""
        except UnreadableSourceError as error:
            return row._replace(problem=str(error)), b""
        lines = source.count(b"\n") + (bool(source) and not source.endswith(b"\n"))
        digest = content_digest(dialect, source)
        row = FileRow(path, stamp, digest, dialect.language, len(raw), lines, modified)
        return row._replace(is_test=load(dialect).is_test(path)), source

    def _dialect(self, path: str) -> Dialect | None:
        start = b""
        if may_be_script(path):
            with suppress(OSError):
                start = self._workspace.read(path, FIRST_LINE_BYTES)
        return recognise(path, start, self._mapped)

    def _manifest_problem(self, path: str) -> str:
        if not is_manifest(path):
            return ""
        try:
            return manifest_problem(path, decode(self._workspace.read(path, LARGEST_MANIFEST + 1)))
        except OSError as error:
            return error.strerror or "it cannot be read"

    def _put(self, row: FileRow, facts: FileFacts | None = None) -> None:
        if facts:
            row = row._replace(namespace=facts.namespace, problem=facts.problem)
            self.parsed += row.digest in self._new_digests
        before = self._catalog.files.get(row.path)
        self._catalog.files.put(row)
        self._record_change(row.path, before, facts, came_or_went=not before)

    def _remove(self, path: str) -> None:
        if before := self._catalog.files.get(path):
            self._catalog.files.remove(path)
            self._record_change(path, before, None, came_or_went=True)

    def _record_change(
        self, path: str, before: FileRow | None, facts: FileFacts | None, *, came_or_went: bool
    ) -> None:
        *folders, name = path.split("/")
        self._changed_words.add(path)
        if came_or_went:
            self._names_changed = True
            self._changed_words.add(name)
            self._changed_words.update(
                "/".join(folders[:n]) + "/" for n in range(1, len(folders) + 1)
            )
        if before and before.digest:
            self._old_digests.add(before.digest)
        if facts or (before and before.digest):
            names = self._catalog.files.set_definitions(path, facts)
            self._changed_words |= names
            self._names_changed |= bool(names)
            self._code_changed = True
        elif not self._code_changed:
            self._code_changed = is_manifest(path) or name in self._extended
