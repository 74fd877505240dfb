"""A project stays itself, and keeps its memories, through moves, clones and worktrees."""

import shutil

import pytest

from codemem import Project
from codemem.workspace.identity import identify
from codemem.workspace.locations import folder_name
from codemem.workspace.root import Workspace
from support import commit, git, write


@pytest.fixture
def mono(tmp_path):
    root = tmp_path / "mono"
    for name in ("api", "web"):
        write(root / name, {".codemem/config.toml": f"# {name}", "a.py": f"def {name}(): pass"})
    git(root, "init", "-q")
    commit(root)
    commit(root)
    return root


def identity(root):
    return identify(Workspace(root, pytest.fail))


def note(root, text="Mine."):
    with Project(root) as project:
        project.remember(text, scope="private")


def notes(root):
    with Project(root) as project:
        return sorted(memory.content for memory in project.memories.list(scope="private"))


def rename(root, old, new):
    git(root, "mv", old, new)
    commit(root)


def clone(source, name, *options):
    git(source.parent, "clone", "-q", *options, source.as_uri(), name)
    return source.parent / name


def test_clones_and_worktrees_agree_and_subprojects_differ(mono, tmp_path):
    before = [identity(mono / path).id for path in (".", "api", "web")]
    assert len(set(before)) == 3
    rename(mono, "api", "gateway")
    (mono / "services").mkdir()
    rename(mono, "gateway", "services/gate")
    write(mono, {"api/.codemem/config.toml": "", "api/new.py": ""})
    commit(mono)
    git(mono, "worktree", "add", "-q", tmp_path / "linked")
    for root in (mono, clone(mono, "copy"), tmp_path / "linked"):
        assert [identity(root / path).id for path in (".", "services/gate", "web")] == before
        assert identity(root / "api").id not in before
        assert git(root, "status", "--porcelain") == ""


def test_a_shallow_clone_is_known_by_an_alias_or_by_the_setting(mono):
    shallow, full = clone(mono, "shallow", "--depth", "1"), clone(mono, "full")
    assert identity(shallow / "api").id in identity(mono / "api").aliases
    git(shallow, "remote", "set-url", "origin", "https://me:token@example.com/Acme/mono")
    git(full, "remote", "set-url", "origin", "git@example.com:acme/mono.git")
    assert identity(shallow / "api").id in identity(full / "api").aliases
    assert identity(shallow / "web").id not in identity(full / "api").aliases
    write(shallow, {".codemem/config.toml": f'project_id = "{identity(full).id}"'})
    assert identity(shallow).id == identity(full).id


def test_a_project_without_git_keeps_its_id_and_its_copies(tmp_path):
    write(tmp_path, {"one/.codemem/config.toml": "", "one/a.py": ""})
    note(tmp_path / "one")
    first = identity(tmp_path / "one").id
    root = (tmp_path / "one").rename(tmp_path / "two")
    assert identity(root).id == first
    git(root, "init", "-q")
    commit(root)
    assert first in identity(root).aliases
    git(root, "clean", "-xfdq")
    with Project(root) as project:
        assert [memory.content for memory in project.memories.restorable()] == ["Mine."]


@pytest.mark.parametrize("how", ["unknown to git", "staged", "committed", "pulled"])
def test_private_memories_follow_a_subproject(mono, how, cli):
    note(mono / "api")
    if how == "unknown to git":
        (mono / "api").rename(mono / "gateway")
    elif how == "pulled":
        rename(other := clone(mono, "other"), "api", "gateway")
        git(mono, "pull", "-q", other)
    else:
        git(mono, "mv", "api", "gateway")
        shutil.rmtree(mono / "gateway/.codemem/cache")
        if how == "committed":
            commit(mono)
    assert (notes(mono / "gateway"), notes(mono / "web")) == (["Mine."], [])
    assert cli("-C", mono / "gateway", "doctor").code == 0


def test_branches_from_before_and_after_a_rename_share_them(mono):
    note(mono / "api")
    git(mono, "switch", "-qc", "renamed")
    rename(mono, "api", "gateway")
    note(mono / "gateway", "More.")
    git(mono, "switch", "-q", "main")
    assert notes(mono / "api") == ["Mine.", "More."]
    git(mono, "switch", "-q", "renamed")
    assert notes(mono / "gateway") == ["Mine.", "More."]


