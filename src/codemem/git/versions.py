"""Earlier versions of the project's files. Where git cannot tell, there are none."""

import os
from collections.abc import Sequence
from zlib import crc32

from codemem.git.diffs import paths_changed_since
from codemem.git.running import Checkout, GitError, run_git, split_paths

_NO_PROGRAMS = ("--no-show-signature", "--no-ext-diff", "--no-textconv")
_LOG = ("log", "--no-merges", "--no-follow", *_NO_PROGRAMS)
_NAMES = ("--relative", "--no-renames", "--name-only", "-z")


def ask_git(checkout: Checkout, *arguments: str, stdin: bytes = b"") -> bytes:
    """Return nothing when there is no repository, or it lacks what was asked about."""
    if not checkout.repository or any("\0" in argument for argument in arguments):
        return b""
    try:
        return run_git(checkout.root, "--literal-pathspecs", *arguments, stdin=stdin)
    except GitError:
        return b""


def read_versions(checkout: Checkout, wanted: Sequence[tuple[str, str]]) -> list[bytes | None]:
    """Return the content of each path at its commit."""
    names = (
        f"{commit}:./{path}\n" if commit and _is_plain(path) else "\n" for commit, path in wanted
    )
    asked = os.fsencode("".join(names))
    answer = ask_git(checkout, "cat-file", "--batch", stdin=asked) if asked.strip() else b""
    contents: list[bytes | None] = []
    position = 0
    while position < len(answer):
        end = answer.index(b"\n", position)
        *_, kind, size = b"", *answer[position:end].split(b" ")
        position = end + 1
        contents.append(
            answer[position : position + int(size)] if kind == b"blob" and size.isdigit() else None
        )
        position += int(size) + 1 if size.isdigit() else 0
    return contents or [None] * len(wanted)


def holds(checkout: Checkout, commit: str, path: str) -> bool:
    return bool(commit and ask_git(checkout, "ls-tree", commit, "--", path.rstrip("/")))


def depth_token(checkout: Checkout) -> int:
    """Return 0 for a whole clone, and else a number that changes when it is deepened."""
    cut_off = checkout.repository.cut_off_at() if checkout.repository else []
    return crc32(" ".join(cut_off).encode())


def commits_touching(
    checkout: Checkout, path: str, most: int, since: str = ""
) -> list[tuple[str, str]]:
    """Return the newest commits that changed a path, each with its parent or else ""."""
    listed = ask_git(checkout, *_LOG, f"-{most}", "--format=%H %P", *_range(since), "--", path)
    return [(line.partition(" ")[::2]) for line in listed.decode().splitlines()]


def fates_at_removal(checkout: Checkout, path: str, since: str) -> dict[str, str]:
    """Return where each file at or under a path went when it was last removed, or else ""."""
    last_removal = ("-1", "--no-renames", "--diff-filter=D", "--format=%H")
    found = ask_git(checkout, *_LOG, *last_removal, *_range(since), "--", path)
    if not found:
        return {}
    options = ("-z", "-M", "--relative", "--no-commit-id", "--name-status", "--diff-filter=DR")
    listed = ask_git(checkout, "diff-tree", "-r", *options, found.decode().strip())
    fields = iter(split_paths(listed))
    fates = {next(fields): next(fields) if status != "D" else "" for status in fields}
    return {
        old: new
        for old, new in fates.items()
        if old == path or (path.endswith("/") and old.startswith(path))
    }


def paths_changed_in(checkout: Checkout, commit: str) -> set[str]:
    listed = ask_git(checkout, "diff-tree", "-r", "--no-commit-id", *_NAMES, commit)
    return set(split_paths(listed))


def paths_touched(checkout: Checkout, one: str, other: str) -> set[str] | None:
    """Return the paths changed by the commits that only one of two has, or None if unknown."""
    try:
        listed = run_git(checkout.root, *_LOG, "--format=", *_NAMES, f"{one}...{other}", "--")
    except GitError:
        return None
    return set(split_paths(listed))


def paths_uncommitted(checkout: Checkout) -> set[str]:
    try:
        return paths_changed_since(checkout, "HEAD") if checkout.repository else set()
    except GitError:
        return set()


def _range(since: str) -> list[str]:
    """A squash or a rebase may have dropped the commit, and then all of history is read."""
    return ["--ignore-missing", "HEAD", *([f"^{since}"] if since else [])]


def _is_plain(path: str) -> bool:
    return path.isprintable() and ".." not in path.split("/")
