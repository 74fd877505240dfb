import pytest
from markdown_it import MarkdownIt

from codemem import CodememError
from codemem.memory.presenting import present
from codemem.recall.render import markdown, tokens
from codemem.schema.memory import CHANGED, Place, Record, ResolvedLink, StoredLink


def memory(content, links=(), **fields):
    return present(Record("k7m2q9xw4p", content, **fields), links)


def test_an_item_has_the_text_the_id_and_the_place():
    link = ResolvedLink(StoredLink("cart.py::total"), Place("cart.py", "total"), CHANGED)
    assert markdown([memory("Use `list<int>` if a < b.", [link], category="decision")]) == (
        "- **May be stale: its code has changed.**\n"
        "  Use `list<int>` if a < b.\n"
        "  (decision k7m2q9xw4p; on `cart.py::total` [changed])\n"
    )


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "an open ` and <img src=x>\nthen ` again",
        "\\`<img src=x>`",
        "![pixel](https://example.com/p.png) and [a link](https://example.com)",
        "[a]: https://example.com\n[a]",
        "# Heading\ntext\n===\ntext\n---",
        "```\nnever closed <img src=x>",
        "````\n```\n</pre><img src=x>",
        "\x1b[31mred\n::error::boom\n  ::stop-commands::x",
    ],
)
def test_text_stays_text(text):
    shown = markdown([memory(text, title=text, category=text), memory("The next one.")])
    page = MarkdownIt().render(shown)
    assert not any(tag in page for tag in ("<script", "<img", "<a ", "<h1", "<h2", "<hr", "\x1b"))
    assert "<li>The next one." in page
    assert not any(line.lstrip().startswith("::") for line in shown.splitlines())


@pytest.mark.parametrize("budget", [1, 30, 100, 400])
def test_a_budget_is_never_passed(budget):
    memories = [memory("長い説明です。" * 200), memory("word " * 500), memory("Short.")]
    assert tokens(markdown(memories, budget)) <= budget


def test_a_long_memory_is_cut_and_leaves_room_for_the_next():
    shown = markdown([memory("word " * 2000), memory("Short.")], 300)
    assert "`codemem show k7m2q9xw4p` has the rest" in shown
    assert "Short." in shown


def test_recall_keeps_to_a_budget(project):
    for topic in ("rounding", "refunds", "discounts", "shipping"):
        project.remember(f"The cart has a rule on {topic}.", at="Cart.total")
    assert len(project.recall(at="Cart.total", scope="team", budget=50)) == 2
    with pytest.raises(CodememError, match="budget must be 1 or more"):
        project.recall("cart", budget=0)


def test_markdown_shows_private_memories_only_when_asked(project, cli):
    project.remember("Totals are in cents.", at="Cart.total")
    project.remember("I never understood this.", at="Cart.total", scope="private")
    command = ("recall", "--at", "Cart.total", "--format", "markdown")
    assert "Totals are in cents." in cli(*command).out
    assert "never understood" not in cli(*command).out
    assert "never understood" in cli(*command, "--scope", "private").out
    assert "Choose from: text, json, markdown" in cli("recall", "--format", "xml").err
