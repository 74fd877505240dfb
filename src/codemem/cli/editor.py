"""Lets a person edit a text in their own editor."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from codemem.programs import find_program
from codemem.schema.errors import CodememError
from codemem.text.decoding import decode


@contextmanager
def edited(text: str, label: str) -> Iterator[str]:
    """Give the text as it was saved. If storing it fails, its file is kept."""
    command = _editor_command()
    descriptor, name = tempfile.mkstemp(prefix=f"codemem-{label}-", suffix=".md")
    with open(descriptor, "w", encoding="utf-8") as file:
        file.write(text + "\n")
    try:
        if subprocess.run([*command, name]).returncode:
            raise CodememError("The editor failed, so nothing was changed.")
        yield decode(Path(name).read_bytes())
    except CodememError as error:
        raise CodememError(f"{error} What you typed is in {name}.") from None
    os.unlink(name)


def _editor_command() -> list[str]:
    editor = (os.environ.get("VISUAL") or os.environ.get("EDITOR") or "").strip()
    if not editor and not sys.stdin.isatty():
        raise CodememError("Give the new text or an option to change, or set EDITOR.")
    if os.name == "nt":  # A backslash is part of a path there, and escapes nothing.
        editor = (editor or "notepad").replace("\\", "\\\\")
    try:
        program, *arguments = shlex.split(editor or "vi")
        if found := shutil.which(find_program(program)):
            return [found, *arguments]
    except (ValueError, OSError):
        pass
    raise CodememError(f"The editor {editor or 'vi'!r} cannot be started. Set EDITOR to another.")
