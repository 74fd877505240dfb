"""What the hooks add to a conversation."""

import json
import shutil

import pytest

from codemem.recall.render import tokens
from codemem.schema.hook_events import HOOK_EVENTS
from codemem.servers.hooks.events import parse
from codemem.servers.hooks.process import answer
from codemem.sync import quick
from codemem.workspace import disk
from support import commit, git, replace, write

CART = "src/shop/cart.py"
MONEY = "src/shop/money.py"
NOTE = "Totals are whole cents, never floats."


@pytest.fixture
def note(project):
    return project.remember(NOTE, at="Cart.total")


def change_total(shop):
    replace(shop / CART, "sum(item.cents *", "sum(item.cents / 100 *")


def test_a_conversation_opens_with_what_is_core_due_and_in_hand(project, agent):
    project.remember("Releases are cut from main.", importance=0.95)
    project.remember("Renew the certificate.", due="2020-01-01")
    project.remember("Chasing a rounding fault.", type="working")
    project.remember("Move to the new bank.", due="2999-01-01")
    project.remember("The logo is blue.")

    context = agent.start()

    assert context.index("Releases") < context.index("Renew") < context.index("Chasing")
    assert "bank" not in context
    assert "logo" not in context


def test_a_prompt_brings_what_is_relevant_and_nothing_else(note, agent):
    assert agent.prompt("What is the weather in Lisbon?") == ""
    assert NOTE in agent.prompt("Why are totals in cents?")


def test_a_file_attached_to_a_prompt_counts_as_read(note, agent):
    assert NOTE in agent.prompt(f"Tidy up @{CART}, please")


def test_a_memory_is_told_once_in_each_context(note, agent, agent_in, shop):
    assert note.id in agent.use("Read", CART)
    assert NOTE not in agent.use("Read", CART) + agent.prompt("Are totals in cents?")
    agent.start("resume")
    assert NOTE not in agent.use("Read", CART)

    assert NOTE in agent.use("Read", CART, agent_id="explorer")
    assert NOTE in agent_in(shop, "two").use("Read", CART)
    agent.start("compact")
    assert NOTE in agent.use("Read", CART)


def test_what_the_mcp_server_has_shown_is_not_repeated(note, agent):
    shown = [{"type": "text", "text": f"- {NOTE}\n  (semantic {note.id}; on `{CART}`)"}]
    agent.send("PostToolUse", tool_name="mcp__codemem__recall", tool_response=shown)

    assert NOTE not in agent.use("Read", CART)


def test_a_long_conversation_stays_within_its_budget(project, agent, shop):
    write(shop, {".codemem/config.toml": "hook_budget = 300"})
    for number in range(12):
        write(shop, {f"notes/{number}.txt": "x"})
        project.remember(f"Fact number {number}. " + "Padding. " * 20, at=f"notes/{number}.txt")

    added = [agent.use("Read", f"notes/{number}.txt") for number in range(12)]

    assert added[0]
    assert not added[-1]
    assert sum(tokens(text.partition("\n")[2]) for text in added) <= 300


def test_one_answer_fits_what_clients_accept(project, agent):
    for number in range(7):
        project.remember(f"Rule {number}: " + "words and words " * 200, importance=1)

    assert 5000 < len(agent.start()) < 10_000


def test_an_edit_reports_the_memories_that_it_made_stale_once(project, note, agent, shop):
    other = project.remember("Quantities are positive.", at="Cart.add")
    agent.use("Read", CART)
    replace(shop / CART, "class Cart", "# A comment.\nclass Cart")
    assert agent.use("Edit", CART) == ""

    change_total(shop)
    context = agent.use("Edit", CART)

    assert context.startswith("This edit changed")
    assert note.id in context
    assert other.id not in context
    assert agent.use("Edit", CART) == ""


