"""A rule from its writing on: exceptions, renames, branches, and every place that tells of it."""

import json

import pytest

from codemem import CodememError, Project
from codemem.agent.conversation import Conversation
from codemem.views.editor import Editor
from support import Command, commit, git, replace, write


def route(name, body="require_member(user)"):
    return (
        "from fastapi import APIRouter\nfrom api.auth import require_member\n\n"
        f'router = APIRouter()\n\n@router.get("/{name}")\ndef {name}(user):\n    {body}\n'
        f"    return [{name!r}]\n"
    )


DUE = """\
import time

def due(order):
    started = time.time()
    return order.placed + order.terms.days * 86400 - started
"""


@pytest.fixture
def root(tmp_path):
    root = tmp_path / "p"
    files = {
        "api/auth.py": "def require_member(user):\n    assert user.is_member and not user.banned\n",
        "api/orders.py": route("orders"),
        "api/legacy.py": route("legacy", "pass"),
        "billing/due.py": DUE,
        "q.py": "def for_postgres():\n    return 'ILIKE'\n\ndef for_sqlite():\n    return 'LIKE'\n",
    }
    write(root, files)
    git(root, "init", "-q")
    commit(root)
    return root


@pytest.fixture
def project(root):
    with Project(root) as project:
        yield project


@pytest.fixture
def guard(project):
    memory = project.remember("Routes check membership.", at="api/", must_use="require_member")
    commit(project.root)
    return memory


@pytest.fixture
def clock(project):
    memory = project.remember("Ask the clock.", at="billing/", never_use="time.time")
    commit(project.root)
    return memory


def broken(project, **options):
    return [breach.where for breach in project.check(**options).breaches]


def exceptions(project, memory):
    return [each["at"] for each in project.memories.show(memory.id).rule.get("exceptions", ())]


def unguard(root):
    replace(root / "api/orders.py", "    require_member(user)\n", "")


def test_what_broke_it_is_kept_and_a_new_breach_fails(project, guard, root):
    assert exceptions(project, guard) == ["api/legacy.py::GET /legacy"]
    assert not project.check().failed
    unguard(root)
    report = project.check()
    (breach,) = report.breaches
    assert report.failed
    assert breach.reason == "`GET /orders` does not reach `require_member`"
    assert (breach.memory_id, breach.note) == (guard.id, guard.content)


def test_confirm_accepts_a_breach_and_fix_drops_what_is_mended(project, guard, root):
    unguard(root)
    project.memories.confirm(guard.id)
    assert len(exceptions(project, guard)) == 2
    write(root, {"api/legacy.py": route("legacy")})
    assert project.check().mended == [guard.id]
    assert project.check(fix=True).fixed == [guard.id]
    assert exceptions(project, guard) == ["api/orders.py::GET /orders"]
    report = project.check(fix=True)
    assert report.fixed == report.mended == []


def test_confirming_minor_changes_accepts_no_breach(project, root):
    project.remember("Never wait.", at=["billing/due.py::due", "q.py"], never_use="time.sleep")
    commit(root)
    replace(root / "billing/due.py", "started", "began")
    replace(root / "q.py", "def for_postgres", "import time\ntime.sleep(1)\ndef for_postgres")
    assert project.memories.confirm(minor=True)
    assert broken(project) == ["q.py:2"]


def test_names_and_exceptions_follow_their_code(project, guard, clock, root):
    for name in ("auth", "orders", "legacy"):
        replace(root / f"api/{name}.py", "require_member", "check_membership")
    commit(root)
    git(root, "mv", "billing", "invoicing")
    git(root, "mv", "api/legacy.py", "api/old.py")
    replace(root / "invoicing/due.py", "def due", "def deadline")
    report = project.check(fix=True)
    assert not (report.failed or report.possible_breaches)
    rule = project.memories.show(guard.id).rule
    assert rule["must_use"][0]["at"] == "api/auth.py::check_membership"
    assert exceptions(project, guard) == ["api/old.py::GET /legacy"]
    assert exceptions(project, clock) == ["invoicing/due.py::deadline"]


def test_an_exception_does_not_cover_one_more_use(project, clock, root):
    replace(root / "billing/due.py", "    started", "    print(time.time())\n    started")
    (breach,) = project.check().breaches
    assert (breach.line, breach.text) == (4, "print(time.time())")


