import os
import sys

import pytest

from codemem.programs import find_program
from support import write


def test_on_windows_a_program_is_never_taken_from_the_current_folder(tmp_path, monkeypatch):
    write(tmp_path, dict.fromkeys(["git.exe", "vi.exe", "bin/git.exe", "bin/code.cmd"], ""))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", os.pathsep.join(["", ".", str(tmp_path / "bin")]))
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        assert find_program("git") == str(tmp_path / "bin/git.exe")
        assert find_program("code") == str(tmp_path / "bin/code.cmd")
        with pytest.raises(FileNotFoundError):
            find_program("vi")