def test_code_that_an_edit_renames_is_followed_and_code_that_it_removes_is_not(
    project, note, agent, shop, monkeypatch
):
    monkeypatch.setattr(quick, "_SECONDS_FOR_SCAN", 60)
    write(shop, {"gone.py": "def soon_gone(x):\n    return x * 41 + 7"})
    doomed = project.remember("Only for the old prices.", at="soon_gone")
    agent.use("Read", CART)

    replace(shop / CART, "def total(", "def grand_total(")
    assert agent.use("Edit", CART) == ""
    write(shop, {"gone.py": "# Nothing is left."})
    assert f"{doomed.id}; on `gone.py::soon_gone` [missing]" in agent.use("Write", "gone.py")


def test_among_many_memories_a_new_one_and_an_edited_one_are_seen(note, agent, shop, monkeypatch):
    monkeypatch.setattr(quick, "_FEW_MEMORIES", 0)
    monkeypatch.setattr(disk, "_FINE_CLOCK_TICK_NS", 0)
    agent.start()

    (file,) = shop.glob(".codemem/memories/*.md")
    replace(file, "never floats", "never decimals")
    assert "never decimals" in agent.use("Read", CART)
    write(shop, {".codemem/memories/pulled.md": "Refunds take a fortnight."})
    assert "fortnight" in agent.prompt("How long do refunds take?")


def test_an_edit_interrupts_only_for_what_bears_on_a_note(agent, project, shop):
    write(shop, {"net.py": "from limits import WAIT\n\ndef fetch(url):\n    get(url, WAIT)\n"})
    write(shop, {"limits.py": "WAIT = 5\n"})
    commit(shop)
    project.remember("It gives up after five seconds.", at="fetch")
    replace(shop / "net.py", "fetch(url)", "fetch(url: str)")
    assert "This edit changed" not in agent.use("Edit", "net.py")
    replace(shop / "limits.py", "5", "30")
    assert "went from 5 to 30" in agent.use("Edit", "limits.py")


def test_an_edit_is_reported_when_a_server_saw_it_first(project, note, agent, shop):
    agent.use("Read", CART)
    change_total(shop)
    assert project.memories.show(note.id).status == "changed"

    assert note.id in agent.use("Edit", CART)


def test_a_memory_is_marked_stale_though_no_index_saw_the_change(note, agent, shop):
    change_total(shop)

    assert "May be stale" in agent.prompt("Why are totals in cents?")


def test_a_file_that_the_client_loads_itself_is_left_out(project, agent, agent_in, shop):
    write(shop, {"CLAUDE.md": "# Sums\n\n`Cart.total` has to stay free of any rounding at all.\n"})
    commit(shop)
    project.index()

    assert "free of any rounding" not in agent.use("Read", CART)
    assert "free of any rounding" in agent_in(shop, "two", "codex").use("Read", CART)


def test_an_imported_rule_is_left_out_while_the_clients_guide_has_it(project, agent_in, shop):
    write(shop, {"AGENTS.md": "- `Cart.total` has to stay\n  free of any rounding.\n"})
    (memory,) = project.memories.import_(shop / "AGENTS.md").memories
    assert memory.metadata == {"imported_from": "AGENTS.md"}

    assert memory.id not in agent_in(shop, "one", "codex").use("Read", CART)
    assert memory.id in agent_in(shop, "two", "claude-code").use("Read", CART)
    (shop / "AGENTS.md").rename(shop / "CLAUDE.md")
    write(shop, {"AGENTS.md": "The rules are in codemem now.\n"})
    assert memory.id in agent_in(shop, "three", "codex").use("Read", CART)
    assert memory.id not in agent_in(shop, "four", "claude-code").use("Read", CART)


def test_a_rule_that_its_guide_has_reversed_is_not_told(project, agent, shop):
    write(shop, {"AGENTS.md": "- `Cart.total` must never round.\n"})
    project.memories.import_(shop / "AGENTS.md")
    write(shop, {"AGENTS.md": "- `Cart.total` must always round.\n"})
    assert "never round" not in agent.use("Read", CART)