@pytest.mark.parametrize(
    ("gone", "reason"),
    [(["auth"], "nothing matches it"), (["orders", "legacy"], "finds no route in `api/`")],
)
def test_a_rule_that_matches_nothing_fails(project, guard, root, gone, reason):
    for name in gone:
        (root / f"api/{name}.py").unlink()
    report = project.check(fix=True)
    assert report.failed and not report.breaches
    assert reason in report.findings[0].reason
    assert exceptions(project, guard)
    with pytest.raises(CodememError, match="Nothing was confirmed"):
        project.memories.confirm(guard.id)


def test_a_branch_answers_only_for_what_it_did(project, guard, root):
    unguard(root)
    assert broken(project, diff="HEAD") == ["api/orders.py:6"]
    commit(root)
    replace(root / "q.py", "ILIKE", "SIMILAR")
    assert (broken(project, diff="HEAD"), broken(project)) == ([], ["api/orders.py:6"])


def test_a_guard_that_goes_from_a_helper_is_the_branchs_doing(project, root):
    helper = "from api.auth import require_member\n\ndef load(user):\n    require_member(user)\n"
    write(
        root, {"db.py": helper, "api/orders.py": "import db\n" + route("orders", "db.load(user)")}
    )
    project.remember("Routes check membership.", at="api/", must_use="require_member")
    commit(root)
    replace(root / "db.py", "require_member(user)", "pass")
    assert broken(project, diff="HEAD") == ["api/orders.py:7"]


@pytest.mark.parametrize("other", ["for_sqlite", "billing/", "billing/due.py"])
def test_changing_together(project, root, other):
    memory = project.remember("They agree.", at="for_postgres", changes_with=other)
    commit(root)
    replace(root / "q.py", "    return 'ILIKE'", "    # Ignores case.\n    return 'ILIKE'")
    replace(root / "billing/due.py", "import time", "# Dates.\nimport time")
    assert broken(project) == []
    replace(root / "q.py", "ILIKE", "SIMILAR")
    commit(root)
    assert (broken(project), broken(project, diff="HEAD~")) == ([], ["q.py:1"])
    project.memories.confirm(memory.id)
    assert broken(project, diff="HEAD~") == []
    replace(root / "q.py", "'LIKE'", "'GLOB'")
    replace(root / "billing/due.py", "86400", "3600")
    assert (broken(project, diff="HEAD~"), len(broken(project))) == ([], 1)


def test_a_use_that_comes_by_a_new_export_is_the_branchs_doing(project, root):
    use = "from shared import for_sqlite\n\ndef bill():\n    for_sqlite()\n"
    write(root, {"billing/bill.py": use, "shared.py": "def for_sqlite(): ...\n"})
    project.remember("No SQL here.", at="billing/", never_use="q.py")
    commit(root)
    write(root, {"shared.py": "from q import for_sqlite\n"})
    assert broken(project, diff="HEAD") == ["billing/bill.py:4"]


def test_two_branches_that_each_accept_a_breach_are_merged(project, guard, root):
    for name in ("one", "two"):
        git(root, "checkout", "-q", "-b", name, *(["HEAD~"] if name == "two" else []))
        write(root, {f"api/{name}.py": route(name, "pass")})
        project.memories.confirm(guard.id)
        commit(root)
    with pytest.raises(AssertionError):
        git(root, "merge", "one")
    assert not project.check(fix=True).failed
    assert len(exceptions(project, guard)) == 3


def test_a_rule_lasts_whatever_its_text_sounds_like(project):
    memory = project.remember("Right now I am working on billing.", never_use="eval")
    assert (memory.type, memory.scope, memory.expires_at) == ("semantic", "team", None)


def test_a_private_rule_only_warns(project, root):
    project.remember("Mine.", at="api/", must_use="require_member", scope="private")
    unguard(root)
    report = project.check()
    assert [breach.level for breach in report.breaches] == ["warning"] and not report.failed


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"at": "api/", "never_use": "require_membr"}, "Did you mean"),
        ({"at": "api/", "must_use": "authorise"}, "or uses that name"),
        ({"at": "api/", "never_use": "billing/gone"}, "Nothing in the project"),
        ({"at": "billing/", "must_use": "require_member"}, "add --each"),
        ({"at": "api/", "each": "get"}, "needs one of"),
        ({"at": "billing/due.py:3-4", "never_use": "eval"}, "no source file or definition"),
        ({"only_from": "api/"}, "needs --at"),
        ({"at": "nowhere/*", "never_use": "eval"}, "matches"),
        ({"query": "MATCH (f:Function) DELETE f"}, "only read"),
        ({"never_use": "eval", "scope": "user"}, "one project"),
    ],
)
def test_a_rule_that_could_not_work_is_refused(project, options, complaint):
    with pytest.raises(CodememError, match=complaint):
        project.remember("A rule.", **options)
    assert project.memories.list() == []


