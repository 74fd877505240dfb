"""Measures each hook event on Django with 1,000 memories, in bare Python start-ups of CPU time."""

import argparse
import compileall
import json
import statistics
import sys
from collections import defaultdict
from pathlib import Path

import corpus
from measuring import run

import codemem

CODEMEM = str(Path(sys.executable).with_name("codemem"))
ROUNDS = 9
SHORT, LONG, UNLINKED = "django/shortcuts.py", "django/db/models/query.py", "docs/conf.py"
PROMPT = "Why does bulk_create insert objects in batches? Please fix the batch size for SQLite."


def tool(name: str, path: str) -> dict:
    return {"hook_event_name": "PostToolUse", "tool_name": name, "tool_input": {"file_path": path}}


EVENTS = {
    "Start": {"hook_event_name": "SessionStart"},
    "Prompt": {"hook_event_name": "UserPromptSubmit", "prompt": PROMPT},
    "Read": tool("Read", LONG),
    "Edit, no memories": tool("Edit", UNLINKED),
    "Edit, short file with memories": tool("Edit", SHORT),
    "Edit, long file with memories": tool("Edit", LONG),
    "End of a turn": {"hook_event_name": "Stop", "last_assistant_message": "Done."},
    "End, writing a summary": {"hook_event_name": "SessionEnd"},
}


def report(root: Path) -> None:
    seconds, bare = defaultdict(list), []
    for number in range(ROUNDS):
        for name, event in EVENTS.items():
            if event.get("tool_name") == "Edit":
                with open(root / event["tool_input"]["file_path"], "a") as file:
                    file.write(f"ADDED_{number} = 1\n")
            stdin = json.dumps(event | {"session_id": str(number), "cwd": str(root)})
            seconds[name].append(run([CODEMEM, "hook"], root, stdin).cpu)
            bare.append(run([sys.executable, "-c", ""], root).cpu)
    print(f"A bare start-up takes {statistics.median(bare) * 1000:.0f} ms.")
    for name, each in seconds.items():
        print(f"{name:<34}{statistics.median(each) / statistics.median(bare):>5.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--source", type=Path, help="Django 5.2, unpacked; else it is downloaded")
    options = parser.parse_args()
    compileall.compile_dir(Path(codemem.__file__).parent, quiet=1)
    with corpus.scratch_folder() as scratch:
        source, root = options.source or corpus.download_django(scratch), scratch / "django"
        corpus.checkout(source, root)
        corpus.add_memories(root, corpus.sentences(source), 998)
        for path, symbol in ((SHORT, "render"), (LONG, "QuerySet.bulk_create")):
            run([CODEMEM, "remember", f"A note on {path}.", "--at", f"{path}::{symbol}"], root)
        run([CODEMEM, "index"], root)
        report(root)


if __name__ == "__main__":
    main()
