from playwright.sync_api import expect

from codemem.servers.web.export import export_html
from support import PNG, write

PAGE = "<svg xmlns='http://www.w3.org/2000/svg' onload='document.title=1'><b>x</b></svg>"


def choose(page, click, files):
    with page.expect_file_chooser() as opened:
        click("Attach")
    opened.value.set_files([{"name": n, "mimeType": "image/png", "buffer": b} for n, b in files])


def expect_both(page):
    expect(page.get_by_alt_text("shot.png")).to_have_js_property("naturalWidth", 2)
    expect(page.locator(".attachments pre")).to_have_text(PAGE)


def test_they_are_added_shown_and_removed(project, page, visit, click):
    memory = project.remember("The total was a cent off.")
    visit(f"memories/{memory.id}")
    choose(page, click, [("shot.png", PNG), ("drawing.png", PAGE.encode())])
    expect_both(page)
    click("Remove shot.png")
    expect(page.get_by_alt_text("shot.png")).to_have_count(0)
    assert [each.name for each in project.memories.show(memory.id).attachments] == ["drawing.png"]
    click("Undo")
    expect_both(page)


def test_a_secret_is_refused_until_it_is_called_harmless(project, page, visit, click):
    visit(f"memories/{project.remember('The total was a cent off.').id}")
    choose(page, click, [("run.log", b"sent ghp_" + b"a1B2" * 9)])
    expect(page.get_by_role("alert")).to_contain_text("Line 1 of run.log seems to hold a secret")
    click("It is harmless: attach it as it is")
    expect(page.locator(".attachments pre")).to_have_text("sent [redacted]")


def test_an_exported_page_shows_them(project, page, tmp_path):
    write(tmp_path, {"shot.png": PNG, "drawing.svg": PAGE})
    memory = project.remember("Look.", attach=[tmp_path / "shot.png", tmp_path / "drawing.svg"])
    export_html(project, output=tmp_path / "page.html", scope=None)
    page.goto(f"{(tmp_path / 'page.html').as_uri()}#/memories/{memory.id}")
    expect_both(page)
    expect(page.get_by_role("button", name="Attach")).to_have_count(0)


def test_forgetting_is_undone_with_them(project, page, visit, click, tmp_path):
    write(tmp_path, {"shot.png": PNG, "drawing.svg": PAGE})
    memory = project.remember("Look.", attach=[tmp_path / "shot.png", tmp_path / "drawing.svg"])
    visit(f"memories/{memory.id}")
    click("Forget")
    click("Undo")
    expect(page.get_by_text("Undone.")).to_be_visible()
    visit(f"memories/{memory.id}")
    expect_both(page)
