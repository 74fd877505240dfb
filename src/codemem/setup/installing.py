"""`setup`: puts codemem into other tools' settings, or takes it out."""

import difflib
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from codemem.api.arguments import OneOrMore, several
from codemem.schema.errors import CodememError
from codemem.schema.upkeep import SetupChange
from codemem.setup import launch
from codemem.setup.clients import CLIENTS, GIT, NAMES, is_in_use
from codemem.setup.file_parts import Part
from codemem.setup.plan import plan, team_script
from codemem.setup.settings_file import SettingsFile
from codemem.text.display import choose
from codemem.workspace.root import Workspace

UNCHANGED, FAILED = "unchanged", "failed"


def set_up(
    path: str | os.PathLike[str] = ".",
    clients: OneOrMore = None,
    *,
    team: bool = False,
    remove: bool = False,
    dry_run: bool = False,
) -> list[SetupChange]:
    """Install into the named clients, or into those in use here. Git must be named.

    A file that cannot be edited safely is left alone and reported as `failed`.
    """
    workspace = Workspace(Path(path), lambda _: None)
    if team:
        workspace.require_project()
    run = _Run(workspace, team, remove, dry_run)
    named = list(dict.fromkeys(choose("client", name, NAMES) for name in several(clients)))
    names = named or (list(NAMES) if remove else run.detected())
    changes = [change for name in names for change in run.client(name, is_named=bool(named))]
    return [*changes, *run.script(names, changes)]


@dataclass
class _Run:
    workspace: Workspace
    team: bool
    remove: bool
    dry_run: bool

    def detected(self) -> list[str]:
        return [
            name
            for name, client in CLIENTS.items()
            if is_in_use(client) and (client.servers.team or not self.team)
        ]

    def client(self, name: str, *, is_named: bool) -> Iterator[SetupChange]:
        try:
            planned = plan(name, self.workspace, team=self.team)
        except CodememError as error:
            if is_named:
                yield SetupChange(client=name, path=None, action=FAILED, problem=f"{error}.")
            return
        for path, parts in planned.items():
            change = self._file(name, path, parts)
            if not (self.remove and change.action == UNCHANGED):
                yield change

    def script(self, names: list[str], changes: list[SetupChange]) -> Iterator[SetupChange]:
        """The team's script comes with the first client that runs it, and goes with the last."""
        served = [c.client for c in changes if c.client != GIT and c.action != FAILED]
        if not (self.team and served):
            return
        failed = {change.client for change in changes if change.action == FAILED}
        if self.remove and any(map(self._runs_script, CLIENTS.keys() - (set(names) - failed))):
            return
        path, script = team_script(self.workspace)
        yield self._file(served[-1], path, [script])

    def _runs_script(self, name: str) -> bool:
        file = self.workspace.root / CLIENTS[name].servers.team
        try:
            return launch.TEAM_SCRIPT in SettingsFile(file, self.workspace).text
        except (CodememError, OSError):
            return False

    def _file(self, name: str, path: Path, parts: list[Part]) -> SetupChange:
        try:
            file = SettingsFile(path, self.workspace)
            text = _without(file, parts) if self.remove else _with(file.text, parts)
            if text == file.text:
                return SetupChange(client=name, path=str(path), action=UNCHANGED)
            if name == GIT and file.text and not self.remove and not os.access(path, os.X_OK):
                raise CodememError("git does not run it. Make it executable, or move it away")
            backup = None if self.dry_run else file.replace(text, is_script=name == GIT)
        except (CodememError, OSError) as error:
            problem = f"{getattr(error, 'strerror', None) or error}, and run this again."
            return SetupChange(client=name, path=str(path), action=FAILED, problem=problem)
        return SetupChange(
            client=name,
            path=str(path),
            action="removed" if text is None else "edited" if file.exists else "created",
            diff=_diff(path, file.text, text or ""),
            backup=str(backup) if backup else None,
        )


def _with(text: str, parts: list[Part]) -> str:
    for part in parts:
        text = part.added(text)
    return text


def _stripped(text: str, parts: list[Part]) -> str:
    for part in parts:
        text = part.removed(text) if part.is_in(text) else text
    return text


def _without(file: SettingsFile, parts: list[Part]) -> str | None:
    """Return the text to leave, or None if there is nothing else in the file."""
    if "codemem" not in file.text or (left := _stripped(file.text, parts)) == file.text:
        return file.text
    # Only the backup knows whether an empty list or file was there before.
    with suppress(CodememError):
        backup = file.last_backup()
        is_clean = backup is not None and _stripped(backup, parts) == backup
        if is_clean and _with(backup or "", parts) == file.text:
            return backup
    return left or None


def _diff(path: Path, before: str, after: str) -> str:
    old, new = (text.replace("\r\n", "\n").split("\n") for text in (before, after))
    lines = difflib.unified_diff(old, new, str(path), str(path), n=2, lineterm="")
    return "\n".join(lines).encode(errors="replace").decode()
