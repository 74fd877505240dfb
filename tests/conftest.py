import shutil

import pytest

from codemem import Project
from support import HAS_GIT, SHOP, Command, commit, git

collect_ignore = ["clients"]  # `make test-clients` names their folder.


@pytest.fixture(autouse=True)
def scratch_home(tmp_path_factory, monkeypatch):
    """Keep every test away from the real user's memories, caches and git settings."""
    home = tmp_path_factory.mktemp("home")
    (home / ".gitconfig").write_text(
        "[user]\nname = tester\nemail = tester@example.com\n[init]\ndefaultBranch = main\n"
    )
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    for name in ("data", "cache", "config"):
        monkeypatch.setenv(f"XDG_{name.upper()}_HOME", str(home / name))
    # Neither codemem nor git looks for a project at or above the tests' own folder.
    for name in ("TMPDIR", "GIT_CEILING_DIRECTORIES"):
        monkeypatch.setenv(name, str(tmp_path_factory.getbasetemp()))
    for name in ("CODEMEM_HUB", "CODEMEM_EVERYWHERE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("CODEMEM_DEBUG", "1")
    return home


@pytest.fixture
def shop(tmp_path):
    """A copy of fixtures/shop, committed to git if there is one."""
    root = tmp_path / "shop"
    shutil.copytree(SHOP, root, ignore=shutil.ignore_patterns("__pycache__", ".codemem"))
    if HAS_GIT:
        git(root, "init", "-q")
        commit(root, "init")
    else:
        (root / ".codemem").mkdir()
    return root


@pytest.fixture
def warned():
    """The warnings that `project` gave."""
    return []


@pytest.fixture
def project(shop, warned):
    with Project(shop, on_warning=warned.append) as project:
        yield project


@pytest.fixture
def cli(shop, capsys, monkeypatch):
    """Runs the command line in this process, from the shop's root."""
    monkeypatch.chdir(shop)
    return Command(capsys, monkeypatch)
