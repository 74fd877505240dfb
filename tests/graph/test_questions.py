import pytest

from codemem import CodememError
from support import commit, git, replace, write


def names(items):
    return [item.symbol or item.path for item in items]


def test_outline(built):
    outline = built.graph.outline("src/shop/cart.py")
    total = outline.definitions[-1]
    assert names(outline.definitions)[:3] == ["Item", "Cart", "Cart.__init__"]
    assert (total.symbol, total.line, total.end_line, total.depth) == ("Cart.total", 32, 37, 1)
    assert total.memory_ids == [outline.memories[-1].id]
    assert outline.memories[-1].content == "Discount before VAT."


def test_callers_go_as_deep_as_asked_with_lines_and_memories(built):
    answer = built.graph.callers("add_vat", depth=2)
    (total,) = answer.calls
    assert (total.symbol, total.lines, total.relation) == ("Cart.total", [37], "exact")
    assert names(total.children) == ["checkout", "test_total_includes_vat"]
    assert [child.is_test for child in total.children] == [False, True]
    assert total.children[0].children == []
    assert [memory.content for memory in answer.memories] == ["Discount before VAT."]


def test_a_limit_counts_what_it_leaves_out(built):
    answer = built.graph.callers("Cart.total", limit=1)
    assert (names(answer.calls), answer.omitted) == (["checkout"], 1)


def test_callees_end_on_recursion(built):
    (pong,) = built.graph.callees("ping", depth=9).calls
    assert (names(pong.children), pong.children[0].children) == (["ping"], [])


def test_hierarchy_of_a_class_and_of_a_method(built):
    assert names(built.graph.hierarchy("Gateway").down) == ["CardGateway", "InvoiceGateway"]
    assert names(built.graph.hierarchy("CardGateway.charge").up) == ["Gateway.charge"]
    with pytest.raises(CodememError, match="class or a method"):
        built.graph.hierarchy("src/shop/cart.py")


def test_deps_both_ways_with_cycles(built):
    answer = built.graph.deps("src/shop/cart.py")
    assert names(answer.imports) == ["src/shop/money.py"]
    assert "src/shop/checkout.py" in names(answer.imported_by)
    assert answer.cycles == []
    assert built.graph.deps().cycles == [["src/shop/a.py", "src/shop/b.py"]]


def test_impact_finds_dependants_tests_and_memories(built):
    impact = built.graph.impact("add_vat")
    assert [(found.symbol, found.distance) for found in impact.affected] == [
        ("Cart.total", 1),
        ("checkout", 2),
    ]
    assert names(impact.tests) == ["test_total_includes_vat", "test_receipt_names_the_payment"]
    assert impact.complete and not built.graph.impact("add_vat", depth=1).complete
    assert [memory.content for memory in impact.memories] == ["Discount before VAT."]
    assert names(built.graph.impact("VAT_RATES").affected) == ["add_vat", "Cart.total", "checkout"]


def test_impact_of_a_branch_and_hotspots_from_history(shop, cli):
    git(shop, "switch", "-qc", "feature")
    replace(shop / "src/shop/money.py", "+ 50", "+ 49")
    commit(shop)
    git(shop, "switch", "-q", "main")
    replace(shop / "src/shop/cart.py", "not self.items", "len(self.items) == 0")
    commit(shop)
    git(shop, "switch", "-q", "feature")
    replace(shop / "src/shop/payments.py", "        # TODO: wait longer between attempts\n", "")
    write(shop, {"new file.py": "def fresh(): ..."})
    changed = cli.json("impact", "--diff", "main")["changed"]
    symbols = {found["symbol"] for found in changed}
    assert symbols == {"add_vat", "Gateway.charge_with_retry", "fresh", None}
    assert "git fetch origin nowhere" in cli("impact", "--diff", "origin/nowhere").err

    top = cli.json("hotspots")["hotspots"][0]
    assert (top["symbol"], top["complexity"], top["rank"]) == ("Gateway.charge_with_retry", 4, "A")
    assert (top["callers"], top["changes"]) == (1, 1) and 0 < top["maintainability"] <= 100

    write(shop, {"notes.txt": "No code."})
    for command, shown in {
        "outline src/shop/cart.py": "total(self) -> int",
        "callers add_vat": "└─ Cart.total src/shop/cart.py:32  line 37",
        "callees Cart.total": "add_vat",
        "hierarchy Gateway": "InvoiceGateway",
        "deps src/shop/money.py": "No import cycles.",
        "impact add_vat": "Reached by 2 tests",
        "hotspots src/": "4 A",
        "outline notes.txt": "No function or class",
    }.items():
        assert shown in cli(*command.split()).out


def test_hotspots_of_a_class_are_its_own(project, shop):
    method = "    def pick(self, a):\n        return 1 if a else 2\n"
    write(shop, {"two.py": f"class One:\n{method}class OneMore:\n{method}"})
    assert names(project.graph.hotspots("One").hotspots) == ["One.pick"]


def test_a_nested_function_affects_the_one_around_it_and_not_the_file(project, shop):
    write(shop, {"nest.py": "def outer():\n    def inner(): ...\n"})
    assert [each.symbol for each in project.graph.impact("outer.inner").affected] == ["outer"]