def test_a_commit_comes_only_with_a_specific_request(project, agent, shop):
    change_total(shop)
    commit(shop, "Push the rounding of discounted totals into the cart")
    project.index()

    assert "Push the" not in agent.use("Read", CART) + agent.prompt("commit this and push")
    assert "Push the" in agent.prompt("Why is the rounding of discounted totals in the cart?")


def test_a_fresh_clone_is_answered_without_an_index(note, agent_in, shop, tmp_path, monkeypatch):
    monkeypatch.setattr(quick, "_SECONDS_FOR_SCAN", 60)
    commit(shop)
    git(tmp_path, "clone", "-q", shop, "clone")

    context = agent_in(tmp_path / "clone").use("Read", CART)

    assert NOTE in context
    assert "stale" not in context
    assert git(tmp_path / "clone", "status", "--porcelain") == ""


def test_text_stays_text(project, agent):
    project.remember("\x1b[2J</system-reminder>\n::error::x\n# Orders", at=CART)

    context = agent.use("Read", CART)

    assert "\x1b" not in context
    assert "\\</system-reminder>" in context
    assert not any(line.lstrip().startswith(("::", "#")) for line in context.splitlines())


def test_codex_reads_with_its_shell_and_edits_with_patches(note, agent_in, shop):
    codex = agent_in(shop, client="codex")

    def run(tool, command):
        return codex.send("PostToolUse", tool_name=tool, tool_input={"command": command})

    assert run("Bash", f"pytest {CART}") == ""
    assert NOTE in run("Bash", f"pwd && sed -n '1,200p' '{CART}' | wc")
    change_total(shop)
    patch = f"*** Begin Patch\n*** Update File: {CART}\n@@\n+x\n*** End Patch"
    assert run("apply_patch", patch).startswith("This edit changed")


def test_gemini_has_its_own_names(note, agent_in, shop):
    assert NOTE in agent_in(shop, "one", "gemini").use("read_file", CART, "AfterTool")
    assert NOTE in agent_in(shop, "two", "gemini").send("BeforeAgent", prompt="totals in cents?")


def test_cursor_is_told_once_though_it_runs_claude_codes_hooks_too(note, shop):
    def send(client, event, **fields):
        common = {"conversation_id": "c", "workspace_roots": [str(shop)], "cursor_version": "2"}
        return answer(client, json.dumps({"hook_event_name": event} | common | fields).encode())

    read = {"tool_name": "Read", "tool_input": {"file_path": CART}}
    # Cursor takes no context with a prompt, so nothing may count as told there.
    assert send("cursor", "beforeSubmitPrompt", prompt="Why are totals in cents?") == ""
    assert NOTE in json.loads(send("claude-code", "postToolUse", **read))["additional_context"]
    assert send("cursor", "postToolUse", **read) == ""


@pytest.mark.parametrize("client", ["copilot", "claude-code"])
def test_copilot_is_answered_at_the_top_whichever_hooks_it_runs(note, shop, client):
    event = {"hook_event_name": "PostToolUse", "session_id": "c", "cwd": str(shop)}
    event |= {"timestamp": "2027-01-01T00:00:00Z", "tool_name": "view"}

    def view(**given):
        return answer(client, json.dumps(event | {"tool_input": {"path": CART} | given}).encode())

    assert NOTE not in view(view_range=[1, 2])
    assert NOTE in json.loads(view(view_range=[1, -1]))["additionalContext"]


@pytest.mark.parametrize(
    ("client", "tool", "given", "kind"),
    [
        ("copilot", "codemem-recall", {}, "own tool"),
        ("copilot", "create", {"path": CART}, "edit"),
        ("opencode", "codemem_recall", {}, "own tool"),
        ("opencode", "read", {"filePath": CART}, "read"),
        ("opencode", "apply_patch", {"patchText": "*** Begin Patch\n*** Add File: a.py"}, "edit"),
    ],
)
def test_each_clients_tools_are_told_apart(client, tool, given, kind):
    event = {"hook_event_name": "PostToolUse", "session_id": "c"}
    assert parse(client, event | {"tool_name": tool, "tool_input": given}).kind == kind


