"""The project-wide tables: rows that files add under topics, kept between runs.

Topics are spread over about as many buckets as there are files, and a bucket is read only when one
of its topics is. So a run after an edit costs what the edit asks, however large the project is.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import Any
from zlib import crc32

from codemem.indexer.inference.memo import TABLES
from codemem.indexer.inference.records import Flattener
from codemem.indexer.language import SourceTree

Topic = tuple[Any, ...]
Entry = tuple[Topic, Any]  # One row of a table. Rows of a topic must be sortable.
_Bucket = dict[Topic, dict[tuple[int, str], list[Any]]]  # Rows, by their stage and their file.

# The stages in which rows are added. Rounds of learning follow, from 1.
DECLARING, DECLARING_FOR_FRAMEWORKS = -1, 0
_BUCKETS = "buckets"


class Tables:
    def __init__(self, tree: SourceTree) -> None:
        self._tree = tree
        self._count = next(iter(tree.notes(_BUCKETS)), len(tree.languages) + 1)
        self._owners: dict[Topic, str] = {}
        self._buckets: dict[str, _Bucket] = {}
        self._from_other_shards: _Bucket = {}
        self._added: dict[str, dict[int, list[Entry]]] = {}  # By file, then by stage.
        self._altered_files: set[str] = set()
        self._altered_buckets: set[str] = set()
        self.changed: set[Topic] = set()  # Those whose rows differ from the last run's.

    def owner(self, topic: Topic) -> str:
        """Return who owns the questions about a topic. It is the name of its bucket too."""
        owner = self._owners.get(topic)
        if owner is None:
            number = crc32(ascii(topic).encode()) % self._count
            owner = self._owners[topic] = f"{TABLES} {number}"
        return owner

    def rows(self, topic: Topic, stages: Collection[int]) -> list[Any]:
        held = self._bucket(topic).get(topic, {}), self._from_other_shards.get(topic, {})
        return [
            row
            for by_source in held
            for (stage, _), rows in by_source.items()
            if stage in stages
            for row in rows
        ]

    def replace(self, stage: int, fresh: Mapping[str, list[Entry]]) -> None:
        """Make these the rows that some files add in a stage, and take in the other shards'."""
        flat = Flattener()
        stored = {path: [(topic, flat(row)) for topic, row in fresh[path]] for path in fresh}
        for path, entries in stored.items():
            self._replace(stage, path, entries)
        for shard in self._tree.exchange(stored):
            for path, entries in shard.items():
                for topic, rows in _by_topic(entries).items():
                    self._from_other_shards.setdefault(topic, {})[stage, path] = rows

    def save(self) -> None:
        self._tree.set_note(_BUCKETS, self._count)
        for path in self._altered_files:
            self._tree.set_note(f"rows of {path}", self._added[path])
        for owner in self._altered_buckets:
            self._tree.set_note(f"rows {owner}", self._buckets[owner])

    def _replace(self, stage: int, path: str, entries: list[Entry]) -> None:
        if path not in self._added:
            self._added[path] = next(iter(self._tree.notes(f"rows of {path}")), {})
        if entries == self._added[path].get(stage, []):
            return
        before, after = _by_topic(self._added[path].get(stage, ())), _by_topic(entries)
        self._added[path][stage] = entries
        self._altered_files.add(path)
        for topic in before | after:
            if topic not in before or set(before[topic]) != set(after.get(topic, ())):
                sources = self._bucket(topic).setdefault(topic, {})
                sources.pop((stage, path), None)
                if topic in after:
                    sources[stage, path] = after[topic]
                self._altered_buckets.add(self._owners[topic])
                self.changed.add(topic)

    def _bucket(self, topic: Topic) -> _Bucket:
        owner = self.owner(topic)
        bucket = self._buckets.get(owner)
        if bucket is None:
            bucket = self._buckets[owner] = {}
            for shard in self._tree.notes(f"rows {owner}"):
                for held, sources in shard.items():
                    bucket.setdefault(held, {}).update(sources)
        return bucket


def _by_topic(entries: Iterable[Entry]) -> dict[Topic, list[Any]]:
    grouped: dict[Topic, list[Any]] = {}
    for topic, row in entries:
        grouped.setdefault(topic, []).append(row)
    return grouped
