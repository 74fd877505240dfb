import pytest

import firefox
from support import replace

TOTAL = "src/shop/cart.py::Cart.total"
CART = "code/src/shop/cart.py?symbol=Cart.total"
# Each view's address, an element of it, and what that element says.
EXPORTED = [
    ("map", ".tile[aria-label='src/shop/cart.py']", "cart.py"),
    (CART, ".note", "Totals are in cents."),
    ("memories", ".memory-detail", "Linked code"),
    ("review", ".line.added", "cents"),
    ("overview", ".activity", "Activity by week"),
    ("rules", ".demands", "never use random"),
]
LIVE = [
    (f"{CART}&history=true", ".commits .entry", "added"),
    (f"{CART}&tab=graph", ".node.memory", "Totals are in cents."),
    ("entities", ".node.entity", "Billing"),
    ("suggestions", ".empty", "nothing to suggest"),
    ("branch", ".report", "Cart.total"),
    ("map?colour=unused", ".unused section", "Unused"),
]
WATCH = """const errors = (document.body.dataset.errors = "", document.body.dataset);
addEventListener("error", (event) => (errors.errors += event.message));
addEventListener("unhandledrejection", (event) => (errors.errors += event.reason));"""


@pytest.mark.skipif(not firefox.find(), reason="Firefox is not installed")
def test_every_view_and_the_export_work(address, cli, shop, project, tmp_path_factory):
    project.remember("Totals are in cents.", at=TOTAL)
    project.remember("No dice.", never_use="random")
    project.memories.relate("Billing", "depends_on", "Ledger")
    replace(shop / "src/shop/cart.py", "def total(self", "def total(self, cents")
    assert cli("export", "-o", "page.html").code == 0

    with firefox.launch(tmp_path_factory.mktemp("profile")) as browser:
        for page, views in ((shop / "page.html").as_uri(), EXPORTED), (address, EXPORTED + LIVE):
            browser.send("Navigate", url=f"{page}#/code")
            browser.run(WATCH)
            for view, selector, words in views:
                browser.send("Navigate", url=f"{page}#/{view}")
                assert words in browser.text(selector), view
            assert browser.run("return document.body.dataset.errors") == ""

        browser.click(".sidebar [aria-label='New memory']")
        browser.type("dialog textarea", "It works here too.")
        browser.click("dialog [type=submit]")
        assert browser.text(".toast") == "Remembered."
