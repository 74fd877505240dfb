"""The project-wide tables: rows that files add under topics, kept between runs.

Topics are spread over buckets, whose number follows that of the files. A bucket stays packed until
one of its topics is read. So a run after an edit costs what the edit asks, however large the
project is, and a cold run holds little more than the rows that it is reading.
"""

import marshal
from collections.abc import Iterable
from typing import Any
from zlib import crc32

from codemem.indexer.inference.memo import TABLES
from codemem.indexer.inference.records import Flattener
from codemem.indexer.language import SourceTree

Topic = tuple[Any, ...]
Entry = tuple[Topic, Any]  # One row of a table. Rows of a topic must be sortable.
FileEntries = Iterable[tuple[str, list[Entry]]]  # Each file's path, and the rows that it adds.
_Rows = dict[Topic, dict[str, list[Any]]]  # Those of one bucket and stage, by topic and by file.
_PackedBucket = dict[int, list[bytes]]  # For each stage, the `_Rows` that each shard added.

# The stages in which rows are added. Rounds of learning follow, from 1.
DECLARING, DECLARING_FOR_FRAMEWORKS = -1, 0
_BUCKETS = "buckets"
_FILES_PER_BUCKET = 2


class Tables:
    def __init__(self, tree: SourceTree) -> None:
        self._tree = tree
        self._count = next(iter(tree.notes(_BUCKETS)), len(tree.languages) // _FILES_PER_BUCKET + 1)
        self._owners: dict[Topic, str] = {}
        self._packed: dict[str, _PackedBucket] = {}
        self._unpacked: dict[tuple[str, int], _Rows] = {}
        self._by_file: dict[str, dict[int, bytes]] = {}  # What each adds in each stage.
        self._altered_files: set[str] = set()
        self._unsaved: dict[str, _PackedBucket] = {}
        self.changed: set[Topic] = set()  # Those whose rows differ from the last run's.

    def owner(self, topic: Topic) -> str:
        """Return who owns the questions about a topic. It is the name of its bucket too."""
        subject = topic[:2]  # Topics about one file are mostly read and written together.
        owner = self._owners.get(subject)
        if owner is None:
            number = crc32(ascii(subject).encode()) % self._count
            owner = self._owners[subject] = f"{TABLES} {number}"
        return owner

    def rows(self, topic: Topic, stages: Iterable[int]) -> list[Any]:
        owner = self.owner(topic)
        return [
            row
            for stage in stages
            for rows in self._rows_in(owner, stage).get(topic, {}).values()
            for row in rows
        ]

    def fill(self, stage: int, fresh: FileEntries) -> None:
        """In a run with no past, add this shard's rows for a stage, and take in the others'."""
        buckets: dict[str, _Rows] = {}
        for path, entries in _flattened(fresh):
            if entries:
                self._by_file.setdefault(path, {})[stage] = marshal.dumps(entries)
                self._altered_files.add(path)
            for topic, rows in _by_topic(entries).items():
                buckets.setdefault(self.owner(topic), {}).setdefault(topic, {})[path] = rows
        own = {owner: marshal.dumps(rows) for owner, rows in buckets.items()}
        for owner, piece in own.items():
            self._unsaved.setdefault(owner, {})[stage] = [piece]
        for shard in (own, *self._tree.exchange(own)):
            for owner, piece in shard.items():
                self._packed.setdefault(owner, {}).setdefault(stage, []).append(piece)
                self._unpacked.pop((owner, stage), None)

    def replace(self, stage: int, fresh: FileEntries) -> None:
        """After an edit, make these the rows that some files add in a stage."""
        altered: set[str] = set()
        for path, entries in list(_flattened(fresh)):
            before, after = _by_topic(self._swap(stage, path, entries)), _by_topic(entries)
            for topic in before | after:
                if set(before.get(topic, ())) != set(after.get(topic, ())):
                    by_file = self._rows_in(self.owner(topic), stage).setdefault(topic, {})
                    by_file.pop(path, None)
                    if topic in after:
                        by_file[path] = after[topic]
                    altered.add(self.owner(topic))
                    self.changed.add(topic)
        for owner in altered:
            self._packed[owner][stage] = [marshal.dumps(self._unpacked[owner, stage])]
            self._unsaved[owner] = self._packed[owner]

    def pack_up(self) -> None:
        """Free the rows that were read. They are unpacked again when they are next asked for."""
        self._unpacked.clear()

    def save(self) -> None:
        self._tree.set_note(_BUCKETS, self._count)
        for path in self._altered_files:
            self._tree.set_note(f"rows of {path}", self._by_file[path])
        for owner, bucket in self._unsaved.items():
            self._tree.set_note(f"rows {owner}", bucket)

    def _swap(self, stage: int, path: str, entries: list[Entry]) -> list[Entry]:
        """Note what a file adds in a stage, and return what it added before."""
        if path not in self._by_file:
            self._by_file[path] = next(iter(self._tree.notes(f"rows of {path}")), {})
        stages = self._by_file[path]
        before: list[Entry] = marshal.loads(stages[stage]) if stage in stages else []
        if entries != before:
            stages[stage] = marshal.dumps(entries)
            self._altered_files.add(path)
        return before

    def _rows_in(self, owner: str, stage: int) -> _Rows:
        rows = self._unpacked.get((owner, stage))
        if rows is None:
            rows = self._unpacked[owner, stage] = {}
            for piece in self._bucket(owner).get(stage, ()):
                for topic, by_file in marshal.loads(piece).items():
                    rows.setdefault(topic, by_file).update(by_file)
        return rows

    def _bucket(self, owner: str) -> _PackedBucket:
        if owner not in self._packed:
            bucket = self._packed[owner] = {}
            for shard in self._tree.notes(f"rows {owner}"):
                for stage, pieces in shard.items():
                    bucket.setdefault(stage, []).extend(pieces)
        return self._packed[owner]


def _flattened(fresh: FileEntries) -> FileEntries:
    for path, entries in fresh:
        flat = Flattener()
        yield path, [(topic, flat(row)) for topic, row in entries]


def _by_topic(entries: Iterable[Entry]) -> dict[Topic, list[Any]]:
    grouped: dict[Topic, list[Any]] = {}
    for topic, row in entries:
        grouped.setdefault(topic, []).append(row)
    return grouped
