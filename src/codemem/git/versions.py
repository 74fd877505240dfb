"""Earlier versions of the project's files. Where git cannot tell, there are none."""

from zlib import crc32

from codemem.git.diffs import paths_changed_since
from codemem.git.renames import fates
from codemem.git.running import NO_PROGRAMS, Checkout, GitError, ask_git, run_git, split_paths

_IGNORE_FILE = ".git-blame-ignore-revs"
_LARGEST_IGNORE_FILE = 1_000_000
_LOG = ("log", "--no-merges", "--no-follow", "--no-show-signature", *NO_PROGRAMS)
_NAMES = ("--relative", "--no-renames", "--name-only", "-z")


def holds(checkout: Checkout, commit: str, path: str) -> bool:
    return bool(commit and ask_git(checkout, "ls-tree", commit, "--", path.rstrip("/")))


def is_in_history(checkout: Checkout, commit: str) -> bool:
    if commit == checkout.head():
        return True
    return ask_git(checkout, "merge-base", commit, "HEAD").decode().strip() == commit


def depth_token(checkout: Checkout) -> int:
    """Return 0 for a whole clone, and else a number that changes when it is deepened."""
    cut_off = checkout.repository.cut_off_at() if checkout.repository else []
    return crc32(" ".join(cut_off).encode())


def ignored_commits(checkout: Checkout) -> set[str]:
    """Return the commits that the project tells `git blame` to pass over."""
    if not checkout.repository:
        return set()
    path = checkout.repository.top / _IGNORE_FILE
    if path.is_symlink() or not path.is_file():
        return set()
    with path.open(encoding="ascii", errors="replace") as file:
        lines = file.read(_LARGEST_IGNORE_FILE).lower().splitlines()
    return {name for line in lines for name in line.partition("#")[0].split()}


def commits_touching(
    checkout: Checkout, paths: list[str], most: int, since: str = ""
) -> list[tuple[str, str]]:
    """Return the newest commits that changed some paths, each with its parent or else ""."""
    listed = ask_git(checkout, *_LOG, f"-{most}", "--format=%H %P", *_range(since), "--", *paths)
    return [line.partition(" ")[::2] for line in listed.decode().splitlines()]


def fates_at_removal(checkout: Checkout, path: str, since: str) -> dict[str, str]:
    """Return where each file at or under a path went when it was last removed, or else ""."""
    last_removal = ("-1", "--no-renames", "--diff-filter=D", "--format=%H")
    commit = ask_git(checkout, *_LOG, *last_removal, *_range(since), "--", path).decode().strip()
    try:
        went = fates(checkout.root, f"{commit}^", commit) if commit else {}
    except GitError:
        return {}
    return {
        old: new
        for old, new in went.items()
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
