"""What the server tells of suggestions, a branch, unresolved names and unused code."""

import threading

import pytest

from codemem import Project
from codemem.views import suggestion_queue
from support import commit, git, replace, write

LAYERS = {
    "core/__init__.py": "",
    **{f"core/part{n}.py": f"def work{n}():\n    return {n}\n" for n in range(6)},
    **{
        f"web/page{n}.py": f"from core.part{n} import work{n}\n\n\ndef show():\n    work{n}()\n"
        for n in range(6)
    },
}
LIBRARY = "def price(item):\n    return item\n\n\ndef _fee():\n    return 1\n"
USER = "from library import price\n\n\ndef bill():\n    return price(1)\n"


@pytest.fixture
def offered(ask, shop):
    write(shop, LAYERS)
    (first,) = ask("suggestions")["queue"]
    return first


def test_a_suggestion_is_accepted_once_and_that_is_undone(ask, project, offered):
    assert offered["demands"] == ["never use web/"]
    assert [each["place"]["path"] for each in offered["about"]] == ["core/"]
    action = ask("accept", suggestion=offered["suggestion"] | {"text": "Core knows no page."})
    (memory,) = project.memories.list()
    assert (memory.content, memory.scope) == ("Core knows no page.", "team")
    assert memory.rule["never_use"][0]["at"] == "web/"
    assert ask("suggestions") == {"queue": [], "count": 0}
    ask("accept", 409, suggestion=offered["suggestion"])
    ask("undo", action=action)
    assert (project.memories.list(), ask("suggestions")["queue"]) == ([], [offered])


def test_undo_keeps_an_accepted_memory_that_was_edited(ask, project, offered):
    action = ask("accept", suggestion=offered["suggestion"])
    project.memories.edit(project.memories.list()[0].id, "Because.")
    ask("undo", 409, action=action)
    assert [memory.content for memory in project.memories.list()] == ["Because."]


def test_a_rejection_holds_for_the_command_until_it_is_undone(ask, project, offered):
    action = ask("reject", suggestion=offered["suggestion"])
    assert project.suggest().suggestions == []
    ask("undo", action=action)
    assert ask("suggestions")["queue"] == [offered]


def test_suggestions_are_sought_again_only_when_the_code_changes(ask, shop, offered, monkeypatch):
    searches = []
    monkeypatch.setattr(suggestion_queue, "suggestions_for", lambda view: searches.append(1) or [])
    ask("reject", suggestion=offered["suggestion"])
    ask("suggestions")
    assert searches == []
    write(shop, {"core/part0.py": "import web.page1\n"})
    ask("suggestions")
    assert searches == [1]


def test_a_branch_is_compared_with_the_default_one_or_another(ask, shop, project):
    write(shop, {"library.py": LIBRARY, "user.py": USER})
    note = project.remember("Bills are kept for ten years.", at="user.py::bill")
    commit(shop, "Add billing")
    git(shop, "checkout", "-qb", "taxes")
    replace(shop / "library.py", "price(item)", "price(item, tax)")
    commit(shop, "Add tax")
    assert ask("branches")["current"] == "taxes"
    assert ask("branches")["bases"][:2] == ["main", "HEAD"]

    page = ask("branch", base=None)
    assert (page["base"], page["verdict"]) == ("main", "1 use left behind.")
    parts = {part["heading"]: part["rows"] for part in page["parts"]}
    assert [(row["path"], row["line"], row["text"]) for row in parts["Left behind"]] == [
        ("user.py", 5, "return price(1)")
    ]
    assert [row["symbol"] for row in parts["No test is seen to reach"]] == ["price"]
    assert [(row["symbol"], row["change"]) for row in page["changes"]] == [("price", "signature")]
    assert [memory["id"] for memory in page["notes"]] == [note.id]
    assert ask("branch", base="HEAD")["changes"] == []
    assert "does not know the revision" in ask("branch", 400, base="nowhere")["error"]


def test_what_spells_a_name_stands_beside_its_callers(ask, shop):
    till = "class Till:\n    def open_drawer(self):\n        pass\n"
    write(shop, {"till.py": till, "use.py": "def close(anything):\n    anything.open_drawer\n"})
    found = ask("neighbours", node="code:till.py::Till.open_drawer", limit=6)
    (place,) = found["centre"]["unresolved"]["places"]
    assert (place["path"], place["line"], place["text"]) == ("use.py", 2, "anything.open_drawer")
    assert [(edge["from"], edge["label"]) for edge in found["edges"]] == [
        ("code:use.py::close", "may use")
    ]


def test_unused_code_is_what_the_command_finds(ask, shop, project):
    write(shop, {"library.py": LIBRARY})
    found = ask("unused")
    assert "_fee" in [each["symbol"] for each in found["unused"]]
    assert found == project.graph.unused().to_dict()


def test_a_slow_answer_holds_up_no_other(ask, monkeypatch):
    started, released = threading.Event(), threading.Event()
    review = Project.review

    def slow_review(project, base):
        def wait():
            started.set()
            assert released.wait(60)
            return review(project, base)

        return project._core.run(wait)

    monkeypatch.setattr(Project, "review", slow_review)
    answers = []
    waiting = threading.Thread(target=lambda: answers.append(ask("branch", base=None)))
    waiting.start()
    assert started.wait(60)
    for name in ("summary", "rules", "suggestions", "unused"):
        ask(name)
    released.set()
    waiting.join()
    assert answers[0]["base"] == "main"
