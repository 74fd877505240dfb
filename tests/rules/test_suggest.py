import json
import shlex
import sys

import pytest

from codemem import CodememError, Project
from support import Command, commit, git, replace, write

ROUTE = """\
from fastapi import APIRouter
from app.core.auth import as_json, require_member
from app.core.net import get

router = APIRouter()

@router.get("/{name}")
def {name}(user):
    {guard}
    return as_json(get("{name}"))
"""
AUTH = """\
def check_token(user): ...

def require_member(user):
    check_token(user)

def as_json(value): ...
"""
NET = "import requests\n\ndef get(url):\n    return requests.get(url)\n"
TWINS = "def for_postgres():\n    return 'p{0}'\n\ndef for_sqlite():\n    return 's{0}'\n"
LESSON = (
    "Fix the lost uploads\n\nSome proxies close an idle connection after 30 seconds, "
    "which caused a race with our own timeout."
)
NAMES = ["orders", "stock", "users", "carts", "bills", "items"]


@pytest.fixture
def root(tmp_path):
    root = tmp_path / "p"
    files = {f"app/api/{n}.py": ROUTE.format(name=n, guard="require_member(user)") for n in NAMES}
    files["app/api/health.py"] = ROUTE.format(name="health", guard="pass")
    files |= {f"app/core/{name}.py": "" for name in ("a", "b", "c")}
    write(root, files | {"app/core/auth.py": AUTH, "app/core/net.py": NET})
    git(root, "init", "-q")
    commit(root)
    return root


@pytest.fixture
def project(root):
    with Project(root) as project:
        yield project


def offered(project, *arguments):
    return {
        next(iter(each.rule or ["lesson"])): each
        for each in project.suggest(*arguments).suggestions
    }


def fix(root, message, comment=""):
    replace(
        root / "app/core/net.py", "    return", f"{comment}    url += '?keepalive=25'\n    return"
    )
    commit(root, message)


def test_it_finds_a_guard_a_wrapper_and_a_layer_and_stores_nothing(project, root):
    found = project.suggest().suggestions
    assert [(each.at, each.rule) for each in found] == [
        (["app/api/"], {"must_use": ["app/core/auth.py::require_member"]}),
        (["requests"], {"only_from": ["app/core/net.py"]}),
        (["app/core/"], {"never_use": ["app/api/"]}),
    ]
    assert found[0].deviations == ["app/api/health.py::GET /health"]
    assert "6 of 7" in found[0].evidence
    assert not git(root, "status", "--porcelain") and not project.memories.list()


def test_what_turns_a_guard_off_is_no_guard(project, root):
    for name in NAMES:
        replace(root / f"app/api/{name}.py", "require_member(user)", "pass")
        replace(root / f"app/api/{name}.py", "\ndef ", "\n@limits.skip_throttle\ndef ")
    assert "must_use" not in offered(project)


def test_a_folder_keeps_ids_and_leaves_out_the_rest(project):
    assert offered(project, "app/api") == {"must_use": offered(project)["must_use"]}


def test_what_is_accepted_is_enforced_and_what_is_settled_is_not_offered(project, root):
    guard, wrapper, layer = project.suggest().suggestions
    answer = project.suggest(accept=[guard.id[:6], wrapper], reject=layer.id)
    assert [memory.scope for memory in answer.memories] == ["team", "team"]
    assert [link.path for link in answer.memories[1].links] == ["app/core/net.py"]
    assert project.suggest().suggestions == [] and not project.check().failed
    replace(root / "app/api/stock.py", "require_member(user)", "import requests")
    assert {each.memory_id for each in project.check().breaches} == {m.id for m in answer.memories}


def test_a_rule_that_someone_wrote_is_not_offered(project):
    project.remember("Members only.", at="app/api/", must_use="require_member")
    assert "must_use" not in offered(project)


def test_a_wrong_id_stores_nothing(project):
    with pytest.raises(CodememError, match="No suggestion"):
        project.suggest(accept=[offered(project)["must_use"].id, "nonsense"])
    assert not project.memories.list()


def test_code_that_always_changes_together(project, root):
    for number in range(6):
        write(root, {"q.py": TWINS.format(number), "a.sql": f"{number}", "b.proto": f"{number}"})
        commit(root, f"Support the filter {number}")
    found = [each for each in project.suggest().suggestions if "changes_with" in (each.rule or ())]
    assert {(*each.at, *each.rule["changes_with"]) for each in found} == {
        ("q.py::for_postgres", "q.py::for_sqlite"),
        ("a.sql", "b.proto"),
    }


