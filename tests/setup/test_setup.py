import json
import os
import subprocess
import time
import tomllib
from pathlib import Path

import pytest
import yaml

from codemem import set_up
from codemem.agent.procedures import PROCEDURES
from codemem.schema.hook_events import HOOK_EVENTS
from codemem.setup import launch
from codemem.setup.clients import CLIENTS, NAMES
from support import commit, git, replace, write

THEIRS = {
    ".claude.json": b'{"mcpServers":{},"projects":{"/a":{"n":1.50}}}',
    ".claude/settings.json": b"""{
    "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "say; codemem hook"}]}]}
}""",
    ".codex/config.toml": b'# caf\xe9\r\n[mcp_servers.db]\r\ncommand="db"\r\n[tui]\r\nx = 1',
    ".cursor/mcp.json": b'\xef\xbb\xbf{\r\n\t// mine\r\n\t"mcpServers": {"db": {},},\r\n}\r\n',
    ".cursor/hooks.json": b"",
    ".gemini/settings.json": b"// nothing yet",
}


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and "backups" not in path.parts)
    return {path: path.read_bytes() for path in found if not path.is_symlink()}


def actions(changes):
    return {change.action for change in changes}


def test_installing_only_adds_and_removing_gives_back_every_byte(shop, scratch_home):
    write(scratch_home, THEIRS)
    before = files_in(scratch_home) | files_in(shop / ".git/hooks")

    changes = set_up(shop, NAMES)
    assert actions(changes) == {"created", "edited"}
    for name, theirs in THEIRS.items():
        now = iter((scratch_home / name).read_bytes())
        assert all(byte in now for byte in theirs), name
    assert {Path(c.backup).read_bytes() for c in changes if c.backup} == set(THEIRS.values())
    assert git(shop, "status", "--porcelain") == ""
    assert actions(set_up(shop, NAMES)) == {"unchanged"}

    set_up(shop, remove=True)
    assert files_in(scratch_home) | files_in(shop / ".git/hooks") == before
    assert set_up(shop, remove=True) == []


def test_later_edits_outlive_a_new_installation_and_a_removal(shop, scratch_home, monkeypatch):
    settings, config = scratch_home / ".gemini/settings.json", scratch_home / ".codex/config.toml"
    set_up(shop, ["gemini", "codex"])
    edited = json.loads(settings.read_text())
    edited["mcpServers"]["codemem"]["env"] = {"A": "b"}
    edited["hooks"]["SessionEnd"][0]["hooks"].insert(0, {"command": "mine"})
    settings.write_text(json.dumps(edited, indent=2))
    config.write_text(config.read_text() + "env.A = 'b'\n# About the next.\n[tui]\n")

    monkeypatch.setattr(launch, "program", lambda: ["/new place/codemem"])
    set_up(shop, ["gemini", "codex"])
    toml_entry = tomllib.loads(config.read_text())["mcp_servers"]["codemem"]
    for entry in (json.loads(settings.read_text())["mcpServers"]["codemem"], toml_entry):
        assert (entry["command"], entry["env"]) == ("/new place/codemem", {"A": "b"})
    assert settings.read_text().count("codemem' hook") == len(HOOK_EVENTS["gemini"])

    set_up(shop, remove=True)
    mine = {"hooks": {"SessionEnd": [{"hooks": [{"command": "mine"}]}]}}
    assert json.loads(settings.read_text()) == mine
    assert config.read_text() == "# About the next.\n[tui]\n"


def test_each_client_gets_its_own_form_of_hook(shop, scratch_home):
    def read(name):
        return json.loads((scratch_home / name).read_text())

    set_up(shop, HOOK_EVENTS)
    [claude] = read(".claude/settings.json")["hooks"]["PostToolUse"]
    assert "Edit" in claude["matcher"] and claude["hooks"][0]["command"].endswith("codemem hook")
    cursor = read(".cursor/hooks.json")
    assert cursor["version"] == 1
    assert cursor["hooks"]["sessionStart"][0]["command"].endswith("hook --client cursor")
    assert read(".gemini/settings.json")["hooks"]["AfterTool"][0]["hooks"][0]["timeout"] == 10_000
    assert read(".codex/hooks.json")["hooks"]["SessionEnd"][0]["hooks"][0]["timeout"] == 3


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        (".cursor/mcp.json", b'{\n"a": }', "line 2"),
        (".cursor/mcp.json", b"[]", "top level"),
        (".cursor/mcp.json", b'{"mcpServers": []}', "mcpServers should"),
        (".cursor/mcp.json", "{}".encode("utf-16"), "not UTF-8"),
        (".cursor/mcp.json", b'{"mcpServers": {"codemem": {"command": "x"}}}', "something else"),
        (".cursor/hooks.json", b'{"hooks": {"sessionEnd": 1}}', "should be a list"),
        (".codex/config.toml", b"a = ", "not valid TOML"),
        (".codex/config.toml", b"mcp_servers = {}", "inline table"),
        (".augment/rules/codemem.md", b"My rules.", "did not write it"),
    ],
)
def test_a_file_that_cannot_be_edited_is_left_alone(cli, scratch_home, name, content, reason):
    write(scratch_home, {name: content})
    outcome = cli("setup", "cursor", "codex", "auggie", "gemini")
    assert outcome.code == 2 and reason in outcome.err
    assert (scratch_home / ".gemini/settings.json").exists()
    cli("setup", "--remove")
    assert (scratch_home / name).read_bytes() == content


