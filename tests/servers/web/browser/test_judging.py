"""Rules, suggestions, a branch's review, unresolved names and unused code."""

import re

import pytest
from playwright.sync_api import expect

from support import commit, git, replace, write

CLOCK = "import time\n\n\ndef stamp():\n    return time.time()\n"
LATE = "\n\ndef late():\n    return time.time() > 9  # <img src=x>\n"


def layers(lower, upper):
    user = "from {0}.part{1} import work\n\n\ndef show():\n    work()\n"
    return {
        **{f"{lower}/part{n}.py": f"def work():\n    return {n}\n" for n in range(6)},
        **{f"{upper}/page{n}.py": user.format(lower, n) for n in range(6)},
    }


def test_a_breach_leads_to_its_code_and_is_allowed(page, visit, click, shop, project):
    write(shop, {"clock.py": CLOCK})
    rule = project.remember("Ask the clock.", at="clock.py", never_use="time.time")
    write(shop, {"clock.py": CLOCK + LATE})
    visit("rules")
    breaches, exceptions = (
        page.get_by_label(name, exact=True) for name in ("Breaches", "Exceptions")
    )
    expect(breaches.locator(".quoted")).to_have_text("return time.time() > 9  # <img src=x>")
    breaches.get_by_role("link").click()
    expect(page.locator(".line.chosen")).to_contain_text("> 9")
    expect(page.locator(".note .demands")).to_contain_text("never use time.time")
    page.locator(".note").get_by_role("link", name="Check").click()

    click("Allow")
    page.get_by_label("Why").fill("<b>It only logs.</b>")
    click("Make an exception")
    expect(exceptions).to_contain_text("<b>It only logs.</b>")
    expect(page.locator(".list .status").last).to_have_text("Holds")
    exceptions.get_by_label("Remove exception").first.click()
    expect(breaches).to_contain_text("stamp")
    page.get_by_role("status").filter(has_text="removed").get_by_text("Undo").last.click()
    expect(breaches).to_be_hidden()

    stored = project.memories.show(rule.id).rule
    page.keyboard.press("e")
    page.get_by_label("Text", exact=True).fill("Tests set the clock.")
    click("Save")
    expect(page.locator(".memory-text")).to_contain_text("Tests set the clock.")
    assert project.memories.show(rule.id).rule == stored


def test_what_changed_alone_on_the_branch_breaks_its_rule(page, visit, click, shop, project):
    write(shop, {"clock.py": CLOCK, "twin.py": CLOCK})
    project.remember("They are alike.", at="clock.py", changes_with="twin.py")
    commit(shop, "Tie them")
    git(shop, "checkout", "-qb", "late")
    write(shop, {"clock.py": CLOCK + LATE})
    commit(shop, "Change one of them")
    visit("rules")
    expect(page.locator(".list .status").last).to_have_text("Broken")
    click("Allow")
    expect(page.locator("dialog")).to_contain_text("twin.py did not")
    expect(page.get_by_label("Why")).to_have_count(0)
    click("Accept this change")
    expect(page.locator(".list .status").last).to_have_text("Holds")
    assert project.review().breaches == []


def test_a_rule_is_written_and_its_demands_are_changed(page, visit, click, shop, project):
    write(shop, {"clock.py": CLOCK})
    visit("rules")
    expect(page.get_by_text("No rules yet")).to_be_visible()
    click("New rule")
    page.get_by_label("Never use", exact=True).fill("nowhere/")
    page.get_by_label("Text", exact=True).fill("Ask the clock.")
    click("Remember")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("nowhere/")
    page.get_by_label("Never use", exact=True).fill("time.time")
    page.keyboard.press("Tab")
    click("Remember")
    expect(page.get_by_label("Exceptions", exact=True)).to_contain_text("stamp")

    click("Change demands")
    click("Add a demand")
    page.get_by_label("Never use", exact=True).last.fill("random")
    page.keyboard.press("Tab")
    click("Save")
    expect(page.locator(".demands")).to_contain_text("random")
    names = project.memories.list()[0].rule["never_use"]
    assert names == [{"outside": "time.time"}, {"outside": "random"}]


def test_suggestions_are_decided_by_key_and_undone(page, visit, click, shop, project):
    write(shop, layers("core", "web") | layers("base", "shell"))
    visit("suggestions")
    text = page.locator(".verdict .prose")
    expect(page.get_by_label("Evidence")).to_contain_text("6 files")
    first = text.inner_text()
    page.keyboard.press("r")
    expect(page.locator(".bar")).to_contain_text("1 of 1")
    click("Undo")
    expect(page.locator(".bar")).to_contain_text("1 of 2")
    expect(text).to_have_text(first)

    expect(page.get_by_role("button", name="Accept")).to_be_enabled()
    page.keyboard.press("a")
    expect(page.locator(".bar")).to_contain_text("1 of 1")
    page.keyboard.press("e")
    page.get_by_label("Text", exact=True).fill("So that it can be tested alone.")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("There is nothing to suggest")).to_be_visible()
    kept = {memory.content.replace("`", "") for memory in project.memories.list() if memory.rule}
    assert kept == {first, "So that it can be tested alone."}


