"""Resolves a large family from scratch on several cores. Each worker takes a shard of the files.

A worker can read every file, and works out for itself whatever its shard needs from the others.
Only the rows of the project's tables cross between workers, once in each round.
"""

import gc
import marshal
from collections.abc import Mapping
from contextlib import ExitStack, closing
from itertools import islice
from typing import Any

from codemem.indexer.registry import load_family
from codemem.schema.code import FileFacts
from codemem.store.catalog_tables.edge_rows import (
    PackedFile,
    PackedFiles,
    PackedNotes,
    pack_resolved,
)
from codemem.store.catalog_tables.file_rows import unpack_code
from codemem.store.database import pack
from codemem.workspace.child import Child, ask_parent, cores

Sources = dict[str, tuple[str, str, bytes]]  # By path: language, namespace and packed code.

_FEWEST_BYTES_PER_WORKER = 250_000  # Of packed code: a few times what it costs to start one.
_MOST_WORKERS = 4  # They repeat some of each other's work, and each needs the memory for it.
_RUNS_PER_SHARD = 8
_SECONDS = 3600


def divide(sources: Sources) -> list[list[str]]:
    """Cut the paths into shards of equal weight. Each gets several runs of neighbours.

    Neighbours ask alike, so they belong together. But one part of a project, such as its tests,
    may be cheap in one round and dear in the next, and each round waits for its slowest shard.
    """
    total = sum(len(code) for _, _, code in sources.values())
    count = max(1, min(cores(), _MOST_WORKERS, total // _FEWEST_BYTES_PER_WORKER))
    shards: dict[int, list[str]] = {}
    before = 0
    for path, (_, _, code) in sources.items():
        shards.setdefault(before * count * _RUNS_PER_SHARD // total % count, []).append(path)
        before += len(code)
    return list(shards.values())


def resolve_shards(
    family: str,
    sources: Sources,
    manifests: Mapping[str, str],
    shards: list[list[str]],
    has_borders: bool,
) -> tuple[PackedFiles, PackedNotes]:
    with ExitStack() as stack:
        workers = [stack.enter_context(closing(Child(__name__))) for _ in shards]
        for worker, shard in zip(workers, shards, strict=True):
            worker.send(
                "resolve_shard", family, sources, manifests, shard, has_borders, seconds=_SECONDS
            )
        while isinstance((answers := [worker.receive() for worker in workers])[0], bytes):
            for number, worker in enumerate(workers):
                worker.reply(answers[:number] + answers[number + 1 :])
    files: PackedFiles = {}
    notes: PackedNotes = {}
    for own_files, own_notes in answers:
        files |= {path: PackedFile._make(file) for path, file in own_files.items()}
        for name, note in own_notes.items():
            notes.setdefault(name, []).append(note)
    return files, notes


def resolve_shard(
    family: str, sources: Sources, manifests: dict[str, str], shard: list[str], has_borders: bool
) -> None:
    """Run in a worker."""
    gc.disable()
    tree = _ShardTree(sources, manifests, shard)
    tree.has_borders = has_borders
    resolver = load_family(family).resolve(tree)
    # The resolver is left unfinished: it would spend a tenth of the time on freeing its memory.
    files = {path: tuple(pack_resolved(file)) for path, file in islice(resolver, len(shard))}
    ask_parent((files, tree.new_notes))


class _ShardTree:
    """A `SourceTree` with no past."""

    changed = None
    paths_differ = has_borders = False

    def __init__(self, sources: Sources, manifests: dict[str, str], shard: list[str]) -> None:
        self._sources = sources
        self.languages = {path: source[0] for path, source in sources.items()}
        self.manifests = manifests
        self.shard = shard
        self.new_notes: dict[str, bytes] = {}

    def facts(self, path: str) -> FileFacts:
        _, namespace, code = self._sources[path]
        return unpack_code(code, namespace)

    def drop_notes(self) -> None:
        pass

    def notes(self, name: str) -> list[Any]:
        return []

    def set_note(self, name: str, value: Any) -> None:
        self.new_notes[name] = pack(value)

    def exchange(self, value: Any) -> list[Any]:
        return list(map(marshal.loads, ask_parent(marshal.dumps(value))))
