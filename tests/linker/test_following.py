"""Each edit is judged three times: uncommitted, committed, and in a clone with no history."""

import shutil
from itertools import count
from textwrap import indent

import pytest

from codemem import Project
from codemem.api.core import Core
from codemem.linker import marks
from codemem.linker.following import nearby
from codemem.sync.engine import Sync
from codemem.sync.need import Need
from support import commit, git

TOTAL = """\
def total(items, country):
    net = sum(item.cents * item.quantity for item in items)
    if country in REDUCED_RATES:
        return net + net * REDUCED_RATES[country] // 100
    return add_vat(net, country)
"""
EDITED = TOTAL.replace("// 100", "// HUNDRED")
PARSE = """\
def parse_order(text):
    header, _, rest = text.partition(":")
    return Order(header.strip(), [line.split() for line in rest.splitlines()])
"""
UNRELATED = "def total(log):\n    with open(log) as lines:\n        print(len(list(lines)))\n"


def named(name, text=TOTAL):
    return text.replace("def total", f"def {name}")


def in_class(name, *methods):
    return f"class {name}:\n" + indent("\n".join(methods), "    ")


REFACTORINGS = {
    "renamed": ({"cart.py": PARSE + named("amount_due")}, "moved cart.py::amount_due"),
    "renamed and edited": ({"cart.py": PARSE + named("due", EDITED)}, "changed cart.py::due"),
    "moved": ({"cart.py": PARSE, "tax/sums.py": TOTAL}, "moved tax/sums.py::total"),
    "moved, renamed and edited": (
        {"cart.py": PARSE, "tax/sums.py": named("order_total", EDITED)},
        "changed tax/sums.py::order_total",
    ),
    "moved into a class": (
        {"cart.py": PARSE + in_class("Cart", TOTAL)},
        "moved cart.py::Cart.total",
    ),
    "its file moved": ({"cart.py": None, "a/b.py": PARSE + TOTAL}, "moved a/b.py::total"),
    "its name reused": ({"cart.py": PARSE + UNRELATED + named("due")}, "moved cart.py::due"),
    "made a wrapper": (
        {"cart.py": PARSE + "def total(*given):\n    return _total(*given)\n" + named("_total")},
        "changed cart.py::total",
    ),
    "rewritten": ({"cart.py": PARSE + UNRELATED}, "changed cart.py::total"),
    "deleted": ({"cart.py": PARSE}, "missing cart.py::total"),
    "replaced by other code": (
        {"cart.py": PARSE + named("count", UNRELATED)},
        "missing cart.py::total",
    ),
    "copied twice": ({"cart.py": PARSE, "a.py": TOTAL, "b.py": TOTAL}, "missing cart.py::total"),
}


@pytest.mark.parametrize("change", REFACTORINGS)
def test_a_function_is_followed_or_given_up(story, change):
    files, expected = REFACTORINGS[change]
    story.begin({"cart.py": PARSE + TOTAL}, "total")
    assert story.answers(files) == {expected}


@pytest.mark.parametrize(
    "before, after",
    [
        ({"cart.py": TOTAL + named("total_b2b")}, {"cart.py": named("total_b2b")}),
        ({"cart.py": TOTAL, "old/cart.py": TOTAL}, {"cart.py": None}),
        ({"cart.py": TOTAL + in_class("Quote", TOTAL)}, {"cart.py": in_class("Quote", TOTAL)}),
    ],
)
def test_a_twin_that_was_always_there_is_not_taken_for_deleted_code(story, before, after):
    story.begin(before, "cart.py:1")
    assert story.answers(after) == {"missing cart.py::total"}


def test_a_function_keeps_its_note_though_a_sibling_shares_its_mark(story):
    own = marks.mark("total items country")
    name = next(name for n in count() if marks.sibling_mark(name := f"parse_{n}") == own)
    sibling = PARSE.replace("parse_order", name)
    story.begin({"cart.py": sibling + TOTAL}, "total")
    after = {"cart.py": sibling + named("total_b2b", EDITED) + EDITED}
    assert story.answers(after) == {"changed cart.py::total"}


@pytest.mark.parametrize("layout", ["one file", "a class each", "a file each"])
def test_deleted_code_is_missing_among_more_twins_than_an_anchor_can_mark(story, layout):
    def files(numbers):
        if layout == "a file each":
            return {f"m{n}.py": TOTAL if n in numbers else "" for n in range(20)}
        twins = (
            named(f"total_{n}") if layout == "one file" else in_class(f"C{n}", TOTAL)
            for n in numbers
        )
        return {"m0.py": "".join(twins)}

    story.begin(files(range(20)), "m0.py:2")
    assert {answer.split()[0] for answer in story.answers(files(range(1, 20)))} == {"missing"}


