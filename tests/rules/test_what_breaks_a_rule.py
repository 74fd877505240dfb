"""Runs the cases in `cases/`. Each bullet is a rule, as options of `remember`.

A line that ends in `BREACH` must break one, a line that ends in `MAYBE` must be a possible breach,
and no other line may be either.
"""

import json
import re
import shlex
from pathlib import Path

import pytest

from markdown_cases import cases_in
from support import Command, git, write


def marked(files, mark):
    lines = ((path, *pair) for path in files for pair in enumerate(files[path].split("\n"), 1))
    return {(path, number) for path, number, text in lines if text.endswith(mark)}


@pytest.mark.parametrize("case", cases_in(Path(__file__).parent / "cases"))
def test_case(case, tmp_path, capsys, monkeypatch):
    git(tmp_path, "init", "-q")
    write(tmp_path, case.files)
    monkeypatch.chdir(tmp_path)
    cli = Command(capsys, monkeypatch)
    for options in case.listed:
        stored = cli("remember", "A rule.", *shlex.split(options.strip("`")))
        assert not stored.code, stored.err
    assert "Nothing needs attention" in cli("check").out

    for file in (tmp_path / ".codemem/memories").glob("*.md"):
        file.write_text(re.sub(r"  exceptions:\n(?:  [- ] .*\n)+", "", file.read_text()))
    report = json.loads(cli("check", "--json").out)
    for key, mark in (("breaches", "BREACH"), ("possible_breaches", "MAYBE")):
        found = {(each["path"], each["line"]) for each in report[key]}
        assert found == marked(case.files, mark), report[key]
