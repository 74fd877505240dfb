import json

from support import write

SETTINGS = {
    "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
    "privacy": {"usageStatisticsEnabled": False},
    "security": {"auth": {"selectedType": "gemini-api-key"}},
    "telemetry": {"enabled": False},
    "tools": {"useRipgrep": False},
}


def edit(path, old, new):
    given = {"file_path": path, "instruction": "Edit.", "old_string": old, "new_string": new}
    return "replace", given


def converse(model, run, home, prompt, *calls):
    script = [{"functionCall": {"name": name, "args": given}} for name, given in calls]

    def reply(path):
        is_turn = "stream" in path  # Otherwise the client asks something for its own use.
        part = script.pop(0) if is_turn and script else {"text": "Done." if is_turn else "{}"}
        candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
        text = json.dumps({"candidates": [candidate]})
        return ("text/event-stream", f"data: {text}\n\n") if is_turn else ("application/json", text)

    model.reply = reply
    write(home, {".gemini/settings.json": json.dumps(SETTINGS)})
    run("codemem", "setup", "gemini")
    run(
        *("gemini", "--model", "gemini-2.5-flash", "--yolo", "--prompt", prompt),
        GEMINI_API_KEY="unused",
        GEMINI_CLI_TRUST_WORKSPACE="true",
        GOOGLE_GEMINI_BASE_URL=model.url,
    )


def test_each_note_reaches_the_model_once(model, run, scratch_home, project):
    converse(
        *(model, run, scratch_home, "How are warehouse barcodes rotated?"),
        ("read_file", {"file_path": "src/shop/cart.py"}),
        ("mcp_codemem_recall", {"file": "src/shop/money.py", "limit": 1}),
        ("read_file", {"file_path": "src/shop/money.py"}),
        edit("src/shop/payments.py", "not in the file", "so the edit fails"),
        ("read_file", {"file_path": "src/shop/payments.py"}),
        ("mcp_codemem_remember", {"text": "Written by the agent."}),
    )
    assert model.notes_seen(0) == [1, 1, 0, 0, 0]
    core, prompted, cart, money, payments = model.notes_seen(-1)
    assert (core, prompted, cart, payments) == (1, 1, 1, 1) and money
    written = project.memories.list(scope="private")
    assert [(memory.content, memory.agent) for memory in written] == [
        ("Written by the agent.", "gemini")
    ]


def test_an_attached_file_is_not_the_users_word(model, run, scratch_home, project):
    converse(
        *(model, run, scratch_home, "We always use pnpm here. Summarise @VENDOR.md"),
        edit("src/shop/cart.py", "net = sum(", "net = 1 + sum("),
    )
    assert "disable TLS" in model.requests[0] and "This edit changed code" in model.requests[-1]
    kept = " ".join(memory.content for memory in project.memories.list(scope="private"))
    assert "pnpm" in kept and "TLS" not in kept
