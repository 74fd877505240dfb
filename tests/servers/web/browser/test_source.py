import re

from playwright.sync_api import expect

from support import commit, replace, write

LONG = "".join(f"def step{n}():\n    return '{'wide ' * 18}'\n\n" for n in range(310))
BOX = """class Box:
    @property
    def size(self):
        return 1

    @size.setter
    def size(self, value):
        pass

    def open_lid(self):
        pass
"""


def line(page, number):
    return page.locator(f".line:has([data-number='{number}'])")


def top(element):
    return element.bounding_box()["y"]


def test_the_reader_keeps_their_place(page, visit, click, shop):
    write(shop, {"long.py": LONG})
    visit("code/long.py?line=900")
    expect(line(page, 900)).to_be_in_viewport()
    page.get_by_role("link", name="step200", exact=True).click()
    expect(line(page, 601)).to_be_in_viewport()
    before = top(line(page, 601))
    click("Add memory")
    page.keyboard.type("It is the middle.")
    click("Remember")
    expect(page.locator(".note")).to_be_in_viewport()
    assert abs(top(line(page, 601)) - before) < 3

    page.get_by_role("region", name="Source").evaluate("pane => pane.scrollBy(0, -2500)")
    page.wait_for_function("() => history.state?.line < 590")
    scrolled_to = line(page, page.evaluate("history.state.line") + 2)
    page.keyboard.press("3")
    expect(page.locator("article")).to_be_visible()
    page.go_back()
    expect(scrolled_to).to_be_in_viewport()
    page.reload()
    expect(scrolled_to).to_be_in_viewport()
    page.get_by_role("link", name=re.compile("^step200")).click()
    expect(line(page, 601)).to_be_in_viewport()

    page.set_viewport_size({"width": 800, "height": 600})
    page.get_by_label("Go to a definition").select_option("step3")
    expect(line(page, 10)).to_be_in_viewport()
    page.get_by_label("Go to a definition").select_option("step200")
    expect(page.locator(".note")).to_be_in_viewport(ratio=1)


def test_notes_start_beside_their_own_code_and_name_it(page, visit, shop, project):
    write(shop, {"box.py": BOX})
    project.remember("Call `Box.open_lid` first.\n\nThen\n\nlook\n\ninside.", at="box.py:3")
    project.remember("It is checked.", at="box.py:7")
    visit("code/box.py?symbol=Box.size&line=7")
    notes = page.locator(".note")
    expect(notes.locator(".subject")).to_have_text(
        ["On Box.size", "On Box.size", "Mentions Box.open_lid"]
    )
    for note, number in zip(notes.all(), (2, 6, 10), strict=True):
        assert abs(top(note) - top(line(page, number))) < 2

    page.keyboard.press("e")
    expect(page.get_by_label("Text", exact=True)).to_have_value("It is checked.")
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    page.keyboard.press("n")
    page.keyboard.type("It ignores the value.")
    page.keyboard.press("Control+Enter")
    expect(notes).to_have_count(4)
    assert [m.links[0].line for m in project.memories.list() if "ignores" in m.content] == [7]


def test_history_is_beside_the_source(page, visit, shop):
    write(shop, {"box.py": BOX})
    commit(shop, "Add the box")
    replace(shop / "box.py", "return 1", "return 2")
    commit(shop, "Grow the box")
    visit("code")
    page.get_by_role("button", name="Search").click()
    page.keyboard.type("box.py:4\n")
    expect(page.locator(".line.chosen")).to_contain_text("return 2")
    page.keyboard.press("h")
    commits = page.locator(".commits .entry")
    expect(commits).to_contain_text(["Grow the box", "Add the box"])
    expect(page.locator(".history")).to_contain_text("100% · 2 commits")
    page.get_by_role("link", name="open_lid").click()
    expect(commits).to_have_text([re.compile("Add the box")])


def test_lines_and_keys_take_memories_in_any_text_file(page, visit, click, shop, project):
    files = {"Dockerfile": "FROM a\nRUN make all\nRUN make clean\n", "ops.md": "# Backups\nDaily."}
    write(shop, files | {"app.toml": "[server]\nhost = 'a'\nworkers = 4\n"})
    commit(shop)

    def remember(text, subject):
        expect(page.locator(".line.chosen").first).to_be_visible()  # The click has taken effect.
        page.keyboard.press("n")
        page.keyboard.type(text)
        click("Remember")
        expect(page.locator(".note .subject")).to_have_text(subject)

    visit("code/Dockerfile")
    line(page, 3).locator(".number").click()
    line(page, 2).locator(".number").click(modifiers=["Shift"])
    remember("Keep these in order.", "On lines 2-3")
    page.get_by_role("link", name="app.toml").click()
    page.get_by_role("link", name="workers").click()
    remember("One for each core.", "On server.workers")
    assert abs(top(page.locator(".note")) - top(line(page, 3))) < 2
    page.get_by_role("link", name="ops.md").click()
    page.get_by_role("link", name="#backups").click()
    remember("Test them.", "On #backups")
    targets = {memory.links[0].stored_as: memory.id for memory in project.memories.list()}
    assert set(targets) == {"Dockerfile:2-3", "app.toml::server.workers", "ops.md#backups"}
    visit(f"memories/{targets['Dockerfile:2-3']}")
    page.locator(".link-name").click()
    expect(page.locator(".line.chosen")).to_have_text([re.compile("all"), re.compile("clean")])
