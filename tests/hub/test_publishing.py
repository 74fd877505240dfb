import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from codemem import CodememError, Project
from codemem.store.hub import connection, tables
from codemem.text.hub_address import is_server
from support import CODEMEM, commit, git, replace, write

VERSION_1 = Path(__file__).with_name("version-1.sql")
# It dies after it has replaced the files' rows, and before it commits.
KILLED = """
import os
from codemem import Project
from codemem.store.hub.writing import ProjectRows
ProjectRows.replace_project = lambda *_: os.kill(os.getpid(), 9)
Project().publish()
"""


def contents(sql):
    """Return every row but those that say when and what was published."""
    return {table: sorted(sql(f"SELECT * FROM {table}")) for table in tables.TABLE_OF.values()}


def test_only_names_and_team_memories_are_sent(hub, wire, sql):
    wire.remember("Kept private.", at="Pool", scope="private")
    wire.remember("Kept for the user.", at="Pool", scope="user")
    write(wire.root, {"requirements.txt": "tool @ git+https://me:hunter2@example.com/tool\n"})
    (report,) = wire.publish()
    assert (report.packages, report.files, report.memories) == (["pypi:wire-kit 1.2.0"], 2, 1)
    stored = str(contents(sql))
    assert "never retries" in stored and "pypi:tool" in stored
    assert not any(text in stored for text in ("Kept", "a body of code", "hunter2"))


def test_only_changes_are_sent_and_they_equal_a_cold_publication(published, app, repository, sql):
    assert app.publish()[0].files_changed == 0
    write(app.root, {"app/compat.py": "from wire import dial\nfrom wire import Reply as Pool\n"})
    (app.root / "app/__init__.py").unlink()
    note = app.remember("Pings are cheap.", at="ping")
    assert [(r.files_changed, r.memories_changed) for r in app.publish()] == [(3, 1)]
    app.memories.forget(note.id)
    commit(app.root)
    app.publish()
    stepwise = contents(sql)
    app.withdraw()
    repository("cold", app).publish()
    assert contents(sql) == stepwise


def test_clones_are_one_project_and_an_older_commit_needs_force(hub, wire, repository, sql):
    behind = repository("behind", wire)
    newer = commit(wire.root)
    wire.publish()
    for _ in ("the commit is unknown", "it has been fetched"):
        with pytest.raises(CodememError, match="--force"):
            behind.publish()
        git(behind.root, "fetch", "-q")
    assert sql("SELECT commit_hash FROM codemem_projects") == [(newer,)]
    (report,) = behind.publish(force=True)
    assert sql("SELECT name, commit_hash FROM codemem_projects") == [("wire", report.commit)]
    assert report.commit != newer


def test_a_shallow_clone_publishes_for_the_full_one(hub, wire, app, tmp_path, sql):
    git(tmp_path, "clone", "-q", "--depth=1", wire.root.as_uri(), "shallow")
    with Project(tmp_path / "shallow") as shallow:
        shallow.publish()
    app.publish()
    assert len(wire.graph.callers("Pool.send", everywhere=True).calls) == 2
    assert wire.publish()[0].files_changed == 0
    assert len(sql("SELECT * FROM codemem_projects")) == 2


def test_withdrawing_leaves_nothing(published, app, wire, sql):
    app.withdraw("wire")
    assert app.graph.callees("ping", everywhere=True).calls == []
    app.withdraw()
    assert not any(contents(sql).values()) and not sql("SELECT * FROM codemem_identities")
    with pytest.raises(CodememError, match="not in the hub"):
        wire.withdraw()


def test_a_folder_publishes_each_repository_in_it(hub, wire, app):
    with Project(wire.root.parent, create=False) as folder:
        assert [report.repository for report in folder.publish()] == ["app", "wire"]
    assert not (wire.root.parent / ".codemem").exists()


def test_eight_publishers_at_once_on_a_new_hub(hub, wire, app, repository, sql):
    others = [repository(f"other{n}", {"main.py": f"def only_{n}(): ...\n"}) for n in range(3)]
    clones = [repository(f"clone{n}", wire) for n in range(3)]
    projects = [wire, app, *others, *clones]
    for project in projects:
        project.graph.callees(".", everywhere=True)  # So that they all arrive together.
    with ThreadPoolExecutor(8) as pool:
        reports = [report for (report,) in pool.map(Project.publish, projects)]
    assert sum(report.files_changed for report in reports if report.repository == "wire") == 2
    assert len(sql("SELECT * FROM codemem_projects")) == 5
    assert all(len(rows) == len(set(rows)) for rows in contents(sql).values())
    assert len(wire.graph.callers("Pool.send", everywhere=True).calls) == 2


def test_a_kill_in_mid_publish_changes_nothing(published, wire, sql):
    before = contents(sql)
    replace(wire.root / "src/wire/_pool.py", "def close", "def shut")
    assert subprocess.run([sys.executable, "-c", KILLED], cwd=wire.root).returncode == -9
    assert contents(sql) == before
    assert subprocess.run([*CODEMEM, "publish"], cwd=wire.root).returncode == 0
    assert "Pool.shut" in str(contents(sql))


def test_a_hub_of_the_first_version_is_read_and_migrated(hub, app, sql, warned, monkeypatch):
    def called():
        return {each.symbol for each in app.graph.callees("ping", everywhere=True).calls}

    for statement in VERSION_1.read_text().split(";\n")[:-1]:
        sql(statement)
    app.publish()
    assert called() == {"connect", "Pool.send", "Reply.status"}
    today = tables.MIGRATIONS
    step = "ALTER TABLE codemem_files ADD COLUMN size INTEGER"
    monkeypatch.setattr(tables, "MIGRATIONS", [*today, f"{step}; not SQL"])
    with pytest.raises(CodememError):
        app.publish()
    monkeypatch.setattr(tables, "MIGRATIONS", [*today, step])
    assert not called() and "older codemem" in warned[-1]
    app.publish()
    assert "Pool.send" in called()
    monkeypatch.setattr(tables, "MIGRATIONS", today)
    assert not called() and "newer codemem" in warned[-1]
    with pytest.raises(CodememError, match="newer codemem"):
        app.publish()


def test_publishing_gives_up_on_a_hub_that_stays_locked(published, hub, wire, monkeypatch):
    monkeypatch.setattr(connection, "SECONDS_FOR_A_LOCK", 0.05)
    with closing(connection.connect(hub)) as other, other.writing():
        if is_server(hub):
            other.run("LOCK codemem_files")
        with pytest.raises(CodememError, match="another process"):
            wire.publish()
