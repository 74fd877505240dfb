"""Finds the project, and says where each kind of its data lives."""

import os
from contextlib import suppress
from functools import cached_property
from itertools import accumulate
from pathlib import Path

from codemem.git.running import GitError, run_git
from codemem.schema.errors import CodememError, Warn
from codemem.workspace.disk import ABSENT, differs, make_ignored_folder, stamp_of
from codemem.workspace.locations import DATA_FOLDER as DATA_FOLDER
from codemem.workspace.locations import (
    folder_name,
    is_too_wide,
    nearest_root,
    repository_of,
)
from codemem.workspace.locations import user_folder as user_folder
from codemem.workspace.private_folders import find_private_folder
from codemem.workspace.scope_guard import ScopeGuard
from codemem.workspace.settings import SETTINGS_FILE, Settings, read_settings


class Workspace:
    """The project that a folder belongs to. Outside any project, only user memories exist."""

    def __init__(self, start: Path, warn: Warn, *, create: bool = False) -> None:
        """With `create`, a folder that belongs to no project is taken as the root of a new one."""
        if not os.path.isdir(start):
            raise CodememError(f"{start} is not a folder.")
        try:
            self.start = start.resolve()
        except FileNotFoundError:
            raise CodememError("The current folder has been deleted. Change to another.") from None
        self.warn = warn
        found = nearest_root(self.start)
        self.root = found or self.start
        self.is_project = found is not None or (create and not is_too_wide(self.root))
        self.repository = repository_of(self.root) if self.is_project else None
        self._settings = (ABSENT, Settings())

    @property
    def is_in_use(self) -> bool:
        """Whether codemem has been used here. Any git checkout is a project, used or not."""
        return self.is_project and (
            os.path.isdir(self.root / DATA_FOLDER) or os.path.isdir(self.private_folder)
        )

    def require_project(self) -> None:
        if self.is_project:
            return
        if is_too_wide(self.root):
            raise CodememError(
                f"{self.root} is too wide to be taken for a project. Run codemem in a project's "
                f"folder, or create {self.root / DATA_FOLDER} if you do mean this one."
            )
        raise CodememError(
            f"{self.root} is not in a project. Run `codemem index .` to make it one, "
            "or name a project with -C."
        )

    @property
    def settings(self) -> Settings:
        found = stamp_of(self.root / SETTINGS_FILE) if self.is_project else ABSENT
        if differs(found, self._settings[0]):
            absent = found == ABSENT
            settings = Settings() if absent else read_settings(self.read(SETTINGS_FILE), self.warn)
            self._settings = (found, settings)
        return self._settings[1]

    def contains(self, path: str | Path) -> bool:
        """Say whether a path stays inside the project once symbolic links are followed."""
        if isinstance(path, str) and self._leads_straight_down(path):
            return True
        if self.is_on_another_drive(path):
            return False
        try:
            real = os.path.realpath(os.path.join(self.root, path))
        except ValueError:
            return False
        return os.path.join(real, "").startswith(os.path.join(self.root, ""))

    def _leads_straight_down(self, path: str) -> bool:
        """This is thrice as quick as a real path. Windows has more kinds of link than it knows."""
        names = path.split("/")
        if os.name != "posix" or "" in names or ".." in names or "\0" in path:
            return False
        steps = accumulate(names, "{}/{}".format, initial=str(self.root))
        return not any(map(os.path.islink, steps))

    def is_on_another_drive(self, path: str | Path) -> bool:
        """On Windows, merely resolving `//host/share` signs in to that host."""
        return os.path.splitdrive(path)[0].lower() not in ("", self.root.drive.lower())

    def has_exact_case(self, path: str) -> bool:
        """Say whether a path has its names' own case, without which it fails on Linux."""
        from unicodedata import normalize

        folder = self.root
        for name in Path(os.path.relpath(folder / path, folder)).parts:
            with suppress(OSError):
                if normalize("NFC", name) not in (normalize("NFC", n) for n in os.listdir(folder)):
                    return False
            folder /= name
        return True

    def read(self, path: str, limit: int = -1) -> bytes:
        """Read a regular file of the project, by its path from the root."""
        if not self.contains(path):
            raise PermissionError(0, "it leads outside the project", path)
        full = os.path.join(self.root, path)
        if not os.path.isfile(full):
            raise FileNotFoundError(0, "it is not a regular file", path)
        with open(full, "rb") as file:
            # `read` allocates as much as it is asked for.
            return file.read(min(limit, os.fstat(file.fileno()).st_size))

    def head(self) -> str:
        return self.repository.head() if self.repository else ""

    @cached_property
    def author(self) -> str | None:
        try:
            return run_git(self.root, "config", "user.name").decode(errors="replace").strip()
        except GitError:
            return os.environ.get("USER") or os.environ.get("USERNAME")

    @property
    def team_folder(self) -> Path:
        return self.root / DATA_FOLDER / "memories"

    @property
    def gitless_private_folder(self) -> Path:
        return self.root / DATA_FOLDER / "private"

    @cached_property
    def private_folder(self) -> Path:
        """Private memories, recovery copies and local state. Worktrees share it."""
        if not self.is_project:
            return self.user_folder
        if not self.repository:
            return self.gitless_private_folder
        return find_private_folder(self.root, self.repository, self.guard)

    @cached_property
    def guard(self) -> ScopeGuard:
        return ScopeGuard(self.root, self.repository, self.user_folder)

    @property
    def state_folder(self) -> Path:
        """Local state lives beside the private memories, unless the checkout is read-only."""
        private = self.private_folder
        nearest = next(folder for folder in (private, *private.parents) if os.path.exists(folder))
        is_usable = os.access(nearest, os.W_OK) and not self.guard.objection(private)
        return private if is_usable else self._cache_outside

    @property
    def worktree_name(self) -> str:
        linked = self.repository and self.repository.git_dir != self.repository.common_dir
        return f"linked-{self.repository.git_dir.name}" if self.repository and linked else "main"

    @cached_property
    def user_folder(self) -> Path:
        return user_folder("data")

    def prepare(self, folder: Path) -> None:
        """Make a folder of ours ready to be written to."""
        if objection := self.guard.objection(folder):
            raise CodememError(f"{folder} {objection}. Remove the symbolic link.")
        if folder.is_relative_to(self.gitless_private_folder):
            make_ignored_folder(self.gitless_private_folder)
        folder.mkdir(parents=True, exist_ok=True)

    def open_cache_folder(self) -> Path:
        """Return the project's cache folder, or the user's when that cannot be used or trusted."""
        own = self.root / DATA_FOLDER / "cache"
        if self.is_project and os.path.realpath(own) == str(own):
            if self.repository and os.path.isdir(own) and self.repository.tracks_under(own):
                self.warn(
                    f"git tracks files in {own}, so they are ignored. "
                    f"Remove them with `git rm -rf {DATA_FOLDER}/cache`."
                )
            elif _can_write(own):
                return own
        self._cache_outside.mkdir(parents=True, exist_ok=True)
        return self._cache_outside

    @property
    def _cache_outside(self) -> Path:
        name = folder_name(str(self.root)) if self.is_project else "no-project"
        return user_folder("cache") / name


def _can_write(folder: Path) -> bool:
    try:
        make_ignored_folder(folder)
    except OSError:
        return False
    return os.access(folder, os.W_OK)
