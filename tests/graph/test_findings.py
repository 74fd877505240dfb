"""What a question works out serves the next, and never changes an answer."""

import sqlite3
from contextlib import closing

import pytest

from codemem import Project
from codemem.graph import reach
from codemem.graph.choice.hints import Hints
from codemem.graph.choice.loading import Loading
from codemem.graph.unseen import doubts, spellings, syntax
from codemem.schema.code import CALLS, Edge
from codemem.store.catalog_tables.edge_rows import EdgeRows
from codemem.store.database import unpack
from codemem.workspace import generated
from support import commit, git, write

TARGET = "jobs.py::purge_old"
FILES = {
    ".codemem/config.toml": "",
    "jobs.py": "def purge_old():\n    pass\n",
    "runner.py": "import jobs\n\ndef run_all(job):\n    job.purge_old()\n",
    "main.py": "import runner\n\ndef start_up(it):\n    it.run_all()\n",
    "other.py": "def unrelated():\n    pass\n",
    "test_runner.py": "import runner\n\ndef test_it():\n    runner.run_all(None)\n",
    "test_other.py": "import other\n\ndef test_it():\n    other.unrelated()\n",
}


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setattr("codemem.workspace.disk.time.time_ns", lambda: 2**62)
    write(tmp_path, FILES)
    return tmp_path


@pytest.fixture
def count(monkeypatch):
    def counted(owner, name):
        calls, real = [], getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a, **k: calls.append(a) or real(*a, **k))
        return calls

    return counted


def impact(root, target=TARGET, **options):
    with Project(root) as project:
        return project.graph.impact(target, **options)


def test_another_process_works_out_no_doubt_and_no_loader_again(root, count):
    examined, loaders = count(doubts, "_examine"), count(Loading, "_find_loaders_without_edge")
    first = impact(root)
    counts = len(examined), len(loaders)
    assert all(counts)
    assert impact(root) == first
    assert (len(examined), len(loaders)) == counts


def test_an_edit_to_any_file_is_seen(root):
    assert impact(root).test_files == ["test_runner.py"]
    write(root, {"test_other.py": FILES["test_runner.py"]})
    assert sorted(impact(root).test_files) == ["test_other.py", "test_runner.py"]
    write(root, {"cron.yml": "nightly: jobs.purge_old\n"})
    assert "cron.yml" in [each.path for each in impact(root).unresolved]


def test_a_file_that_was_changed_during_a_question_and_put_back_is_read_again(root, monkeypatch):
    real = doubts._examine

    def examine_while_changed(*arguments):
        write(root, {"runner.py": "import jobs\n"})
        found = real(*arguments)
        write(root, {"runner.py": FILES["runner.py"]})
        return found

    with monkeypatch.context() as patched:
        patched.setattr(doubts, "_examine", examine_while_changed)
        assert not impact(root).unresolved
    assert "runner.py" in [each.path for each in impact(root).unresolved]


def test_the_paths_in_a_file_that_was_changed_and_put_back_are_read_again(root, monkeypatch):
    def read_while_changed(hints, path, real=Hints._read):
        write(root, {"test_data.py": "def test_it(): pass\n"})
        found = real(hints, path)
        write(root, reading)
        return found

    reading = {"test_data.py": "def test_it(): open('other.py')\n"}
    write(root, reading)
    with monkeypatch.context() as patched:
        patched.setattr(Hints, "_read", read_while_changed)
        assert "test_data.py" not in impact(root, "other.py").test_files
    assert "test_data.py" in impact(root, "other.py").test_files


def test_nothing_is_kept_of_a_question_during_which_another_process_indexed(root, monkeypatch):
    def after_an_edit(examined, reader, real=doubts._Examined.__init__):
        write(root, {"runner.py": "def run_all(job):\n    job.purge_old()\n"})
        with Project(root) as other:
            other.graph.outline()
        real(examined, reader)

    write(root, {"runner.py": "import jobs\n\ndef run_all(job):\n    jobs.purge_old()\n"})
    write(root, {"cron.yml": "nightly: purge-old\n"})  # It counts only if nothing calls that.
    with monkeypatch.context() as patched:
        patched.setattr(doubts._Examined, "__init__", after_an_edit)
        impact(root)
    assert "cron.yml" in [each.path for each in impact(root).unresolved]


def test_edges_that_another_worktree_has_imported_are_seen(root, tmp_path_factory):
    write(root, {"cron.yml": "nightly: purge-old\n"})  # It counts only if nothing calls that.
    git(root, "init", "-q")
    commit(root)
    git(root, "worktree", "add", "-q", "--detach", linked := tmp_path_factory.mktemp("linked"))
    assert "cron.yml" in [each.path for each in impact(root).unresolved]
    with Project(linked) as other:
        call = Edge(CALLS, "run_all", "jobs.py", "purge_old", "imported", (4,))
        other._core.freshness.keep_imported_edges({"runner.py": [call]})
    assert "cron.yml" not in [each.path for each in impact(root).unresolved]


def test_after_an_edit_only_that_file_is_parsed_for_its_spellings(root, count):
    impact(root)
    parsed = count(syntax, "Surroundings")
    write(root, {"runner.py": FILES["runner.py"] + "\nLIMIT = 1\n"})
    assert len(impact(root).unresolved) == 2
    assert [b"LIMIT" in source for _, source in parsed] == [True]


def test_what_is_kept_uses_up_the_budget_as_it_did_at_first(root, monkeypatch):
    monkeypatch.setattr(doubts, "_MOST_BYTES_PARSED", 1)
    first = impact(root)
    assert "were not sought" in " ".join(first.blind_spots)
    assert impact(root) == first