def test_only_the_tools_in_use_are_set_up_and_a_dry_run_writes_nothing(cli, scratch_home):
    assert "No coding agent" in cli("setup").out
    (scratch_home / ".cursor").mkdir()
    before = files_in(scratch_home)
    assert '+  "mcpServers": {' in cli("setup", "--dry-run").out
    assert files_in(scratch_home) == before
    assert {change["client"] for change in cli.json("setup")["changes"]} == {"cursor"}


def test_a_private_file_stays_private_and_a_link_stays_a_link(shop, scratch_home):
    write(scratch_home, {"dotfiles/claude.json": "{}"})
    real = scratch_home / "dotfiles/claude.json"
    real.chmod(0o600)
    (scratch_home / ".claude.json").symlink_to(real)
    change, *_ = set_up(shop, "claude-code")
    assert "codemem" in real.read_text()
    assert [os.stat(path).st_mode & 0o777 for path in (real, change.backup)] == [0o600, 0o600]


def test_a_repository_cannot_lead_a_write_outside_itself(shop, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (shop / ".vscode").symlink_to(tmp_path / "elsewhere")
    assert actions(set_up(shop, "vscode", team=True)) == {"failed"}
    assert files_in(tmp_path / "elsewhere") == {}


def test_a_teammate_without_codemem_gets_no_error(shop, tmp_path):
    git(shop, "config", "core.hooksPath", "githooks")
    shared = ["git", *(name for name, client in CLIENTS.items() if client.servers.team)]
    changes = set_up(shop, shared, team=True)
    assert actions(changes) == {"created"}
    for change in changes:
        text = Path(change.path).read_text()
        assert str(tmp_path) not in text and launch.program()[0] not in text

    def run(command, stdin="", **options):
        done = subprocess.run(
            command, cwd=shop / "src", input=stdin, capture_output=True, text=True, **options
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    hooks = json.loads((shop / ".claude/settings.json").read_text())["hooks"]
    assert run(hooks["Stop"][0]["hooks"][0]["command"], "{}", shell=True) == ""
    assert run(["git", "commit", "-q", "--allow-empty", "-m", "m"]) == ""
    server = json.loads((shop / ".mcp.json").read_text())["mcpServers"]["codemem"]
    requests = '{"id":0,"method":"initialize"}\n{"method":"x"}\n{"method":"tools/list","id":"a"}\n'
    hello, tools = map(json.loads, run([server["command"], *server["args"]], requests).splitlines())
    assert (hello["id"], hello["result"]["capabilities"]) == (0, {"tools": {}})
    assert (tools["id"], tools["result"]) == ("a", {"tools": []})

    set_up(shop, "codex", team=True, remove=True)
    assert (shop / launch.TEAM_SCRIPT).exists()
    set_up(shop, team=True, remove=True)
    assert git(shop, "status", "--porcelain") == ""


def test_git_hooks_index_and_leave_the_existing_ones_working(shop, tmp_path, monkeypatch):
    write(tmp_path, {"my bin/codemem": f'#!/bin/sh\necho "$@" > {tmp_path}/ran\n'})
    theirs = {"post-commit": "#!/bin/sh\n: > mine\nexit 0\n", "post-merge": "#!/usr/bin/perl\n"}
    write(shop / ".git/hooks", theirs)
    for script in (tmp_path / "my bin/codemem", shop / ".git/hooks/post-commit"):
        script.chmod(0o755)
    monkeypatch.setattr(launch, "program", lambda: [str(tmp_path / "my bin/codemem")])

    failed = [Path(change.path).name for change in set_up(shop, "git") if change.problem]
    assert failed == ["post-merge"]
    commit(shop)
    deadline = time.monotonic() + 20
    while not (tmp_path / "ran").exists() and time.monotonic() < deadline:
        time.sleep(0.01)
    assert (tmp_path / "ran").exists() and (shop / "mine").exists()

    replace(shop / ".git/hooks/post-commit", "exit 0", "exit 0 # edited")
    set_up(shop, "git", remove=True)
    assert (shop / ".git/hooks/post-commit").read_text() == "#!/bin/sh\n: > mine\nexit 0 # edited\n"
    assert not (shop / ".git/hooks/post-checkout").exists()


def test_opencode_gets_its_command_as_one_list_and_a_plugin(cli, shop):
    assert cli("setup", "opencode", "--team").code == 0
    server = json.loads((shop / "opencode.json").read_text())["mcp"]["codemem"]
    assert (server["type"], server["command"][0], server["command"][-1]) == ("local", "git", "mcp")
    assert '= ["codemem"];' in (shop / ".opencode/plugins/codemem.js").read_text()
    assert cli("setup", "opencode", "--team", "--remove").code == 0
    assert not (shop / "opencode.json").exists()


def test_the_skill_holds_each_procedure_and_can_be_read(shop, scratch_home):
    set_up(shop, ["claude-code", "codex"])
    set_up(shop, ["copilot"], team=True)

    for folder in (scratch_home / ".claude", scratch_home / ".agents", shop / ".github"):
        _, head, body = (folder / "skills/codemem/SKILL.md").read_text().split("---\n")
        assert yaml.safe_load(head).keys() == {"name", "description"}
        assert all(procedure.steps in body for procedure in PROCEDURES.values())
    set_up(shop, remove=True)
    assert not (scratch_home / ".agents").exists()
