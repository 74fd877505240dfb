"""Runs git, and finds a repository without running it."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Protocol

from codemem.programs import find_program
from codemem.schema.errors import CodememError

NO_PROGRAMS = ("--no-ext-diff", "--no-textconv")  # A repository's config may name either.
# Inside a git hook these point at one repository, whichever folder is asked about.
_INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")
# Reading must start no program that a repository names, take no lock and fetch nothing.
_QUIET = ("-c", "core.fsmonitor=false", "-c", "core.quotePath=false", "--no-optional-locks")
# A user's taste in logs and diffs must not change what is read from them.
_DEFAULTS = (
    *("log.showRoot=true", "log.follow=false", "log.showSignature=false", "color.ui=false"),
    *("diff.algorithm=myers", "diff.indentHeuristic=true", "diff.interHunkContext=0"),
    *("diff.relative=false", f"diff.orderFile={os.devnull}", "i18n.logOutputEncoding=UTF-8"),
)
# These pass the working tree's files through filters, and may refresh the index, which runs a hook.
_FILTERING = frozenset({"diff", "diff-files", "diff-index", "status", "blame", "hash-object"})


class GitError(CodememError):
    """Git is not installed, or it refused."""


def run_git(
    folder: Path,
    *arguments: str,
    stdin: bytes = b"",
    meanwhile: Callable[[], object] = lambda: None,
) -> bytes:
    """Return what git prints."""
    import subprocess

    environment = {name: value for name, value in os.environ.items() if name not in _INHERITED}
    environment |= {"GIT_NO_LAZY_FETCH": "1", "GIT_TERMINAL_PROMPT": "0"}
    environment.pop("GIT_DIFF_OPTS", None)  # It would overrule `-U0`.
    defaults = (part for setting in _DEFAULTS for part in ("-c", setting))
    if not _FILTERING.isdisjoint(arguments):
        overrides = {"core.hooksPath": os.devnull, **_without_own_filters(folder)}
        arguments = (*_as_options(overrides, environment), *arguments)
    try:
        command = [find_program("git"), "-C", str(folder), *defaults, *_QUIET, *arguments]
        pipe = subprocess.PIPE
        git = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment)
    except OSError as error:
        raise GitError(f"git cannot be run ({error.strerror})") from None
    with git:
        try:
            meanwhile()
            printed, errors = git.communicate(stdin)
        except BaseException:
            git.kill()
            raise
    if git.returncode:
        complaint = errors.decode(errors="replace").strip().partition("\n")[0]
        raise GitError(complaint.removeprefix("fatal: ") or f"git {arguments[0]} failed")
    return printed


def _without_own_filters(folder: Path) -> dict[str, str]:
    """Return settings that undo the filters of a repository's own config, and keep the user's."""
    listed = os.fsdecode(run_git(folder, "config", "--list", "--show-scope", "-z")).split("\0")
    users: dict[str, str] = {}
    own = []
    for scope, setting in zip(listed[::2], listed[1::2], strict=False):
        name, has_value, value = setting.partition("\n")
        if name.startswith("filter.") and scope in ("local", "worktree"):
            own.append(name)
        elif name.startswith("filter."):
            users[name] = value if has_value else "true"
    optional = {name.rpartition(".")[0] + ".required": "false" for name in own}
    return {name: users.get(name, "") for name in own} | optional


def _as_options(settings: dict[str, str], environment: dict[str, str]) -> Iterator[str]:
    """`-c` cannot spell a name that holds `=`, so such a one's value goes in the environment."""
    for number, (name, value) in enumerate(settings.items()):
        if "=" in name:
            environment[f"CODEMEM_GIT_{number}"] = value
            yield f"--config-env={name}=CODEMEM_GIT_{number}"
        else:
            yield from ("-c", f"{name}={value}")


def one_to_a_line(names: Iterable[str]) -> bytes:
    return os.fsencode("".join(f"{name}\n" for name in names))


def split_paths(listed: bytes) -> list[str]:
    """Read the paths that git prints with `-z`."""
    return list(filter(None, listed.decode(errors="replace").split("\0")))


