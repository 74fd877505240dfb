"""Memory files as people write, copy, merge and break them."""

import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codemem import CodememError
from codemem.memory import markdown
from codemem.memory.fields import check_content, check_fields
from codemem.schema.memory import Record
from support import commit, git, write

FOLDER = ".codemem/memories"
NOW = "2026-01-31T09:30:00Z"
BY_HAND = """\
---
# Checked with the accountant.
reviewed: yes
type: Procedural
tags: [no, on, 1.10]   # not booleans
links:
  - Cart.total
  - at: src/shop/money.py
    ticket: 12
---
Round once, at the end. Größe 寿司.
"""


def test_plain_markdown_is_a_memory_with_a_lasting_id(shop, project):
    write(shop, {f"{FOLDER}/notes/vat.md": "# VAT\n\n`add_vat` rounds half a cent up."})
    (memory,) = project.memories.list()
    assert (memory.type, memory.scope) == ("semantic", "team")
    assert [(link.symbol, link.explicit) for link in memory.links] == [("add_vat", False)]
    assert project.memories.edit(memory.id, tags="money").id == memory.id


@pytest.mark.parametrize(
    "raw",
    [
        BY_HAND.encode(),
        BY_HAND.encode("utf-8-sig"),
        BY_HAND.encode("utf-16"),
        BY_HAND.replace("\n", "\r\n").encode(),
        ("\n" + BY_HAND.replace("---\n", "--- \n").rstrip()).encode(),
    ],
    ids=["clean", "bom", "utf-16", "crlf", "spaces"],
)
def test_a_file_written_by_hand_is_read_as_it_was_meant(shop, project, raw):
    write(shop, {f"{FOLDER}/rounding.md": raw})
    (memory,) = project.memories.list()
    assert (memory.type, memory.tags) == ("procedural", ["no", "on", "1.10"])
    assert memory.content == "Round once, at the end. Größe 寿司."
    assert (memory.links[0].symbol, memory.links[0].status) == ("Cart.total", "unverified")


def test_unknown_keys_and_comments_survive_a_rewrite(shop, project):
    write(shop, {f"{FOLDER}/rounding.md": BY_HAND})
    project.memories.link(project.memories.list()[0].id, "format_price")
    text = (shop / FOLDER / "rounding.md").read_text(encoding="utf-8")
    assert "# Checked with the accountant.\nreviewed: yes\n" in text
    assert "tags: [no, on, 1.10]   # not booleans\n" in text
    assert "ticket: 12\n" in text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("---\ntype: semantic\nNote.", "no closing"),
        ("---\ntags: [a\n---\nNote.", "not valid YAML"),
        ("---\nformat: 1\ntype: gossip\n---\nNote.", "not a memory type"),
        ("---\nimportance: high\n---\nNote.", "from 0 to 1"),
        ("---\nformat: 2\n---\nNote.", "newer codemem"),
        ("---\nformat: 1\nid: ../../x\n---\nNote.", "not an id"),
        ("---\na: &a [1]\nb: [*a, *a]\n---\nNote.", "alias"),
        ("---\na: " + "[" * 30 + "]" * 30 + "\n---\nNote.", "nests"),
        ("<<<<<<< ours\nOne.\n=======\nTwo.\n>>>>>>> theirs\n", "conflict"),
        ("\n", "no text"),
    ],
    ids=lambda value: value[:16],
)
def test_a_bad_file_is_named_and_left_alone(shop, project, warned, text, cause):
    write(shop, {f"{FOLDER}/bad.md": text.encode(), f"{FOLDER}/good.md": "Fine."})
    assert [memory.content for memory in project.memories.list()] == ["Fine."]
    assert "bad.md" in warned[0] and cause in warned[0]
    assert (shop / FOLDER / "bad.md").read_text() == text


def test_a_copied_file_is_a_second_memory(shop, project):
    original = project.remember("Original.")
    (path,) = (shop / FOLDER).iterdir()
    shutil.copy(path, path.with_name("a copy.md"))
    ids = {memory.id for memory in project.memories.list()}
    assert len(ids) == 2 and original.id in ids
    project.memories.edit((ids - {original.id}).pop(), "The copy.")
    assert project.memories.show(original.id).content == "Original."


def test_memories_of_two_branches_merge_and_are_recalled_at_once(shop, project):
    git(shop, "switch", "-qc", "other")
    project.remember("Refunds take a week.", title="Refunds")
    commit(shop)
    git(shop, "switch", "-q", "main")
    project.remember("Refunds need a receipt.", title="Refunds")
    commit(shop)
    git(shop, "merge", "-q", "--no-edit", "other")
    assert len(project.recall("refunds", scope="team")) == 2


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(
    content=st.text(min_size=1),
    title=st.text(),
    tags=st.lists(st.text() | st.sampled_from(["no", "~", "1e3", "- a", "#x", "a: b", "---"])),
    metadata=st.dictionaries(st.text(), st.none() | st.booleans() | st.integers() | st.text()),
)
def test_whatever_is_accepted_is_read_back(content, title, tags, metadata):
    try:
        fields = check_fields({"title": title, "tags": tags, "metadata": metadata})
        record = Record("k7m2q9xw4p", check_content(content), created_at=NOW, **fields)
    except CodememError:
        return
    assert markdown.parse(markdown.render(record), "team", "other", "") == record


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(st.data())
def test_a_mangled_file_is_read_or_refused_and_what_is_read_can_be_rewritten(data):
    start = data.draw(st.integers(0, len(BY_HAND)))
    noise = data.draw(st.text(":-[]{}#&*!|>'\"\n\t ?,%@`a1", max_size=8))
    text = BY_HAND[:start] + noise + BY_HAND[start + data.draw(st.integers(0, 8)) :]
    try:
        record = markdown.parse(text, "team", "k7m2q9xw4p", NOW)._replace(title="New")
    except CodememError:
        return
    assert markdown.parse(markdown.render(record, text), "team", "other", "") == record
