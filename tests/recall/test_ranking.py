import time

import pytest

from codemem.recall import matching
from codemem.text.times import DAY, timestamp
from support import commit, replace, write

CART = "src/shop/cart.py"
NOTES = {
    "snake": "Call save_session before the redirect.",
    "camel": "The parseHTTPHeader helper trims blanks.",
    "cpp": "The ranking core is written in C++ for speed.",
    "c": "The C bindings are generated.",
    "quoted": 'The flag is called "dry run" in the docs.',
    "keyword": "Filters are joined with AND here.",
    "cjk": "订单金额以分为单位存储。",
    "stem": "Rounding happens once, and it is best done at the end of the café's day.",
}


def notes(shop, texts):
    """Write memories by hand, which is faster than one `remember` for each."""
    write(shop, {f".codemem/memories/{name}.md": text for name, text in texts.items()})


def texts(memories):
    return [memory.content for memory in memories]


def test_search_words_are_never_syntax(shop, project):
    notes(shop, NOTES)
    for question, wanted in {
        "save_session": "snake",
        "saveSession": "snake",
        "session": "snake",
        "parse_http_header": "camel",
        "http header": "camel",
        "C++": "cpp",
        '"dry run': "quoted",
        "AND": "keyword",
        "redirect AND NOT (NEAR": "snake",
        "text: blanks* -^": "camel",
        "金额": "cjk",
        "金额是怎么存储的": "cjk",
        "额": "cjk",
        "rounded": "stem",
        "how are prices rounded for display": "stem",
        "CAFE": "stem",
    }.items():
        assert texts(project.recall(question))[:1] == [NOTES[wanted]], question
    assert project.recall('" * ( \0') == []


@pytest.mark.parametrize(
    "question",
    ["best recipe for chocolate cake", "what is it", "speed of a laden swallow in flight"],
)
def test_an_off_topic_question_gets_nothing(shop, derived, project, question):
    notes(shop, NOTES)
    derived()
    assert project.recall(question) == []


def test_each_part_of_a_question_is_answered(shop, project):
    notes(shop, {"a": "My name is Alice.", "b": "Alice works at TechCorp.", "c": "Tea is good."})
    assert len(project.recall("What's my name and where do I work?")) == 2


def test_common_words_still_count_when_they_are_not_read_in_full(shop, project, monkeypatch):
    monkeypatch.setattr(matching, "_MANY_HOLDERS", 3)
    notes(shop, {f"{word}{n}": f"{word} {n}" for word in ("cart", "tax") for n in range(5)})
    notes(shop, {"both": "cart tax", "rare": "voucher for a cart", "other": "voucher"})
    assert texts(project.recall("cart tax"))[0] == "cart tax"
    assert texts(project.recall("voucher cart"))[0] == "voucher for a cart"


def test_a_file_brings_its_own_memories_and_then_its_neighbours(project):
    for number, at in enumerate(["Cart.total", "src/shop/", "checkout", "src/shop/checkout.py"]):
        project.remember(f"Note {number}.", at=at)
    assert [memory.why for memory in project.recall(file="src/shop/checkout.py")] == [
        "linked to src/shop/checkout.py",
        "linked to checkout, in this file",
        "linked to the folder src/shop/",
        "linked to Cart.total, which checkout in this file calls",
    ]


def test_a_question_orders_the_memories_on_code(project):
    project.remember("Discounts come last.", at="Cart.total", importance=0.8)
    project.remember("Rounding is done once.", at="Cart.total")
    first, second = project.recall("rounding", at="Cart.total")
    assert first.why == 'linked to Cart.total; matches "rounding"'
    assert 1 >= first.score > second.score > 0


def test_commits_never_flood_out_what_was_written(shop, derived, project):
    project.remember("Keep this package free of I/O.", at="src/shop/")
    for number in range(5):
        replace(shop / CART, "def total(self", f"def total(self, option{number}=0")
        commit(shop, f"Give the total option {number}")
    derived()
    assert project.recall(at="Cart.total")[0].scope == "team"
    found = project.recall("total option", at="Cart.total", limit=2)
    assert {memory.scope for memory in found} == {"team", "derived"}


def test_the_last_commit_on_a_function_comes_first(shop, derived, project, monkeypatch):
    for day, name in enumerate(["total", "total", "add"], 1):
        monkeypatch.setenv("GIT_AUTHOR_DATE", f"2020-01-0{day}T00:00:00Z")
        replace(shop / CART, f"def {name}(self", f"def {name}(self, since{day}=0")
        commit(shop, f"Adjust it on day {day}")
    derived()
    found = project.recall("adjust", at="Cart.total", category="commit")
    assert [text[-1] for text in texts(found)] == ["2", "1", "3"]
    assert len(project.recall(at="Cart.total", category="commit")) == 2


def test_near_duplicates_are_dropped_but_not_contradictions(shop, project):
    said = "The gateway is retried {} times when the bank does not answer before the deadline"
    notes(shop, {"a": said.format(3), "b": "Note: " + said.format(3), "c": said.format(5)})
    assert len(project.recall("gateway")) == 2


def test_use_strengthens_a_memory(shop, project):
    old = f"---\ncreated_at: {timestamp(time.time() - 60 * DAY)}\n---\n"
    notes(shop, {"a": old + "Refund alpha.", "b": old + "Refund omega."})
    project.recall("omega")
    used, unused = project.recall("refund")
    assert (used.content, used.score > unused.score) == ("Refund omega.", True)


def test_being_due_lifts_a_memory_and_being_stale_lowers_it(shop, project):
    project.remember("Sound.", at=CART, importance=0.6)
    project.remember("Stale.", at="Cart.total", importance=0.7)
    project.remember("Owed.", at=CART, type="prospective", due="2020-01-01")
    replace(shop / CART, "sum(item.cents *", "sum(item.cents / 100 *")
    assert texts(project.recall(file=CART)) == ["Owed.", "Sound.", "Stale."]


def test_a_diff_brings_the_memories_on_what_it_changed(shop, project, cli):
    project.remember("Totals are in cents.", at="Cart.total")
    project.remember("Cards are retried.", at="src/shop/payments.py")
    commit(shop)
    assert project.recall(diff="main") == []
    replace(shop / CART, "sum(item.cents *", "sum(item.cents / 100 *")
    shown = cli("recall", "--diff", "main", "--format", "markdown").out
    assert "May be stale" in shown
    assert "Totals are in cents." in shown
    assert "Cards" not in shown
    assert "git fetch" in cli("recall", "--diff", "origin/next").err


def test_the_most_important_of_many_equal_matches_is_found(shop, project):
    notes(shop, {f"n{number}": f"Invoice rule {number}." for number in range(40)})
    notes(shop, {"n20": "---\nimportance: 0.8\n---\nInvoice rule one."})
    assert texts(project.recall("invoice", limit=1)) == ["Invoice rule one."]
    assert texts(project.recall("invoice policy", limit=1)) == ["Invoice rule one."]