@pytest.mark.parametrize("newcomer", ["def n(self): pass\n", "def size(self):\n    return 3\n"])
def test_a_short_method_is_not_followed_to_whatever_takes_its_place(story, newcomer):
    is_empty = "def is_empty(self) -> bool:\n    return not self.items\n"
    story.begin({"cart.py": in_class("Cart", TOTAL, is_empty, PARSE)}, "Cart.is_empty")
    after = {"cart.py": in_class("Cart", TOTAL, newcomer, PARSE)}
    assert story.answers(after) == {"missing cart.py::Cart.is_empty"}


def test_a_trivial_method_follows_its_class_and_nothing_else(story):
    close = "def close(self):\n    pass\n"
    files = {"a.py": in_class("Reader", TOTAL, close), "b.py": in_class("Pool", close, PARSE)}
    story.begin(files, "Reader.close")
    assert story.answers({"a.py": in_class("Source", TOTAL, close)}) == {"moved a.py::Source.close"}
    story.then({"a.py": in_class("Source", TOTAL)})
    assert story.link().status == "missing"


def test_two_copies_are_offered_and_linking_to_one_replaces_the_link(story):
    story.begin({"cart.py": PARSE + TOTAL}, "total")
    story.then({"cart.py": PARSE, "a.py": TOTAL, "b.py": TOTAL})
    assert story.link().candidates == ["a.py::total", "b.py::total"]
    with Project(story.root) as project:
        links = project.memories.link(story.id, "b.py::total").links
    assert [(link.path, link.status) for link in links] == [("b.py", "fresh")]


def test_history_follows_small_steps_that_leave_nothing_alike(story):
    story.begin({"cart.py": TOTAL}, "total")
    story.then({"cart.py": named("due")})
    story.then({"cart.py": named("due", UNRELATED)})
    story.then({"cart.py": None, "logs/size.py": named("line_count", UNRELATED)})
    assert story.answer(story.clone()) == "changed logs/size.py::line_count"
    assert story.link(story.clone("--depth", "1")).status == "missing"


def test_callers_tell_where_a_rewritten_function_went(story):
    caller = "def checkout(cart):\n    return charge(cart.owner, {}(cart.items))\n"
    story.begin({"cart.py": TOTAL, "pay.py": caller.format("total")}, "total")
    rewritten = "def amount_due(items):\n    return sum(item.gross for item in items)\n"
    story.then({"cart.py": PARSE + rewritten, "pay.py": caller.format("amount_due")})
    assert story.answer() == "changed cart.py::amount_due"


def test_a_look_alike_written_long_after_a_deletion_is_only_offered(story):
    story.begin({"cart.py": PARSE + TOTAL}, "total")
    story.then({"cart.py": PARSE})
    story.then({"quotes.py": named("estimate", EDITED)})
    assert (story.link().status, story.link().candidates) == ("missing", ["quotes.py::estimate"])


def test_code_anchored_before_its_commit_is_followed_after_a_squash(story):
    story.then({"cart.py": PARSE})
    git(story.root, "switch", "-qc", "topic")
    commit(story.root)
    story.edit({"cart.py": PARSE + TOTAL})
    with Project(story.root) as project:
        story.id = project.remember("Mind the rounding.", at="total").id
    commit(story.root)
    git(story.root, "switch", "-q", "main")
    git(story.root, "merge", "--squash", "topic")
    commit(story.root)
    story.then({"cart.py": PARSE + named("due", EDITED)})
    with Project(story.clone("--single-branch")) as project:
        (finding,) = project.memories.changes(story.id)
    assert finding.link.symbol == "due"
    assert "+        return net + net * REDUCED_RATES[country] // HUNDRED" in finding.diff


def test_a_project_without_git_is_followed(story):
    story.begin({"cart.py": PARSE + TOTAL}, "total")
    shutil.move(story.root / ".git", story.root.parent / "set-aside")
    story.edit({"cart.py": PARSE + named("due", EDITED)})
    assert story.answer() == "changed cart.py::due"


def test_an_overload_keeps_its_link_as_others_come_and_go(story):
    def java(*types):
        methods = (f"  void put({kind} value) {{ out.write(value); }}\n" for kind in types)
        return {"Sink.java": f"class Sink {{\n{''.join(methods)}}}\n"}

    story.begin(java("int", "long"), "Sink.java:3")
    story.then(java("byte", "char", "int", "long"))
    assert (story.link().status, story.link().line) == ("fresh", 5)
    assert story.answers(java("int")) == {"missing Sink.java::Sink.put"}


