"""Measures codemem on Django 5.2 in one run, beside a bare parse and, if given, a peer."""

import argparse
import compileall
import itertools
import json
import os
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import corpus
import in_process
import tree_sitter
import tree_sitter_python
from measuring import disk_megabytes, median_run, run, run_watching_memory

import codemem

CODEMEM = str(Path(sys.executable).with_name("codemem"))
CACHE = ".codemem/cache"
EDITED = "django/db/models/query.py"
CALLED = "get_object_or_404"
SOUGHT = "bulk create"
PEER_OFFLINE = ("TELEMETRY=0", "NO_UPDATE_CHECK=1", "NO_DOWNLOAD=1", "NO_DAEMON=1")
_edits = itertools.count()


def bare_parse(root: Path) -> float:
    sources = [path.read_bytes() for path in root.rglob("*.py")]
    parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_python.language()))
    started = time.perf_counter()
    for source in sources:
        parser.parse(source)
    return time.perf_counter() - started


def editor(root: Path) -> Callable[[], None]:
    """Return a function that adds a statement, with a call in it, to one function."""

    def edit() -> None:
        heading = "    def in_bulk(self"
        before, after = (root / EDITED).read_text().split(heading, 1)
        after = after.replace(
            "        if self", f"        self.count({next(_edits)})\n        if self", 1
        )
        (root / EDITED).write_text(before + heading + after)

    return edit


def cold_run(command: list[str], root: Path, cache: str, times: int) -> tuple[float, float]:
    """Return the median seconds and megabytes of runs that start with no cache."""
    runs = []
    for _ in range(times):
        shutil.rmtree(root / cache, ignore_errors=True)
        runs.append(run_watching_memory(command, root))
    seconds, megabytes = zip(*runs, strict=True)
    return statistics.median(seconds), statistics.median(megabytes)


def in_new_worktree(command: list[str], root: Path) -> float:
    worktree = root.with_name("worktree")
    run(["git", "worktree", "add", "--detach", str(worktree)], root)
    seconds = run(command, worktree)
    run(["git", "worktree", "remove", "--force", str(worktree)], root)
    return seconds


def measure_peer(peer: str, root: Path) -> dict[str, float]:
    os.environ.update(f"CODEGRAPH_{pair}".split("=") for pair in PEER_OFFLINE)
    os.environ["DO_NOT_TRACK"] = "1"
    cold, memory = cold_run([peer, "init", "-y", "."], root, ".codegraph", 3)
    figures = {"cold": cold, "memory": memory, "disk": disk_megabytes(root / ".codegraph")}
    figures["same"] = median_run([peer, "sync"], root, 5)
    figures["edit"] = median_run([peer, "sync"], root, 3, editor(root))
    figures["callers"] = median_run([peer, "callers", CALLED], root, 9)
    figures["query"] = median_run([peer, "query", SOUGHT], root, 9)
    shutil.rmtree(root / ".codegraph")
    return figures


def hook_seconds(root: Path) -> float:
    event = {"hook_event_name": "PostToolUse", "tool_name": "Read", "cwd": str(root)}
    event["tool_input"] = {"file_path": str(root / EDITED)}
    events = (json.dumps(event | {"session_id": str(number)}) for number in range(9))
    return statistics.median(run([CODEMEM, "hook"], root, stdin) for stdin in events)


def measure_commands(root: Path, texts: list[str], peer: dict[str, float], cold_runs: int) -> None:
    parse = bare_parse(root)

    def show(work: str, value: float, unit: str = "s", like: str = "", also: str = "") -> None:
        beside = f"{value / peer[like]:.2f} of the peer's {peer[like]:.3g}" if like in peer else ""
        print(f"{work:<44}{value:>9.3f} {unit:<3} {beside:<28}{also}", flush=True)

    index, edit = [CODEMEM, "index"], editor(root)
    show("Bare parse, one core", parse)
    search = [CODEMEM, "search", SOUGHT]
    callers = [CODEMEM, "callers", f"django/shortcuts.py::{CALLED}"]
    first_search, _ = cold_run(search, root, CACHE, cold_runs)
    cold, memory = cold_run(index, root, CACHE, cold_runs)
    show("Cold index", cold, like="cold", also=f"{cold / parse:.2f} parses")
    show("  peak memory, all processes", memory, "MB", "memory")
    show("  on disk", disk_megabytes(root / CACHE), "MB", "disk")
    same = median_run(index, root, 5)
    show("Index, nothing changed", same, like="same", also=f"{same / parse:.2f} parses")
    show("Index, one function edited", median_run(index, root, 3, edit), like="edit")
    show("First search, never indexed", first_search, also=f"{first_search / cold:.2f} cold")
    seconds = in_new_worktree(callers, root)
    show("First callers in a new worktree", seconds, also=f"{seconds / cold:.2f} cold")
    show("First search after an index", run(search, root))
    show("search", median_run(search, root, 9), like="query")

    corpus.add_memories(root, texts, 1_000)
    run(index, root)
    recall = [CODEMEM, "recall", "--file", EDITED]
    show("recall --file, 1,000 memories", median_run(recall, root, 9), like="callers")
    show("  straight after an edit", median_run(recall, root, 9, edit), like="callers")
    hook, bare = hook_seconds(root), median_run([sys.executable, "-c", ""], root, 9)
    show("A hook", hook, also=f"{hook / bare:.1f} bare Python start-ups")
    run(index, root)
    remember = [CODEMEM, "remember", "A note.", "--at", EDITED]
    show("callers", median_run(callers, root, 9), like="callers")
    after_remember = median_run(callers, root, 5, lambda: run(remember, root))
    show("  straight after remember", after_remember, like="callers")
    show("  straight after an edit", median_run(callers, root, 5, edit), like="edit")
    impact = [CODEMEM, "impact", callers[-1]]
    show("impact, straight after an edit", median_run(impact, root, 5, edit), like="edit")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--source", type=Path, help="Django 5.2, unpacked; else it is downloaded")
    parser.add_argument("--peer", help="the command of @colbymchenry/codegraph 1.6.1")
    parser.add_argument(
        "--scale", type=int, default=1, help="this many times the code and memories"
    )
    options = parser.parse_args()
    compileall.compile_dir(Path(codemem.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        os.environ.update(
            XDG_DATA_HOME=str(scratch / "data"), XDG_CACHE_HOME=str(scratch / "cache")
        )
        source = options.source or corpus.download_django(scratch)
        root, texts = scratch / "django", corpus.sentences(source)
        corpus.checkout(source, root, options.scale)
        peer = measure_peer(options.peer, root) if options.peer else {}
        measure_commands(root, texts, peer, cold_runs=3 if options.scale == 1 else 1)
        corpus.add_memories(root, texts, 10_000 * options.scale)
        in_process.report(root, source)


if __name__ == "__main__":
    main()
