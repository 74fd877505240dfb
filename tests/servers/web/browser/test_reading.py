import re

from playwright.sync_api import expect

from codemem import Project
from support import replace, write

TOTAL = "src/shop/cart.py::Cart.total"
MARKUP = '<img src=x onerror="window.hit=1"></script><script>window.hit=1</script>'


def test_from_the_map_to_a_memory_beside_its_line(page, visit, project):
    project.remember("Totals are in **cents**.", at=TOTAL)
    visit("map")
    page.get_by_role("button", name="Memories").click()
    page.get_by_role("link", name="src/shop/", exact=True).press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("shop")
    page.reload()
    function = page.get_by_role("link", name="Cart.total", exact=True)
    expect(function).to_have_attribute("data-shade", "known-1")
    function.click()

    note, line = page.locator(".note"), page.locator(".line", has_text="def total")
    expect(note.locator("strong")).to_have_text("cents")
    expect(line.locator("[data-token=keyword]").first).to_have_text("def")
    assert abs(note.bounding_box()["y"] - line.bounding_box()["y"]) < 2
    page.go_back()
    expect(function).to_be_visible()


def test_the_keyboard_finds_a_function_and_grows_its_graph(page, visit, shop):
    chain = "def last(): ...\n" + "".join(
        f"def {name}(items):\n    kept = [item.{verb}() for item in items if item.{verb}]\n"
        f"    return {callee}(sorted(kept), '{verb} them')\n"
        for name, verb, callee in (("middle", "weigh", "last"), ("first", "count", "middle"))
    )
    write(shop, {"chain.py": chain})
    visit("code")
    expect(page.get_by_text("Choose a file")).to_be_visible()
    page.keyboard.press("/")
    page.keyboard.type("middle")
    expect(page.locator("[role=option] .match mark").first).to_have_text("middle")
    page.keyboard.press("Control+a")
    page.keyboard.type("first\n")
    expect(page.locator(".line.chosen").first).to_contain_text("def first")
    page.keyboard.press("g")
    expect(page.locator(".node b")).to_have_text(["first", "middle"])
    page.locator(".node", has_text="middle").click()
    expect(page.locator(".node b")).to_have_text(["first", "middle", "last"])
    page.get_by_role("link", name="Open source").click()
    page.go_back()
    page.reload()
    expect(page.locator(".node b")).to_have_text(["first", "middle", "last"])
    page.keyboard.press("n")
    expect(page.get_by_label("About")).to_have_value("chain.py::middle")
    page.keyboard.type("It links the chain.")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".node.memory")).to_contain_text("It links the chain.")

    write(shop, {"chain.py": chain.replace("first", "start").replace("middle", "link")})
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator(".node.function b")).to_have_text(["start", "link", "last"])
    (shop / "chain.py").rename(shop / "links.py")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator(".node.function small")).to_have_text(["links.py"] * 3)
    write(shop, {"links.py": "import os\n"})
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator(".banner")).to_contain_text("start is not in this file")
    expect(page.locator(".node")).to_have_count(0)


def test_entities_expand_too(page, visit, project):
    project.memories.relate("Storefront", "uses", "Billing")
    project.memories.relate("Billing", "depends_on", "Ledger")
    visit("entities/Storefront")
    page.locator(".node", has_text="Billing").click()
    expect(page.locator(".edge text")).to_have_text(["uses", "depends on"])

    project.memories.relate("Ledger", "maintains", "Billing")
    page.reload()
    expect(page.locator(".edge")).to_have_count(3)
    there, back = (
        re.findall(r"[\d.]+,[\d.]+", page.locator(f"[data-label='{verb}'] path").get_attribute("d"))
        for verb in ("depends on", "maintains")
    )
    assert not {there[0], there[-1]} & {back[0], back[-1]}


def test_every_example_query_runs_and_a_mistake_is_explained(page, visit):
    visit("overview")
    form = page.locator(".cypher")
    expect(form).to_be_visible()
    for example in form.locator(".chips button").all():
        with page.expect_response("**/api/query") as answered:
            example.click()
        assert answered.value.ok, answered.value.text()
    page.get_by_label("Cypher").fill("MATCH (c:Class {class_name: 'Cart'}) RETURN c.class_name")
    page.get_by_role("button", name="Run", exact=True).click()
    expect(form.locator("td")).to_have_text(["Cart"])
    page.get_by_label("Cypher").fill("MATCH (c:Klass) RETURN c")
    page.get_by_label("Cypher").press("Control+Enter")
    expect(form.get_by_role("alert")).to_contain_text("Klass")
    page.get_by_label("Cypher").fill("MATCH (`a b`:Class)\nRETURN `a b`.class_name ORDR BY 1")
    page.get_by_label("Cypher").press("Control+Enter")
    *_, query, caret = form.locator(".problem pre").inner_text().split("\n")
    assert query[caret.index("^") :].startswith("ORDR")


