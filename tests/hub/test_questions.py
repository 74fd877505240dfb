import json
from collections import Counter
from functools import partial

import pytest

from codemem.hub import asking
from codemem.store.hub.connection import connect
from support import Command, commit, git, replace, write


def outside(branches):
    return {(each.repository, each.symbol or each.path) for each in branches if each.repository}


def test_calls_cross_through_re_exports_fields_and_returned_objects(published, app, wire, warned):
    assert outside(app.graph.callees("Client.get").calls) == set()
    found = app.graph.callees("app/client.py", everywhere=True)
    called = {"Pool.__init__", "Pool.send", "Reply.read", "connect", "Reply.status"}
    assert outside(found.calls) == {("wire", symbol) for symbol in called}
    assert {each.commit for each in found.calls} == {git(wire.root, "rev-parse", "HEAD")}
    assert [memory.repository for memory in found.memories] == ["wire"]
    assert warned == []


def test_a_library_learns_who_uses_it(published, wire):
    def callers(target):
        return {(c.symbol, *c.lines) for c in wire.graph.callers(target, everywhere=True).calls}

    assert callers("Pool.send") == {("Client.get", 8), ("ping", 12)}
    assert callers("connect") == {("ping", 11)}
    assert ("Client.__init__", 5) in callers("Pool.__init__")
    assert callers("Pool.close") == set()
    deep = wire.graph.callers("_exchange", depth=2, everywhere=True).calls
    assert outside(deep[0].children) == {("app", "Client.get"), ("app", "ping")}
    impact = wire.graph.impact("_exchange", everywhere=True)
    assert [(a.symbol, a.distance) for a in impact.affected if a.repository] == [
        ("Client.get", 2),
        ("ping", 2),
    ]


def test_deps_and_search_cross(published, app, wire):
    imports = app.graph.deps("app/compat.py", everywhere=True).imports
    assert outside(imports) == {("wire", "src/wire/__init__.py"), ("wire", "src/wire/_pool.py")}
    importers = wire.graph.deps("src/wire/__init__.py", everywhere=True).imported_by
    assert outside(importers) == {("app", "app/compat.py")}
    best = app.search("reply status", everywhere=True).results[0]
    assert (best.repository, best.symbol, best.line) == ("wire", "Reply.status", 8)


def test_recall_brings_notes_on_what_is_used_and_no_others(hub, wire, app):
    wire.remember("Closing twice is harmless.", at="Pool.close")
    wire.remember("The limit is per host.", at="LIMIT")
    write(app.root, {"app/limits.py": "import wire\n\ndef most():\n    return wire.LIMIT\n"})
    wire.publish()

    def recalled(*question, **options):
        found = app.recall(*question, everywhere=True, **options)
        return [(memory.content.split(":")[0], memory.status) for memory in found]

    assert recalled(file="app/client.py", scope="team") == [("A pool never retries", "fresh")]
    assert recalled(at="most", scope="team") == [("The limit is per host.", "fresh")]
    assert recalled(at="unrelated", scope="team") == []
    assert recalled(file="app/client.py", type="procedural") == []
    assert recalled("does the pool retry?") == [("A pool never retries", "fresh")]
    replace(wire.root / "src/wire/_pool.py", "return _exchange()", "return _exchange() or Reply()")
    wire.publish()
    assert recalled(at="ping", scope="team") == [("A pool never retries", "changed")]


def test_a_name_alone_joins_nothing(published, repository, wire, warned):
    code = {"main.py": "import wire_kit, wire\n\ndef run():\n    wire.Pool().send()\n"}
    stranger = repository("stranger", code | {"requirements.txt": "another-wire\n"})
    stranger.publish()
    assert stranger.graph.callees("run", everywhere=True).calls == []
    assert stranger.graph.deps(everywhere=True).imports == []
    assert "no manifest here depends on it" in warned[0]
    callers = wire.graph.callers("Pool.send", everywhere=True).calls
    assert {each.repository for each in callers} == {"app"}


