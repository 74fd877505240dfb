"""Start-up is most of what a short command costs."""

import os
import subprocess
import sys

import platformdirs
import pytest

from codemem.__main__ import SCANNING_COMMANDS
from codemem.cli.app import COMMANDS
from codemem.workspace.locations import user_folder
from support import CODEMEM

HEAVY = {"rich", "kuzu", "yaml", "git", "filelock", "asyncio", "hashlib", "pydantic", "pathspec"}
NEEDLESS = {"dataclasses", "codemem.sync.edges", "codemem.sync.files", "codemem.indexer.inference"}


def imported_by(*arguments):
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    done = subprocess.run(arguments, env=environment, capture_output=True, text=True, check=True)
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


@pytest.mark.parametrize(
    ("command", "needless"),
    [
        (["recall", "--file", "src/shop/cart.py"], {"tree_sitter"}),
        (["search", "cart total"], {"tree_sitter", "codemem.indexer.languages.go.conventions"}),
        (["callers", "Cart.total"], {"codemem.indexer.languages.python.lowering"}),
    ],
)
def test_a_question_about_unchanged_code_loads_nothing_heavy(cli, command, needless):
    cli.json("remember", "Note.", "--at", "Cart.total")
    cli.json(*command)

    # typer needs `traceback`, which loads `dataclasses` from Python 3.14.
    unavoidable = imported_by(sys.executable, "-c", "import traceback")
    imported = imported_by(*CODEMEM, *command) - unavoidable

    assert "sqlite3" in imported
    assert not imported & (HEAVY | NEEDLESS | needless)


def test_importing_the_library_loads_nothing_yet():
    imported = imported_by(sys.executable, "-c", "import codemem")
    assert {name for name in imported if name.startswith("codemem")} == {"codemem"}


def test_only_real_commands_get_a_head_start():
    assert set(SCANNING_COMMANDS) < {name for panel in COMMANDS.values() for name in panel}


def test_the_users_folders_are_those_of_platformdirs(monkeypatch):
    monkeypatch.delenv("XDG_DATA_HOME")
    monkeypatch.delenv("XDG_CACHE_HOME")
    assert user_folder("data") == platformdirs.user_data_path("codemem", appauthor=False)
    assert user_folder("cache") == platformdirs.user_cache_path("codemem", appauthor=False)
