"""What the first release stored opens, whole, in this one. Nothing in format-1/ may be edited."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from codemem import Project
from support import commit, git, holds, replace

STORED = Path(__file__).with_name("format-1")


@pytest.fixture
def old(tmp_path, scratch_home):
    root = shutil.copytree(STORED / "project", tmp_path / "old")
    shutil.copytree(STORED / "team", root / ".codemem/memories")
    git(root, "init", "-q")
    commit(root, "Start from what was stored")
    private = shutil.copytree(STORED / "private", root / ".git/codemem/root")
    shutil.copytree(STORED / "user", scratch_home / "data/codemem/memories")
    with closing(sqlite3.connect(private / "state.db")) as state:
        state.executescript((STORED / "state.sql").read_text(encoding="utf-8"))
    with Project(root, on_warning=pytest.fail) as project:
        yield project


def test_every_memory_reads_as_it_did(old):
    found = {memory.id: memory.to_dict() for memory in old.memories.list()}
    expected = json.loads((STORED / "listed.json").read_text(encoding="utf-8"))["memories"]
    assert len(found) == len(expected)
    for memory in expected:
        assert holds(found[memory["id"]], memory), memory["content"]
    assert [memory.content[:9] for memory in old.memories.restorable()] == ["Forgotten"]


def test_old_anchors_still_follow_and_notice_change(old):
    replace(old.root / "cart.py", "def total", "def amount_due")
    replace(old.root / "label.ts", "100", "1000")
    total, label = old.memories.list(key="cents")[0].links[:2]
    assert (total.symbol, total.status, label.status) == ("Cart.amount_due", "moved", "changed")


def test_local_state_is_kept(old):
    assert old.query("MATCH ()-[c:CALLS]->() RETURN c.resolution AS how") == [{"how": "imported"}]
    assert old.query("MATCH (s:Session) RETURN count(s) AS n") == [{"n": 1}]
    assert old.memories.list(scope="derived") == []  # The history's depth was set to 0.
