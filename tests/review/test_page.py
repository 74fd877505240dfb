import json
from contextlib import closing

import pytest

from codemem import Project
from codemem.recall.render import tokens
from codemem.servers.mcp.connection import Connection
from codemem.servers.mcp.memory_tools import MemoryTools
from support import commit, git, replace, write


@pytest.fixture
def root(tmp_path, monkeypatch):
    folder = tmp_path / "repository"
    folder.mkdir()
    git(folder, "init", "-q")
    monkeypatch.chdir(folder)
    return folder


def review(root):
    with Project(root) as project:
        return project.review("HEAD")


def test_only_a_firm_habit_outside_the_tests_is_told(root):
    for round in range(6):
        text = f"SIZE = {round}\n"
        write(root, {"model.py": text, "schema.sql": text, "test_model.py": text})
        write(root, {"often.py": text} if round < 4 else {})
        commit(root, "Grow the model")
    replace(root / "model.py", "5", "6")
    found = [(each.path, each.commits, each.changes_with) for each in review(root).usually_changed]
    assert found == [("schema.sql", 6, "model.py")]
    replace(root / "schema.sql", "5", "6")
    assert review(root).usually_changed == []


def test_a_test_reaches_code_through_others_and_by_a_spelled_name(root):
    names = "far_away", "by_name", "never_run"
    write(root, {"lib.py": "def near():\n    far_away()\n"})
    write(
        root,
        {"test_lib.py": "import lib\ndef test_it():\n    lib.near()\n    run('lib.by_name')\n"},
    )
    commit(root)
    added = "".join(f"def {name}():\n    def inner(): pass\n" for name in names)
    replace(root / "lib.py", "def near", f"{added}def near")
    assert [each.symbol for each in review(root).untested] == ["never_run"]


def test_a_call_that_was_edited_to_fit_is_not_left_behind(root):
    calls = "from fees import ship\nship(1, 2)\nship(3, 4)\n"
    write(root, {"fees.py": "def ship(to, weight): pass\n", "cart.py": calls})
    commit(root)
    replace(root / "fees.py", "to, weight", "weight, to")
    replace(root / "cart.py", "ship(1, 2)", "\nship(2, 1)")
    assert [(each.line, each.text) for each in review(root).left_behind] == [(4, "ship(3, 4)")]


def test_ci_is_told_where_in_the_repository_and_no_secret(root, cli):
    secret = "ghp_" + "a1B2c3D4e5" * 3 + "F6g7H8"
    call = f"from fees import fee\nfee(token='{secret}')\n"
    write(root / "app", {"fees.py": "def fee(token): pass\n", "a,b.py": call, ".codemem/x": ""})
    commit(root)
    replace(root / "app/fees.py", "token", f"key='{secret}'")
    printed = {
        format: cli("-C", root / "app", "review", "--format", format).out
        for format in ("text", "json", "markdown", "github", "sarif")
    }
    assert not any(secret in text for text in printed.values())
    assert "::warning file=app/a%2Cb.py,line=2," in printed["github"]
    (run,) = json.loads(printed["sarif"])["runs"]
    (result,) = run["results"]
    assert result["ruleId"] in {rule["id"] for rule in run["tool"]["driver"]["rules"]}
    assert result["message"]["text"] == "`fee` no longer takes `token`."


def test_the_first_commit_can_be_reviewed(root):
    write(root, {"fees.py": "def fee(): pass\n"})
    assert [each.change for each in review(root).changes] == ["added", "added"]


def test_an_agent_is_told_who_is_left_behind_however_many_notes_are_in_doubt(root):
    write(root, {"fees.py": "def fee(): pass\n", "cart.py": "import fees\nfees.fee()\n"})
    with Project(root) as project:
        for country in ("Peru", "Chad", "Laos", "Fiji", "Mali", "Oman"):
            project.remember(f"{country} has its own fee. " * 8, at="fee")
    commit(root)
    write(root, {"fees.py": "RATE = 2\n"})
    with closing(Connection(root)) as connection:
        page = connection.serving(MemoryTools(connection).check)(review=True, budget=400)
    assert "more memories did not fit" in page
    assert "fee is gone from fees.py: cart.py:2" in page
    assert tokens(page) <= 400


def test_a_call_that_lost_its_edge_in_an_edited_file_is_left_behind(root):
    source = "class Fees {\nint fee(int a) { return 1; }\nint total() {\nreturn fee(1);\n}\n}\n"
    write(root, {"Fees.java": source})
    commit(root)
    replace(root / "Fees.java", "int a", "int a,\nint b")
    assert [(each.line, each.is_unsure) for each in review(root).left_behind] == [(5, False)]