def test_neither_a_copy_nor_a_namesake_takes_them(mono):
    note(mono / "api")
    shutil.copytree(mono / "api", mono / "twin")
    assert notes(mono / "twin") == []
    shutil.rmtree(mono / "twin")
    rename(mono, "api", "gateway")
    assert notes(mono / "gateway") == ["Mine."]
    write(mono, {"api/.codemem/config.toml": ""})
    assert (notes(mono / "api"), notes(mono / "gateway")) == ([], ["Mine."])


def test_git_init_in_a_subproject_keeps_them_and_so_does_undoing_it(mono):
    note(mono / "web")
    git(mono / "web", "init", "-q")
    assert notes(mono / "web") == ["Mine."]
    shutil.rmtree(mono / "web/.git")
    assert notes(mono / "web") == ["Mine."]


@pytest.mark.parametrize("used_since", [False, True])
def test_what_the_first_release_stranded_is_found(mono, cli, used_since):
    write(mono / ".git/codemem" / folder_name("api"), {"memories/a.md": "Mine."})
    assert cli("-C", mono, "doctor").code == 0
    rename(mono, "api", "gateway")
    assert folder_name("api") in cli("-C", mono, "doctor").out
    if used_since:
        write(mono / ".git/codemem" / folder_name("gateway"), {"memories/b.md": "More."})
        assert cli("-C", mono / "gateway", "doctor").code == 1
        assert cli("-C", mono / "gateway", "doctor", "--fix").code == 0
    assert notes(mono / "gateway") == ["Mine.", "More."][: 1 + used_since]
    assert cli("-C", mono, "doctor").code == 0


def links_in(root):
    with Project(root) as project:
        (memory,) = project.memories.list(scope="user")
        return [link.symbol for link in memory.links]


@pytest.mark.parametrize("release", ["first", "this"])
def test_a_user_memory_knows_its_project_anywhere(mono, tmp_path, scratch_home, release):
    if release == "first":
        stored = f"---\nformat: 1\nproject: {mono / 'api'}\nlinks: [a.py::api]\n---\nMine."
        write(scratch_home, {"data/codemem/memories/a.md": stored})
    else:
        with Project(mono / "api") as project:
            project.remember("Mine.", scope="user", at="a.py::api")
    git(mono, "worktree", "add", "-q", tmp_path / "linked")
    assert (links_in(tmp_path / "linked/api"), links_in(mono / "web")) == (["api"], [])
    moved = mono.rename(tmp_path / "moved")
    rename(moved, "api", "gateway")
    assert links_in(moved / "gateway") == links_in(clone(moved, "copy") / "gateway") == ["api"]
    write(mono, {"api/.codemem/config.toml": "", "api/a.py": "def api(): pass"})
    assert links_in(mono / "api") == []


def test_doctor_names_user_memories_whose_project_was_moved_unseen(cli, tmp_path, scratch_home):
    stored = f"---\nid: lost\nproject: {tmp_path / 'gone'}\nlinks: [a.py]\n---\nMine."
    write(scratch_home, {"data/codemem/memories/a.md": stored})
    outcome = cli("doctor")
    assert outcome.code == 1 and "linked to code in it: lost" in outcome.out


def test_index_names_a_root_that_is_not_the_folder_given(cli, shop):
    assert str(shop) in cli("index", "src").err
    assert cli("index", ".").err == ""


@pytest.mark.parametrize("marker", [".codemem", ".git"])
def test_nothing_at_or_above_the_temporary_folder_is_adopted(tmp_path, monkeypatch, marker):
    write(tmp_path, {"temp/job/a.py": "", f"{marker}/HEAD": "", f"temp/{marker}/HEAD": ""})
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temp"))
    workspace = Workspace(tmp_path / "temp/job", pytest.fail, create=True)
    assert (workspace.root.name, workspace.repository) == ("job", None)
    shutil.rmtree(tmp_path / "temp" / marker)
    assert not Workspace(tmp_path / "temp", pytest.fail, create=True).is_project
    assert Workspace(tmp_path / "temp/job", pytest.fail, create=True).repository is None