BODY = "{ if (net > limit) { audit(net, country); } return addVat(net, RATE); }"
LANGUAGES = {
    "ts": f"export function NAME(net: number, country: string) {BODY}",
    "js": f"const NAME = (net, country) => {BODY};",
    "go": f"package p\nfunc NAME(net int, country string) int {BODY}",
    "java": f"class A {{\nint NAME(int net, String country) {BODY} }}",
    "kt": f"fun NAME(net: Int, country: String): Int {BODY}",
    "rs": f"fn NAME(net: u32, country: &str) -> u32 {BODY}",
    "cs": f"class A {{\nint NAME(int net, string country) {BODY} }}",
    "c": f"int NAME(int net, char *country) {BODY}",
    "cpp": f"int A::NAME(int net, Country country) {BODY}",
    "php": f"<?php\nfunction NAME($net, $country) {BODY}",
    "rb": "def NAME(net, country)\n  audit(net, country) if net > limit\n  vat(net, RATE)\nend",
    "py": "NAME = {'DE': 19, 'FR': 20, 'IE': 23, 'NL': 21, 'PL': 23, 'SE': 25, 'ES': RATE}",
}


@pytest.mark.parametrize("suffix", LANGUAGES)
def test_every_language_is_followed(story, suffix):
    old, new = (LANGUAGES[suffix].replace("NAME", name) + "\n" for name in ("TOTAL", "DUE"))
    story.begin({f"a.{suffix}": old}, "TOTAL")
    story.edit({f"a.{suffix}": None, f"b.{suffix}": new})
    assert (story.link().status, story.link().path) == ("moved", f"b.{suffix}")
    story.edit({f"b.{suffix}": new.replace("RATE", "OTHER_RATE")})
    assert (story.link().status, story.link().path) == ("changed", f"b.{suffix}")


IMAGE = bytes(range(32)) * 20
RECIPE = "FROM python:3.12-slim\nCOPY . /app\nRUN pip install /app\nCMD shop serve --port 8000\n"


@pytest.mark.parametrize(
    "target, after, expected",
    [
        ("Dockerfile", {"Dockerfile": RECIPE.replace("\n", "\r\n").encode()}, "fresh Dockerfile"),
        ("Dockerfile", {"Dockerfile": RECIPE + "USER app\n"}, "changed Dockerfile"),
        ("Dockerfile", {"Dockerfile": None, "ops/Dockerfile": RECIPE}, "moved ops/Dockerfile"),
        ("Dockerfile", {"Dockerfile": None, "Recipe": RECIPE + "USER app\n"}, "changed Recipe"),
        ("Dockerfile", {"Dockerfile": None}, "missing Dockerfile"),
        ("logo.png", {"logo.png": None, "img/icon.png": IMAGE}, "moved img/icon.png"),
        ("shop/cart.py", {"shop/cart.py": UNRELATED}, "fresh shop/cart.py"),
        ("shop/cart.py", {"shop/cart.py": None, "shop/bag.py": EDITED}, "moved shop/bag.py"),
        (
            "shop/",
            {
                "shop/cart.py": None,
                "shop/io.py": None,
                "src/shop/cart.py": TOTAL,
                "src/shop/io.py": PARSE,
            },
            "moved src/shop/",
        ),
        (
            "shop/",
            {
                "shop/cart.py": None,
                "shop/io.py": None,
                "store/cart.py": TOTAL,
                "store/io.py": PARSE,
            },
            "moved store/",
        ),
    ],
)
def test_files_and_folders_are_followed(story, target, after, expected):
    files = {
        "Dockerfile": RECIPE,
        "old/Dockerfile": RECIPE,
        "logo.png": IMAGE,
        "shop/cart.py": TOTAL,
        "shop/io.py": PARSE,
    }
    story.begin(files, target)
    assert story.answers(after) == {expected}


def test_a_hook_sees_a_rename_without_a_scan(story):
    story.begin({"cart.py": PARSE + TOTAL}, "total")
    story.edit({"cart.py": PARSE + named("due")})
    core = Core(story.root, longest_wait=1)
    (link,) = core.view(Need(files=["cart.py"], memory_ids=[story.id])).entries[0].links
    core.close()
    assert (link.status, link.place.key) == ("moved", "due")


def test_a_large_project_is_not_scanned_or_searched_again_for_an_edit_to_a_body(story, monkeypatch):
    monkeypatch.setattr(Sync, "_is_small", lambda _: False)
    story.begin({"cart.py": PARSE + TOTAL, "logs.py": named("count", UNRELATED)}, "total")
    story.then({"cart.py": PARSE + named("due")})
    assert story.answer() == "moved cart.py::due"
    with monkeypatch.context() as patch:
        patch.setattr(Sync, "scan", lambda *_, **__: pytest.fail("scanned"))
        story.edit({"cart.py": PARSE + named("due", EDITED)})
        assert story.answer() == "changed cart.py::due"

    story.then({"cart.py": PARSE})
    assert story.link().status == "missing"
    read, in_file = [], nearby._in_file
    monkeypatch.setattr(nearby, "_in_file", lambda *a: read.append(a[1]) or in_file(*a))
    story.edit({"logs.py": named("count", UNRELATED).replace("print", "log")})
    with Project(story.root) as project:
        assert [memory.status for memory in project.memories.list()] == ["missing"]
    assert read == ["logs.py"]
