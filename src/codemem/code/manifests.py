"""Reads a project's manifests from the disk."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial

from codemem.indexer.facets.manifests import MANIFESTS, Manifest
from codemem.indexer.manifests import BROKEN
from codemem.text.decoding import decode
from codemem.workspace.root import Workspace

_LARGEST = 20_000_000  # Lock files are long.


def manifests_in(
    workspace: Workspace,
    paths_matching: Callable[[str], Iterable[str]],
    on_broken: Callable[[str, Exception], object] = lambda path, error: None,
) -> Iterator[tuple[str, Manifest]]:
    """Yield each with its family. `paths_matching` finds files by a pattern for their names."""
    read = cache(partial(_text, workspace))
    for family, readers in MANIFESTS.by_family().items():
        for pattern, reader in readers.items():
            for path in paths_matching(pattern):
                try:
                    yield family, reader(path, read, workspace.root.name)
                except BROKEN as error:
                    on_broken(path, error)


def _text(workspace: Workspace, path: str) -> str:
    try:
        return decode(workspace.read(path, _LARGEST)).replace("\r\n", "\n")
    except OSError:
        return ""
