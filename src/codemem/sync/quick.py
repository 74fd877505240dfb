"""Brings up to date as little as a hook needs. A scan is left to a process that can outlive it."""

import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from codemem.programs import detached
from codemem.schema.memory import WRITTEN_SCOPES, Filters
from codemem.store.catalog_tables.link_rows import WANTS_SCAN
from codemem.sync.engine import Sync
from codemem.sync.need import CURRENT, MAY_LAG, Need
from codemem.workspace.disk import differs, stamp_of

if TYPE_CHECKING:
    from subprocess import Popen

_SECONDS_FOR_SCAN = 2.0  # Enough for most projects, and seldom needed.
_SECONDS_FOR_EDGES = 2.5
_FEW_MEMORIES = 300
_WRITTEN = Filters(scopes=WRITTEN_SCOPES)
_FOLDERS = "memory folders when a hook last read them"
_SCANNING_MODULE = "codemem.sync.background"


def update_quickly(sync: Sync, need: Need, *, after_damage: bool) -> None:
    if not sync.was_ever_scanned:
        # After damage the agent is not kept waiting: the disk itself may be at fault.
        start_scan(sync, wait=0 if after_damage else _SECONDS_FOR_SCAN)
        if after_damage or not sync.was_ever_scanned:
            return
    if need.new_commits and sync.head != sync.workspace.head():
        start_scan(sync, wait=0)
    if need.memories:
        _read_new_memories(sync)
    known = filter(None, map(sync.catalog.memories.file, need.memory_files))
    sync.read_memory_files(file.path for file in known if differs(stamp_of(file.path), file.stamp))
    queue = sync.catalog.links
    lost = set(queue.queued(WANTS_SCAN))
    sync.read_files(need.files)
    sync.link()
    # Only a scan tells code that has just been renamed or moved from code that is gone.
    if need.files and set(queue.queued(WANTS_SCAN)) - lost:
        start_scan(sync, wait=_SECONDS_FOR_SCAN)
    if need.edges == CURRENT:
        start_scan(sync, _SECONDS_FOR_EDGES, edges=CURRENT)


def _read_new_memories(sync: Sync) -> None:
    """Among many, look only where a file came or went: git and codemem both write by replacing."""
    if sum(sync.catalog.memories.count_by("scope", _WRITTEN).values()) < _FEW_MEMORIES:
        sync.read_memories()
        return
    stamps = {folder: stamp_of(folder) for folder in sync.folders.scopes}
    noted = sync.catalog.note(_FOLDERS, {})
    unchanged = tuple(folder for folder in stamps if not differs(stamps[folder], noted.get(folder)))
    if len(unchanged) < len(stamps):
        sync.read_memories(skipping=unchanged)
        sync.catalog.set_note(_FOLDERS, stamps)


def start_scan(sync: Sync, wait: float, edges: str = MAY_LAG) -> "Popen[bytes]":
    import subprocess

    arguments = (sync.workspace.root, sync.catalog.database.path, edges)
    process = subprocess.Popen(
        [sys.executable, "-P", "-X", "utf8", "-m", _SCANNING_MODULE, *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        **detached(),
    )
    with suppress(subprocess.TimeoutExpired):
        process.wait(wait)
    return process
