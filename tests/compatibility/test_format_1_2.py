"""What 1.2 added to format 1 still opens: rules, attachments, signs, local state and exports.

Nothing in format-1.2/ may be edited. The hub's tables are still those of version 1.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from codemem import Project
from codemem.agent.conversation import Conversation
from codemem.api.core import Core
from codemem.sync.need import ALL_CODE, Need
from support import PNG, commit, git, holds, replace, write

STORED = Path(__file__).with_name("format-1.2")
WRITTEN_AT = "/home/tester/parcels"
LOG = b"ValueError: 31 kg\n"


def check_out(root, monkeypatch):
    """Make the very commit from which the project's id came."""
    shutil.copytree(STORED / "project", root, copy_function=shutil.copyfile)
    git(root, "init", "-q")
    git(root, "remote", "add", "origin", f"https://example.com/post/{root.name}.git")
    for who in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{who}_DATE", "2027-01-01T00:00:00Z")
    commit(root, "Start")
    return root


@pytest.fixture
def root(tmp_path, monkeypatch):
    return check_out(tmp_path / "parcels", monkeypatch)


@pytest.fixture
def old(root, scratch_home):
    shutil.copytree(STORED / "team", root / ".codemem/memories")
    commit(root, "Add what was stored")
    private = shutil.copytree(STORED / "private", root / ".git/codemem/root")
    shutil.copytree(STORED / "user", scratch_home / "data/codemem/memories")
    with closing(sqlite3.connect(private / "state.db")) as state:
        state.executescript((STORED / "state.sql").read_text(encoding="utf-8"))
    with Project(root, on_warning=pytest.fail) as project:
        yield project


def assert_as_listed(project):
    found = {memory.id: memory.to_dict() for memory in project.memories.list()}
    expected = json.loads((STORED / "listed.json").read_text(encoding="utf-8"))["memories"]
    assert len(found) == len(expected)
    for memory in expected:
        assert holds(found[memory["id"]], memory), memory["content"]
    attached = (each for memory in found.values() for each in memory["attachments"])
    assert sorted(Path(each["path"]).read_bytes() for each in attached) == [LOG, LOG, PNG, PNG]


def test_every_memory_reads_as_it_did(old):
    assert_as_listed(old)
    (forgotten,) = old.memories.restorable()
    (picture,) = old.memories.restore(forgotten.id).attachments
    assert Path(picture.path).read_bytes() == PNG


@pytest.mark.parametrize("export", ["export.jsonl", "export.md"])
def test_an_export_is_imported_whole(root, export):
    with Project(root, on_warning=[].append) as project:
        project.memories.import_(STORED / export)
        assert_as_listed(project)


def test_rules_let_their_exceptions_pass_and_nothing_more(old):
    rules = {memory.id: memory.key for memory in old.memories.list() if memory.rule}
    assert old.check().breaches == []
    more = "\n\nasync def purge():\n    requests.get(time.time())\n"
    with open(old.root / "jobs/nightly.py", "a", encoding="utf-8") as file:
        file.write(more)
    replace(old.root / "rates.py", "SELECT", "SELECT DISTINCT")
    broken = {(rules[each.memory_id], each.symbol) for each in old.check().breaches}
    assert broken == {
        *((key, "purge") for key in ("must_use", "never_use", "only_from", "query")),
        ("changes_with", "for_postgres"),
    }


def test_a_change_that_was_confirmed_is_still_in_step(old):
    replace(old.root / "rates.py", "SELECT", "select")
    assert old.check().breaches == []


def test_a_link_to_some_files_of_a_folder_keeps_to_them(old):
    write(old.root, {"jobs/new.sql": "", "jobs/new.txt": ""})
    told = [[it.content[:9] for it in old.recall(file=f"jobs/new.{end}")] for end in ("sql", "txt")]
    assert ["Name each" in texts for texts in told] == [True, False]


def test_signs_tell_the_project_from_a_sibling(old, tmp_path, monkeypatch):
    sibling = check_out(tmp_path / "letters", monkeypatch)
    replace(sibling / "pyproject.toml", "parcels", "letters")

    def is_told():
        with Project(sibling) as project:
            return bool(project.recall(file="rates.py", scope="user"))

    assert old.recall(file="rates.py", scope="user")
    assert not is_told()
    # With the record of the checkout that left the signs, it is that one under a new name.
    record = (STORED / "private/project.json").read_text(encoding="utf-8")
    moved = record.replace(f"{WRITTEN_AT}/.git", json.dumps(str(sibling / ".git"))[1:-1])
    write(sibling, {".git/codemem/root/project.json": moved})
    shutil.rmtree(sibling / ".codemem")
    assert is_told()


def test_a_rejected_suggestion_is_not_offered_again(old, tmp_path, monkeypatch):
    with Project(check_out(tmp_path / "clone", monkeypatch)) as clone:
        assert ["api/routes.py"] in [each.at for each in clone.suggest().suggestions]
    assert ["api/routes.py"] not in [each.at for each in old.suggest().suggestions]


def test_covered_lines_are_kept(old):
    with closing(Core(old.root)) as core:
        assert core.view(Need(ALL_CODE)).covered_lines("rates.py") == ([1, 2, 5], [6])


def test_a_conversation_still_has_its_lesson_to_ask_for(old):
    with closing(Conversation(old.root, "claude", "stored")) as conversation:
        assert "an edit to rates.py was taken back" in conversation.ask_for_lesson()
