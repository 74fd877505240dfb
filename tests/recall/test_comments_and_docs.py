import shutil
import time

import pytest

from codemem import CodememError
from codemem.sync.derived import files
from codemem.workspace.disk import UNSETTLED, stamp_of
from support import commit, replace, write

GUIDE = """
    # Guide

    Welcome. Read `README.md` first.

    ## Contents

    - Using `format_price`

    ## Prices

    `format_price` is the only place that makes a decimal.

    ```sh
    # not a heading
    ```

    Vouchers
    --------

    Call `redeem_voucher` once.
"""


def listed(project, category):
    return project.memories.list(scope="derived", category=category)


def test_a_comment_is_an_intention_that_follows_edits(shop, derived, project):
    write(shop, {"bare.py": "# TODO:\n"})
    derived()
    [before] = listed(project, "todo")
    assert (before.content, before.type) == ("TODO: wait longer between attempts", "prospective")
    assert before.source == "comment:src/shop/payments.py:16"
    file = shop / "src/shop/payments.py"
    file.write_text("\n\n" + file.read_text())
    after = project.recall(file=file, line=18)[0]
    assert (after.id, after.source) == (before.id, "comment:src/shop/payments.py:18")
    assert (after.status, after.links[0].line) == ("fresh", before.links[0].line + 2)
    replace(file, "# TODO: wait longer between attempts", "")
    assert listed(project, "todo") == []


def test_the_same_comment_twice_is_two_memories(shop, derived, project):
    write(shop, {"a.go": "package a\n// FIXME: leak\nvar a = 1\nfunc F() {\n// FIXME: leak\n}\n"})
    derived()
    leaks = [memory for memory in listed(project, "todo") if "leak" in memory.content]
    assert {memory.links[0].symbol for memory in leaks} == {None, "F"}


def test_a_decision_record_is_one_memory(derived, project):
    derived()
    [decision] = listed(project, "decision")
    assert decision.title == "Money is held in whole cents"
    assert decision.source == "doc:docs/adr/0001-money-in-cents.md"
    assert [link.symbol for link in decision.links] == ["Cart.total", "format_price"]
    for change in (lambda id: project.memories.edit(id, "Other."), project.memories.forget):
        with pytest.raises(CodememError):
            change(decision.id)


def test_a_section_is_a_memory_while_the_code_that_it_names_exists(shop, derived, project):
    write(shop, {"docs/guide.md": GUIDE, "README.md": "Hello.", "CHANGELOG.md": GUIDE})
    derived()
    [prices] = listed(project, "doc")
    assert prices.title == "Prices"
    assert "# not a heading" in prices.content
    write(shop, {"vouchers.py": "def redeem_voucher(): ...\n"})
    replace(shop / "src/shop/money.py", "def format_price", "def show_price")
    derived()
    assert [memory.title for memory in listed(project, "doc")] == ["Vouchers"]
    incremental = {memory.id: memory.links for memory in listed(project, None)}
    shutil.rmtree(shop / ".codemem/cache")
    derived()
    assert {memory.id: memory.links for memory in listed(project, None)} == incremental
    (shop / "docs/guide.md").unlink()
    assert listed(project, "doc") == []


def test_docs_are_not_read_again_for_an_unrelated_edit(shop, derived, monkeypatch):
    (shop / "docs/adr/0001-money-in-cents.md").unlink()
    write(shop, {"docs/guide.md": GUIDE})
    while stamp_of(shop / "docs/guide.md") == UNSETTLED:
        time.sleep(0.01)
    derived()
    monkeypatch.setattr(files, "doc_records", lambda path, _: pytest.fail(f"{path} was read"))
    write(shop, {"other.py": "def unrelated(): ...\n"})
    derived()


def test_each_source_can_be_turned_off(shop, derived, project):
    write(shop, {"other.py": "def unrelated(): ...\n"})
    commit(shop, "Add something unrelated")
    for setting, left in [
        ("derive_commits", {"todo", "decision"}),
        ("derive_comments", {"commit", "decision"}),
        ("derive_docs", {"commit", "todo"}),
    ]:
        write(shop, {".codemem/config.toml": f"{setting} = false\n"})
        derived()
        assert {memory.category for memory in listed(project, None)} == left


