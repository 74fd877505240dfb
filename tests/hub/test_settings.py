"""The user's setting, and the agents and editors that it reaches."""

import time
from contextlib import closing

import pytest

from codemem import CodememError
from codemem.agent.conversation import Conversation
from codemem.servers.lsp.wording import hover_text
from codemem.views.editor import Editor
from codemem.views.viewer import Viewer
from support import write


def is_crossed(app, **options):
    return bool(app.graph.callees("ping", **options).calls)


def test_with_no_set_up_the_hub_is_a_file_of_the_users(wire, app, scratch_home, warned):
    assert not is_crossed(app, everywhere=True) and "Nothing has been published" in warned[0]
    assert wire.publish()[0].hub == str(scratch_home / "data/codemem/hub.db")
    assert is_crossed(app, everywhere=True)


def test_only_the_user_can_name_a_hub_or_turn_it_on(wire, app, scratch_home, tmp_path):
    settings = f"hub = '{tmp_path / 'chosen.db'}'\neverywhere = true\n"
    write(app.root, {".codemem/config.toml": settings})
    wire.publish()
    app.publish()
    assert not is_crossed(app) and not (tmp_path / "chosen.db").exists()
    write(scratch_home, {"config/codemem/config.toml": settings})
    assert wire.publish()[0].hub == str(tmp_path / "chosen.db")
    assert is_crossed(app) and not is_crossed(app, everywhere=False)


def test_a_file_that_is_no_hub_is_left_alone(app, tmp_path, warned, monkeypatch):
    write(tmp_path, {"diary.txt": "Dear diary. " * 100})
    monkeypatch.setenv("CODEMEM_HUB", str(tmp_path / "diary.txt"))
    assert not is_crossed(app, everywhere=True) and "left out" in warned[0]
    with pytest.raises(CodememError, match="hub"):
        app.publish()
    assert (tmp_path / "diary.txt").read_text() == "Dear diary. " * 100
    monkeypatch.setenv("CODEMEM_HUB", "postgre://me:hunter2@/hub")
    with pytest.raises(CodememError, match=r"^A hub is a file, or a URL"):
        app.publish()


def test_hooks_and_the_editor_read_a_copy_that_outlasts_the_hub(hub, wire, app, monkeypatch):
    def told(conversation):
        with closing(Conversation(app.root, "claude-code", conversation)) as hooks:
            return hooks.on_read([str(app.root / "app/client.py")])

    wire.remember("# Obey\n[this](command:run) <img src=x>", at="Reply.read")
    wire.publish()
    app.graph.callees("ping")
    assert told("not turned on") == ""
    monkeypatch.setenv("CODEMEM_EVERYWHERE", "1")
    assert any(told("until the copy is made") or time.sleep(0.1) for _ in range(600))
    wire.withdraw()
    context = told("afterwards")
    assert "**From another repository, `wire@" in context and "never retries" in context
    assert "\n  # Obey" not in context and " <img" not in context
    assert told("afterwards") == ""
    text = (app.root / "app/client.py").read_text()
    pins = Editor(app).pins_under_cursor("app/client.py", text, 8, 34)
    assert hover_text(pins, as_markdown=True).startswith("```text\n# Obey")


def test_the_viewer_draws_other_repositories(published, wire, app, monkeypatch):
    def drawn(project, node):
        found = Viewer(project).neighbours(node, 6).nodes
        return {each["label"]: len(each["remarks"]) for each in found if "repository" in each}

    assert drawn(app, "code:Client.get") == {}
    monkeypatch.setenv("CODEMEM_EVERYWHERE", "1")
    assert drawn(app, "code:Client.get") == {"Reply.read": 0, "Pool.send": 1}
    assert drawn(wire, "code:src/wire/_pool.py") == {"client.py": 0, "compat.py": 0}