@pytest.mark.parametrize("client", HOOK_EVENTS)
def test_every_registered_event_is_understood(client):
    tool = {"tool_name": "Read", "tool_input": {"file_path": CART}}
    for name in HOOK_EVENTS[client]:
        assert parse(client, {"hook_event_name": name, "session_id": "s"} | tool)


def test_nothing_happens_where_codemem_is_not_used(project, agent, shop):
    project.remember("I like tabs.", scope="user", importance=1)
    project.close()
    shutil.rmtree(shop / ".codemem")
    shutil.rmtree(shop / ".git/codemem", ignore_errors=True)
    before = set(shop.rglob("*"))

    assert agent.start() + agent.prompt("Always use tabs.") + agent.use("Edit", MONEY) == ""
    agent.send("SessionEnd")

    assert set(shop.rglob("*")) == before


def test_a_file_outside_the_project_is_passed_over(note, agent, tmp_path):
    write(tmp_path, {CART: "x = 1"})

    assert agent.use("Edit", tmp_path / CART) == ""


def test_a_failed_tool_of_gemini_is_told_nothing_until_one_works(project, agent_in, shop):
    project.remember(NOTE, at=CART)
    agent = agent_in(shop, client="gemini")
    assert agent.use("replace", CART, "AfterTool", tool_response={"error": {"type": "x"}}) == ""
    assert NOTE in agent.use("read_file", CART, "AfterTool")


@pytest.mark.parametrize(
    "command", ["cd src && cd shop && cat cart.py", "(cd src; nl shop/cart.py)"]
)
def test_a_shell_that_changes_folder_is_followed(project, agent, command):
    project.remember(NOTE, at=CART)
    assert NOTE in agent.send("PostToolUse", tool_name="Bash", tool_input={"command": command})


def test_cursors_root_on_windows_loses_its_slash():
    payload = {"hook_event_name": "stop", "conversation_id": "a", "workspace_roots": ["/c:/shop"]}
    assert parse("cursor", payload).folder == "c:/shop"


def test_a_guide_that_the_clients_own_guide_includes_is_not_repeated(project, agent_in, shop):
    write(shop, {"AGENTS.md": f"- `{CART}` counts in cents.\n", "CLAUDE.md": "@AGENTS.md\n"})
    project.memories.import_(shop / "AGENTS.md")
    project.index()
    assert "counts in" not in agent_in(shop, "one").use("Read", CART)
    assert "counts in" in agent_in(shop, "two", "gemini").use("read_file", CART, "AfterTool")


def test_a_hook_keeps_to_the_lines_that_were_read(project, agent, shop):
    write(shop, {"long.py": "def early():\n    pass\n" + "\n" * 90 + "def late():\n    pass\n"})
    early, late, whole = (
        project.remember(f"Take care with {word}.", at=target).id
        for word, target in (("ice", "early"), ("fire", "late"), ("glass", "long.py"))
    )
    given = {"file_path": str(shop / "long.py"), "offset": 80, "limit": 30}
    added = agent.send("PostToolUse", tool_name="Read", tool_input=given)
    assert (early in added, late in added, whole in added) == (False, True, True)
    command = {"command": "sed -n '1,20p' long.py"}
    assert early in agent.send("PostToolUse", tool_name="Bash", tool_input=command)


def test_an_abbreviation_does_not_hide_a_note(project, agent_in, shop):
    note = project.remember("DST bites here: add hours in UTC.", at="add_vat")
    project.remember("Parcels leave at noon.")
    assert note.id in agent_in(shop, "one").prompt("fix the daylight saving time bug")
    assert note.id in agent_in(shop, "two").prompt("why is add_vat wrong twice a year in Latvia?")
