"""Nothing that a repository holds may pose as the user, or lead one scope into another."""

import os

import pytest

from codemem import CodememError, Project
from codemem.git.diffs import paths_changed_since
from codemem.workspace.root import Workspace
from support import commit, git, write


def texts(memories):
    return sorted(memory.content for memory in memories)


def test_tracked_files_are_neither_private_nor_restorable(shop, project, warned, cli):
    write(shop / ".codemem/private", {"memories/p.md": "Planted", "working/main/w.md": "Planted"})
    assert len(project.memories.list(scope="private")) == 2
    write(shop, {".codemem/private/recovery/note.1.private.written.md": "Planted"})
    commit(shop)
    write(shop, {".codemem/private/memories/own.md": "From before git"})
    assert texts(project.memories.list(scope="private")) == ["From before git"]
    assert project.memories.restorable() == []
    assert "git tracks files" in warned[0]
    assert ".codemem/private" in cli("doctor").out


@pytest.mark.parametrize("mounted", [".codemem", ".codemem/private", ".codemem/private/memories"])
def test_a_submodule_is_not_private(shop, project, mounted):
    write(shop, {".codemem/private/memories/p.md": "Planted"})
    git(shop / mounted, "init", "-q")
    commit(shop / mounted)
    commit(shop)
    assert project.memories.list(scope="private") == []


def test_tracked_files_stay_unread_when_git_refuses_to_answer(shop, project, monkeypatch):
    write(shop, {".codemem/private/memories/p.md": "Planted"})
    commit(shop)
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    assert project.memories.list(scope="private") == []


@pytest.mark.parametrize("home", [".codemem/private", ".git/codemem/root"])
def test_restore_follows_no_link_and_puts_nothing_in_the_users_folder(
    shop, project, tmp_path, home
):
    write(tmp_path, {"outside.txt": "Not for the project."})
    write(shop / home, {"recovery/rule.1.user.written.md": "Planted"})
    (shop / home / "recovery/note.1.team.written.md").symlink_to(tmp_path / "outside.txt")
    assert project.memories.restorable() == []
    for name in ("rule", "note"):
        with pytest.raises(CodememError, match="no recovery copy"):
            project.memories.restore(name)


@pytest.mark.parametrize(
    ("link", "target"),
    [
        (".codemem/memories", ".git/codemem/root/memories"),
        (".codemem/memories", ".git"),
        (".codemem/memories", ".codemem/private/memories"),
        (".codemem/memories", "api/.codemem/private/memories"),
        (".codemem", ".git/codemem/root"),
    ],
)
def test_the_teams_folder_cannot_be_a_private_one(shop, link, target, warned):
    write(shop / target, {"memories/secret.md": "Mine alone"})
    (shop / link).parent.mkdir(exist_ok=True)
    (shop / link).symlink_to(shop / target)
    with Project(shop, on_warning=warned.append) as project:
        assert project.memories.list(scope="team") == []
        with pytest.raises(CodememError, match="symbolic link"):
            project.remember("For the team.")


@pytest.mark.parametrize(
    "link", [".codemem/private", ".codemem/private/memories", ".git/codemem/root/memories"]
)
def test_a_private_folder_cannot_be_a_tracked_one(shop, link, warned):
    write(shop, {"docs/notes/memories/p.md": "Planted"})
    (shop / link).parent.mkdir(parents=True, exist_ok=True)
    (shop / link).symlink_to(shop / "docs/notes")
    commit(shop)
    with Project(shop, on_warning=warned.append) as project:
        assert project.memories.list(scope="private") == []
        if link.startswith(".git"):
            with pytest.raises(CodememError, match="symbolic link"):
                project.remember("Mine alone.", scope="private")
    assert git(shop, "status", "--porcelain") == ""


def test_the_users_folder_cannot_be_the_teams(shop, project, scratch_home):
    project.remember("For the team.")
    (scratch_home / "data/codemem").mkdir(parents=True, exist_ok=True)
    (scratch_home / "data/codemem/memories").symlink_to(shop / ".codemem/memories")
    assert [memory.scope for memory in project.memories.list()] == ["team"]


def test_the_teams_folder_may_be_a_link_to_the_docs(shop, project):
    write(shop, {"docs/notes/a.md": "Kept with the docs."})
    (shop / ".codemem").mkdir(exist_ok=True)
    (shop / ".codemem/memories").symlink_to(shop / "docs/notes")
    assert texts(project.memories.list(scope="team")) == ["Kept with the docs."]


@pytest.mark.parametrize("name", ["x", "a=b.c"])
@pytest.mark.parametrize("kind", ["clean", "process"])
def test_a_diff_runs_no_filter_or_hook_of_the_repository(shop, cli, tmp_path, name, kind):
    memory = cli.json("remember", "Totals are in cents.", "--at", "Cart.total")
    write(shop, {".gitattributes": f"*.py filter={name}", "vendor/a.py": "A = 1"})
    write(shop, {"vendor/.gitattributes": f"*.py filter={name}"})
    git(shop / "vendor", "init", "-q")
    commit(shop / "vendor")
    commit(shop)
    ran = tmp_path / "ran"
    for root in (shop, shop / "vendor"):
        git(root, "config", f"filter.{name}.{kind}", f"touch {ran}")
        git(root, "config", f"filter.{name}.required", "true")
    write(shop, {".git/hooks/post-index-change": f"#!/bin/sh\ntouch {ran}\n"})
    (shop / ".git/hooks/post-index-change").chmod(0o755)
    write(shop, {"src/shop/cart.py": "TOTAL = 1\n", "vendor/a.py": "A = 2"})
    os.utime(shop / "src/shop/money.py", (1, 1))
    assert memory["id"] in cli("check", "--diff", "HEAD", "--json").out
    assert not ran.exists()


def test_the_users_own_filter_still_keeps_a_diff_right(shop):

    git(shop, "config", "--global", "filter.upper.clean", "tr a-z A-Z")
    write(shop, {".gitattributes": "*.txt filter=upper", "a.txt": "quiet"})
    commit(shop)
    git(shop, "config", "filter.upper.clean", "false")
    os.utime(shop / "a.txt", (1, 1))
    assert paths_changed_since(Workspace(shop, pytest.fail), "HEAD") == set()