def test_a_question_does_not_wait_for_a_writer_to_keep_what_it_found(root):
    impact(root, "other.py::unrelated")
    (catalog,) = root.glob(".codemem/cache/build-*/catalog.db")
    with closing(sqlite3.connect(catalog, isolation_level=None)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert impact(root).test_files == ["test_runner.py"]


def test_no_password_in_a_url_is_kept_as_a_path(root):
    write(root, {"db.py": 'open("seed.sql", "postgres://ada:marmalade9@db.example.com/shop")\n'})
    impact(root)
    (catalog,) = root.glob(".codemem/cache/build-*/catalog.db")
    with closing(sqlite3.connect(catalog)) as database:
        kept = str([unpack(value) for (value,) in database.execute("SELECT value FROM memos")])
    assert "seed.sql" in kept and "marmalade" not in kept


def test_a_search_for_loaders_reads_no_edges_of_the_files_that_it_has_met(root, count):
    names = [f"part{n}" for n in range(10)]
    imports = f"import jobs, {', '.join(names)}\n"
    write(root, {f"{name}.py": imports for name in names})
    read = count(EdgeRows, "between")
    impact(root)
    assert 10 < len(read) < 40


def test_past_its_depth_a_walk_stops_at_the_first_step_that_is_left_out(root, count):
    chains = "".join(f"def a{n}(): low()\ndef b{n}(): a{n}()\n" for n in range(10))
    write(root, {"wide.py": f"def low(): pass\n{chains}"})
    write(root, {"test_wide.py": "import wide\ndef test_it(): wide.b0()\n"})
    walked = count(reach, "steps_back")
    assert not impact(root, "wide.py::low", depth=1).complete
    assert sum(len(frontier) for _, frontier in walked) < 5


def test_only_the_top_of_a_changed_file_is_read_again_for_its_role(root, count):
    def left_out():
        with Project(root) as project:
            return project.graph.outline().left_out

    assert "generated" not in left_out()
    opened = count(generated, "_opening")
    write(root, {"other.py": "# Generated by a tool.\n" + FILES["other.py"]})
    assert left_out()["generated"] == 1
    assert [path for _, path in opened] == ["other.py"]


def test_after_an_edit_only_that_file_is_judged_again(root, count):
    first = impact(root)
    judged = count(spellings, "_judge")
    write(root, {"main.py": FILES["main.py"] + "\ndef more():\n    pass\n"})
    assert impact(root).unresolved == first.unresolved
    assert {file.path for sought, _, file in judged if sought.file.path != "main.py"} == {"main.py"}


CALLING = "from made import make\n\ndef work(it):\n    make(it).purge()\n"
BY_HANDLE = "def work(module):\n    module.purge()\n"
STORE = "class Store:\n    def purge(self):\n        pass\n"


@pytest.mark.parametrize(
    ("target", "before", "edit"),
    [
        pytest.param(
            "own.py::Store.purge",
            {
                "own.py": STORE,
                "work.py": CALLING,
                "made.py": f"{STORE}def make(it):\n    return it\n",
            },
            {"made.py": f"{STORE}def make(it):\n    return Store()\n"},
            id="the file gains an edge to a namesake",
        ),
        pytest.param(
            "own.py::purge",
            {"own.py": "def purge():\n    pass\n", "work.py": BY_HANDLE},
            {"user.py": "from own import purge\n\ndef use():\n    purge()\n"},
            id="the definition gains a user",
        ),
        pytest.param(
            "own.py::Store.purge",
            {"own.py": STORE, "work.py": "def work():\n    Cache.purge()\n"},
            {"other.py": "class Cache:\n    pass\n"},
            id="a name is defined elsewhere",
        ),
    ],
)
def test_a_verdict_on_an_unchanged_file_follows_the_rest_of_the_project(root, target, before, edit):
    def is_unresolved():
        return "work.py" in [each.path for each in impact(root, target).unresolved]

    write(root, before)
    at_first = is_unresolved()
    write(root, edit)
    assert is_unresolved() != at_first


def test_an_open_project_drops_a_verdict_made_from_edges_that_changed_meanwhile(root, monkeypatch):
    def judge_before_an_edit(sought, pattern, file, real=spellings._judge):
        verdict = real(sought, pattern, file)
        if file.path == "work.py":
            write(root, {"made.py": f"{STORE}def make(it):\n    return Store()\n"})
            with Project(root) as other:
                other.graph.outline()
        return verdict

    def is_unresolved():
        found = project.graph.callers("own.py::Store.purge").unresolved
        return "work.py" in [each.path for each in found]

    made = f"{STORE}def make(it):\n    return it\n"
    write(root, {"own.py": STORE, "work.py": CALLING, "made.py": made})
    with Project(root) as project:
        with monkeypatch.context() as patched:
            patched.setattr(spellings, "_judge", judge_before_an_edit)
            assert is_unresolved()
        assert not is_unresolved()


def test_which_tests_a_runner_takes_depends_on_the_folder_of_each_question(root):
    test = 'package a\nimport "testing"\nfunc TestSum(t *testing.T) { Sum() }\n'
    write(root, {"go.mod": "module top\n", "a/go.mod": "module a\n", "a/a_test.go": test})
    write(root, {"a/a.go": "package a\nfunc Sum() {}\n"})
    assert impact(root, "Sum").test_files == []
    assert impact(root / "a", "Sum").test_files == ["a/a_test.go"]
