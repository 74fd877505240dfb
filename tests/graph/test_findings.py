"""What a question works out serves the next, and never changes an answer."""

import sqlite3
from contextlib import closing

import pytest

from codemem import Project
from codemem.graph import reach
from codemem.graph.choice.loading import Loading
from codemem.graph.unseen import doubts, syntax
from codemem.store.catalog_tables.edge_rows import EdgeRows
from support import write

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