class Repository(NamedTuple):
    """A checkout. Linked worktrees have their own `git_dir` and share `common_dir`."""

    top: Path
    git_dir: Path
    common_dir: Path

    def head(self) -> str:
        """Return the commit that is checked out, or "" before the first one."""
        head = _first_line(self.git_dir / "HEAD")
        if head.startswith("ref: refs/") and ".." not in head:
            head = _first_line(self.common_dir / head.removeprefix("ref: "))
        if len(head) in (40, 64) and not head.strip("0123456789abcdef"):
            return head
        try:
            return run_git(self.top, "rev-parse", "--verify", "-q", "HEAD").decode().strip()
        except GitError:
            return ""

    def is_main_checkout(self) -> bool:
        """Of a bare repository, that is the worktree which has its branch."""
        return _first_line(self.git_dir / "HEAD") == _first_line(self.common_dir / "HEAD")

    def is_on_default_branch(self) -> bool:
        default = _first_line(self.common_dir / "refs/remotes/origin/HEAD")
        return default.replace("remotes/origin", "heads") in (
            "",
            _first_line(self.git_dir / "HEAD"),
        )

    def cut_off_at(self) -> list[str]:
        """Return the commits at which a shallow clone ends."""
        try:
            return (self.common_dir / "shallow").read_text("ascii", errors="replace").split()
        except OSError:
            return []

    def ignores(self, path: Path) -> bool:
        try:
            run_git(self.top, "check-ignore", "-q", "--", str(path))
        except GitError:
            return False
        return True

    def tracks_under(self, folder: Path) -> bool:
        """Say whether git tracks any file in a folder."""
        return bool(self.tracked_under(folder))

    def tracked_under(self, folder: Path) -> list[Path]:
        """Return the files and submodules in a folder that git tracks. If unsure, the folder."""
        nearest = find_repository(folder) or self
        if nearest.top == folder:
            return [folder]
        within = folder.relative_to(nearest.top).as_posix()
        try:
            index = (nearest.git_dir / "index").read_bytes()
        except OSError:
            return []
        # Index versions 2 and 3 spell out each path, which saves starting git.
        whole = index[7:8] in (b"\2", b"\3") and not any(nearest.git_dir.glob("sharedindex.*"))
        if whole and os.fsencode(within).lower() not in index.lower():
            return []
        try:
            listed = run_git(nearest.top, "ls-files", "-z", "--", f":(icase,literal){within}")
        except GitError:
            return [folder]
        return [nearest.top / path for path in split_paths(listed)]

    def checkouts(self) -> list[Path]:
        """Return the top folder of this worktree and of each other one."""
        tops = [self.top, *([self.common_dir.parent] if self.common_dir.name == ".git" else [])]
        with suppress(OSError):
            for linked in (self.common_dir / "worktrees").iterdir():
                tops.append(Path(os.path.normpath(linked / _first_line(linked / "gitdir"))).parent)
        return tops


class Checkout(Protocol):
    """A folder that git is asked about. Paths are told from it, and it need not be the top."""

    root: Path
    repository: Repository | None

    def head(self) -> str: ...


def ask_git(checkout: Checkout, *arguments: str, stdin: bytes = b"") -> bytes:
    """Return nothing when there is no repository, or it lacks what was asked about."""
    if not checkout.repository or any("\0" in argument for argument in arguments):
        return b""
    try:
        return run_git(checkout.root, "--literal-pathspecs", *arguments, stdin=stdin)
    except GitError:
        return b""


def find_repository(start: Path) -> Repository | None:
    """Return the nearest checkout at or above a folder."""
    for top in (start, *start.parents):
        git_dir = top / ".git"
        if os.path.isfile(git_dir):
            git_dir = (top / _first_line(git_dir).removeprefix("gitdir: ")).resolve()
        if os.path.isfile(git_dir / "HEAD"):
            common_dir = (git_dir / _first_line(git_dir / "commondir")).resolve()
            return Repository(top, git_dir, common_dir)
    return None


def _first_line(path: Path) -> str:
    try:
        return os.fsdecode(path.read_bytes()).partition("\n")[0].strip()
    except OSError:
        return ""
