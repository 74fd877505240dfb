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


def test_coverage_is_in_the_source_and_the_map_has_the_reports_figure(page, visit, cli, shop):
    source = "A = 1\nB = 2\n\ndef f(x):\n    if x:\n        return 1\n    return 2\n"
    write(shop, {"web/a.py": source, "web/b.py": source})
    hits = "DA:1,1\nDA:2,1\nDA:4,1\nDA:5,1\nDA:6,0\nDA:7,0"
    write(shop, {"lcov.info": f"SF:web/a.py\n{hits}\nend_of_record\n"})
    assert cli("import", "lcov.info").code == 0
    figure = "67% run by tests: 4 of 6 lines"
    visit("map/web/?colour=coverage")
    expect(page.locator(".measured")).to_have_text(f"{figure} 1 of 2 files measured")
    page.get_by_role("link", name="web/a.py").focus()
    expect(page.locator(".tip")).to_contain_text(figure)
    page.keyboard.press("Enter")
    expect(page.locator(".coverage")).to_contain_text(figure)
    expect(page.locator(".line[data-run=no]")).to_contain_text(["return 1", "return 2"])
    expect(page.locator(".line[data-run=yes]")).to_have_count(4)
    write(shop, {"web/a.py": f"import os\n{source}"})
    page.reload()
    expect(page.locator(".coverage")).to_contain_text("Changed since")
    expect(page.locator("[data-run]")).to_have_count(0)


def test_a_lines_buttons_are_for_the_chosen_route_and_its_graph_leads_with_the_handler(
    page, visit, click, shop
):
    guards = "".join(f"function guard{n}(req, res, next) {{ next(); }}\n" for n in range(7))
    guards += "".join(f"app.use(guard{n});\n" for n in range(7))
    server = (
        f"const express = require('express');\nconst app = express();\n{guards}"
        "function allow() {} function show(req, res) {}\nfunction save(req, res) {}\n"
        "app.route('/cart').get(allow, show).post(save);\n"
        "module.exports = app;\n"
    )
    pages = "".join(f"function open{n}() {{ fetch('/cart'); }}\n" for n in range(7))
    test = "const request = require('supertest');\nconst app = require('../app');\n"
    test += "function probe() { return request(app).get('/cart'); }\n"
    write(shop, {"app.js": server, "pages.js": pages, "tests/cart.test.js": test})
    visit("code/app.js")  # No edge is resolved yet, so its routes are not known.
    page.get_by_role("link", name="POST /cart").click()
    line(page, 19).hover()
    line(page, 19).get_by_role("button", name="Add memory").click()
    expect(page.get_by_label("About")).to_have_value("app.js::POST /cart")
    click("Close")
    line(page, 19).hover()
    line(page, 19).get_by_label("What on this line").select_option("GET /cart")
    line(page, 19).get_by_role("link", name="Graph").click()
    nodes = page.locator(".node b")
    expect(nodes).to_contain_text(["GET /cart", "show", "allow", "probe", "open0", "guard0"])
    expect(nodes.get_by_text("save")).to_have_count(0)
    expect(nodes.get_by_text("show")).to_be_in_viewport()


def test_a_memory_counts_for_its_function_and_stays_in_sight_far_down(page, visit, shop, project):
    body = "".join(f"    if x == {n}:\n        x += {n}\n" for n in range(60))
    write(shop, {"big.py": f"def route(x):\n{body}    return 'zanzibar'\n"})
    project.remember("Zero is special.", at="big.py:2-3")
    visit("map?colour=memories")
    expect(page.get_by_label("route", exact=True)).to_have_attribute("data-shade", "known-1")
    expect(page.locator(".hard")).to_have_count(0)
    visit("code/big.py?symbol=route&tab=graph")
    expect(page.locator(".node.memory")).to_contain_text("Zero is special.")
    expect(page.get_by_label("Outline").locator(".count")).to_have_text("1")

    project.remember("One branch for each legacy code.", at="big.py::route")
    page.reload()
    page.get_by_role("button", name="Search").click()
    page.keyboard.type("zanzibar\n")
    expect(line(page, 122)).to_be_in_viewport()
    expect(page.locator(".note", has_text="legacy")).to_be_in_viewport()


def test_a_syntax_error_is_named(page, visit, come_back, shop, project):
    source = "def fee():\n    return 30\n\ndef tip(x):\n    return x\n\nclass Till: ...\n"
    write(shop, {"fees.py": source, "app.toml": "[server]\nport = \n"})
    commit(shop)
    project.remember("Gratuities are optional.", at="fees.py::tip")
    visit("code/app.toml")
    expect(page.locator(".banner")).to_contain_text("not fully read")
    visit("code/fees.py?symbol=tip")
    expect(page.locator(".note")).to_be_visible()
    replace(shop / "fees.py", "tip(x):", "tip(x")
    come_back()
    expect(page.locator(".banner")).to_contain_text(["syntax error at line 4"])
    expect(page.locator(".note .status")).to_have_text("Syntax error")
    visit("review")
    expect(page.locator(".finding")).to_contain_text("syntax error at line 4")
    expect(page.get_by_text("gone")).to_have_count(0)
    replace(shop / "fees.py", "tip(x\n    return x", "(")
    page.reload()
    expect(page.locator(".finding")).to_contain_text("This code is gone")
