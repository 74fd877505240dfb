"""The hook asks for a lesson once at most, and only after a sign of one."""

import pytest

from codemem import Project
from support import replace, write

CART = "src/shop/cart.py"
ASKED = "Record what a finished task taught"


@pytest.fixture(autouse=True)
def _indexed(project):
    project.status()


def edit(agent, old, new, *, tells_texts=False):
    replace(agent.root / CART, old, new)
    texts = {"old_string": old, "new_string": new} if tells_texts else {}
    given = {"file_path": str(agent.root / CART), **texts}
    return agent.send("PostToolUse", tool_name="Edit", tool_input=given)


def take_back(agent):
    agent.use("Read", CART)
    return edit(agent, "sum(item", "max(item") + edit(agent, "max(item", "sum(item")


def test_it_asks_as_the_agent_stops_and_never_again(agent):
    assert ASKED not in take_back(agent)

    request = agent.send("Stop")
    assert ASKED in request
    assert f"an edit to {CART} was taken back" in request
    take_back(agent)
    assert agent.send("Stop") == ""


def test_edits_that_go_forward_teach_nothing(agent):
    agent.use("Read", CART)
    edit(agent, "sum(item", "max(item", tells_texts=True)
    agent.use("Read", CART)
    edit(agent, "max(item", "min(item", tells_texts=True)

    assert agent.send("Stop") == ""


def test_one_edit_is_taken_back_while_another_stays(agent):
    edit(agent, "sum(item", "max(item", tells_texts=True)
    edit(agent, "class Cart", "class  Cart", tells_texts=True)
    edit(agent, "max(item", "sum(item", tells_texts=True)

    assert ASKED in agent.send("Stop")


def test_a_patch_is_reversed(agent_in, shop):
    agent = agent_in(shop, client="codex")
    for old, new in (("sum(item", "max(item"), ("max(item", "sum(item")):
        replace(shop / CART, old, new)
        patch = f"*** Begin Patch\n*** Update File: {CART}\n@@\n-{old}\n+{new}\n*** End Patch"
        agent.send("PostToolUse", tool_name="apply_patch", tool_input={"command": patch})

    assert ASKED in agent.send("Stop")


def test_a_file_is_restored_through_the_shell(agent, shop):
    agent.use("Read", CART)
    edit(agent, "sum(item", "max(item")
    replace(shop / CART, "max(item", "sum(item")

    assert ASKED in agent.send("Stop")


def test_a_client_that_cannot_be_held_is_asked_at_the_sign(agent_in, shop):
    agent = agent_in(shop, client="opencode")

    assert ASKED in take_back(agent)
    assert agent.send("Stop") == ""


def test_an_agent_that_has_written_a_note_is_not_asked(agent, project):
    take_back(agent)
    note = project.remember("The total is a sum.", at=CART)
    agent.send("PostToolUse", tool_name="mcp__codemem__remember", tool_response=f"(x {note.id})")

    assert agent.send("Stop") == ""


@pytest.mark.parametrize("setting", ["hook_capture = false", "hook_budget = 0"])
def test_it_can_be_turned_off(agent, shop, setting):
    write(shop, {".codemem/config.toml": setting})
    take_back(agent)

    assert agent.send("Stop") == ""


def test_explain_leaves_out_what_hooks_told_until_the_context_is_lost(agent, project, shop):
    note = project.remember("Totals are whole cents.", at="Cart.total")
    agent.start()
    assert note.content in agent.use("Read", CART)

    with Project(shop, agent="claude-code") as server:
        first = server.explain("Cart.total", repeat=False)
        agent.start("compact")
        later = server.explain("Cart.total", repeat=False)

    assert first.told_before == {"notes": 1}
    assert later.code == first.code
    assert note.id in [memory.id for memory in later.memories]
