"""Nothing is lost, or vouched for unseen, when memories and code change behind the page."""

from playwright.sync_api import expect

from support import commit, replace, write

FEES = "def fee():\n    return 30\n\ndef tip():\n    return 50\n\ndef tax():\n    return 70\n"


def test_a_conflict_over_dates_shows_both_and_outlasts_a_reload(page, visit, click, project):
    memory = project.remember("Drop the coupons.", type="prospective", due="2090-01-01")
    visit(f"memories/{memory.id}")
    click("Edit")
    page.get_by_label("Due").fill("2090-03-03")
    project.memories.edit(memory.id, due="2090-02-02")
    page.get_by_role("button", name="Save").dblclick(delay=100)
    due = page.locator(".conflict tr", has_text="Due").locator("td")
    expect(due).to_have_text(["2090-02-02", "2090-03-03"])
    page.reload()
    expect(due).to_have_text(["2090-02-02", "2090-03-03"])

    expiry = project.memories.edit(memory.id, ttl="30d").expires_at
    page.get_by_label("Title").focus()
    page.keyboard.down("Enter")
    expect(page.locator(".conflict")).to_contain_text("Expires")
    page.keyboard.down("Enter")  # It repeats.
    page.keyboard.up("Enter")
    expect(page.get_by_role("button", name="Save mine over it")).to_be_enabled()
    assert project.memories.show(memory.id).due_at.startswith("2090-02-02")
    click("Save mine over it")
    expect(page.locator(".toast")).to_have_text("Saved.")
    saved = project.memories.show(memory.id)
    assert (saved.due_at[:10], saved.expires_at) == ("2090-03-03", expiry)


def test_a_button_does_nothing_to_a_text_that_was_not_shown(page, visit, click, come_back, project):
    memory = project.remember("Drop the coupons.", type="prospective", scope="private")
    visit("memories")
    text = page.locator("article .prose")
    expect(text).to_have_text("Drop the coupons.")
    project.remember("Deploys wait for the tests.")
    come_back()
    expect(page.locator(".memory-row")).to_have_count(2)
    for action in ("Share with team", "Mark done", "Forget"):
        project.memories.edit(memory.id, f"Ask before you {action}.")
        click(action)
        expect(text).to_have_text(f"Ask before you {action}.")
        expect(page.locator(".toast")).to_contain_text("Nothing was done")
    kept = project.memories.show(memory.id)
    assert (kept.scope, kept.done) == ("private", False)


def test_a_verdict_is_on_the_diff_and_the_memory_that_were_read(
    page, visit, click, come_back, shop, project
):
    write(shop, {"fees.py": FEES})
    commit(shop)
    fee = project.remember("The fee is 30.", at="fees.py::fee", importance=0.5)
    project.remember("The tip is 50.", at="fees.py::tip", importance=0.9)
    replace(shop / "fees.py", "30", "31")
    visit("review")
    added, text = page.locator(".line.added").first, page.locator(".memory-text")
    expect(added).to_contain_text("31")

    replace(shop / "fees.py", "31", "32")
    replace(shop / "fees.py", "50", "51")
    come_back()
    expect(page.get_by_text("2 of 2")).to_be_visible()
    expect(page.get_by_role("button", name="Show the new diff")).to_be_visible()
    expect(text).to_contain_text("The fee is 30.")
    page.keyboard.press("c")
    expect(added).to_contain_text("32")
    expect(page.locator(".toast")).to_contain_text("Nothing was done")
    assert project.memories.show(fee.id).status == "changed"

    replace(shop / "fees.py", "32", "33")
    come_back()
    page.get_by_role("button", name="Show the new diff").click()
    expect(added).to_contain_text("33")
    project.memories.confirm(fee.id)
    come_back()
    expect(page.get_by_text("no longer needs review")).to_be_visible()
    expect(text).to_contain_text("The fee is 30.")
    page.keyboard.press("k")
    expect(added).to_contain_text("51")
    click("Confirm")
    expect(page.get_by_text("Nothing to review")).to_be_visible()


def test_a_tick_goes_when_a_minor_change_changes_again(page, visit, come_back, shop, project):
    write(shop, {"net.py": "def wait(x): ...\n"})
    commit(shop)
    project.remember("Ask the team about this part.", at="net.py::wait")
    replace(shop / "net.py", "(x)", "(x: int)")
    visit("review")
    page.get_by_role("checkbox").check()
    replace(shop / "net.py", "int", "str")
    come_back()
    expect(page.get_by_role("checkbox")).not_to_be_checked()


def test_a_new_memory_is_pinned_to_the_code_that_was_chosen(
    page, visit, click, come_back, shop, project
):
    steps = "steps:\n  - run: build\n  - run: deploy\n"
    write(shop, {"fees.py": FEES, "ci.yml": steps})
    commit(shop)
    chosen = page.locator(".line.chosen")

    def start(view, shown):
        visit(view)
        expect(chosen.first).to_contain_text(shown)
        page.keyboard.press("n")
        page.keyboard.type(f"Mind {view.partition('=')[2]}.")

    start("code/fees.py?line=4-5", "def tip")
    write(shop, {"fees.py": f"import os\n\n{FEES}"})
    page.reload()
    click("Remember")
    expect(page.locator(".note .subject")).to_have_text("On lines 6-7")

    start("code/fees.py?line=10", "return 70")
    write(shop, {"fees.py": f"import os\nimport re\n\n{FEES}"})
    come_back()
    expect(chosen.locator("[data-number='11']")).to_have_count(1)
    replace(shop / "fees.py", "\ndef tax():\n    return 70\n", "")
    click("Remember")
    expect(page.get_by_role("alert")).to_contain_text("no longer in fees.py")
    write(shop, {"fees.py": "def tax():\n    return 70\n" + (shop / "fees.py").read_text()})
    click("Remember")
    expect(page.locator(".note .subject").first).to_have_text("On lines 2-2")

    start("code/ci.yml?symbol=steps[1].run", "deploy")
    replace(shop / "ci.yml", "steps:\n", "steps:\n  - run: lint\n")
    click("Remember")
    expect(page.locator(".note .subject")).to_have_text("On steps[2].run")
