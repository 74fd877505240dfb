"""One of many processes at work on a project. It prints the id of each memory that it stored."""

import json
import random
import subprocess
import sys

from codemem import Project

COUNT = "MATCH (f:Function {function_name: 'total'}) RETURN count(f) AS n"


def remember(project, rng):
    at = rng.choice(["src/shop/cart.py::Cart.total", "src/shop/cart.py"])
    print(project.remember(f"Note n{rng.getrandbits(60):x} on `add_vat`.", at=at).id, flush=True)


def replace_by_key(project, rng):
    project.remember(f"Turn t{rng.getrandbits(60):x}.", key="turn")


def recall(project, rng):
    assert project.recall("discount", file="src/shop/cart.py")


def index(project, rng):
    assert project.index().files >= 5  # For a moment, git removes a file that it rewrites.


def query(project, rng):
    assert project.query(COUNT) == [{"n": 1}]


def search(project, rng):
    assert project.search("discount").results


def impact(project, rng):
    assert project.graph.impact("src/shop/cart.py::Cart.total").tests


def history(project, rng):
    assert project.history("src/shop/cart.py").commits


def hook(project, rng):
    event = {
        "hook_event_name": "PostToolUse",
        "session_id": str(rng.random()),
        "cwd": str(project.root),
        "tool_name": "Read",
        "tool_input": {"file_path": str(project.root / "src/shop/cart.py")},
    }
    command = [sys.executable, "-m", "codemem", "hook"]
    subprocess.run(command, input=json.dumps(event).encode(), check=True, capture_output=True)


def fail(warning):
    raise AssertionError(warning)


if __name__ == "__main__":
    root, seed, rounds = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    rng = random.Random(seed)
    steps = [remember, replace_by_key, recall, hook, index, query, search, impact, history]
    for step in rng.choices(steps, [6, 2, 6, 2, 1, 1, 1, 1, 1], k=rounds):
        with Project(root, on_warning=fail) as project:
            step(project, rng)
