"""Runs the cases in `unseen/`. Each is a tiny project, and a list of what is asked of it.

- `total`: a.py:3 b.yml:1       Exactly these lines are unresolved, in order if `>` joins them.
- `total`: complete             `impact` has no doubt of any kind.
- `total`: says "a sentence"    One of the blind spots of `callers` holds these words.
- `total`: may affect checkout  `impact` gets there, and only by an unsure step.
- unused: a b; tests: c         Exactly these are listed by `unused`.
"""

import re
from pathlib import Path

import pytest

from codemem import Project
from markdown_cases import cases_in
from support import commit, git, replace, write


@pytest.fixture
def root(tmp_path):
    git(tmp_path, "init", "-q", "project")
    return tmp_path / "project"


@pytest.fixture
def graph(root):
    with Project(root) as project:
        yield project.graph


def lines_of(answer):
    return [f"{each.path}:{each.line}" for each in answer.unresolved]


def check(graph, target, wanted):
    if wanted == "complete":
        found = graph.impact(target)
        assert (found.blind_spots, found.complete) == ([], True), target
    elif wanted.startswith("says "):
        assert wanted[6:-1] in " ".join(graph.callers(target).blind_spots), target
        assert not graph.impact(target).complete
    elif wanted.startswith("may affect "):
        unsure = {
            each.symbol or each.path for each in graph.impact(target).affected if each.is_unsure
        }
        assert wanted.removeprefix("may affect ") in unsure, target
    elif " > " in wanted:
        assert lines_of(graph.callers(target)) == wanted.split(" > "), target
    else:
        assert sorted(lines_of(graph.callers(target))) == sorted(wanted.split()), target


@pytest.mark.parametrize("case", cases_in(Path(__file__).parent / "unseen"))
def test_the_answers_are_those_of_the_case(case, root, graph):
    write(root, {name: text.encode() for name, text in case.blocks})
    assert case.listed, "the case asks nothing"
    for item in case.listed:
        if listed := re.fullmatch(r"unused:(.*); tests:(.*)", item):
            found = graph.unused()
            symbols = [{each.symbol for each in kind} for kind in (found.unused, found.only_tests)]
            assert symbols == [set(names.split()) for names in listed.groups()]
        else:
            check(graph, *re.fullmatch(r"`(.+?)`: ?(.*)", item).groups())


JOB = {"jobs.py": "def purge_expired(): ...\n"}


def test_the_index_of_spellings_follows_edits(root):
    write(root, JOB | {f"tasks/{n}.yml": "task: other\n" for n in range(30)})
    commit(root)

    def ask():
        with Project(root) as project:
            return lines_of(project.graph.callers("purge_expired"))

    assert ask() == []
    replace(root / "tasks/1.yml", "other", "purge_expired")
    assert ask() == ["tasks/1.yml:1"]
    write(root, {f"tasks/{n}.yml": "---\ntask: purge_expired\n" for n in range(2, 30)})
    assert len(ask()) == 29
    (root / "tasks/2.yml").unlink()
    replace(root / "tasks/1.yml", "purge_expired", "other")
    assert sorted(ask()) == sorted(f"tasks/{n}.yml:2" for n in range(3, 30))


def test_files_that_do_not_spell_a_name_are_not_read_again(root, graph, monkeypatch):
    write(root, JOB | {f"tasks/{n}.yml": "task: other\n" for n in range(30)})
    commit(root)
    graph.callers("purge_expired")
    read = []
    monkeypatch.setattr("codemem.sync.spellings.words_in", lambda text: read.append(text) or set())
    graph.callers("purge_expired")
    assert read == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_is_searched_as_it_was_saved(root, graph, encoding):
    write(root, JOB | {"run.ps1": "x\r\npy -m jobs purge_expired\r\n".encode(encoding)})
    [found] = graph.callers("purge_expired").unresolved
    assert (found.line, found.text) == (2, "py -m jobs purge_expired")


def test_a_line_is_shown_short_and_without_secrets(root, graph):
    token = "ghp_" + "aB3dE6gH9j" * 3 + "K2mN5p"
    write(root, JOB | {"a.sh": f"{'x ' * 9000}purge_expired --token {token} {'y ' * 900}\n"})
    [found] = graph.callers("purge_expired").unresolved
    assert ("purge_expired" in found.text, token in found.text) == (True, False)
    assert len(found.text) < 210


def test_what_was_not_searched_counts_against_an_answer(root, graph, monkeypatch):
    write(root, JOB | {"bundle.sh": "x\n" * 100})
    monkeypatch.setattr("codemem.sync.spellings.LARGEST_SEARCHED", 100)
    assert graph.impact("purge_expired").blind_spots == ["Could not be searched: bundle.sh."]


def test_a_very_common_name_gives_the_likeliest_and_a_count(root, graph, monkeypatch):
    users = {f"u{n}.py": "def f(x):\n    x.save()\n" for n in range(9)}
    cart = "class Cart:\n    def save(self): ...\nclass Draft:\n    def save(self): ...\n"
    write(root, users | {"cart.py": cart + "def keep(x):\n    x.cart.save()\n"})
    monkeypatch.setattr("codemem.graph.unseen.spellings._MOST_BYTES_FOR_A_WORD", 150)
    found = graph.callers("Draft.save", limit=2)
    assert (lines_of(found), found.unresolved_count) == (["cart.py:6", "u0.py:2"], 3)
    assert "Draft.save (7 more files)" in found.blind_spots[1]


def test_many_doubts_of_a_kind_are_one_sentence(root, graph):
    jobs = "".join(f"@every(1)\ndef job_{n}(): ...\n" for n in range(20))
    write(root, {"jobs.py": f"from cron import every\n{jobs}"})
    [sentence] = graph.impact("jobs.py").blind_spots
    assert sentence.endswith("job_2 (@every) and 17 more.")


def test_definitions_past_the_limit_are_counted(root, graph, monkeypatch):
    write(root, {"a.py": "def a(): ...\ndef b(): a()\ndef c(): b()\n"})
    monkeypatch.setattr("codemem.graph.impact._MOST_EXAMINED", 1)
    assert graph.impact("a.py::a").blind_spots == [
        "The names of 2 more definitions were not sought."
    ]


def test_a_stray_nul_hides_no_use(root, graph):
    remark = "// Names come from uploads, so they may hold any character at all.\n"
    files = {
        "names.ts": "export function cleanName(name: string) {}\n",
        "use.ts": f"import {{ cleanName }} from './names'\n{remark}cleanName('a\0b')\n",
        "jobs.yml": f"about: {remark}input: a\0b\ntask: cleanName\n",
    }
    write(root, files)
    answer = graph.callers("cleanName")
    assert [(call.path, call.lines) for call in answer.calls] == [("use.ts", [3])]
    assert [(each.path, each.line) for each in answer.unresolved] == [("jobs.yml", 3)]
