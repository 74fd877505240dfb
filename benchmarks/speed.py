"""Measures codemem on Django 5.2 in one run, beside a peer if one is given."""

import argparse
import compileall
import os
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import corpus
import in_process
from measuring import disk_megabytes, median_cost, peak_megabytes
from workload import CACHE, CALLED, SOUGHT, editor, eraser, timings

import codemem

CODEMEM = str(Path(sys.executable).with_name("codemem"))
PEER_CACHE = ".codegraph"
PEER_OFFLINE = ("TELEMETRY=0", "NO_UPDATE_CHECK=1", "NO_DOWNLOAD=1", "NO_DAEMON=1")
Measure = Callable[[], float]


def peers_work(command: str, root: Path) -> dict[str, Measure]:
    """Each is measured straight after codemem's, since a shared machine's speed drifts."""
    os.environ.update(f"CODEGRAPH_{pair}".split("=") for pair in PEER_OFFLINE)
    os.environ["DO_NOT_TRACK"] = "1"
    start, erase = [command, "init", "-y", "."], eraser(root / PEER_CACHE)

    def seconds(arguments: list[str], *how: Any) -> Measure:
        return lambda: median_cost(arguments, root, *how).seconds

    return {
        "memory": lambda: peak_megabytes(start, root),
        "disk": lambda: disk_megabytes(root / PEER_CACHE),
        "cold": cache(seconds(start, 3, erase)),
        "same": seconds([command, "sync"], 5),
        "edit": seconds([command, "sync"], 3, editor(root)),
        "callers": seconds([command, "callers", CALLED], 9),
        "query": seconds([command, "query", SOUGHT], 9),
    }


def show(work: str, value: float, unit: str, of_peer: Measure | None) -> None:
    peers = of_peer and of_peer()
    beside = f"{value / peers:.2f} of the peer's {peers:.3g}" if peers else ""
    print(f"{work:<44}{value:>9.3f} {unit:<3} {beside}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--source", type=Path, help="Django 5.2, unpacked; else it is downloaded")
    parser.add_argument("--peer", help="the command of @colbymchenry/codegraph 1.6.1")
    parser.add_argument(
        "--scale", type=int, default=1, help="this many times the code and memories"
    )
    options = parser.parse_args()
    compileall.compile_dir(Path(codemem.__file__).parent, quiet=1)
    with corpus.scratch_folder() as scratch:
        source = options.source or corpus.download_django(scratch)
        root, texts = scratch / "django", corpus.sentences(source)
        corpus.checkout(source, root, options.scale)
        peer = {}
        if options.peer:
            corpus.checkout(source, scratch / "peer", options.scale)
            peer = peers_work(options.peer, scratch / "peer")
        memory = peak_megabytes([CODEMEM, "index"], root)
        show("Memory of a cold index, all processes", memory, "MB", peer.get("memory"))
        show("On disk", disk_megabytes(root / CACHE), "MB", peer.get("disk"))
        repeats = 3 if options.scale == 1 else 1
        for work, cost, like in timings([CODEMEM], root, texts, 1_000, repeats):
            show(work, cost.seconds, "s", peer.get(like))
        corpus.add_memories(root, texts, 10_000 * options.scale)
        in_process.report(root, source)


if __name__ == "__main__":
    main()
