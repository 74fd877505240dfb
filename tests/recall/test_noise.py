import pytest

from codemem.history.chores import sounds_like_a_chore
from support import commit, git, replace, write

PARTS = ("base", "weight", "zone", "rush", "fuel", "toll")
FEES = "def fee(order):\n" + "".join(f"    {part} = 0\n" for part in PARTS) + "    return 0\n"


@pytest.fixture(autouse=True)
def fees(shop):
    write(shop, {"fees.py": FEES})
    commit(shop)


def charge(root, part, message=None, value=None):
    replace(root / "fees.py", f"{part} = 0", f"{part} = {value or f'order.{part}'}")
    commit(root, message or f"Charge for {part}")


def recalled(project, *question, **options):
    return [m.content for m in project.recall(*question, **options) if m.category == "commit"]


def test_only_who_asks_for_history_gets_more_than_three_commits(shop, derived, project):
    for part in PARTS:
        charge(shop, part)
    derived()
    assert len(recalled(project, at="fee", limit=50)) == 3
    assert len(recalled(project, file="fees.py")) == 3
    assert len(recalled(project, "charge")) == len(recalled(project, "charge", at="fee")) == 3
    for asking in ({"type": "episodic"}, {"category": "commit"}, {"since": "2001-01-01"}):
        assert len(recalled(project, at="fee", **asking)) == len(PARTS)
    assert len(recalled(project, "which commits changed a charge?", at="fee")) == len(PARTS)


def test_a_chore_is_never_recalled(shop, derived, project):
    charge(shop, "zone", "Redo the type annotations of the zone")
    derived()
    assert recalled(project, at="fee", type="episodic") == []
    assert recalled(project, "type annotations of the zone") == []
    assert recalled(project, "type annotations", at="fee") == []


@pytest.mark.parametrize(
    ("subject", "is_chore"),
    [
        ("remove previously deprecated code", True),
        ("Fix some type errors.", True),
        ("Drop support for Python 3.7", True),
        ("docs(cart): explain totals", True),
        ("Update documentation for totals", True),
        ("Remove the voucher when a cart is emptied", False),
        ("Fix a crash on nested type annotations", False),
        ("Clean up the cart", True),
        ("Clean up after add_item fails", False),
        ("Document how totals are rounded", True),
        ("Raise a type error for a float price", False),
        ("Fix uploads in documents of over a page", False),
    ],
)
def test_a_chore_is_told_by_its_subject(subject, is_chore):
    assert sounds_like_a_chore(subject) == is_chore


def test_a_commit_that_is_about_much_else_or_is_overwritten_is_left_out(shop, derived, project):
    def sweep(part, message, files=9, value=None):
        write(shop, {f"other_{n}.py": f"{part} = 1\n" for n in range(files)})
        charge(shop, part, message, value)

    sweep("base", "Pass orders around")
    sweep("zone", "Let each fee know its zone")
    sweep("toll", "Guess the toll", 3, "0.5")
    replace(shop / "fees.py", "0.5", "order.toll")
    commit(shop, "Charge for toll")
    derived()
    assert recalled(project, at="fee") == ["Let each fee know its zone", "Charge for toll"]


def test_a_commit_that_gives_its_reason_comes_first(shop, derived, project):
    reasoned = "Charge by weight\n\nThe carrier bills us by the kilo, and we lost on each parcel."
    charge(shop, "weight", reasoned)
    charge(shop, "zone")
    charge(shop, "rush")
    derived()
    assert recalled(project, at="fee")[0] == reasoned


def test_one_kind_does_not_fill_the_top(shop, derived, project):
    ways = ("Letters weigh little", "Pallets need a lorry", "Islands cost extra", "Sundays too")
    sections = (f"# `fee` {number}\n\n{way}.\n" for number, way in enumerate(ways))
    write(shop, {"docs/delivery.md": "\n".join(sections)})
    charge(shop, "zone")
    derived()
    assert {memory.category for memory in project.recall(at="fee", limit=2)} == {"doc", "commit"}


