"""Reads files as commits hold them."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from typing import NamedTuple

from codemem.git.running import Checkout, GitError, Repository, ask_git, one_to_a_line

BlobReader = Callable[[str], bytes]


class Blob(NamedTuple):
    name: str
    content: bytes


def read_blobs(checkout: Checkout, names: Sequence[str]) -> list[Blob | None]:
    """Read blobs that are named by hash or by `name_at`. This suits a hook: it imports nothing."""
    asked = one_to_a_line(names)
    answer = BytesIO(ask_git(checkout, "cat-file", "--batch", stdin=asked) if any(names) else b"")

    def take_next() -> Blob | None:
        header = answer.readline().split()
        if not (header and header[-1].isdigit()):
            return None
        name, kind, size = header
        content = answer.read(int(size) + 1)[:-1]
        return Blob(name.decode(), content) if kind == b"blob" else None

    return [take_next() for _ in names]


def name_at(commit: str, path: str) -> str:
    """Return what git calls a path at a commit, or "" if it cannot be asked for."""
    is_plain = path.isprintable() and ".." not in path.split("/")
    return f"{commit}:./{path}" if commit and is_plain else ""


def read_versions(checkout: Checkout, wanted: Sequence[tuple[str, str]]) -> list[bytes | None]:
    """Return the content of each path at its commit."""
    blobs = read_blobs(checkout, [name_at(commit, path) for commit, path in wanted])
    return [blob.content if blob else None for blob in blobs]


@contextmanager
def blob_stream(repository: Repository) -> Iterator[BlobReader]:
    """Read more blobs than memory would hold, one at a time. GitPython is slow to import."""
    try:
        from git import Git
    except ImportError as error:
        raise GitError(f"GitPython cannot start ({str(error).splitlines()[0]})") from None

    class GitOfAnyHash(Git):
        def _parse_object_header(self, header_line: str) -> tuple[str, str, int]:
            """GitPython's own refuses the longer names of SHA-256."""
            name, kind, size = header_line.split()
            return name, kind, int(size)

    git = GitOfAnyHash(repository.top)
    git.update_environment(GIT_DIR=os.fspath(repository.git_dir), GIT_NO_LAZY_FETCH="1")

    def read(blob: str) -> bytes:
        try:
            return git.get_object_data(blob)[-1]
        except ValueError:
            raise GitError(f"the object {blob} is not in this clone") from None

    try:
        yield read
    finally:
        git.clear_cache()
