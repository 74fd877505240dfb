"""Installs examples/plugin, and runs codemem beside it."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from uv import find_uv_bin

from support import REPOSITORY, commit, git, replace, write

PROJECT = {
    "tools/defs.bzl": 'def library(name):\n    return name + "_lib"\n',
    "app/rules.bzl": 'load("//tools:defs.bzl", "library")\n\ndef both():\n    library("a")\n',
    "web.py": 'from bottle import post\n\n@post("/carts")\ndef add_cart(): ...\n',
}
MEND = "Mend or uninstall its package."


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """uv builds such a package by itself, so nothing is downloaded."""
    target = tmp_path_factory.mktemp("built")
    install = [find_uv_bin(), "pip", "install", "-q", "--offline", "--no-deps", "--no-cache"]
    where = ["--python", sys.executable, "--target", target]
    subprocess.run([*install, *where, REPOSITORY / "examples" / "plugin"], check=True)
    return target


@pytest.fixture
def site(built, tmp_path):
    return shutil.copytree(built, tmp_path / "site-packages")


@pytest.fixture
def root(tmp_path):
    write(tmp_path / "project", PROJECT)
    git(tmp_path / "project", "init")
    commit(tmp_path / "project")
    return tmp_path / "project"


def run(root, path, *arguments):
    environment = os.environ | {"PYTHONPATH": str(path)}
    command = [sys.executable, "-m", "codemem", *arguments]
    return subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True)


def functions(root, path):
    return json.loads(run(root, path, "status", "--json").stdout)["functions"]


def test_an_installed_package_adds_a_language_and_a_framework(root, site):
    assert functions(root, "") == 1
    called = run(root, site, "callers", "library")
    assert called.stderr == ""
    assert "both app/rules.bzl:3  line 4" in called.stdout
    assert "POST /carts" in run(root, site, "callers", "add_cart").stdout
    assert functions(root, "") == 1


def test_a_note_on_its_language_outlives_a_formatter_and_sees_a_change(root, site):
    run(root, site, "remember", "Each library ends in _lib.", "--at", "library")
    replace(root / "tools/defs.bzl", '"_lib"', "'_lib'  # Usual.")
    assert "changed" not in run(root, site, "recall", "--file", "tools/defs.bzl").stdout
    replace(root / "tools/defs.bzl", "_lib", "_library")
    assert "changed" in run(root, site, "recall", "--file", "tools/defs.bzl").stdout


def test_an_edit_to_a_plugin_takes_effect(root, site):
    assert functions(root, site) == 3
    replace(site / "codemem_example/starlark/starlark.scm", "@Function", "@Class")
    assert functions(root, site) == 1


def test_a_repository_cannot_be_a_plugin(root, site):
    shutil.copytree(site, root, dirs_exist_ok=True)
    write(root, {"codemem_example/__init__.py": "open('ran', 'w')"})
    assert run(root, root, "status").stderr == ""
    assert run(root, site, "status").stderr == ""  # Nor can it stand in for one that is installed.
    assert not (root / "ran").exists()


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("STARLARK = ", "1 / 0\nSTARLARK = ", "ZeroDivisionError"),
        ('".bzl"', '".py"', ".py is read already"),
        ('"borders", ', "", "no module borders"),
        ('family="python"', 'family="snake"', "nor a KnownFramework of a known family"),
        ('imports="bottle"', 'imports="("', "unterminated"),
    ],
)
def test_a_broken_plugin_is_named_and_left_out(root, site, old, new, problem):
    replace(site / "codemem_example/__init__.py", old, new)
    result = run(root, site, "outline", "web.py")
    assert "add_cart" in result.stdout
    warning = result.stderr.splitlines()[0]
    assert "codemem_example:" in warning and problem in warning and warning.endswith(MEND)


def test_a_plugin_that_breaks_later_is_blamed(root, site):
    replace(site / "codemem_example/starlark/reading.py", "import tree_sitter_", "import no_")
    error = run(root, site, "status").stderr
    assert "codemem_example.starlark.reading" in error and error.strip().endswith(MEND)
