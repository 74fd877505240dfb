"""Runs the cases in the Markdown files here, through the command line, as a user would.

A case starts in an empty git repository, and its blocks are taken in order. A block writes the file
that its opening fence names. A `console` block runs each line that starts with `$`:

    $ codemem callers total    What it prints must equal the lines below, where `...` is any text.
                               Warnings come first, and `[exit 1]` last unless the status is 0.
    $ git mv a.py b.py         Any git command. What it prints is not looked at.
    $ commit "Round down"      Commits everything.
    $ replace a.py OLD NEW     Edits a file. `\\n` stands for a line break.
    $ rm a.py
    $ cd ../other              Goes to a folder. A new one outside any repository becomes one.
"""

import doctest
import shlex
from pathlib import Path

import pytest

from markdown_cases import cases_in
from support import Command, commit, git, replace, write


class Terminal:
    def __init__(self, capsys, monkeypatch):
        self._cli, self._monkeypatch = Command(capsys, monkeypatch), monkeypatch

    def codemem(self, *arguments):
        status, out, err = self._cli(*arguments)
        return err + out + (f"[exit {status}]\n" if status else "")

    def git(self, *arguments):
        git(Path.cwd(), *arguments)

    def commit(self, message="Work"):
        commit(Path.cwd(), message)

    def replace(self, path, old, new):
        replace(Path(path), old.replace("\\n", "\n"), new.replace("\\n", "\n"))

    def rm(self, path):
        Path(path).unlink()

    def cd(self, path):
        folder = Path(path).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        self._monkeypatch.chdir(folder)
        if not any((each / ".git").exists() for each in (folder, *folder.parents)):
            git(folder, "init", "-q")

    def replay(self, transcript):
        for step in f"\n{transcript}".split("\n$ ")[1:]:
            line, _, expected = step.partition("\n")
            program, *arguments = shlex.split(line)
            printed = getattr(self, program)(*arguments) or ""
            fits = doctest.OutputChecker().check_output
            assert fits(expected.strip(), printed.strip(), doctest.ELLIPSIS), (
                f"$ {line}\nexpected:\n{expected}\nprinted:\n{printed}"
            )


@pytest.mark.parametrize("case", cases_in(Path(__file__).parent))
def test_commands_print_what_the_case_shows(case, tmp_path, capsys, monkeypatch):
    terminal = Terminal(capsys, monkeypatch)
    terminal.cd(tmp_path / "project")
    assert "console" in case.files, "the case runs nothing"
    for name, text in case.blocks:
        if name == "console":
            terminal.replay(text)
        else:
            write(Path.cwd(), {name: text.encode()})