def test_versions_that_differ_are_named_and_tell_namesakes_apart(
    published, repository, app, wire, warned
):
    def origins():
        calls = app.graph.callees("Client.get", everywhere=True).calls
        return {(each.repository, each.version_note) for each in calls}

    assert origins() == {("wire", None)}
    replace(wire.root / "pyproject.toml", "1.2.0", "2.0")
    commit(wire.root)
    wire.publish()
    note = "wire-kit >=1,<2 is depended on, but 2.0 is published"
    assert origins() == {("wire", note)}
    assert wire.graph.callers("connect", everywhere=True).calls[0].version_note == note
    manifest = '[project]\nname = "wire-kit"\nversion = "3"\n'
    repository("fork", {"pyproject.toml": manifest, "wire.py": "class Pool: ...\n"}).publish()
    assert origins() == set() and "Several repositories publish pypi:wire-kit" in warned[-1]


def test_a_trail_goes_on_through_a_third_repository(published, repository, wire):
    frame = {
        "pyproject.toml": '[project]\nname = "frame"\ndependencies = ["wire-kit"]\n',
        "frame.py": "import wire\n\nclass Eager(wire.Pool): ...\n",
    }
    site = {
        "requirements.txt": "frame\n",
        "site_.py": "from frame import Eager\n\nclass Mine(Eager):\n"
        "    def go(self):\n        self.send().read()\n\ndef make():\n    Mine()\n",
    }
    repository("frame", frame).publish()
    user = repository("site", site)
    user.publish()
    calls = user.graph.callees("Mine.go", everywhere=True).calls
    assert outside(calls) == {("wire", "Pool.send"), ("wire", "Reply.read")}
    assert ("site", "make") in outside(wire.graph.callers("Pool.__init__", everywhere=True).calls)


def test_the_command_line_marks_what_is_outside(published, app, wire, capsys, monkeypatch):
    monkeypatch.chdir(app.root)
    cli, origin = Command(capsys, monkeypatch), f"wire@{git(wire.root, 'rev-parse', 'HEAD')[:7]}"
    assert f"in {origin}" in cli("callees", "ping", "--everywhere").out
    assert f"from the repository {origin}" in cli("recall", "--at", "ping", "--everywhere").out
    answer = cli.json("callees", "ping", "--everywhere")
    assert "repository" not in answer["target"] and answer["calls"][0]["repository"] == "wire"


@pytest.mark.parametrize("body", ["{", json.dumps({"id": "x", "content": "y", "links": 3})])
def test_a_damaged_note_is_left_out(published, app, sql, body):
    sql("UPDATE codemem_notes SET body = ?", body)
    found = app.graph.callees("ping", everywhere=True)
    assert found.calls and not found.memories


SERVICE = """
    from fastapi import FastAPI

    api = FastAPI()

    def load(number): ...

    @api.get("/api/items/{number}")
    def item(number: int):
        return load(number)

    @api.get("/api/items/newest")
    def newest(): ...
"""
SHOP_FRONT = """
    export function show(id: number) { return fetch(`/api/items/${id}`) }
    export function news() { return fetch("/api/items/newest") }
    export function drop(id: number) { return fetch(`/api/items/${id}`, { method: "DELETE" }) }
"""


def test_requests_reach_the_routes_of_other_repositories(hub, repository):
    route = "GET /api/items/{number}"
    service, front = (
        repository("service", {"api.py": SERVICE}),
        repository("front", {"ui.ts": SHOP_FRONT}),
    )
    service.remember("It answers 404 for archived items.", at=route)
    service.publish()
    front.publish()
    assert outside(front.graph.callees("show", everywhere=True).calls) == {("service", route)}
    assert front.graph.callees("drop", everywhere=True).calls == []
    assert "archived" in front.recall(at="show", everywhere=True)[0].content
    assert outside(service.graph.callers(route, everywhere=True).calls) == {("front", "show")}
    assert outside(service.graph.impact("load", everywhere=True).affected) == {("front", "show")}
    repository("rival", {"main.py": SERVICE}).publish()
    assert [c.relation for c in service.graph.callers(route, everywhere=True).calls] == ["guess"]


def test_a_question_takes_one_connection_and_four_trips(published, app, wire, monkeypatch):
    trips = Counter()

    def counted(*arguments):
        connection = connect(*arguments)
        send = connection.run_together
        connection.run_together = lambda statements: trips.update([connection]) or send(statements)
        return connection

    monkeypatch.setattr(asking, "connect", counted)
    for question in (
        partial(app.graph.callees, "ping"),
        partial(app.graph.deps, "app/compat.py"),
        partial(app.recall, "does the pool retry?", file="app/client.py"),
        partial(app.search, "reply status"),
        partial(wire.graph.callers, "Pool.send"),
        partial(wire.graph.impact, "_exchange"),
    ):
        trips.clear()
        assert "repository='" in repr(question(everywhere=True))
        assert len(trips) == 1 and trips.total() <= 4


