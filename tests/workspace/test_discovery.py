"""Which files are indexed, with git and without."""

import os
import subprocess

import pytest

from codemem import CodememError, Project
from codemem.sync.need import NOTHING
from support import CODEMEM, commit, git, write

CODE = "def kept():\n    return 1\n"


def indexed(project):
    status = project.status()
    paths = [row.path for row in project._core.view(NOTHING).catalog.files.sources()]
    return paths, {problem.path: problem.reason for problem in status.skipped}


@pytest.fixture(params=["git", "no git"])
def root(request, tmp_path):
    root = tmp_path / "project"
    write(root, {"main.py": CODE})
    if request.param == "git":
        git(root, "init", "-q")
    return root


def test_ignore_rules_environments_and_excludes_are_left_out(root):
    write(
        root,
        {
            ".gitignore": "build/\n*.gen.py\n[\n",
            "build/out.py": CODE,
            "pkg/.gitignore": "!keep.gen.py\n/local.py\n",
            "pkg/keep.gen.py": CODE,
            "pkg/drop.gen.py": CODE,
            "pkg/local.py": CODE,
            "pkg/deep/local.py": CODE,
            "node_modules/left/index.js": "function pad() {}",
            "any name/pyvenv.cfg": "home = /usr",
            "any name/lib/site.py": CODE,
            "vendor/lib.py": CODE,
            ".codemem/config.toml": 'exclude = ["vendor/"]',
        },
    )
    with Project(root) as project:
        assert indexed(project) == (["main.py", "pkg/deep/local.py", "pkg/keep.gen.py"], {})


def test_what_cannot_be_read_is_named_and_the_rest_is_indexed(root, tmp_path):
    write(tmp_path, {"outside.py": CODE})
    write(root, {"binary.py": b"\x00\x01\x02\xff" * 9, "min.js": "var a=1;" * 5000})
    write(root, {"huge.py": "x = 1\n" * 900_000, "broken.py": CODE + "\ndef oops(:\n"})
    (root / "out.py").symlink_to(tmp_path / "outside.py")
    (root / "loop").symlink_to(root)
    with Project(root) as project:
        paths, skipped = indexed(project)
        assert project.remember("Still found.", at="broken.py::kept").links[0].line == 1
    assert paths == ["broken.py", "main.py"]
    reasons = {"binary.py": "binary", "min.js": "minified", "huge.py": "5 MB", "out.py": "link"}
    assert skipped.keys() == reasons.keys()
    assert all(word in skipped[path] for path, word in reasons.items())


SOURCE = "# é\n\n\ndef größe():\n    return 'é'\n"


@pytest.mark.parametrize(
    "raw",
    [
        SOURCE.encode("utf-8-sig"),
        SOURCE.replace("\n", "\r\n").encode(),
        SOURCE.encode("utf-16"),
        SOURCE.replace("# é", "# coding: latin-1").encode("latin-1"),
        SOURCE.replace("\n\n\n", "\n\n<<<<<<< ours\n").encode() + b"=======\ndef b(\n>>>>>>> x\n",
    ],
    ids=["bom", "crlf", "utf-16", "coding", "conflict"],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, raw):
    write(tmp_path, {"dir with spaces/größe.py": raw})
    with Project(tmp_path) as project:
        (link,) = project.remember("Note.", at="dir with spaces/größe.py:5").links
    assert (link.path, link.symbol, link.line) == ("dir with spaces/größe.py", "größe", 4)


def test_a_locale_that_is_not_utf8_changes_nothing(tmp_path):
    write(tmp_path, {"größe.py": SOURCE, ".codemem/config.toml": ""})
    locale = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    command = [*CODEMEM, "-C", tmp_path, "remember", "Maß.", "--at", "größe.py::größe"]
    done = subprocess.run(command, env=os.environ | locale, capture_output=True)
    assert "größe.py:4 größe" in done.stdout.decode(), done.stderr


def test_a_nested_worktree_is_a_project_of_its_own(shop, project):
    git(shop, "worktree", "add", "-q", "trees/feature")
    write(shop / "trees/feature", {"only_here.py": CODE})
    paths, skipped = indexed(project)
    assert not any(path.startswith("trees/") for path in paths)
    assert "worktree" in skipped["trees/feature/"]
    with Project(shop / "trees/feature/src") as worktree:
        assert worktree.root == shop / "trees/feature"
        assert "only_here.py" in indexed(worktree)[0]


def test_submodules_are_indexed_or_named(shop, project, tmp_path):
    write(tmp_path / "lib", {"lib.py": CODE})
    git(tmp_path / "lib", "init", "-q")
    commit(tmp_path / "lib")
    git(shop, "-c", "protocol.file.allow=always", "submodule", "add", "-q", "../lib", "third/lib")
    commit(shop)
    assert "third/lib/lib.py" in indexed(project)[0]
    git(shop, "submodule", "deinit", "-q", "third/lib")
    assert "not checked out" in indexed(project)[1]["third/lib/"]


def test_without_the_git_program_it_says_so_and_works(project, warned, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "src/shop/cart.py" in indexed(project)[0]
    assert any("without git" in warning for warning in warned)


def test_home_is_not_indexed_by_accident(scratch_home):
    write(scratch_home, {"notes/script.py": CODE})
    git(scratch_home, "init", "-q")
    with Project(scratch_home) as home, pytest.raises(CodememError, match="too wide"):
        home.index()
    with Project(scratch_home / "notes") as notes:
        assert indexed(notes)[0] == ["script.py"]
    assert not (scratch_home / ".codemem").exists()


def test_outside_a_project_only_user_memories_exist(cli, tmp_path):
    (tmp_path / "plain").mkdir()
    refused = cli("-C", tmp_path / "plain", "remember", "For the team.")
    assert refused.code == 2 and "codemem index ." in refused.err
    cli.json("remember", "I prefer short names.", "--scope", "user")
    assert len(cli.json("recall", "short names")["memories"]) == 1
    assert list((tmp_path / "plain").iterdir()) == []


def test_settings_are_checked(shop, project, warned):
    write(shop, {".codemem/config.toml": "exlcude = []"})
    project.status()
    assert "'exlcude' is not a setting" in warned[0]
    for text, cause in {"exclude = 3": "list of strings", "exclude = [": "not valid TOML"}.items():
        write(shop, {".codemem/config.toml": text})
        with pytest.raises(CodememError, match=cause):
            project.status()