def test_a_diff_leaves_out_the_commits_that_made_it(shop, derived, project):
    charge(shop, "weight")
    git(shop, "checkout", "-qb", "tolls")
    charge(shop, "toll")
    derived()
    assert recalled(project, diff="main") == ["Charge for weight"]
    assert "Charge for toll" in recalled(project, at="fee")


def test_one_word_of_two_is_too_little_for_a_derived_memory(shop, derived, project):
    charge(shop, "toll", "Charge for tunnels")
    for part in PARTS[:4]:
        charge(shop, part, f"Round the {part}")
    derived()
    assert recalled(project, "tunnels") == ["Charge for tunnels"]
    assert recalled(project, "rounding tunnels") == []


def test_a_page_that_is_named_after_some_code_is_about_it(shop, derived, project):
    page = "# Behind a proxy\n\nTrust only your own.\n\n```python\napp = ProxyFix(app)\n```\n"
    write(shop, {"web.py": "class ProxyFix: ...\n", "docs/proxy-fix.md": page, "docs/a.md": page})
    derived()
    assert [memory.source for memory in project.recall(at="ProxyFix")] == ["doc:docs/proxy-fix.md"]


def test_a_plain_word_of_a_doc_is_no_mention_of_a_field(shop, derived, project):
    write(shop, {"Host.cs": "enum Host { GitHub, GitLab }\n"})
    write(shop, {"README.md": "# Help\n\nAsk us on GitHub. The default is `GitLab`.\n"})
    derived()
    [doc] = project.memories.list(scope="derived", category="doc")
    assert [link.symbol for link in doc.links] == ["Host.GitLab"]


def test_what_is_vendored_gives_no_memories(shop, derived, project):
    comment = "// TODO: handle leap years\nfunction days() {}\n"
    paths = ("third_party/a.js", "static/own.js", "copied/a.js")
    write(shop, dict.fromkeys(paths, comment))
    write(shop, {"static/dates.js": f"/*! dates 2.1.0 */\n{comment}"})
    write(shop, {"third_party/README.md": "# Use\n\nCall `fee` first.\n"})

    def sources():
        derived()
        return {m.source.split(":")[1] for m in project.memories.list(scope="derived")} & {
            *paths,
            "static/dates.js",
            "third_party/README.md",
        }

    assert sources() == {"static/own.js", "copied/a.js"}
    write(shop, {".gitattributes": "copied/** linguist-vendored\n"})
    assert sources() == {"static/own.js"}


def test_mere_upkeep_is_only_for_who_asks_for_history(shop, derived, project):
    reasoned = "Move the toll here\n\nThe checkout asked the carrier twice, and got two other sums."
    charge(shop, "base", "Update fees.py (#12)")
    charge(shop, "fuel", "Carriers: various minor changes")
    charge(shop, "rush", "Add a test for haste")
    charge(shop, "zone", "Rename the zone")
    charge(shop, "toll", reasoned)
    write(shop, {"tests/test_fees.py": "def test_tunnels():\n    assert fee\n"})
    commit(shop, "Cover tunnels too")
    derived()
    assert recalled(project, at="fee") == [reasoned]
    assert len(recalled(project, at="fee", category="commit")) == 5
    assert "Rename the zone" in recalled(project, "the zone", at="fee")
    assert recalled(project, "tunnels") == []
    assert recalled(project, at="test_tunnels") == ["Cover tunnels too"]


def test_a_list_of_links_is_no_memory(shop, derived, project):
    links = "".join(f"- [`fee` {n}](https://example.org/{n})\n" for n in range(3))
    write(shop, {"LINKS.md": f"# Index\n\n{links}\n# Fees\n\n[`fee`](fees.py) is in cents.\n"})
    derived()
    assert [memory.title for memory in project.recall(at="fee")] == ["Fees"]


def test_the_first_line_of_a_question_counts_most(shop, derived, project):
    charge(shop, "zone", "Charge islands")
    charge(shop, "toll", "Charge tunnels")
    derived()
    for first, second in (("islands", "tunnels"), ("tunnels", "islands")):
        assert recalled(project, f"{first}\n\n{second}", at="fee")[0] == f"Charge {first}"
