"""Workers that each resolve a shard of the files give what one process does."""

import threading

import pytest

from codemem.indexer.inference import engine, ledger
from codemem.sync import parallel_resolving
from codemem.sync.derived import update
from codemem.sync.need import CURRENT, NOTHING
from codemem.workspace.child import Child
from support import replace, write

# What `work` calls is known only from its caller, and `Base.run` has overrides in other files.
FILES = {
    "base.py": "class Base:\n    def run(self): ...\n    def go(self):\n        self.run()\n",
    "caller.py": "from work import work\nfrom one import One\nimport two\nwork(One())\n",
    "one.py": "from base import Base\nclass One(Base):\n    def run(self): ...\n",
    "two.py": "from base import Base\nclass Two(Base):\n    def run(self): ...\n",
    "work.py": "def work(job):\n    job.run()\n",
} | {f"user{n}.py": "from one import One\nOne().go()\n" for n in range(6)}


@pytest.fixture(autouse=True)
def three_workers(monkeypatch):
    monkeypatch.setattr(parallel_resolving, "_FEWEST_BYTES_PER_WORKER", 1)
    monkeypatch.setattr(parallel_resolving, "cores", lambda: 3)


def edges_of(project):
    project.check()  # It reads every file, and resolves none.
    catalog = project._core.view(NOTHING._replace(edges=CURRENT)).catalog
    return {row.path: catalog.edges.get(row.path) for row in catalog.files.sources()}


def edges_from_one_process(project, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(parallel_resolving, "cores", lambda: 1)
        project._core.freshness.discard_cache()
        return edges_of(project)


def test_shards_agree_with_one_process_and_edits_build_on_them(shop, project, monkeypatch):
    write(shop, FILES)
    alone = edges_from_one_process(project, monkeypatch)
    project._core.freshness.discard_cache()
    assert edges_of(project) == alone
    assert len(project._core.view(NOTHING).catalog.edges.notes("python", "buckets")) == 3

    replace(shop / "caller.py", "One()", "two.Two()")
    replace(shop / "one.py", "def run", "def go")
    edited = edges_of(project)
    assert [edge.target for edge in edited["work.py"].edges] == ["Two.run"]
    assert edited == edges_from_one_process(project, monkeypatch)


def test_the_work_is_done_without_workers_if_one_dies(shop, project, monkeypatch):
    def receive(worker, original=Child.receive):
        workers.append(worker)
        if len(workers) == 5:
            worker._process.kill()
        return original(worker)

    write(shop, FILES)
    alone = edges_from_one_process(project, monkeypatch)
    project._core.freshness.discard_cache()
    project.check()  # It reads every file, and resolves none.
    workers = []
    monkeypatch.setattr(Child, "receive", receive)
    assert edges_of(project) == alone
    assert len(set(workers)) == 3
    assert not any(worker.is_running for worker in workers)


def test_answers_that_are_freed_for_room_still_spread_an_edit(shop, project, monkeypatch):
    write(shop, FILES)
    roomy = edges_from_one_process(project, monkeypatch)
    monkeypatch.setattr(ledger, "_MOST_ANSWERS_HELD", 0)
    monkeypatch.setattr(engine, "_MOST_EXPRESSIONS_LOADED", 0)
    assert edges_from_one_process(project, monkeypatch) == roomy
    assert len(project._core.view(NOTHING).catalog.edges.notes("python", "answers one.py")) > 1

    replace(shop / "one.py", "def run", "def go")
    edited = edges_of(project)
    assert [edge.target for edge in edited["user0.py"].edges if edge.target] == ["One.go"]
    assert edited == edges_from_one_process(project, monkeypatch)


def test_memories_are_derived_while_the_workers_resolve(shop, project, monkeypatch):
    def resolve_shards(*arguments, original=parallel_resolving.resolve_shards):
        assert derived.wait(60)
        return original(*arguments)

    def derive(*arguments, original=update.derive):
        original(*arguments)
        derived.set()

    derived = threading.Event()
    write(shop, FILES)
    monkeypatch.setattr(parallel_resolving, "resolve_shards", resolve_shards)
    monkeypatch.setattr(update, "derive", derive)
    project.index()
    assert len(project._core.view(NOTHING).catalog.edges.notes("python", "buckets")) == 3


def test_workers_end_when_the_work_beside_them_is_interrupted(shop, project, monkeypatch):
    def receive(worker, original=Child.receive):
        workers.append(worker)
        are_working.set()
        return original(worker)

    def derive(*_):
        assert are_working.wait(60)
        raise KeyboardInterrupt

    workers, are_working = [], threading.Event()
    write(shop, FILES)
    project.check()  # It reads every file, and resolves none.
    monkeypatch.setattr(Child, "receive", receive)
    monkeypatch.setattr(update, "derive", derive)
    with pytest.raises(KeyboardInterrupt):
        project.index()
    assert not any(worker.is_running for worker in workers)
