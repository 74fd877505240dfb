"""Checkouts with one first commit: are they one project, to the hub and to a user memory?"""

import shutil

import pytest

from codemem import Project
from support import commit, git, replace, write


def manifest(name):
    return {"package.json": f'{{"name": "{name}"}}'}


@pytest.fixture
def start(repository):
    """Clones a project, gives it an origin and a package, and commits some work of its own."""
    template = repository("template", {"db.py": "def connect(): ...\n", **manifest("template")})

    def start(folder, origin, package, source=template):
        project = repository(folder, source)
        if origin == "none":
            git(project.root, "remote", "remove", "origin")
        elif origin:
            git(project.root, "remote", "set-url", "origin", f"git@example.com:{origin}.git")
        write(project.root, {f"{folder}.py": "", **manifest(package)})
        commit(project.root, folder)
        return project

    return start


def is_linked(project):
    with Project(project.root) as reopened:
        return bool(reopened.memories.list(scope="user")[0].links)


def assert_kinship(first, second, sql, is_one):
    first.remember("It pools.", scope="user", at="db.py::connect")
    first.publish()
    second.publish(force=True)
    assert len(sql("SELECT * FROM codemem_projects")) == (1 if is_one else 2)
    assert (is_linked(first), is_linked(second)) == (True, is_one)


@pytest.mark.parametrize(
    ("first", "second", "is_one"),
    [
        (("acme/billing", "billing"), ("acme/mailer", "mailer"), False),
        (("acme/billing", "template"), ("acme/mailer", "template"), False),
        (("", "billing"), ("", "mailer"), False),
        (("none", "template"), ("none", "template"), False),
        (("payments/api", "api"), ("search/api", "api"), False),
        (("acme/billing", "billing"), ("acme/Billing", "billing"), True),
    ],
)
def test_checkouts_that_have_parted(start, sql, first, second, is_one):
    assert_kinship(start("one", *first), start("two", *second), sql, is_one)


@pytest.mark.parametrize(
    ("origin", "package", "is_one"),
    [
        ("acme/invoices", "billing", True),
        ("acme/billing", "bills", True),
        ("ada/billing", "billing", True),
        ("a/b", "b", False),
    ],
)
def test_a_checkout_that_goes_on_from_another(start, sql, origin, package, is_one):
    first = start("one", "acme/billing", "billing")
    assert_kinship(first, start("two", origin, package, first), sql, is_one)


def test_a_fork_of_another_name_is_known_by_its_upstream(start, sql, warned):
    first, fork = start("one", "acme/billing", "billing"), start("two", "ada/mine", "billing")
    git(fork.root, "remote", "add", "upstream", "https://example.com/acme/billing")
    assert_kinship(first, fork, sql, is_one=True)
    assert "mine has replaced billing" in warned[-1]


def test_a_sibling_that_may_be_a_fork_is_told_so(start, warned):
    for owner in ("payments", "search"):
        start(owner, f"{owner}/api", "api").publish()
    assert len(warned) == 1 and "If this is a fork" in warned[0]


def test_a_fork_and_its_original_stay_one_after_they_part(start, sql):
    first = start("one", "acme/billing", "billing")
    first.remember("It pools.", scope="user", at="db.py::connect")
    first.publish()
    fork = start("two", "ada/billing", "billing", first)
    fork.publish()
    write(first.root, {"more.py": ""})
    commit(first.root)
    for project in (first, fork):
        project.publish(force=True)
    assert len(sql("SELECT * FROM codemem_projects")) == 1 and is_linked(fork)


def test_a_checkout_stays_itself_when_all_is_renamed_but_its_copy_does_not(start, sql, tmp_path):
    def rename(project, name):
        git(project.root, "remote", "set-url", "origin", f"git@example.com:acme/{name}.git")
        write(project.root, manifest(name))
        commit(project.root)
        project.publish()
        return sorted(name for (name,) in sql("SELECT name FROM codemem_projects"))

    project = start("one", "acme/billing", "billing")
    project.remember("It pools.", scope="user", at="db.py::connect")
    project.publish()
    with Project(shutil.copytree(project.root, tmp_path / "copy")) as copy:
        assert rename(copy, "mailer") == ["billing", "mailer"] and not is_linked(copy)
    assert rename(project, "invoices") == ["invoices", "mailer"] and is_linked(project)


def test_siblings_each_keep_their_place(start, sql):
    billing, mailer = start("billing", "a/billing", "billing"), start("mailer", "a/mailer", "mail")
    write(billing.root, {"billing.py": "def charge_card(): ...\n"})
    for project in (billing, mailer, billing, mailer):
        project.publish()
    assert mailer.search("charge card", everywhere=True).results[0].repository == "billing"
    assert not any(r.repository for r in billing.search("charge card", everywhere=True).results)
    assert mailer.withdraw().repository == "mailer"
    assert sql("SELECT name FROM codemem_projects") == [("billing",)]


@pytest.mark.parametrize("kept", ["the signs", "the checkout"])
def test_a_memory_needs_its_signs_or_its_checkout(start, repository, scratch_home, kept):
    billing, mailer = start("billing", "a/billing", "billing"), start("mailer", "a/mailer", "mail")
    billing.remember("It pools.", scope="user", at="db.py::connect")
    clone = repository("clone", billing)
    if kept == "the signs":
        billing.root.rename(billing.root.with_name("moved"))
    else:
        (file,) = scratch_home.glob("data/codemem/memories/**/*.md")
        replace(file, "project_signs:", "unknown:")
    assert is_linked(clone) and not is_linked(mailer)
