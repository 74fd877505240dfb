"""Times every question on any checkout, through every way in, and prints the worst first.

It picks its own targets. It edits one file and writes a few memories, and takes both back.
"""

import argparse
import json
import os
import re
import shlex
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from measuring import Cost, cost_in, run
from server_clients import Editor, Mcp, Viewer

from codemem import Project
from codemem.schema.code import CALLS, CONSTRUCTOR, INHERITS
from codemem.sync.need import EVERY_FILE

CODEMEM = [sys.executable, "-m", "codemem"]
SECONDS_TO_NOTICE = 1.6  # An open project looks at every file only so often.
WHOLE_CALL = re.compile(r"\s+[\w.]+\([^()]*\);?\s*")
COMMANDS = """
    status | list | check | check --diff HEAD | review --diff HEAD | suggest | unused | hotspots
    outline | outline {file} | deps | deps {file} | hierarchy {base} | callees {edited}
    callers {usual} | callers {popular} | callers {common} | callers {usual} --from {edited}
    impact {usual} | impact {popular} | impact {usual} --tests | impact --diff HEAD
    explain {usual} | explain {words} | search {words} | recall --file {file} | history {usual}
    query 'MATCH (f:Function) RETURN count(f)'
"""
Work = Iterator[tuple[str, Callable[[], Cost]]]


class Targets(NamedTuple):
    edited: str  # A function with a line that is one whole call,
    file: str
    line: int
    usual: str  # and what it calls there, which has a few callers.
    popular: str  # The function with the most callers.
    common: str  # One with the name that the most functions share.
    base: str  # The class with the most subclasses.
    words: str


def targets_in(project: Project) -> Targets:
    project.status()
    catalog = project._core.view(EVERY_FILE).catalog
    product = {row.path for row in catalog.files.sources() if not row.is_test}
    edges = sorted(each for each in catalog.edges.every() if {each[0], each[1].path} <= product)
    called, bases = (
        Counter(f"{edge.path}::{edge.target}" for _, edge in edges if edge.kind == kind)
        for kind in (CALLS, INHERITS)
    )
    flags = catalog.files.flags_of(target.split("::", 1) for target in called)
    name_of = {p.target: p.name.rpartition(".")[2] for p in flags if not flags[p] & CONSTRUCTOR}
    names = Counter(name_of.values())
    usual = [
        (f"{path}::{edge.source}", path, edge.lines[0], f"{edge.path}::{edge.target}")
        for path, edge in edges
        if edge.source and edge.lines and edge.kind == CALLS and edge.path != path
        if 2 <= called[f"{edge.path}::{edge.target}"] <= 10
        if WHOLE_CALL.fullmatch(lines_of(project.root / path)[edge.lines[0] - 1].decode("latin-1"))
    ]
    if not usual:
        raise SystemExit("No line here is one whole call of a function in another file.")
    edit = usual[len(usual) // 2]
    return Targets(
        *edit,
        popular=max(called, key=called.get),
        common=max(name_of, key=lambda each: (names[name_of[each]], called[each])),
        base=max(bases or called, key=bases.__getitem__),
        words=" ".join(re.findall(r"[A-Z]?[a-z]+", edit[0].partition("::")[2])).lower(),
    )


def lines_of(file: Path) -> list[bytes]:
    return file.read_bytes().splitlines(keepends=True)


@contextmanager
def prepared(project: Project, at: Targets) -> Iterator[None]:
    """Give it notes and rules to find."""
    file, folder = project.root / at.file, at.file.rpartition("/")[0] + "/"
    original = file.read_bytes()
    memories = [
        project.remember("Order matters here.", at=at.edited),
        project.remember("It must tell the others.", at=at.edited, must_use=at.usual),
        project.remember("Others keep away from it.", at=at.common, only_from=folder),
        project.remember("This part does without.", at=folder, never_use=at.popular),
    ]
    try:
        yield
    finally:
        file.write_bytes(original)
        for memory in memories:
            project.memories.forget(memory.id)


def commands(project: Project, at: Targets) -> Work:
    quoted = {name: shlex.quote(str(value)) for name, value in at._asdict().items()}
    for command in re.split(r"\s*[|\n]\s*", COMMANDS.strip()):
        arguments = [*CODEMEM, *shlex.split(command.format(**quoted))]
        yield command, partial(run, arguments, project.root, may_find_faults=True)
    for tool in ("Read", "Edit"):
        event = {"hook_event_name": "PostToolUse", "tool_name": tool, "cwd": str(project.root)}
        event |= {"tool_input": {"file_path": at.file}, "session_id": str(time.time())}
        yield f"hook: {tool}", partial(run, [*CODEMEM, "hook"], project.root, json.dumps(event))


def library(project: Project, at: Targets) -> Work:
    for name in ("graph.callers", "graph.impact", "graph.tests", "explain", "search"):
        yield f"library: {name}", partial(cost_in, os.getpid(), attrgetter(name)(project), at.usual)


def servers(project: Project, at: Targets) -> Work:
    line = {"line": at.line - 1, "character": 0}
    calls: dict[Any, dict[str, dict[str, Any]]] = {
        Mcp: {
            "recall": {"file": at.file},
            "graph": {"command": "callers", "target": at.usual},
            "impact": {"target": at.usual},
            "explain": {"text": at.usual},
            "search": {"text": at.words},
        },
        Editor: {"codeLens": {"path": at.file}, "hover": {"path": at.file, "position": line}},
        Viewer: {
            "overview": {},
            "map": {"folder": "", "whole": False},
            "file": {"path": at.file},
            "neighbours": {"node": f"code:{at.popular}", "limit": 40},
            "rules": {},
        },
    }
    for server, by_name in calls.items():
        with server.started(CODEMEM, project.root) as client:
            for name, arguments in by_name.items():
                ask = partial(client.ask, name, **arguments)
                yield f"{server.command[0]}: {name}", partial(cost_in, client.process.pid, ask)


def costs(measure: Callable[[], Cost], file: Path, line: int) -> list[Cost]:
    found = [measure(), measure()]
    lines = lines_of(file)
    file.write_bytes(b"".join([*lines[:line], *lines[line - 1 :]]))  # The call is made once more.
    time.sleep(SECONDS_TO_NOTICE)
    found += [measure(), measure()]
    run([*CODEMEM, "status"], file.parent)  # So the next question does not pay for this edit.
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--only", default="", help="a regular expression for the work's name")
    parser.add_argument("--cpu", action="store_true", help="count CPU time, for a busy machine")
    options = parser.parse_args()
    run([*CODEMEM, "index"], options.checkout)
    rows, kinds = {}, (commands, library, servers)
    with Project(options.checkout, on_warning=lambda _: None) as project:
        at = targets_in(project)
        print(*(f"{name}: {value}" for name, value in at._asdict().items()), sep="\n", flush=True)
        with prepared(project, at):
            for name, measure in chain(*(kind(project, at) for kind in kinds)):
                if re.search(options.only, name):
                    found = costs(measure, project.root / at.file, at.line)
                    rows[name] = [each.cpu if options.cpu else each.seconds for each in found]
                    print(name, *(f"{each:.2f}" for each in rows[name]), file=sys.stderr)
    print(f"\n{'Seconds':<46}{'First':>8}{'Again':>8}{'Edited':>8}{'Again':>8}")
    for name, seconds in sorted(rows.items(), key=lambda row: -max(row[1][1:])):
        print(f"{name:<46}" + "".join(f"{each:>8.2f}" for each in seconds))


if __name__ == "__main__":
    main()
