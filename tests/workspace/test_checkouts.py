"""Unusual checkouts work, or say what they leave out."""

import shutil

import pytest

from support import commit, git


@pytest.fixture
def noted(cli, shop):
    memory = cli.json("remember", "Totals are in cents.", "--at", "Cart.total")
    commit(shop)
    return memory["id"]


def recalled(cli, root):
    found = cli.json("-C", root, "recall", "--file", "src/shop/cart.py")["memories"]
    return found[0]["id"], found[0]["status"]


def test_a_detached_shallow_clone_is_read_and_stays_clean(cli, shop, noted, tmp_path):
    clone = tmp_path / "clone"
    git(tmp_path, "clone", "-q", "--depth", "1", shop.as_uri(), clone)
    git(clone, "switch", "-q", "--detach")
    assert recalled(cli, clone) == (noted, "fresh")
    assert cli.json("query", "MATCH (f:CodeFile) RETURN DISTINCT f.git_hash AS head") == [
        {"head": git(clone, "rev-parse", "HEAD")}
    ]
    assert "--unshallow" in cli("check", "--diff", "HEAD~1").err
    assert git(clone, "status", "--porcelain") == ""


def test_a_repository_with_no_commit_is_compared_with_nothing(cli, shop, noted, tmp_path):
    new = shutil.copytree(shop, tmp_path / "new", ignore=shutil.ignore_patterns(".git", "cache"))
    git(new, "init", "-q")
    assert recalled(cli, new) == (noted, "fresh")
    assert cli("check", "--diff", "HEAD").code == 0
    assert "no commit" in cli("check", "--diff", "main").err


def test_a_checkout_that_git_refuses_for_its_owner_is_read_without_git(cli, noted, monkeypatch):
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    outcome = cli("index", "--full")
    assert outcome.code == 0 and "dubious ownership" in outcome.err
    assert recalled(cli, ".") == (noted, "fresh")
    assert "dubious ownership" in cli("check", "--diff", "HEAD").err
