import re
from datetime import date

from playwright.sync_api import expect

from support import commit, replace, write


def backdate(shop, memory):
    (file,) = (shop / ".codemem/memories").rglob(f"*{memory.id}*.md")
    replace(file, memory.created_at[:10], "2001-02-03")


def test_the_list_is_counted_and_filtered_by_what_its_rows_show(page, visit, cli, shop, project):
    source = "def fee():\n    return 30\n\ndef tip(x): ...\n"
    write(shop, {"fees.py": source})
    commit(shop)
    project.remember("The fee is 30.", at="fees.py::fee")
    project.remember("Ask the team about this fee.", at="fees.py::tip")
    backdate(shop, project.remember("Drop the old fee.", type="prospective", due="2020-01-31"))
    today = project.remember("Renew the domain.", type="prospective", due=str(date.today()))
    write(shop, {"fees.py": source.replace("30", "35").replace("(x)", "(x: int)")})
    assert cli("export", "-o", "page.html").code == 0
    count, labels = page.locator(".list > .hint"), page.locator(".memory-row .status")

    def check_filters():
        expect(count).to_have_text("4 memories")
        page.get_by_label("Written").select_option("Past week")
        expect(count).to_have_text("3 memories")
        page.get_by_label("Written").select_option("Any")
        for words in ("", "fee"):
            page.get_by_label("Search memories").fill(words)
            for status in ("In doubt", "Minor change", "Overdue"):
                page.get_by_label("Status").select_option(status)
                expect(labels).to_have_text([status])
                expect(count).to_have_text("1 memory")

    page.goto((shop / "page.html").as_uri() + "#/memories")
    check_filters()
    visit("overview")
    expect(page.locator(".share", has_text="Minor change").locator("b")).to_have_text("1")
    visit(f"memories/{today.id}")
    day = re.compile(rf"^(Due )?\w+ {date.today().day}, {date.today().year}$")
    expect(page.locator("dt:text-is('Due') + dd")).to_have_text(day)
    expect(page.locator(".memory-row[aria-current=true] time")).to_have_text(day)
    check_filters()


def test_each_forget_can_be_undone_at_once_or_later(page, visit, click, project):
    for text in ("Totals are in cents.", "Deploys wait for the tests.", "Refunds are logged."):
        project.remember(text)
    visit("memories")
    rows = page.locator(".memory-row p")
    for left in (3, 2, 1):
        expect(rows).to_have_count(left)
        click("Forget")
    expect(page.locator(".toast")).to_have_count(3)
    page.locator(".toast", has_text="Deploys").get_by_role("button", name="Undo").click()
    expect(rows).to_have_text(["Deploys wait for the tests."])

    page.reload()
    page.get_by_label("In force").select_option("Forgotten")
    expect(rows).to_have_count(2)
    rows.get_by_text("Totals").click()
    expect(page.locator("article")).to_contain_text("Totals")
    click("Restore")
    expect(rows).to_have_text(["Refunds are logged."])
    assert len(project.memories.list()) == 2


def test_step_numbers_raise_no_doubt(page, visit, shop, project):
    source = "def ship(host):\n    upload(host)\n    notify(host)\n    log(host)\n    sleep(2)\n"
    write(shop, {"ship.py": source})
    commit(shop)
    project.remember("1. Upload first.\n2. Notify the host.\n3. Tell Ada.", at="ship.py::ship")
    write(shop, {"ship.py": source.replace("2", "3")})
    visit("review")
    expect(page.locator(".minor summary")).to_contain_text("apart from")


def test_keys_are_offered_as_targets_and_unrelated_code_is_not(page, visit, click, shop, project):
    settings = '[project]\nname = "shop"\nrequires-python = ">=3.11"\n'
    checks = 'def check():\n    """It requires Python."""\n'
    write(shop, {"pyproject.toml": settings, "checks.py": checks, "ops.md": "# Backups\nDaily.\n"})
    write(shop, {"uv.lock": 'requires-python = ">=3.11"\n'})
    commit(shop)
    project.remember("We need the new syntax.")
    visit("memories")
    click("Link to code")
    box, offered = (
        page.get_by_role("dialog").get_by_role("combobox"),
        page.locator("li > span.clip"),
    )
    for typed, expected in {
        "pyproject.toml::": ["project", "project.name", "project.requires-python"],
        "ops.md#": ["#backups"],
        "pyproject.toml::req": ["project.requires-python"],
        "checks.py::": ["check"],
        "requires-py": ["project.requires-python", "requires-python"],
    }.items():
        box.fill(typed)
        expect(offered).to_have_text(expected)
    box.fill("requires-python")
    box.press("Enter")
    expect(box).to_have_value("pyproject.toml::project.requires-python")
