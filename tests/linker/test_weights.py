"""Each case turns on one weight or rule of following, and comes out otherwise without it."""

from textwrap import indent

import pytest

STEPS = [
    "net = sum(item.cents * item.quantity for item in items)",
    "rate = RATES.get(country, STANDARD_RATE)",
    "vat = net * rate // 100",
    "postage = 0 if net > FREE_FROM else zone_price(country)",
    "rebate = max(voucher.worth for voucher in wallet)",
    "audit.record(net, vat, postage)",
    "gross = net + vat + postage - rebate",
    "return round_half_up(gross)",
]
OTHER_STEPS = [
    "with open(journal) as lines: rows = list(csv.reader(lines))",
    "header, *rest = rows",
    "width = len(header) or DEFAULT_COLUMNS",
    "assert not corrupt[width]",
    "table = Grid(title=header, border=True)",
    "while rest: table.push(rest.pop())",
    "screen.clear(); screen.draw(table)",
    "raise SystemExit(len(table))",
]


def function(name, edits=0, steps=STEPS, parameters="items, country"):
    """`edits` is how many of the eight lines are rewritten."""
    body = "\n".join([*OTHER_STEPS[:edits], *steps[edits:]])
    return f"def {name}({parameters}):\n{indent(body, '    ')}\n"


def stub(name):
    return f"def {name}():\n    raise NotImplementedError({name!r})\n"


def between(*middle):
    return stub("first") + "".join(middle) + stub("last")


def in_class(name, *methods):
    return f"class {name}:\n" + indent("".join(methods), "    ")


def plans(edits):
    """More look-alikes than an anchor can mark."""
    return "".join(function(f"plan_{number}", edits) for number in range(8))


def answer(story, before, *commits, at="total", has_history=True):
    story.begin(before, at)
    for files in commits:
        story.then(files)
    return story.answer(None if has_history else story.clone("--depth", "1"))


CART = {"cart.py": between(function("total"))}
GONE = {"cart.py": between()}
CLASS = {"cart.py": in_class("Cart", between(function("total")))}
GONE_FROM_CLASS = {"cart.py": in_class("Cart", between())}
MISSING = "missing cart.py::total"
MISSING_FROM_CLASS = "missing cart.py::Cart.total"


def test_the_very_name_beats_one_that_is_nearly_the_same(story):
    name = "total_with_shipping"
    after = GONE | {"a.py": function(name, 3), "b.py": function(name + "s", 3)}
    before = {"cart.py": between(function(name))}
    assert answer(story, before, after, at=name) == f"changed a.py::{name}"


def test_a_copy_at_home_beats_one_in_another_class(story):
    at_home = function("due", 2) + stub("other") + between()
    after = {"cart.py": at_home, "b.py": in_class("Report", function("due", 2))}
    assert answer(story, CART, after) == "changed cart.py::due"


def test_a_copy_in_its_place_beats_one_further_down(story):
    after = {"cart.py": between(function("due")) + function("owed")}
    assert answer(story, CART, after) == "moved cart.py::due"


def test_an_exact_copy_beats_one_with_another_figure(story):
    after = {"a.py": function("total"), "b.py": function("total").replace("100", "1000")}
    assert answer(story, CART, GONE | after) == "moved a.py::total"


def test_callers_that_turn_to_unlike_code_prove_nothing(story):
    caller = "def pay(order):\n    charge({}(order, HOME))\n".format
    unlike = between(function("show", 8, parameters="journal, screen"))
    after = {"cart.py": unlike, "pay.py": caller("show")}
    assert answer(story, CART | {"pay.py": caller("total")}, after) == MISSING


def test_very_short_code_is_alike_by_chance(story):
    before = {"cart.py": between("def total():\n    return 0\n")}
    log = in_class("Log", stub("open"), "def level():\n    return 0\n", stub("shut"))
    assert answer(story, before, GONE | {"log.py": log}) == MISSING


def test_code_that_history_saw_deleted_needs_more_than_a_likeness(story):
    assert answer(story, CART, GONE, {"tax.py": function("estimate")}) == MISSING


def test_a_function_seldom_becomes_a_closure(story):
    report = "def report():\n" + indent(function("total", 3), "    ")
    assert answer(story, CART, {"cart.py": between() + report}) == MISSING


def test_a_newcomer_belongs_to_what_explains_it_best(story):
    before = {"cart.py": CART["cart.py"] + function("quote", 1)}
    assert answer(story, before, {"cart.py": between() + function("price_quote", 1)}) == MISSING


def test_code_may_take_over_a_name_that_was_in_use(story):
    before = {"cart.py": CART["cart.py"] + stub("due")}
    after = {"cart.py": between() + function("due")}
    assert answer(story, before, after) == "moved cart.py::due"


def test_a_function_keeps_the_link_when_its_body_moves_into_a_closure(story):
    outer = function("total", steps=[function("work"), *OTHER_STEPS[:3], "return work"])
    assert answer(story, CART, {"cart.py": between(outer)}) == "changed cart.py::total"


@pytest.mark.parametrize("name", ["main", "load_all"])
def test_a_name_alone_is_not_followed_to_another_file(story, name):
    before = {"tools/a.py": f"def {name}():\n    upload(files(), bucket='x')\n"}
    after = {"tools/a.py": None, "bin/v.py": f"def {name}():\n    print(version())\n"}
    assert answer(story, before, after, at=name) == f"missing tools/a.py::{name}"


@pytest.mark.parametrize(
    ("name", "expected"), [("main", "missing a.py::main"), ("load_all", "changed b.py::load_all")]
)
def test_a_name_of_several_words_needs_little_of_the_code(story, name, expected):
    kept = f"def {name}(bucket):\n    names = files(bucket)\n"
    before = {
        "a.py": kept + "    for one in sorted(names):\n        upload(one, retry=True, to=LOG)\n"
    }
    after = {"a.py": None, "b.py": kept + "    return Pool(size=8).send_each(names).wait()\n"}
    assert answer(story, before, after, at=name) == expected


# Without history, any candidate may have been there all along.
UNDATED = {
    "in another file": (CART, GONE | {"tax.py": function("estimate", 1)}),
    "in a class of its file": (
        CART,
        {"cart.py": between() + in_class("Tax", stub("a"), function("estimate", 2), stub("b"))},
    ),
    "among look-alikes": (
        {"cart.py": CART["cart.py"] + plans(1)},
        {"cart.py": between(stub("new")) + plans(1)},
    ),
    "after its neighbours closed the gap": (
        {"cart.py": CART["cart.py"] + plans(3)},
        {"cart.py": between() + plans(3) + function("due", 1)},
    ),
}


@pytest.mark.parametrize("where", UNDATED)
def test_similar_code_of_unknown_age_is_not_taken(story, where):
    assert answer(story, *UNDATED[where], has_history=False) == MISSING


def test_a_method_of_another_class_and_name_is_not_taken_without_history(story):
    after = GONE_FROM_CLASS | {"tax.py": in_class("Invoice", function("estimate"))}
    assert answer(story, CLASS, after, has_history=False) == MISSING_FROM_CLASS


def test_one_of_many_namesakes_is_not_taken_without_history(story):
    kinds = {f"m{n}.py": in_class(f"Kind{n}", stub("total")) for n in range(8)}
    before = CLASS | kinds | {"m5.py": in_class("Kind5", function("total"))}
    found = answer(story, before, GONE_FROM_CLASS, at="Cart.total", has_history=False)
    assert found == MISSING_FROM_CLASS
