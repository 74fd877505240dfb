"""A large project answers before its first index has ended. Here every project counts as large."""

import json
import shutil
from types import SimpleNamespace

import pytest

from codemem import Project
from codemem.servers.hooks.process import answer
from codemem.sync import background, early, quick
from codemem.sync.draft import Draft
from codemem.sync.need import NOTHING
from codemem.views.editor import Editor
from support import commit, replace, write

CART, TAX = "src/shop/cart.py", "src/shop/tax.py"
LEVY = """
def levy(amount, region, rates):
    rate = rates.get(region, rates["default"])
    return round(amount * rate / 100) + surcharge(region, amount)
"""
NOTES = {
    "Totals are in cents.": "Cart.total",
    "VAT is rounded half up.": "add_vat",
    "Levies are regional.": "levy",
    "Nothing here prints.": "src/shop/",
}


@pytest.fixture
def started(monkeypatch):
    """The scans that were left to the background, where none runs."""
    scans = []

    def start_scan(*_, **__):
        scans.append(SimpleNamespace(poll=lambda: None))
        return scans[-1]

    monkeypatch.setattr(quick, "start_scan", start_scan)
    return scans


@pytest.fixture
def ids(shop, monkeypatch):
    """Those of the notes, in a shop that has no cache."""
    write(shop, {TAX: LEVY})
    with Project(shop) as project:
        found = [project.remember(text, at=at, importance=0.9).id for text, at in NOTES.items()]
    commit(shop)
    shutil.rmtree(shop / ".codemem/cache")
    monkeypatch.setattr(early, "MANY_SOURCES", 1)
    return found


def texts(memories):
    return {memory.content for memory in memories}


def is_scanned(project):
    project._core.freshness.begin_operation()
    return project._core.view(NOTHING).is_indexed


def test_notes_on_a_file_need_only_that_file(ids, started, project, warned, monkeypatch):
    def read_files(draft, paths, original=Draft.read_files):
        read.update(paths)
        original(draft, paths)

    read = set()
    monkeypatch.setattr(Draft, "read_files", read_files)
    found = project.recall(file=CART)
    assert texts(found) == {"Totals are in cents.", "Nothing here prints."}
    assert project.lacks == [early.LINKS, early.DOUBTS, early.NEIGHBOURS, early.DERIVED]
    assert all(lack in warned[0] for lack in project.lacks)
    assert read == {CART} and not is_scanned(project)
    project.recall(file=TAX)
    assert len(started) == 1

    background.scan(project.root)
    whole = project.recall(file=CART)
    assert texts(whole) - texts(found) == {"VAT is rounded half up."} and not project.lacks
    assert [each.links for each in whole[:2]] == [each.links for each in found]


def test_a_small_project_waits_for_the_whole_answer(ids, started, project, warned, monkeypatch):
    monkeypatch.setattr(early, "MANY_SOURCES", 20)
    assert "VAT is rounded half up." in texts(project.recall(file=CART))
    assert not (project.lacks or warned or started)


MOVES = {
    "its file is gone": (None, LEVY),
    "it is imported there": ("from shop.cart import levy", LEVY.replace("round", "int")),
    "it is renamed and edited": (
        "",
        LEVY.replace("levy", "duty").replace("round", "int").replace("default", "any"),
    ),
    "it is renamed": ("# levy is now duty.", LEVY.replace("levy", "duty")),
}


@pytest.mark.parametrize(("left", "arrived"), MOVES.values(), ids=MOVES)
def test_a_note_whose_code_moved_into_the_file_is_there(ids, started, shop, project, left, arrived):
    (shop / TAX).unlink() if left is None else (shop / TAX).write_text(left)
    (shop / CART).write_text((shop / CART).read_text() + "\n" + arrived)
    commit(shop)
    assert "Levies are regional." in texts(project.recall(file=CART))
    assert project.lacks == [early.NEIGHBOURS] and started


def test_code_that_went_elsewhere_holds_no_answer_up(ids, started, shop, project):
    (shop / TAX).unlink()
    assert len(project.recall(file=CART)) == 2 and early.LINKS in project.lacks


@pytest.mark.parametrize(
    ("path", "old", "new", "is_early"),
    [
        (TAX, "rates):", "rates) -> int:", True),
        (TAX, "rate / 100", "rate / 1000", True),
        (TAX, " + surcharge(region, amount)", "", False),
        (TAX, LEVY.partition("\n    ")[2], "return None", False),
        (TAX, "def levy", "def duty", False),
    ],
)
@pytest.mark.parametrize("asking", ["file", "question", "id"])
def test_a_status_is_that_of_the_whole_index(
    ids, started, project, path, old, new, is_early, asking
):
    def ask():
        if asking == "id":
            return project.memories.show(ids[2])
        found = project.recall("levies") if asking == "question" else project.recall(file=TAX)
        return next(memory for memory in found if memory.id == ids[2])

    replace(project.root / path, old, new)
    first = ask()
    assert (early.DOUBTS in project.lacks) == is_early
    project.status()
    assert first.status != "fresh" and first.links == ask().links


