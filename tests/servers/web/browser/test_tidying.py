import re

from playwright.sync_api import expect

from support import commit, replace, write

TOTAL = "src/shop/cart.py::Cart.total"


def test_add_link_share_forget_and_undo(page, visit, click, project):
    visit("memories")
    click("Write the first")
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Text", exact=True).fill("Totals are in cents.")
    dialog.get_by_label("Scope").select_option("private")
    dialog.get_by_label("Tags").fill("money, rounding")
    dialog.get_by_label("About").fill("total")
    dialog.get_by_role("option", name="Cart.total").click()
    click("Remember")
    expect(page.locator(".links code")).to_have_text(["Cart.total"])
    (memory,) = project.memories.list()
    assert (memory.scope, memory.tags) == ("private", ["money", "rounding"])

    click("Link to code")
    dialog.get_by_role("combobox").fill("src/shop/money.py")
    dialog.get_by_role("option").first.click()
    click("Link")
    expect(page.locator(".links li")).to_have_count(2)
    click("Share with team")
    expect(page.locator(".facts")).to_contain_text("Team")
    page.get_by_role("button", name="Forget").dblclick()
    expect(page.get_by_text("No memories yet")).to_be_visible()
    assert project.memories.list() == []
    page.get_by_role("button", name="Undo").dblclick()
    expect(page.locator(".links li")).to_have_count(2)
    assert [(kept.id, kept.scope) for kept in project.memories.list()] == [(memory.id, "team")]


def test_search_and_filters_are_in_the_address(page, visit, project):
    project.remember("Refunds go back to the card.", tags="money")
    project.remember("Refunds are logged.")
    project.remember("Totals are in cents.", tags="money")
    visit("memories")
    page.get_by_label("Search memories").fill("refunding")
    expect(page.locator(".memory-row")).to_have_count(2)
    page.get_by_label("Tag").select_option("money")
    page.reload()
    expect(page.locator(".memory-row p")).to_have_text(["Refunds go back to the card."])


