"""The hook as a client starts it: it never gets in the agent's way."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from support import CODEMEM


@pytest.fixture
def read_event(project, shop):
    project.remember("Totals are whole cents.", at="Cart.total")
    project.close()
    tool = {"tool_name": "Read", "tool_input": {"file_path": str(shop / "src/shop/cart.py")}}
    event = {"hook_event_name": "PostToolUse", "session_id": "s", "cwd": str(shop)}
    return json.dumps(event | tool).encode()


def hook(event, *options):
    done = subprocess.run([*CODEMEM, "hook", *options], input=event, capture_output=True)
    assert done.returncode == 0
    return done.stdout


def test_it_answers_without_the_heavy_imports(read_event, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")

    done = subprocess.run([*CODEMEM, "hook"], input=read_event, capture_output=True)

    assert b"whole cents" in done.stdout
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert "sqlite3" in imported
    assert not imported & {"typer", "rich", "yaml", "kuzu", "git", "mcp", "filelock", "subprocess"}
    assert not imported & {"dataclasses", "inspect", "hashlib", "tempfile"}


@pytest.mark.parametrize(
    "event",
    [b"", b"\xff{", b"[1]", b'{"hook_event_name": "Stop", "session_id": "s", "cwd": "\\u0000"}'],
)
def test_bad_input_adds_nothing(event):
    assert hook(event) == b""


def test_a_bad_option_adds_nothing(read_event):
    assert hook(read_event, "--client=nobody", "--what") == b""


def test_a_broken_cache_adds_nothing(read_event, shop):
    (catalog,) = shop.glob(".codemem/cache/*/catalog.db")
    catalog.write_bytes(b"not a database" * 1000)

    assert hook(read_event) == b""


def test_a_database_that_is_kept_locked_adds_nothing(read_event, agent, shop):
    agent.start()
    (state,) = shop.glob(".git/codemem/*/state.db")
    with closing(sqlite3.connect(state)) as holder:
        holder.execute("BEGIN IMMEDIATE")

        assert hook(read_event) == b""


def test_it_gives_up_on_a_read_that_never_returns():
    impatient = "from codemem.servers.hooks import process as p; p._MOST_SECONDS = 0.1; p.main([])"
    never_written, kept_open = os.pipe()
    try:
        done = subprocess.run([sys.executable, "-c", impatient], stdin=never_written, timeout=30)
    finally:
        os.close(never_written)
        os.close(kept_open)

    assert done.returncode == 0


def test_parallel_hooks_tell_a_memory_once(read_event):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    hooks = [subprocess.Popen([*CODEMEM, "hook"], **pipes) for _ in range(3)]
    for each in hooks:
        each.stdin.write(read_event)
        each.stdin.flush()
    for each in hooks:
        each.stdin.close()
        each.stdin = None

    assert sum(b"whole cents" in each.communicate()[0] for each in hooks) == 1


def test_help_lists_it(cli):
    assert "hook" in cli("--help").out
    assert "--client" in cli("hook", "--help").out
