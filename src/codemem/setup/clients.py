"""The tools that codemem installs into, and what goes into which of their files."""

import os
import shutil
import sys
from pathlib import Path
from typing import Any, NamedTuple

from codemem.schema.hook_events import CLAUDE_CODE, CODEX, COPILOT, CURSOR, GEMINI, OPENCODE

GIT = "git"
THIS_PROJECT = "{project}"
OPEN_FOLDER = "${workspaceFolder}"


class Files(NamedTuple):
    """Where a client reads one kind of setting."""

    personal: tuple[str, ...] = ()  # Each of these whose folder exists, or else the first.
    team: str = ""  # From the project's root.


class Client(NamedTuple):
    programs: tuple[str, ...]  # One on the PATH, or a personal folder, shows that it is in use.
    servers: Files
    servers_key: str = "mcpServers"
    server_fields: dict[str, Any] = {}  # noqa: RUF012 - never mutated
    has_one_command_list: bool = False  # Rather than a program, and its `args`.
    folder: str = ""  # What to pass with -C, if the client starts servers outside the project.
    hooks: Files = Files()
    has_flat_hooks: bool = False  # Each event lists handlers, rather than groups of them.
    timeout_unit: int = 1  # How many of its units make a second.
    longest_timeouts: dict[str, int] = {}  # noqa: RUF012
    plugin: Files = Files()  # It stands in for hooks.
    rules: Files = Files()
    skill: Files = Files()
    next_step: str = ""


def _skill_in(personal: str, team: str) -> Files:
    return Files((f"{personal}/skills/codemem/SKILL.md",), f"{team}/skills/codemem/SKILL.md")


CLIENTS = {
    CLAUDE_CODE: Client(
        ("claude",),
        Files(("{claude_state}/.claude.json",), ".mcp.json"),
        server_fields={"type": "stdio"},
        hooks=Files(("{claude}/settings.json",), ".claude/settings.json"),
        skill=_skill_in("{claude}", ".claude"),
    ),
    "claude-desktop": Client(
        (),
        Files(
            (
                "{applications}/Claude/claude_desktop_config.json",
                "{packaged_claude}/LocalCache/Roaming/Claude/claude_desktop_config.json",
            )
        ),
        folder=THIS_PROJECT,
    ),
    CODEX: Client(
        ("codex",),
        Files(("{codex}/config.toml",), ".codex/config.toml"),
        servers_key="mcp_servers",
        server_fields={"env_vars": ["XDG_DATA_HOME", "XDG_CACHE_HOME"]},  # It clears all others.
        hooks=Files(("{codex}/hooks.json",), ".codex/hooks.json"),
        skill=_skill_in("{home}/.agents", ".agents"),
        longest_timeouts={"SessionEnd": 3},
        next_step="Codex runs a hook once you have trusted it, with /hooks.",
    ),
    COPILOT: Client(
        ("copilot",),
        Files(("{copilot}/mcp-config.json",), ".github/mcp.json"),
        server_fields={"type": "local", "tools": ["*"]},
        hooks=Files(("{copilot}/hooks/codemem.json",), ".github/hooks/codemem.json"),
        skill=_skill_in("{copilot}", ".github"),
        has_flat_hooks=True,
        next_step="Copilot reads a project's settings only in a folder that you have trusted.",
    ),
    CURSOR: Client(
        ("cursor", "cursor-agent"),
        Files(("{home}/.cursor/mcp.json",), ".cursor/mcp.json"),
        server_fields={"type": "stdio"},
        folder=OPEN_FOLDER,
        hooks=Files(("{home}/.cursor/hooks.json",), ".cursor/hooks.json"),
        skill=_skill_in("{home}/.cursor", ".cursor"),
        has_flat_hooks=True,
    ),
    "vscode": Client(
        ("code",),
        Files(("{applications}/Code/User/mcp.json",), ".vscode/mcp.json"),
        servers_key="servers",
        server_fields={"type": "stdio"},
        # A personal entry cannot name the open folder, so the server asks for it.
    ),
    "windsurf": Client(
        ("windsurf", "devin"),
        Files(
            ("{home}/.codeium/windsurf/mcp_config.json", "{config}/devin/mcp_config.json"),
            ".devin/mcp_config.json",
        ),
        folder=THIS_PROJECT,
    ),
    GEMINI: Client(
        ("gemini",),
        Files(("{gemini}/.gemini/settings.json",), ".gemini/settings.json"),
        hooks=Files(("{gemini}/.gemini/settings.json",), ".gemini/settings.json"),
        timeout_unit=1000,
        skill=_skill_in("{gemini}/.gemini", ".gemini"),
        next_step="Gemini CLI starts servers only in a folder that you have trusted.",
    ),
    OPENCODE: Client(
        ("opencode",),
        Files(("{opencode}/opencode.json",), "opencode.json"),
        servers_key="mcp",
        server_fields={"type": "local"},
        has_one_command_list=True,
        plugin=Files(("{opencode}/plugins/codemem.js",), ".opencode/plugins/codemem.js"),
        skill=_skill_in("{opencode}", ".opencode"),
    ),
    "auggie": Client(
        ("auggie",),
        Files(("{home}/.augment/settings.json",), ".augment/settings.json"),
        rules=Files(("{home}/.augment/rules/codemem.md",), ".augment/rules/codemem.md"),
    ),
}
NAMES = (*CLIENTS, GIT)


def personal_paths(files: Files) -> list[Path]:
    folders = _folders()
    paths = [Path(template.format_map(folders)) for template in files.personal]
    return [path for path in paths if path.parent.is_dir()] or paths[:1]


def is_in_use(client: Client) -> bool:
    paths = [*personal_paths(client.servers), *personal_paths(client.hooks)]
    traces = (path if path.parent == Path.home() else path.parent for path in paths)
    return any(map(os.path.exists, traces)) or any(map(shutil.which, client.programs))


def _folders() -> dict[str, object]:
    home, chosen = Path.home(), os.environ.get
    config = applications = chosen("XDG_CONFIG_HOME") or home / ".config"
    if sys.platform == "win32":
        config = applications = chosen("APPDATA") or home / "AppData/Roaming"
    elif sys.platform == "darwin":
        applications = home / "Library/Application Support"
    packages = Path(chosen("LOCALAPPDATA") or home / "AppData/Local", "Packages")
    return {
        "home": home,
        "config": config,
        "applications": applications,
        "claude": chosen("CLAUDE_CONFIG_DIR") or home / ".claude",
        "claude_state": chosen("CLAUDE_CONFIG_DIR") or home,
        "packaged_claude": next(packages.glob("Claude_*"), packages / "Claude"),
        "codex": chosen("CODEX_HOME") or home / ".codex",
        "copilot": chosen("COPILOT_HOME") or home / ".copilot",
        "opencode": Path(chosen("XDG_CONFIG_HOME") or home / ".config", "opencode"),
        "gemini": chosen("GEMINI_CLI_HOME") or home,
    }