@pytest.mark.parametrize("asking", ["question", "id"])
def test_an_open_project_sees_an_edit_between_two_early_answers(ids, started, project, asking):
    def ask():
        return project.memories.show(ids[2]) if asking == "id" else project.recall("levies")[0]

    assert ask().status == "fresh"
    replace(project.root / TAX, "rate / 100", "rate / 1000")
    assert ask().status == "changed" and project.lacks


def test_an_open_project_sees_an_ignored_file_go(ids, started, shop, project):
    write(shop, {".gitignore": "local.ini", "local.ini": "debug = 1"})
    memory = project.remember("It is local.", at="local.ini", scope="private")
    shutil.rmtree(shop / ".codemem/cache")
    assert project.memories.show(memory.id).status == "fresh" and project.lacks
    (shop / "local.ini").unlink()
    assert project.memories.show(memory.id).status == "missing"


def test_a_doubt_from_other_code_waits_for_every_file(ids, started, shop, project):
    write(shop, {"fee.py": "FEE = 7\ndef fee(): return FEE"})
    project.remember("The fee is always 7.", at="fee.py::fee")
    shutil.rmtree(shop / ".codemem/cache")
    replace(shop / "fee.py", "= 7", "= 8")
    assert project.recall(file="fee.py")[0].links[0].doubtful and early.DOUBTS not in project.lacks


def test_a_field_is_not_taken_for_what_another_file_defines(ids, started, shop, project):
    child = """
        class Form(Base):
            def reset(self): self.clean_data = 1
            def go(self): return self.clean_data
    """
    write(shop, {"form.py": child, "base.py": "class Base:\n    def clean_data(self): ..."})
    project.remember("It returns the clean data as it is.", at="Form.go")
    shutil.rmtree(shop / ".codemem/cache")
    assert not project.recall(file="form.py")[0].links[0].doubtful and early.DOUBTS in project.lacks


def test_a_name_is_not_taken_for_unique_among_the_few_files_read(ids, started, shop, project):
    write(shop, {"other.py": "def is_empty(): ..."})
    write(shop, {".codemem/memories/hand.md": f"---\nlinks: [{CART}]\n---\n`is_empty` is cheap."})
    (found,) = project.recall("cheap")
    assert [link.symbol for link in found.links] == [None]


def test_a_note_on_a_route_waits_for_the_edges(started, shop, monkeypatch):
    app = "from flask import Flask\napp = Flask(__name__)\n@app.get('/carts')\ndef carts(): ..."
    write(shop, {"app.py": app})
    with Project(shop) as project:
        project.remember("It is cached.", at="GET /carts")
    shutil.rmtree(shop / ".codemem/cache")
    monkeypatch.setattr(early, "MANY_SOURCES", 1)
    with Project(shop) as project:
        assert [memory.status for memory in project.recall(file="app.py")] == ["fresh"]
        assert not project.lacks


def test_a_filter_on_status_sees_every_link(ids, started, shop, project):
    replace(shop / TAX, "round(", "int(")
    assert texts(project.recall("levies", status="changed")) == {"Levies are regional."}


def test_a_server_whose_background_failed_does_the_work_itself(ids, started, project):
    project.recall(file=CART)
    started[0].poll = lambda: 1
    assert "VAT is rounded half up." in texts(project.recall(file=CART))


def test_json_says_what_is_lacking(ids, started, cli):
    assert early.NEIGHBOURS in cli.json("recall", "--file", CART)["lacks"]
    assert cli.json("show", ids[0])["lacks"] == [early.LINKS, early.DOUBTS]
    assert cli.json("recall", "quokka")["lacks"] == cli.json("recall", "quoll")["lacks"]
    cli("list")
    assert "lacks" not in cli.json("show", ids[0])


def test_an_editor_shows_pins_early(ids, started, shop, project):
    pins = Editor(project).pins(CART, (shop / CART).read_text())
    assert {pin.memory.id for pin in pins} == {ids[0], ids[3]}
    assert not is_scanned(project)


def test_hooks_answer_early(ids, started, shop):
    def send(event, **fields):
        payload = {"hook_event_name": event, "session_id": event, "cwd": str(shop), **fields}
        return answer("claude-code", json.dumps(payload).encode())

    assert "Levies are regional." in send("SessionStart", source="startup")
    assert "Levies are regional." in send("UserPromptSubmit", prompt="Are levies regional?")
    read = send("PostToolUse", tool_name="Read", tool_input={"file_path": str(shop / CART)})
    assert "Totals are in cents." in read and "Levies" not in read
    assert len(started) == 3


def test_the_background_does_not_bring_back_a_deleted_cache(ids, shop, project):
    project.recall(file=CART)
    shutil.rmtree(shop / ".codemem")
    assert project._core.freshness.early._finisher.wait() == 0
    assert not (shop / ".codemem").exists()


def test_the_background_ends_when_its_catalog_is_deleted(shop, project, monkeypatch):
    ended = []
    monkeypatch.setattr("os._exit", ended.append)
    database = project._core.view(NOTHING).catalog.database
    with background._ending_without(database):
        pass
    assert not ended
    with background._ending_without(database):
        project.close()
        shutil.rmtree(shop / ".codemem")
    assert ended == [0]
