"""Checks each place where codemem is installed. Nothing that a repository chose is run."""

import os
import shutil
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

from codemem.schema.errors import CodememError
from codemem.setup import launch, trial_runs
from codemem.setup.checkup import Checkup
from codemem.setup.clients import OPEN_FOLDER
from codemem.setup.file_parts import Hooks, JsonServer, Part, command_of
from codemem.setup.git_hooks import ShellBlock
from codemem.setup.installing import set_up
from codemem.setup.plan import plan, team_script
from codemem.setup.settings_file import SettingsFile, is_in_checkout
from codemem.workspace.root import Workspace

_NOT_RUN = "is not what `codemem setup` writes, so it was not run"


class ClientChecks:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        # Several clients run the same command, and a server takes a second to start.
        self._count_tools = cache(
            lambda *words: trial_runs.count_tools(list(words), workspace.root)
        )

    def check(self, name: str) -> Iterator[Checkup]:
        planned: dict[Path, tuple[bool, list[Part]]] = {}
        for team in (False, True) if self._workspace.is_project else (False,):
            try:
                found = plan(name, self._workspace, team=team)
            except CodememError:
                continue
            planned |= {path: (team, parts) for path, parts in found.items()}
        for path, (team, parts) in planned.items():
            yield from self._file(name, path, parts, team)

    def _file(self, name: str, path: Path, parts: list[Part], team: bool) -> Iterator[Checkup]:
        try:
            text = SettingsFile(path, self._workspace).text
        except (CodememError, OSError):
            return
        if "codemem" not in text:
            return
        try:
            present = [part for part in parts if part.is_in(text)]
        except CodememError as error:
            problem, _, fix = str(error).rpartition(". ")
            yield Checkup(name, f"{path}: {problem}", f"{fix}.")
            return
        for part in parts:
            if isinstance(part, JsonServer) and part not in present:
                yield from _stranger(name, path, part.found(text))
        for part in present:
            try:
                yield Checkup(name, f"{path}: {self._part(name, path, part, text)}")
            except CodememError as error:
                fix = f"Run `codemem setup {name}{' --team' * team}`."
                if team and not shutil.which("codemem"):
                    fix = f"Put {Path(launch.program()[0]).parent} on the PATH."
                repair = None if team else partial(set_up, self._workspace.root, name)
                yield Checkup(name, f"{path}: {error}", fix, repair)

    def _part(self, name: str, path: Path, part: Part, text: str) -> str:
        is_trusted = not is_in_checkout(path, self._workspace)
        if isinstance(part, JsonServer):
            return self._server(part, command_of(part.found(text)), is_trusted)
        if isinstance(part, Hooks):
            return _hooks(name, part, part.commands(text), is_trusted)
        if part.added(text) != text:
            raise CodememError("another version or installation of codemem wrote it")
        if isinstance(part, ShellBlock):
            if not os.access(path, os.X_OK):
                raise CodememError("git does not run it, because it is not executable")
            if not shutil.which(part.program):
                raise CodememError(f"{part.program} is not on the PATH")
        return "it is up to date"

    def _server(self, part: JsonServer, command: list[str], is_trusted: bool) -> str:
        if not is_trusted and command != ["codemem", "mcp"]:
            path, script = team_script(self._workspace)
            text = SettingsFile(path, self._workspace).text
            if command != command_of(part.entry):
                raise CodememError(f"the server's command {_NOT_RUN}")
            if script.added(text) != text:
                raise CodememError(f"{launch.TEAM_SCRIPT} {_NOT_RUN}")
        root = str(self._workspace.root)
        count = self._count_tools(*(word.replace(OPEN_FOLDER, root) for word in command))
        return f"the server starts, with {count} tools"


def _stranger(name: str, path: Path, entry: dict[str, Any]) -> Iterator[Checkup]:
    """A server of our name may be someone's wrapper, another project's, or ours gone wrong."""
    if entry.get("command"):
        program, *_ = command_of(entry)
        message = f"{path}: the server named codemem is started by {program}"
        if shutil.which(program):
            yield Checkup(name, f"{message}, so it was not run")
        else:
            fix = f"Delete that entry, and run `codemem setup {name}`."
            yield Checkup(name, f"{message}, which cannot be found", fix)


def _hooks(name: str, part: Hooks, commands: dict[str, str], is_trusted: bool) -> str:
    portable = launch.hook(name, team=True)
    for command in set(commands.values()):
        if not (is_trusted or command == portable or command.startswith("codemem hook")):
            raise CodememError(f"the hook's command {_NOT_RUN}")
        trial_runs.try_hook(command, name)
    if lacking := [event for event in part.entries if event not in commands]:
        raise CodememError(f"there is no hook for {', '.join(lacking)}")
    return "the hook answers with memories"
