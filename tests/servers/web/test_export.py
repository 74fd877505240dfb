import json
import re

from support import replace, write

TOTAL = "src/shop/cart.py::Cart.total"


def recording(page):
    return json.loads(re.search(r'id="recording">(.*?)</script>', page)[1])


def test_it_holds_team_memories_unless_asked_for_more(cli, project):
    project.remember("Totals are in cents.", at=TOTAL)
    project.remember("My hunch.", at="src/shop/money.py", scope="private", tags="hunches")
    project.remember("My habit.", scope="user")
    page = cli("export", "--format", "html").out
    assert "Totals are in cents." in page
    assert not re.search("hunch|My habit", json.dumps(recording(page)))
    assert recording(page)["sources"] == ["src/shop/cart.py"]

    wider = cli("export", "--format", "html", "--scope", "team", "--scope", "private").out
    assert "My hunch." in wider
    assert "My habit." not in wider


def test_it_names_no_folder_of_this_machine_and_no_ignored_source(cli, shop, project):
    write(shop, {".gitignore": "local.py\n", "local.py": "PASSWORD = 'hunter2'\n"})
    project.remember("Each developer has their own.", at="local.py")
    assert cli("export", "-o", "page.html").code == 0
    page = (shop / "page.html").read_text(encoding="utf-8")
    assert page.startswith("<!doctype html>")
    assert "hunter2" not in page
    assert str(shop) not in page


def test_text_cannot_close_the_script_that_holds_it(cli, project):
    text = "</script><!-- <script>alert(1)</script>"
    project.remember(text)
    page = cli("export", "--format", "html").out
    assert "<script>alert" not in page
    assert recording(page)["memories"][0]["content"] == text


def test_a_private_memory_takes_nothing_out_of_it(cli, shop, project):
    team = project.remember("Totals are in cents.", at=TOTAL)
    private = project.remember("My hunch.", scope="private", supersedes=team.id)
    replace(shop / "src/shop/cart.py", "def total(self", "def total(self, cents")
    found = recording(cli("export", "--format", "html").out)
    queue = found["answers"][found["positions"]['["stale",{}]']]
    assert [memory["id"] for memory in queue] == [team.id]
    assert private.id not in json.dumps(found)


def test_its_rules_tell_nothing_of_private_memories_or_of_other_source(cli, shop, project):
    project.remember("No dice.", never_use="random")
    project.remember("No hunches.", query="MATCH (m:SemanticMemory {scope: 'private'}) RETURN m")
    write(shop, {"dice.py": "import random\n\n\ndef roll():\n    return random.random() * 6\n"})
    private = project.remember("My hunch.", at="dice.py::roll", scope="private", never_use="time")
    found = recording(cli("export", "--format", "html").out)
    broken, unchecked = found["answers"][found["positions"]['["rules",{}]']]
    assert [(each["symbol"], each["line"]) for each in broken["breaches"]] == [("roll", 5)]
    assert unchecked["standing"] == "not checked"
    assert not re.search(rf"{private.id}|My hunch|\* 6", json.dumps(found))