def test_a_refused_edit_keeps_what_was_typed(page, visit, click, project):
    memory = project.remember("Totals are in cents.", tags="old")
    visit(f"memories/{memory.id}")
    click("Edit")
    text = page.get_by_label("Text", exact=True)
    text.fill("Totals are in whole cents.")
    page.get_by_label("Tags").fill("mine")
    page.reload()
    project.memories.edit(memory.id, "Totals are in **pence**.", tags="old, money")
    click("Save")
    expect(page.get_by_role("alert")).to_contain_text("Totals are in **pence**.")
    expect(text).to_have_value("Totals are in whole cents.")
    assert project.memories.show(memory.id).content == "Totals are in **pence**."

    page.once("dialog", lambda question: question.dismiss())
    page.keyboard.press("Escape")
    click("Save mine over it")
    expect(page.locator("article .prose")).to_have_text("Totals are in whole cents.")
    assert project.memories.show(memory.id).tags == ["money", "mine"]
    page.reload()
    expect(page.locator("article")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_the_form_has_dates_and_a_preview_and_passes_on_warnings(page, visit, click, shop, project):
    project.remember("Rotate **all** keys.", title="Up to 2**8 or 2**16 of `**keys`")
    write(shop, {".codemem/memories/torn.md": "<<<<<<< ours\nA\n=======\nB\n>>>>>>> theirs\n"})
    visit("memories")
    expect(page.locator("article h2")).to_have_text("Up to 2**8 or 2**16 of **keys")
    expect(page.locator(".notices p")).to_have_text([re.compile(r"^.codemem.*torn.md is skipped")])

    click("New memory")
    page.get_by_label("Text", exact=True).fill("Rotate **all** keys.")
    page.get_by_label("Type").last.select_option("working")
    expect(page.get_by_text("expires within a day")).to_be_visible()
    page.get_by_label("Type").last.select_option("prospective")
    click("Preview")
    expect(page.locator(".preview strong")).to_have_text("all")
    page.get_by_label("Due").fill("2020-01-31")
    page.get_by_label("Expires").fill("2099-01-31")
    click("Remember")
    expect(page.locator(".toast")).to_contain_text("Possible duplicate")
    expect(page.locator("article .labels")).to_contain_text("Overdue")

    click("Edit")
    expect(page.get_by_label("Expires")).to_have_value("2099-01-31")
    page.get_by_label("Expires").fill("")
    page.get_by_label("Text", exact=True).fill("The old key was ghp_" + "a1B2" * 9)
    click("Save")
    expect(page.locator(".problem")).to_contain_text("is kept instead.")
    page.get_by_label("It is harmless").check()
    click("Save")
    expect(page.locator("article .prose")).to_contain_text("The old key")
    (memory,) = project.memories.list(type="prospective")
    assert (memory.due_at, memory.expires_at) == ("2020-01-31T00:00:00Z", None)


def test_what_is_retired_looks_it_and_is_counted_nowhere(page, visit, shop, project):
    old = project.remember("Totals are in pence.", at=TOTAL)
    project.remember("Totals are in cents.", at=TOTAL, supersedes=old.id)
    replace(shop / "src/shop/cart.py", "def total(self", "def total(self, cents")
    visit("memories")
    expect(page.locator(".memory-row p")).to_have_text(["Totals are in cents."])
    expect(page.locator(".sidebar .memories")).to_have_text("1")
    page.get_by_label("In force").select_option("retired")
    expect(page.locator(".memory-row")).to_contain_text("Superseded")
    page.locator(".banner").click()
    expect(page.locator("article .prose")).to_have_text("Totals are in cents.")
    visit(f"review/{old.id}")
    expect(page.get_by_text("That memory needs no review")).to_be_visible()


def test_review_confirms_relinks_and_forgets(page, visit, click, shop, project):
    write(shop, {"old.py": "def fee():\n    return 30\n\ndef tip():\n    return 5\n"})
    commit(shop)
    kept = project.remember("Totals are in cents.", at=TOTAL, importance=0.9)
    moved = project.remember("The charge is flat.", at="old.py::fee", importance=0.6)
    project.remember("Gratuities are optional.", at="old.py::tip", importance=0.3)
    replace(shop / "src/shop/cart.py", "def total(self", "def total(self, cents")
    (shop / "old.py").unlink()
    visit("review")
    text = page.locator(".memory-text")

    expect(page.locator(".line.added").first).to_contain_text("def total(self, cents")
    page.keyboard.press("c")
    expect(text).to_contain_text("The charge is flat.")
    page.keyboard.press("r")
    page.keyboard.type("money.py")
    page.get_by_role("option").first.click()
    click("Link")
    expect(text).to_contain_text("Gratuities")
    click("Forget")
    expect(page.get_by_text("Nothing to review")).to_be_visible()
    left = {m.id: (m.status, [link.path for link in m.links]) for m in project.memories.list()}
    assert left == {
        kept.id: ("fresh", ["src/shop/cart.py"]),
        moved.id: ("fresh", ["src/shop/money.py"]),
    }


def test_each_changed_link_can_be_moved_and_a_double_click_confirms_one(
    page, visit, click, shop, project
):
    source = "def fee():\n    return 30\n\ndef tip():\n    return 50\n"
    write(shop, {"fees.py": source})
    first = project.remember("They return 30 and 50.", at=["fees.py::fee", "fees.py::tip"])
    project.remember("The fee is 30.", at="fees.py::fee", importance=0.2)
    write(shop, {"fees.py": source.replace("0", "5")})
    visit("review")
    click("Relink tip")
    page.keyboard.type("Cart.total\n")
    expect(page.get_by_role("combobox")).to_have_value(TOTAL)
    page.keyboard.press("Enter")
    expect(page.locator(".finding")).to_have_count(1)
    assert {link.symbol for link in project.memories.show(first.id).links} == {"fee", "Cart.total"}

    page.get_by_role("button", name="Confirm", exact=True).dblclick(delay=150)
    expect(page.locator(".memory-text")).to_contain_text("The fee is 30.")
    click("Undo")
    expect(page.locator(".sidebar .review")).to_have_text("2")


def test_review_leads_with_doubts_and_takes_minor_changes_together(page, visit, shop, project):
    source = "LIMIT = 5\n\ndef wait():\n    return LIMIT\n\ndef a(x): ...\n\ndef b(x): ...\n"
    write(shop, {"net.py": source})
    commit(shop)
    project.remember("The wait has a limit of 5 seconds.", at="net.py::wait", importance=0.2)
    for name in "ab":
        project.remember(f"Ask the team about part {name}{name}.", at=f"net.py::{name}")
    write(shop, {"net.py": source.replace("5", "30").replace("(x)", "(x: int)")})
    visit("review")
    expect(page.locator(".finding > .message")).to_contain_text("went from 5 to 30")
    expect(page.locator(".line.added")).to_have_text("LIMIT = 30")
    expect(page.locator(".memory-text .status")).to_have_text("In doubt")

    page.get_by_role("link", name="2 minor changes").click()
    page.locator(".minor summary").first.click()
    expect(page.locator(".line.added").first).to_contain_text("x: int")
    expect(page.get_by_role("button", name="Confirm")).to_have_count(0)
    for box in page.locator(".minor").get_by_role("checkbox").all():
        box.check()
    page.get_by_role("button", name="Confirm 2 memories").click()
    expect(page.locator(".memory-text")).to_contain_text("The wait")
    assert len(project.check().findings) == 1
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".minor li")).to_have_count(2)


def test_link_stays_put_while_suggestions_come_and_go(page, visit, click, project):
    project.remember("Amounts are whole numbers.")
    visit("memories")
    click("Link to code")
    button, box = (
        page.get_by_role("button", name="Link", exact=True),
        page.get_by_label("Code").last,
    )
    before = button.bounding_box()
    box.fill(TOTAL)
    expect(page.get_by_role("dialog").get_by_role("option").first).to_be_visible()
    assert button.bounding_box() == before
    box.hover()
    page.mouse.down()
    page.mouse.move(5, 5)  # As in selecting the text, which is no click outside.
    page.mouse.up()
    button.click(delay=100)
    expect(page.locator(".links code")).to_have_text(["Cart.total"])


def test_a_contradicted_memory_can_be_retired(page, visit, click, project):
    old = project.remember("The timeout is 30 seconds.")
    visit("memories")
    click("New memory")
    page.keyboard.type("The timeout is 60 seconds.")
    click("Remember")
    expect(page.locator(".rival")).to_contain_text(old.content)
    expect(page.locator(".toast")).to_have_text("Remembered.")
    click("Keep both")
    expect(page.locator(".memory-row")).to_have_count(2)
    click("Edit")
    page.get_by_label("Text", exact=True).fill("The timeout is 90 seconds.")
    click("Save")
    click("Retire this one")
    expect(page.locator(".memory-row p")).to_have_text(["The timeout is 90 seconds."])
    click("Undo")
    expect(page.locator(".memory-row")).to_have_count(2)