def test_a_request_that_four_projects_could_serve_says_nothing(hub, repository):
    front = repository("front", {"ui.ts": SHOP_FRONT})
    reached = []
    for number in range(4):
        repository(f"service{number}", {"api.py": SERVICE}).publish()
        reached.append(len(front.graph.callees("news", everywhere=True).calls))
    assert reached == [1, 2, 3, 0]


def test_impact_lists_any_use_of_what_changed_with_the_notes_on_its_user(hub, wire, app):
    write(app.root, {"app/limits.py": "import wire\n\ndef most():\n    return wire.LIMIT\n"})
    app.remember("It sizes the queue.", at="most", scope="team")
    app.publish()
    wire.publish()
    impact = wire.graph.impact("LIMIT", everywhere=True)
    assert ("app", "most") in outside(impact.affected)
    assert [note.content for note in impact.memories if note.repository] == ["It sizes the queue."]


def test_a_question_lifts_the_notes_that_it_matches_by_one_amount(hub, wire, app):
    wire.remember("A reply is buffered whole.", at="Reply.read")
    wire.publish()

    def scores(*question):
        found = app.recall(*question, at="Client.get", scope="team", everywhere=True)
        return {note.content.split()[1]: note.score for note in found}

    plain, asked = scores(), scores("buffered whole")
    assert asked == {"reply": pytest.approx(plain["reply"] + 0.4), "pool": plain["pool"]}


def test_notes_on_a_subject_come_by_their_share_of_its_words(hub, wire, app):
    notes = ["Idle sockets linger under heavy load.", "Heavy sockets linger.", "Load is heavy."]
    for note in notes:
        wire.remember(note, scope="team")
    wire.publish()
    found = app.recall("heavy sockets linger load", everywhere=True)
    assert [note.content for note in found] == notes[:2]


def test_scores_fall_though_a_whole_name_outside_comes_first(hub, repository, wire):
    wire.publish()
    source = "def reply_to(status):\n    return status.reply_status\n"
    stranger = repository("stranger", {"reply.py": source})
    first, second, *_ = stranger.search("status of the reply", everywhere=True).results
    assert (first.symbol, second.symbol) == ("Reply.status", "reply_to")
    assert first.score == second.score


def test_each_package_of_one_repository_is_offered(hub, repository, sql):
    files = {}
    for name in ("left", "right"):
        files[f"{name}/package.json"] = json.dumps({"name": name, "main": "index.js"})
        files[f"{name}/index.js"] = f"export function {name}() {{}}\n"
    repository("kit", files).publish()
    assert set(sql("SELECT package FROM codemem_packages")) == {("npm:left",), ("npm:right",)}
    page = 'import {left} from "left"\nimport {right} from "right"\nfunction go() { left(right()) }'
    manifest = json.dumps({"dependencies": {"left": "*", "right": "*"}})
    site = repository("site", {"package.json": manifest, "page.js": page})
    calls = site.graph.callees("go", everywhere=True).calls
    assert outside(calls) == {("kit", "left"), ("kit", "right")}


def test_a_name_that_may_be_either_of_two_functions_is_sure_of_both(hub, repository):
    source = "def fast(): ...\ndef slow(): ...\nif FAST:\n    run = fast\nelse:\n    run = slow\n"
    repository("kit", {"pyproject.toml": '[project]\nname = "kit"\n', "kit.py": source}).publish()
    user = {"requirements.txt": "kit\n", "main.py": "import kit\n\ndef go():\n    kit.run()\n"}
    calls = repository("site", user).graph.callees("go", everywhere=True).calls
    assert {(c.symbol, c.relation) for c in calls} == {("fast", "inferred"), ("slow", "inferred")}


def test_a_question_makes_no_hub_where_there_is_none(app, tmp_path, monkeypatch, warned):
    monkeypatch.setenv("CODEMEM_HUB", str(tmp_path / "none.db"))
    app.graph.callees("ping", everywhere=True)
    assert "Nothing has been published" in warned[0]
    assert not (tmp_path / "none.db").exists()