def test_memories_and_source_stay_text(page, visit, shop, project):
    write(shop, {"odd #1 é.py": f"def render():\n    return '{MARKUP}'\n"})
    text = f"{MARKUP} [click](javascript:window.hit=1) ![pixel](http://pixel.invalid/p.png)"
    memory = project.remember(text, title=MARKUP, at="odd #1 é.py::render", tags="<b>x</b>")
    visit(f"memories/{memory.id}")
    expect(page.locator("article .prose")).to_contain_text(MARKUP)
    expect(page.locator("#app :is(img, script, a[href^=javascript])")).to_have_count(0)
    page.locator(".link-name").first.click()
    expect(page.locator(".line").nth(1)).to_contain_text(MARKUP)
    expect(page.locator(".note h3")).to_have_text(MARKUP)
    assert page.evaluate("window.hit") is None


def test_an_export_works_from_a_file_and_offers_no_edits(page, cli, shop, project):
    project.remember("Totals are in cents.", at=TOTAL)
    project.remember("Deploys wait for the tests.")
    replace(shop / "src/shop/cart.py", "def total(self", "def total(self, cents")
    assert cli("export", "-o", "page.html").code == 0
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto((shop / "page.html").as_uri())

    page.get_by_role("link", name="src/shop/cart.py").press("Enter")
    expect(page.locator(".note")).to_contain_text("Totals are in cents.")
    page.keyboard.press("4")
    expect(page.locator(".line.added").first).to_contain_text("cents")
    expect(page.get_by_role("button", name=re.compile("Confirm|Edit|New"))).to_have_count(0)
    page.keyboard.press("6")
    expect(page.locator(".total b").first).to_have_text("2")
    page.keyboard.press("3")
    page.get_by_label("Search memories").fill("deploys")
    expect(page.locator(".memory-row p")).to_have_text(["Deploys wait for the tests."])
    assert [url for url in requested if not url.startswith("data:")] == [page.url.split("#")[0]]


def test_routes_are_in_the_graph_and_coverage_is_on_the_map(page, visit, cli, shop):
    site = (
        "from flask import Flask\napp = Flask(__name__)\n\n"
        "@app.get('/cart')\ndef show():\n    return 1\n\n"
        "def probe():\n    return app.test_client().get('/cart')\n"
    )
    write(shop, {"web/site.py": site})
    visit("code/web/site.py?symbol=show&tab=graph")
    page.locator(".node.route", has_text="GET /cart").click()
    expect(page.locator(".edge text")).to_have_text(["is handled by", "requests"])
    page.get_by_role("link", name="Open source").click()
    expect(page.locator(".line.chosen")).to_contain_text("@app.get")

    visit("map/web/?colour=coverage")
    expect(page.get_by_text("Nothing here has been measured")).to_be_visible()
    write(shop, {"lcov.info": "SF:web/site.py\nDA:6,1\nDA:9,0\nend_of_record\n"})
    assert cli("import", "lcov.info").code == 0
    page.reload()
    show, probe = (page.get_by_label(name, exact=True) for name in ("show", "probe"))
    expect(show).to_have_attribute("data-shade", "fresh")
    expect(probe).to_have_attribute("data-shade", "heat-4")
    replace(shop / "web/site.py", "return 1", "return 2")
    page.reload()
    expect(show).to_have_attribute("data-shade", "outdated")


def test_other_repositories_are_in_the_graph(page, visit, shop, tmp_path, monkeypatch):
    library = {"pyproject.toml": '[project]\nname = "wire"\n', "wire.py": "def send(): ...\n"}
    write(tmp_path / "wire", library)
    with Project(tmp_path / "wire") as wire:
        wire.remember("It <b>never</b> retries.", at="send")
        wire.publish()
    write(shop, {"requirements.txt": "wire\n", "go.py": "import wire\ndef go(): wire.send()\n"})
    monkeypatch.setenv("CODEMEM_EVERYWHERE", "1")
    visit("code/go.py?symbol=go&tab=graph")
    page.locator(".node", has_text="wire › wire.py").click()  # noqa: RUF001
    expect(page.locator(".inspector")).to_contain_text("It <b>never</b> retries.")
    expect(page.get_by_role("link", name="Open source")).to_have_count(0)