def test_a_branch_is_reviewed_against_a_base_that_can_be_changed(page, visit, shop, project):
    user = "from clock import stamp\n\n\ndef log():\n    return stamp()\n"
    write(shop, {"clock.py": CLOCK, "log.py": user})
    project.remember("Ask the clock.", at="clock.py", never_use="time.time")
    commit(shop, "Add a clock")
    git(shop, "checkout", "-qb", "zones")
    write(shop, {"clock.py": CLOCK + LATE})
    replace(shop / "clock.py", "stamp()", "stamp(zone)")
    commit(shop, "Add zones")
    visit("branch")
    expect(page.locator(".report > .banner")).to_contain_text("1 breach of a rule")
    expect(page.locator(".alarm")).to_contain_text("> 9  # <img src=x>")
    expect(page.get_by_label("Changes").locator(".status")).to_have_text(["Signature", "Added"])
    page.get_by_label("Left behind").get_by_role("link").click()
    expect(page.locator(".line.chosen")).to_contain_text("return stamp()")

    page.go_back()
    for base, said in ("nowhere", "does not know the revision"), ("HEAD", "Nothing has changed"):
        page.get_by_label("Compared with").fill(base)
        page.keyboard.press("Enter")
        expect(page.get_by_role("main")).to_contain_text(said)
    expect(page).to_have_url(re.compile("base=HEAD$"))


def test_a_slow_view_leaves_the_others_free(page, visit):
    held = []
    page.route("**/api/branch", lambda route: held.append(route))
    visit("branch")
    expect(page.get_by_text("Comparing the code")).to_be_visible()
    for _ in range(3):
        with page.expect_response("**/api/branches"):
            page.evaluate("dispatchEvent(new Event('focus'))")
    page.keyboard.press("1")
    expect(page.locator(".tile").first).to_be_visible()
    assert len(held) == 1
    held[0].abort()


@pytest.mark.parametrize(
    ("view", "call", "waiting", "empty"),
    [
        ("rules", "rules", "Checking the rules", "No rules yet"),
        ("suggestions", "suggestions", "Reading the code", "nothing to suggest"),
        ("map/new/?colour=unused", "unused", "Looking for", "Nothing is seen to be unused"),
    ],
)
def test_a_slow_view_waits_fails_and_recovers(
    page, visit, come_back, shop, view, call, waiting, empty
):
    write(shop, {"new/run.py": "def run():\n    pass\n\n\nrun()\n"})
    held, main = [], page.get_by_role("main")
    page.route(f"**/api/{call}", lambda route: held.append(route), times=1)
    with page.expect_request(f"**/api/{call}"):
        visit(view)
    expect(main).to_contain_text(waiting)
    held[0].abort()
    expect(page.get_by_role("alert")).to_contain_text("The viewer has stopped")
    expect(main).not_to_contain_text(empty)
    come_back()
    expect(main).to_contain_text(empty)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_unresolved_names_stand_beside_callers(page, visit, shop):
    till = "class Till:\n    def open_drawer(self):\n        pass\n"
    write(shop, {"till.py": till, "use.py": "def close(anything):\n    anything.open_drawer\n"})
    visit("code/till.py?symbol=Till.open_drawer&tab=graph")
    expect(page.locator(".edge")).to_have_text("may use")
    page.locator(".unresolved").get_by_role("link").click()
    expect(page.locator(".line.chosen")).to_contain_text("anything.open_drawer")


def test_unused_code_is_coloured_and_listed(page, visit, click, shop):
    spare = "class _Spare:\n    def idle(self):\n        pass\n\n\ndef _spare():\n    pass\n"
    write(shop, {"old/spare.py": spare + "\n\ndef run():\n    pass\n\n\nrun()\n"})
    visit("map/old/")
    click("Unused")
    expect(page.locator(".unused code")).to_have_text(["_Spare", "_spare"])
    for name, shade in ("_Spare.idle", "heat-2"), ("run", "none"):
        expect(page.get_by_label(name, exact=True)).to_have_attribute("data-shade", shade)


def test_the_export_shows_rules_and_offers_no_change(page, cli, shop, project):
    project.remember("Ask the clock.", never_use="time.time")
    write(shop, {"clock.py": CLOCK})
    assert cli("export", "-o", "page.html").code == 0
    page.goto(f"{(shop / 'page.html').as_uri()}#/rules")
    expect(page.get_by_label("Breaches", exact=True)).to_contain_text("clock.py:5")
    expect(page.get_by_role("main").get_by_role("button")).to_have_count(0)
    expect(page.get_by_role("link", name=re.compile("Suggestions|Branch"))).to_have_count(0)
