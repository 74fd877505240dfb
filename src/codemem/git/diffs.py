"""What a branch changed: the working tree, against its merge base with a revision."""

import os
import re
from pathlib import Path

from codemem.git.running import NO_PROGRAMS, Checkout, GitError, ask_git, run_git, split_paths
from codemem.schema.errors import CodememError

_DIFF = (
    *("diff", "--relative", "--no-renames", *NO_PROGRAMS, "--no-color"),
    # To look inside a submodule, git would run the programs that its config names.
    *("--ignore-submodules=dirty", "--submodule=short"),
)
_DEFAULT_BRANCHES = (
    *(f"refs/remotes/origin/{name}" for name in ("HEAD", "main", "master")),
    *(f"refs/heads/{name}" for name in ("main", "master")),
)
_DEEPEN = "`git fetch --unshallow` (in GitHub Actions, check out with `fetch-depth: 0`)"


def default_branch(checkout: Checkout) -> str:
    """Return the branch that others are merged into. If none is known, HEAD stands for it."""
    listed = ask_git(checkout, "for-each-ref", "--format=%(refname) %(symref)", *_DEFAULT_BRANCHES)
    known = {line.split()[0]: line.split()[-1] for line in listed.decode().splitlines()}
    found = next((known[name] for name in _DEFAULT_BRANCHES if name in known), "HEAD")
    return re.sub(r"^refs/\w+/", "", found)


def recent_branches(checkout: Checkout, most: int) -> list[str]:
    """Return local and remote ones, that with the newest commit first."""
    options = f"--count={most}", "--sort=-committerdate", "--format=%(refname:lstrip=2)"
    listed = ask_git(checkout, "for-each-ref", *options, "refs/heads", "refs/remotes")
    return [name for name in listed.decode(errors="replace").split() if not name.endswith("/HEAD")]


def current_branch(checkout: Checkout) -> str:
    """It is empty on a detached HEAD."""
    return ask_git(checkout, "branch", "--show-current").decode(errors="replace").strip()


def merge_base(checkout: Checkout, revision: str) -> str:
    """Return the commit at which HEAD left a revision, or say how to get at it."""
    if not checkout.repository:
        raise CodememError(f"{checkout.root} is not in a git repository, so it has no diff.")
    revision = re.sub(r"\.\.\.?(HEAD)?$", "", revision.strip())
    if not revision or revision.startswith("-") or not revision.isprintable():
        raise CodememError(f"{revision!r} is not a revision. Name a branch, a tag or a commit.")
    try:
        if revision == "HEAD" and not checkout.head():  # Before the first commit, all is new.
            return run_git(checkout.root, "hash-object", "-t", "tree", "--stdin").decode().strip()
        commit = run_git(checkout.root, "rev-parse", "--verify", "-q", f"{revision}^{{commit}}")
    except GitError:
        raise CodememError(_why_unknown(checkout, revision)) from None
    try:
        return (
            run_git(checkout.root, "merge-base", commit.decode().strip(), "HEAD").decode().strip()
        )
    except GitError:
        raise CodememError(
            f"{revision!r} and HEAD share no commit here. If this clone is shallow, run {_DEEPEN}."
        ) from None


def _why_unknown(checkout: Checkout, revision: str) -> str:
    try:
        run_git(checkout.root, "rev-parse", "--git-dir")
    except GitError as error:
        return f"There is no diff without git: {error}. Mend that, or leave out --diff."
    if not checkout.head():
        return "This repository has no commit to compare with yet. Leave out --diff."
    branch = revision.removeprefix("origin/")
    fetch = f"`git fetch origin {branch}:refs/remotes/origin/{branch}` and use origin/{branch}"
    advice = _DEEPEN if re.search(r"[~^]|^[0-9a-f]{7,}$", revision) else fetch
    return f"git does not know the revision {revision!r} here. If it is not fetched, run {advice}."


def paths_changed_since(checkout: Checkout, base: str) -> set[str]:
    """Return the paths at which the working tree differs from a commit, new files included."""
    return _changed_under(checkout.root, base)


def paths_changed_outside(checkout: Checkout, base: str) -> set[str]:
    """The same for the rest of the repository, where the checkout's folder is not its top."""
    if not checkout.repository or checkout.repository.top == checkout.root:
        return set()
    top = checkout.repository.top
    changed = (os.path.relpath(top / path, checkout.root) for path in _changed_under(top, base))
    return {path.replace(os.sep, "/") for path in changed if path.startswith(os.pardir + os.sep)}


def _changed_under(folder: Path, base: str) -> set[str]:
    names = run_git(folder, *_DIFF, "--name-only", "-z", base, "--")
    names += run_git(folder, "ls-files", "-zo", "--exclude-standard")
    return set(split_paths(names))
