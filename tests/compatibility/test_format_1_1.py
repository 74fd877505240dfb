"""What 1.1 added to format 1 still opens: parts, routes, uses, imported rules and coverage.

Nothing in format-1.1/ may be edited. The hub's tables are frozen in tests/hub/version-1.sql.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from codemem import Project
from support import commit, git, holds, replace

STORED = Path(__file__).with_name("format-1.1")


@pytest.fixture
def old(tmp_path):
    root = shutil.copytree(STORED / "project", tmp_path / "old")
    shutil.copytree(STORED / "team", root / ".codemem/memories")
    git(root, "init", "-q")
    commit(root, "Start from what was stored")
    (root / ".git/codemem/root").mkdir(parents=True)
    with closing(sqlite3.connect(root / ".git/codemem/root/state.db")) as state:
        state.executescript((STORED / "state.sql").read_text(encoding="utf-8"))
    with Project(root, on_warning=pytest.fail) as project:
        yield project


def test_every_memory_reads_as_it_did(old):
    found = {memory.id: memory.to_dict() for memory in old.memories.list()}
    expected = json.loads((STORED / "listed.json").read_text(encoding="utf-8"))["memories"]
    assert len(found) == len(expected)
    for memory in expected:
        assert holds(found[memory["id"]], memory), memory["content"]


@pytest.mark.parametrize(
    ("key", "path", "before", "after", "status", "is_doubtful"),
    [
        ("field", "parcels.py", "class Parcel", "class Box", "moved", False),
        ("uses", "parcels.py", "HEAVIEST = 30", "HEAVIEST = 20", "fresh", True),
        ("key", "app.toml", "8000", "8001", "fresh", False),
        ("key", "app.toml", "= 4", "= 8", "changed", True),
        ("section", "guide.md", "a week", "a day", "fresh", False),
        ("lines", "deploy.sh", "set -e", "set -e\nset -u", "fresh", False),
        ("route", "parcels.py", "/parcels/", "/boxes/", "changed", True),
    ],
)
def test_old_anchors_still_follow(old, key, path, before, after, status, is_doubtful):
    replace(old.root / path, before, after)
    link = old.memories.list(key=key)[0].links[0]
    assert (link.status, link.doubtful) == (status, is_doubtful)


def test_an_imported_rule_still_follows_its_guide(old):
    replace(old.root / "rules.md", "Never", "Always")
    assert [memory.content[:11] for memory in old.check().memories] == ["Never round"]


def test_coverage_is_kept_and_is_not_taken_for_old(old):
    [covered] = old.graph.impact("Parcel.is_allowed").coverage
    assert (covered.coverage, covered.coverage_is_old) == (1, False)
