"""A command's files are listed by a child while it starts."""

import json
import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows cannot fork")

# It runs a command, does something between the child's look and its own, and says if it looked too.
SCRIPT = """
import os, sys
from codemem.__main__ import main
from codemem.workspace import discovery, head_start

take, look = head_start.result, discovery._add_checkout
parent = os.getpid()

def result():
    found = take()
    if os.getpid() == parent and found:
        {meanwhile}
        return found

def add_checkout(*arguments):
    if os.getpid() == parent:
        print("looked again", file=sys.stderr)
    look(*arguments)

head_start.result, discovery._add_checkout = result, add_checkout
{before}
sys.exit(main())
"""


def run(*arguments, before="", meanwhile="pass"):
    script = SCRIPT.format(before=before, meanwhile=meanwhile)
    command = [sys.executable, "-c", script, *arguments, "--json"]
    done = subprocess.run(command, input="cart", capture_output=True, text=True, check=True)
    return json.loads(done.stdout), done.stderr


def test_the_childs_list_is_used_and_sees_the_last_edit(shop):
    (shop / "new.py").write_text("def fresh(): ...\n")

    answer, errors = run("-C", str(shop), "outline", "new.py")

    assert [each["symbol"] for each in answer["definitions"]] == ["fresh"]
    assert errors == ""


def test_an_old_list_is_not_used(cli):
    assert run("status", before="head_start._GOOD_FOR = 0")[1] == "looked again\n"


def test_files_are_listed_only_after_input_has_come(cli):
    assert run("search", "-")[1] == "looked again\n"


def test_the_list_of_another_project_is_not_used(cli, tmp_path):
    (tmp_path / "other").mkdir()
    (tmp_path / "other/only.py").write_text("x = 1\n")

    assert run("index", str(tmp_path / "other"))[0]["files"] == 1


def test_a_file_that_another_process_has_indexed_since_is_kept(cli, shop):
    (shop / "late.py").write_text("def late(): ...\n")
    cli.json("status")

    _, errors = run("status", meanwhile="del found[1]['late.py']")

    assert errors == "looked again\n"
    assert cli.json("index")["parsed"] == 0


def test_what_the_child_would_warn_of_is_said(cli, shop):
    (shop / ".git/index").write_bytes(b"damaged")

    assert "Listing files without git" in run("status")[1]


def test_a_folder_that_becomes_a_project_is_not_taken_for_empty(tmp_path, monkeypatch):
    (tmp_path / "new").mkdir()
    (tmp_path / "new/only.py").write_text("x = 1\n")
    monkeypatch.chdir(tmp_path / "new")

    assert run("index", ".")[0]["files"] == 1
