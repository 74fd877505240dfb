"""Claude Code, Copilot's command line and OpenCode each play the same conversation."""

import json

import pytest

from support import write

PROMPT = "We always use pnpm here. How are warehouse barcodes rotated?"
OLD, NEW = "net = sum(", "net = 1 + sum("
NEW_NOTE = {"text": "Written by the agent."}


def stream(events):
    return "text/event-stream", "".join(f"{head}data: {json.dumps(e)}\n\n" for head, e in events)


def chat_completion(call, number):
    delta = {"role": "assistant", "content": "Done."}
    if call:
        function = {"name": call[0], "arguments": json.dumps(call[1])}
        asked = {"index": 0, "id": f"call{number}", "type": "function", "function": function}
        delta = {"role": "assistant", "tool_calls": [asked]}
    chunk = {"id": "reply", "object": "chat.completion.chunk", "created": 0, "model": "scripted"}
    choices = [{"delta": delta}, {"delta": {}, "finish_reason": "tool_calls" if call else "stop"}]
    return stream(("", chunk | {"choices": [{"index": 0} | choice]}) for choice in choices)


def anthropic_message(call, number):
    block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": "Done."}
    if call:
        block = {"type": "tool_use", "id": f"toolu_{number}", "name": call[0], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call[1])}
    usage = {"usage": {"input_tokens": 1, "output_tokens": 1}}
    message = {"id": f"msg_{number}", "role": "assistant", "model": "scripted", "content": []}
    events = {
        "message_start": {"message": message | usage},
        "content_block_start": {"index": 0, "content_block": block},
        "content_block_delta": {"index": 0, "delta": delta},
        "content_block_stop": {"index": 0},
        "message_delta": {"delta": {"stop_reason": "tool_use" if call else "end_turn"}} | usage,
        "message_stop": {},
    }
    return stream((f"event: {name}\n", {"type": name} | body) for name, body in events.items())


def play(model, wording, shop, read, edit, prefix):
    """`read` and `edit` make a client's call for a path. Its names for our tools have `prefix`."""
    cart, money, payments = (f"{shop}/src/shop/{name}.py" for name in ("cart", "money", "payments"))
    script = [
        (f"{prefix}recall", {"file": "src/shop/money.py", "limit": 1}),
        read(cart),
        read(money),
        read(payments),
        edit(cart, OLD, NEW),
        (f"{prefix}remember", NEW_NOTE),
        (f"{prefix}explain", {"text": ["src/shop/checkout.py::checkout"]}),
        edit(cart, NEW, OLD),
    ]

    def reply(_):
        call = script.pop(0) if script and model.is_offered_tools else None
        return wording(call, len(model.requests))

    model.reply = reply


def claude_code(model, run, shop, home):
    play(
        *(model, anthropic_message, shop),
        lambda path: ("Read", {"file_path": path}),
        lambda path, old, new: ("Edit", {"file_path": path, "old_string": old, "new_string": new}),
        "mcp__codemem__",
    )
    run(
        *("claude", "-p", PROMPT, "--allowedTools", "Read,Edit,mcp__codemem"),
        *("--settings", '{"enableAllProjectMcpServers": true}'),
        ANTHROPIC_API_KEY="unused",
        ANTHROPIC_BASE_URL=model.url,
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC="1",
    )


def copilot(model, run, shop, home):
    play(
        *(model, chat_completion, shop),
        lambda path: ("view", {"path": path}),
        lambda path, old, new: ("edit", {"path": path, "old_str": old, "new_str": new}),
        "codemem-",
    )
    run(
        *("copilot", "-p", PROMPT),
        COPILOT_ALLOW_ALL="true",
        COPILOT_AUTO_UPDATE="false",
        COPILOT_MODEL="scripted",
        COPILOT_OFFLINE="true",
        COPILOT_PROVIDER_API_KEY="unused",
        COPILOT_PROVIDER_BASE_URL=f"{model.url}/v1",
    )


def opencode(model, run, shop, home):
    play(
        *(model, chat_completion, shop),
        lambda path: ("read", {"filePath": path}),
        lambda path, old, new: ("edit", {"filePath": path, "oldString": old, "newString": new}),
        "codemem_",
    )
    provider = {
        "npm": "@ai-sdk/openai-compatible",
        "options": {"baseURL": f"{model.url}/v1", "apiKey": "unused"},
        "models": {"scripted": {}},
    }
    settings = {"model": "local/scripted", "provider": {"local": provider}, "share": "disabled"}
    write(home, {"model.json": json.dumps(settings | {"lsp": False, "formatter": False})})
    unwanted = ("AUTOUPDATE", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "MODELS_FETCH")
    run(
        *("opencode", "run", *PROMPT.split()),  # It would put a whole sentence in quotes.
        **{f"OPENCODE_DISABLE_{name}": "true" for name in unwanted},
        OPENCODE_CONFIG=str(home / "model.json"),
        PWD=str(shop),
        npm_config_offline="true",
    )


AGENTS = {"claude-code": claude_code, "copilot": copilot, "opencode": opencode}


@pytest.mark.parametrize(
    ("agent", "setup"),
    [
        *((agent, agent) for agent in AGENTS),
        *((agent, f"{agent} --team") for agent in AGENTS),
        ("copilot", "claude-code --team"),
    ],
)
def test_hooks_and_tools_reach_the_model(agent, setup, model, run, shop, scratch_home, project):
    run("codemem", "setup", *setup.split())
    AGENTS[agent](model, run, shop, scratch_home)
    last = max(model.requests, key=len)
    core, prompted, cart, money, payments = model.notes_seen(model.requests.index(last))
    assert (core, prompted, money, payments) == (1, 1, 1, 1) and cart
    assert "This edit changed code" in last
    assert "Nearest tests" in last
    assert "Use it to propose first notes" in last
    assert "Record what a finished task taught, if" in last
    kept = {memory.content: memory.agent for memory in project.memories.list(scope="private")}
    assert kept[NEW_NOTE["text"]] == kept["We always use pnpm here."] == agent
    assert any("cart.py" in summary for summary in kept)