def test_a_lesson_is_quoted_while_its_lines_are_there(project, root):
    fix(root, LESSON)
    lesson = offered(project)["lesson"]
    assert (lesson.at, lesson.rule) == (["app/core/net.py::get"], None)
    assert "Some proxies close" in lesson.text
    replace(root / "app/core/net.py", "url += '?keepalive=25'", "pass")
    assert "lesson" not in offered(project)


@pytest.mark.parametrize(
    ("message", "comment"),
    [
        ("Fix the lost uploads", ""),
        ("Keep alive to avoid lost uploads", ""),
        (LESSON, "    # Some proxies close an idle connection.\n"),
        (LESSON.replace("Fix the lost uploads", "Fix typos"), ""),
    ],
)
def test_no_lesson_without_a_reason_that_the_code_lacks(project, root, message, comment):
    fix(root, message, comment)
    assert "lesson" not in offered(project)


def test_a_quote_leaves_out_a_sentence_that_only_introduces_a_log(project, root):
    fix(root, f"{LESSON} This is the log:\n\n    502 Bad Gateway")
    assert "our own timeout. (commit" in offered(project)["lesson"].text


def test_a_revert_that_only_takes_lines_away(project, root):
    fix(root, "Keep connections alive")
    replace(root / "app/core/net.py", "    url += '?keepalive=25'\n", "")
    commit(root, 'Revert "Keep connections alive"\n\nThe load balancer drops such requests.')
    assert offered(project)["lesson"].at == ["app/core/net.py::get"]


def test_any_derived_memory_can_be_promoted(project, root):
    fix(root, "Keep connections alive")
    project.index()
    derived = project.memories.list(scope="derived")[0]
    (memory,) = project.suggest(accept=derived.id, text="Keep them alive.").memories
    assert (memory.content, memory.links[0].symbol) == ("Keep them alive.", "get")


def test_the_command_takes_several_ids_from_any_folder(root, capsys, monkeypatch):
    monkeypatch.chdir(root / "app")
    cli = Command(capsys, monkeypatch)
    ids = [each["id"] for each in json.loads(cli("suggest", "--json").out)["suggestions"]]
    assert cli("suggest", "--accept", *ids).out.count("Remembered.") == 3
    assert "nothing to suggest" in cli("suggest").out


def test_a_terminal_asks_about_each(project, root, capsys, monkeypatch):
    answers = iter(["what?", "e", "r", ""])
    monkeypatch.setattr("builtins.input", lambda _: next(answers))
    monkeypatch.setattr("codemem.cli.commands.suggest._is_a_terminal", lambda: True)
    retype = "import sys; open(sys.argv[1], 'w').write('Members only.')"
    monkeypatch.setenv("VISUAL", shlex.join([sys.executable, "-c", retype]))
    monkeypatch.chdir(root)
    Command(capsys, monkeypatch)("suggest")
    assert [memory.content for memory in project.memories.list()] == ["Members only."]
    assert list(offered(project)) == ["never_use"]


def test_what_an_agent_accepts_stays_private(project, root):
    first = project.suggest().suggestions[0]
    with Project(root, agent="codex") as agents:
        (memory,) = agents.suggest(accept=first.id).memories

    assert memory.scope == "private"


def test_what_every_route_gets_from_a_setting_is_not_offered(tmp_path):
    views = "".join(f"def {name}(request): ...\n" for name in NAMES)
    paths = "".join(f"    path({name!r}, views.{name}),\n" for name in NAMES)
    files = {
        "site/views.py": views,
        "site/urls.py": "from django.urls import path\nfrom . import views\n"
        + f"urlpatterns = [\n{paths}]",
        "site/gate.py": f"{AUTH}\nclass Gate:\n    def __call__(_, r):\n        check_token(r)\n",
        "settings.py": "MIDDLEWARE = ['site.gate.Gate']\nROOT_URLCONF = 'site.urls'\n",
    }
    write(tmp_path, files)
    with Project(tmp_path) as project:
        assert project.suggest().suggestions == []
        rule = project.remember("Tokens.", at="site/", must_use="check_token").rule
    assert "exceptions" not in rule


def test_a_guard_is_asked_of_its_routes_file_and_not_of_its_own(tmp_path):
    routes = "".join(f'app.get("/{name}", auth, (req, res) => res.end());\n' for name in NAMES)
    start = 'const express = require("express");\nconst app = express();\n'
    start += 'const { auth } = require("../middlewares/auth");\n'
    guard = "function auth(req, res, next) {}\nmodule.exports = { auth };\n"
    write(tmp_path, {"web/app.js": start + routes, "middlewares/auth.js": guard})
    git(tmp_path, "init", "-q")
    commit(tmp_path)
    with Project(tmp_path) as project:
        assert offered(project)["must_use"].at == ["web/app.js"]