def test_edit_sets_and_clears_a_rule(project, guard):
    rule = project.memories.edit(guard.id, never_use="eval").rule
    assert list(rule) == ["must_use", "never_use", "exceptions"]
    assert project.memories.edit(guard.id, "Other words.").rule == rule
    assert project.memories.edit(guard.id, must_use="", never_use="").rule is None


def test_a_rule_written_by_hand(project, root):
    header = "links: [api/]\nrule:\n  must_use: require_member\n  exceptions: ['*/legacy.py']"
    write(root, {".codemem/memories/mine.md": f"---\n{header}\n---\nRoutes check.\n"})
    assert not project.check().failed
    unguard(root)
    assert broken(project) == ["api/orders.py:6"]
    replace(root / ".codemem/memories/mine.md", "must_use", "must-use")
    with pytest.warns(match="must-use"):
        assert project.check().unreadable


def test_a_query_from_a_file_cannot_write(project, root):
    header = "rule:\n  query: MATCH (f:Function) DELETE f"
    write(root, {".codemem/memories/bad.md": f"---\n{header}\n---\nNo.\n"})
    report = project.check(fix=True)
    assert report.failed and "only read" in report.findings[0].reason


def test_an_older_notes_own_key_is_no_rule(project, root):
    write(root, {".codemem/memories/old.md": "---\nformat: 1\nrule: R-12\n---\nA note.\n"})
    (memory,) = project.memories.list()
    assert (memory.rule, memory.metadata) == (None, {"rule": "R-12"})


@pytest.mark.parametrize("format", ["jsonl", "markdown", "from an older release"])
def test_it_survives_export_and_import(project, guard, format):
    text = project.memories.export(format=format if " " not in format else "jsonl")
    if " " in format:
        values = json.loads(text)
        text = json.dumps(values | {"rule": None, "extra": {"rule": values["rule"]}})
    project.memories.forget(guard.id)
    assert project.memories.import_(text=text).memories[0].rule == guard.rule


def test_it_is_recalled_at_what_it_names(project, root):
    memory = project.remember("They agree.", at="for_postgres", changes_with="billing/due.py")
    assert memory.id in [each.id for each in project.recall(file="billing/due.py")]


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("text", "error api/orders.py:6  `GET /orders` does not reach `require_member`."),
        ("github", "::error file=api/orders.py,line=6,title=A rule is broken"),
        ("markdown", "1 breach of a rule"),
        ("sarif", '"ruleId": "codemem/breach"'),
    ],
)
def test_each_format_tells(guard, root, capsys, monkeypatch, format, expected):
    unguard(root)
    monkeypatch.chdir(root)
    status, out, _ = Command(capsys, monkeypatch)("check", "--format", format)
    assert status == 1 and expected in out and guard.content in out


def test_the_editor_marks_the_line_where_it_is_now(project, guard, root):
    editor = Editor(project)
    before = editor.revision(["api/orders.py"])
    unguard(root)
    assert editor.revision(["api/orders.py"]) != before
    (breach,) = editor.breaches()
    assert editor.span_of(breach, "\n" + (root / "api/orders.py").read_text()).line == 7


def test_an_agent_is_told_of_its_own_breach(project, guard, root, monkeypatch):
    monkeypatch.setattr("codemem.sync.quick._SECONDS_FOR_EDGES", 60)
    project.check()
    talk = Conversation(root, "claude-code", "one")
    unguard(root)
    assert "api/orders.py:6: `GET /orders` does not" in talk.on_edit([str(root / "api/orders.py")])
    assert "does not reach" not in talk.on_edit([str(root / "q.py")])
    assert "was broken" in talk.ask_for_lesson()
    talk.close()


def test_a_change_that_moves_code_out_of_a_pattern_is_told(project, root):
    write(root, {"billing/fees.py": "def fee():\n    return 1\n"})
    project.remember("No eval.", at="billing/*.py", never_use="eval")
    commit(root)
    git(root, "mv", "billing/due.py", "billing/terms.py")
    assert not project.check().findings
    git(root, "mv", "billing/terms.py", "due.py")
    (finding,) = project.check().findings
    assert finding.level == "warning" and "no longer covers due.py::due" in finding.reason
    git(root, "mv", "billing/fees.py", "fees.py")
    assert project.check(diff="HEAD").failed