def test_secrets_are_redacted(shop, derived, project):
    token = "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"
    write(shop, {"a.py": f"# TODO: revoke {token}\n", "a.md": f"`format_price` takes {token}\n"})
    commit(shop, f"Call the bank with {token}")
    derived()
    memories = listed(project, None)
    assert {memory.category for memory in memories} == {"commit", "todo", "doc", "decision"}
    assert token not in repr(memories)


REASONS = """
    # Copyright A. Given away because we can, under this license.

    # The bank drops idle sockets, so that a longer wait
    # would never end.
    IDLE_SECONDS = 30


    def settle(batch):
        # Loop over the batch.
        for payment in batch:
            # NOTE: the order matters to the ledger.
            payment.post()  # noqa: because the linter says so
        text = "# not a comment, because it is a string"
        # See https://example.com/bank/issues/12
        return text
"""


def test_a_comment_that_gives_a_reason_is_a_fact_about_its_code(shop, derived, project):
    write(shop, {"bank.py": REASONS, "a.go": "package a\n// F waits because of A.\nfunc F() {}\n"})
    derived()
    found = [m for m in listed(project, "reason") if not m.links[0].path.startswith("src")]
    assert {(memory.content, memory.links[0].symbol) for memory in found} == {
        ("The bank drops idle sockets, so that a longer wait would never end.", "IDLE_SECONDS"),
        ("NOTE: the order matters to the ledger.", "settle"),
        ("See https://example.com/bank/issues/12", "settle"),
        ("F waits because of A.", "F"),
    }
    assert project.recall("bank sockets idle")[0].type == "semantic"


RST = """
    ======
    Prices
    ======

    .. currentmodule:: shop.money

    Show them with :func:`~shop.money.format_price`, as :ref:`add_vat` says::

        Cart.total()

    Totals
    ------

    .. automethod:: shop.cart.Cart.total
       :noindex:

    It rounds once, and :class:`the gateway <.Gateway>` never does.

    .. code-block:: python

        add_vat(1)

    Bare
    ----

    .. autofunction:: add_vat
"""
MDX = """
    import { add_vat } from "./x";

    # Prices

    <Note>
        Show them with `format_price`.
    </Note>

    ## Totals

    `Cart.total` rounds once, and `Gateway` never does.
"""
ADOC = """
    = Prices
    :see: add_vat

    Show them with `+format_price+`.

    [source,python]
    ----
    == add_vat(1)
    ----

    == Totals

    `Cart.total` rounds once, and `Gateway` never does.
"""


@pytest.mark.parametrize(("name", "text"), [("a.rst", RST), ("a.mdx", MDX), ("a.adoc", ADOC)])
def test_other_formats_are_linked_as_markdown_is(shop, derived, project, name, text):
    write(shop, {name: text})
    derived()
    assert {m.title: [link.symbol for link in m.links] for m in listed(project, "doc")} == {
        "Prices": ["format_price"],
        "Totals": ["Cart.total", "Gateway"],
    }


def test_a_list_of_links_and_a_bare_sample_are_no_memories(shop, derived, project):
    links = "".join(f"- [`{name}`](#{name})\n" for name in ("format_price", "add_vat", "Gateway"))
    write(shop, {"a.md": f"# Calls\n\n{links}\n# `add_vat` answers\n\n```json\n[1, 2]\n```\n"})
    derived()
    assert listed(project, "doc") == []


def test_a_name_that_many_docs_mention_links_only_the_one_about_it(shop, derived, project):
    write(shop, {f"{n}.md": f"# Page {n}\n\nSee `add_vat` too.\n" for n in range(3)})
    write(shop, {"vat.md": "# `add_vat`\n\nIt rounds half up.\n"})
    derived()
    assert len(listed(project, "doc")) == 4
    write(shop, {"last.md": "# Last\n\nSee `add_vat` and `format_price`.\n"})
    derived()
    assert {m.title: [link.symbol for link in m.links] for m in listed(project, "doc")} == {
        "`add_vat`": ["add_vat"],
        "Last": ["format_price"],
    }
    (shop / "last.md").unlink()
    derived()
    assert len(listed(project, "doc")) == 4
