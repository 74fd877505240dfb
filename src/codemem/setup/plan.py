"""Turns a client's description into the parts that belong in each of its files."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from codemem.agent import procedures
from codemem.schema.errors import CodememError
from codemem.schema.hook_events import HOOK_EVENTS, TIMEOUT_SECONDS
from codemem.setup import launch
from codemem.setup.clients import CLIENTS, GIT, THIS_PROJECT, Client, Files, personal_paths
from codemem.setup.file_parts import Hooks, JsonServer, OwnFile, Part, TomlServer
from codemem.setup.git_hooks import git_hooks
from codemem.workspace.root import Workspace


def plan(name: str, workspace: Workspace, *, team: bool) -> dict[Path, list[Part]]:
    if name == GIT:
        return {path: [block] for path, block in git_hooks(workspace, team=team).items()}
    if team and not CLIENTS[name].servers.team:
        raise CodememError("it reads no settings from a project. Leave out --team")
    planned: dict[Path, list[Part]] = {}
    for path, part in _parts(name, workspace, team):
        planned.setdefault(path, []).append(part)
    return planned


def team_script(workspace: Workspace) -> tuple[Path, OwnFile]:
    return workspace.root / launch.TEAM_SCRIPT, OwnFile(launch.template("mcp.sh"))


def _parts(name: str, workspace: Workspace, team: bool) -> Iterator[tuple[Path, Part]]:
    def paths(files: Files) -> list[Path]:
        if team:
            return [workspace.root / files.team] if files.team else []
        return personal_paths(files)

    client = CLIENTS[name]
    program, *arguments = _server_command(client, workspace, team)
    entry: dict[str, Any] = {"command": program, "args": arguments, **client.server_fields}
    if client.has_one_command_list:
        entry["command"] = [program, *entry.pop("args")]
    for path in paths(client.servers):
        kind = TomlServer if path.suffix == ".toml" else JsonServer
        yield path, kind(client.servers_key, entry)
    for path in paths(client.hooks):
        entries = {event: _hook_entry(name, event, team) for event in HOOK_EVENTS[name]}
        yield path, Hooks(entries, {"version": 1} if client.has_flat_hooks else {})
    for path in paths(client.plugin):
        start = json.dumps(["codemem"] if team else launch.program())
        yield path, OwnFile(launch.template(f"{name}.js").replace('["codemem"]', start))
    for path in paths(client.rules):
        yield path, OwnFile(launch.template("rules.md"))
    for path in paths(client.skill):
        yield path, OwnFile(launch.template("skill.md").format(procedures=procedures.manual()))


def _server_command(client: Client, workspace: Workspace, team: bool) -> list[str]:
    folder = client.folder
    if folder == THIS_PROJECT:
        folder = str(workspace.root) if workspace.is_project and not team else ""
    if not team:
        return launch.personal_server(folder)
    top = workspace.repository.top if workspace.repository else workspace.root
    return launch.team_server(folder, team_script(workspace)[0].relative_to(top).as_posix())


def _hook_entry(name: str, event: str, team: bool) -> dict[str, Any]:
    client, matcher = CLIENTS[name], HOOK_EVENTS[name][event]
    seconds = client.longest_timeouts.get(event, TIMEOUT_SECONDS)
    handler = {"command": launch.hook(name, team=team), "timeout": seconds * client.timeout_unit}
    entry = handler if client.has_flat_hooks else {"hooks": [{"type": "command", **handler}]}
    return {"matcher": matcher, **entry} if matcher else entry
