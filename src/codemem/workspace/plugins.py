"""Finds the installed packages that add a language or a framework.

Only `site-packages` is searched. The rest of the import path may lie in a repository, as it does
under `PYTHONPATH=.`, and a repository's code is never run.
"""

import os
import sys
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "codemem.plugins"


def installed_packages() -> list[str]:
    """Return the path of each package's `*.dist-info`."""
    found: list[str] = []
    for folder in dict.fromkeys(sys.path):
        if os.path.basename(folder) in ("site-packages", "dist-packages"):
            with suppress(OSError):
                names = sorted(name for name in os.listdir(folder) if name.endswith(".dist-info"))
                found += (os.path.join(folder, name) for name in names)
    return found


@cache
def entry_points() -> list["EntryPoint"]:
    """`importlib.metadata` takes longer to import than a hook has, so it is left for a hit."""
    found: dict[str, EntryPoint] = {}
    for package in installed_packages():
        with suppress(OSError), open(f"{package}/entry_points.txt", "rb") as listing:
            if GROUP.encode() in listing.read():
                from importlib.metadata import Distribution

                listed = Distribution.at(package).entry_points.select(group=GROUP)
                found |= {entry.value: entry for entry in listed}
    return list(found.values())


def source_files() -> list[Path]:
    """Return the files of every plugin, without importing any."""
    found: list[Path] = []
    for name in {entry.value.partition(":")[0].partition(".")[0] for entry in entry_points()}:
        if spec := find_spec(name):
            found += [Path(spec.origin)] if spec.origin else []
            folders = spec.submodule_search_locations or ()
            found += (path for folder in folders for path in Path(folder).rglob("*"))
    return [path for path in found if path.is_file() and "__pycache__" not in path.parts]
