"""Finds the programs that codemem starts, and starts them as each system needs."""

import os
import sys
from typing import Any


def find_program(name: str) -> str:
    """Return what to start for a program on the PATH.

    Given a bare name, Windows looks in the current folder first, where a repository may have put
    a `git.exe`, and overlooks a script such as `code.cmd`.
    """
    if sys.platform != "win32" or os.path.dirname(name):
        return name
    folders = filter(os.path.isabs, (each.strip('"') for each in os.get_exec_path()))
    suffixes = ("",) if os.path.splitext(name)[1] else (".exe", ".com", ".cmd", ".bat")
    paths = (os.path.join(folder, name + suffix) for folder in folders for suffix in suffixes)
    if found := next(filter(os.path.isfile, paths), None):
        return found
    raise FileNotFoundError(0, "it is not on the PATH", name)


def detached() -> dict[str, Any]:
    """Return the options of `Popen` for a process that outlives this one, and its Ctrl+C."""
    if sys.platform == "win32":
        from subprocess import CREATE_NEW_PROCESS_GROUP, CREATE_NO_WINDOW

        return {"creationflags": CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW}
    return {"start_new_session": True}
