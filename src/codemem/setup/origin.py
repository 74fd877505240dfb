"""Where this codemem was installed from, and whether that place has changed since."""

import json
import re
from importlib import metadata
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from codemem.git.running import GitError, run_git
from codemem.schema.errors import CodememError

_RECORD = "direct_url.json"


class GitOrigin(NamedTuple):
    url: str
    revision: str  # As it was asked for, or "" for the default branch.
    commit: str
    subdirectory: str

    @property
    def source(self) -> str:
        revision = f"@{self.revision}" if self.revision else ""
        within = f"#subdirectory={self.subdirectory}" if self.subdirectory else ""
        return f"git+{self.url}{revision}{within}"

    @property
    def requirement(self) -> list[str]:
        return [self.source]

    def compare(self) -> tuple[bool, str]:
        """Return whether there is an update, and a sentence about it."""
        wanted = self.revision or "HEAD"
        if re.fullmatch("[0-9a-f]{7,}", wanted) and self.commit.startswith(wanted):
            return False, f"It is pinned to commit {self.commit[:10]}."
        try:
            listed = run_git(Path.home(), "ls-remote", "--", self.url, wanted, wanted + "^{}")
        except GitError as error:
            raise CodememError(
                f"{self.url} cannot be read ({error}). Check that git can reach it."
            ) from None
        commits = {ref: commit for commit, ref in map(str.split, listed.decode().splitlines())}
        refs = (f"refs/heads/{wanted}", f"refs/tags/{wanted}^{{}}", f"refs/tags/{wanted}", wanted)
        if not (latest := next((commits[ref] for ref in refs if ref in commits), None)):
            raise CodememError(f"{self.url} no longer has {wanted}. Install codemem afresh.")
        if latest == self.commit:
            return False, f"It is at commit {latest[:10]}."
        return True, f"Commit {latest[:10]} replaces {self.commit[:10]}."


class FolderOrigin(NamedTuple):
    folder: Path
    is_editable: bool
    installed: Path  # The package's folder.
    installed_at: float

    @property
    def source(self) -> str:
        return str(self.folder)

    @property
    def requirement(self) -> list[str]:
        return ["--editable", self.source] if self.is_editable else [self.source]

    def compare(self) -> tuple[bool, str]:
        package, manifest = self.folder / "src" / "codemem", self.folder / "pyproject.toml"
        if not (package.is_dir() and manifest.is_file()):
            raise CodememError(f"{self.folder} no longer holds codemem. Install it afresh.")
        if manifest.stat().st_mtime > self.installed_at:
            return True, "The folder's pyproject.toml has changed."
        if not self.is_editable and _contents(package) != _contents(self.installed):
            return True, "The folder's code has changed."
        return False, "It matches the folder. If that is a clone, `git pull` there comes first."


def origin_of(distribution: metadata.Distribution) -> GitOrigin | FolderOrigin:
    record = json.loads(distribution.read_text(_RECORD) or "{}")
    url, within, vcs = record.get("url"), record.get("subdirectory", ""), record.get("vcs_info", {})
    if vcs.get("vcs") == "git":
        return GitOrigin(url, vcs.get("requested_revision", ""), vcs["commit_id"], within)
    if "dir_info" not in record:
        raise CodememError(
            "codemem was not installed from a git URL or a folder, so there is nowhere to look. "
            "Install it again from its repository: the `codemem` of the package index is "
            "another project."
        )
    written = next(file for file in distribution.files or () if file.name == _RECORD)
    return FolderOrigin(
        Path(url2pathname(urlsplit(url).path), within),
        record["dir_info"].get("editable", False),
        Path(str(distribution.locate_file("codemem"))),
        Path(written.locate()).stat().st_mtime,
    )


def _contents(package: Path) -> dict[Path, bytes]:
    files = (path.relative_to(package) for path in package.rglob("*") if path.is_file())
    return {
        path: (package / path).read_bytes()
        for path in files
        if "__pycache__" not in path.parts and not path.name.startswith(".")
    }
