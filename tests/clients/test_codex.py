import json

import tomlkit

from support import write

# Each of these would reach for the network, or outlive the test.
FEATURES_OFF = """
api_key_model_discovery apps daemon_auto_start daemon_updates enable_request_compression
in_app_updates plugins remote_plugin tool_suggest unbounded_connection_retries
"""


def settings(model, shop):
    return {
        "model_provider": "scripted",
        "check_for_update_on_startup": False,
        "cli_auth_credentials_store": "file",
        "web_search": "disabled",
        "analytics": {"enabled": False},
        "feedback": {"enabled": False},
        "otel": {"metrics_exporter": "none"},
        "features": dict.fromkeys(FEATURES_OFF.split(), False),
        "model_providers": {
            "scripted": {"name": "scripted", "base_url": f"{model.url}/v1", "env_key": "MODEL_KEY"}
        },
        "projects": {str(shop): {"trust_level": "trusted"}},
    }


def playing(*calls):
    """Codex's model calls its tools from a line of JavaScript."""
    script = [f"text(await tools.{name}({json.dumps(given)}))" for name, given in calls]

    def reply(_):
        turn = {"id": f"turn-{len(script)}"}
        if script:
            item = {"type": "custom_tool_call", "call_id": turn["id"], "name": "exec"}
            item["input"] = script.pop(0)
        else:
            done = [{"type": "output_text", "text": "Done."}]
            item = {"type": "message", "role": "assistant", "content": done, **turn}
        events = {
            "response.created": {"response": turn},
            "response.output_item.done": {"item": item},
            "response.completed": {"response": turn},
        }
        return "text/event-stream", "".join(
            f"event: {name}\ndata: {json.dumps({'type': name, **fields})}\n\n"
            for name, fields in events.items()
        )

    return reply


def test_notes_reach_the_model_and_its_tool_confirms_one(model, run, scratch_home, shop, project):
    cart = "src/shop/cart.py"
    line = next(each for each in (shop / cart).read_text().split("\n") if "net = sum(" in each)

    def patch(old, new):
        return f"*** Begin Patch\n*** Update File: {cart}\n@@\n-{old}\n+{new}\n*** End Patch"

    (note,) = project.recall("totals round once", scope="team", limit=1)
    model.reply = playing(
        ("exec_command", {"cmd": "cd src/shop && cat payments.py"}),
        ("apply_patch", patch(line, f"{line} + 2")),
        ("apply_patch", patch(f"{line} + 2", f"{line} + 1")),
        ("apply_patch", patch(f"{line} + 1", f"{line} + 2")),
        ("mcp__codemem__confirm", {"id": [note.id]}),
    )
    write(scratch_home, {".codex/config.toml": tomlkit.dumps(settings(model, shop))})
    run("codemem", "setup", "codex")
    run(
        *("codex", "exec", "--dangerously-bypass-hook-trust", "--sandbox", "workspace-write"),
        "How are warehouse barcodes rotated?",
        MODEL_KEY="unused",
    )
    assert model.notes_seen(0) == [1, 1, 0, 0, 0] and model.notes_seen(1)[-1] == 1
    assert "MCP tool `confirm`" in model.requests[2]
    assert "codemem/SKILL.md" in model.requests[0]
    assert model.requests[-1].count("Record what a finished task taught, if") == 1
    confirmed = project.memories.show(note.id)
    assert (confirmed.status, confirmed.confirmed_by) == ("fresh", "tester via codex")
