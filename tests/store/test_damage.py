"""Whatever happens to the cache, the next command works and no memory is lost."""

import os
import random
import shutil
import time

import pytest

from codemem import Project
from codemem.cypher.rows import CatalogRows
from codemem.schema.errors import DamagedCacheError
from codemem.store.catalog_tables.memory_rows import MemoryRows
from codemem.workspace.child import Child
from support import HAS_GIT, write

COUNT = "MATCH (m:SemanticMemory {scope: 'team'})-->(f:Function) RETURN f.function_name AS name"


def truncate(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def scribble(path):
    with open(path, "r+b") as file:
        file.seek(4096)
        file.write(random.Random(0).randbytes(min(path.stat().st_size, 300_000)))


def overwrite(path):
    path.write_bytes(b"not a database" * 999)


def test_a_damaged_catalog_or_snapshot_is_rebuilt(shop):
    with Project(shop) as project:
        project.remember("Kept.", at="Cart.total", type="semantic")
        project.index()
    for harm, name in [(truncate, "graph.kuzu"), (scribble, "graph.kuzu"), (overwrite, "*.json")]:
        harm(next((shop / ".codemem/cache").rglob(name)))
        with Project(shop) as project:
            assert project.query(COUNT) == [{"name": "total"}]
    assert len(list((shop / ".codemem/cache").rglob("graph.kuzu"))) == 1
    for harm in (truncate, scribble, overwrite):
        harm(next((shop / ".codemem/cache").rglob("catalog.db")))
        with Project(shop) as project:
            assert project.recall(at="Cart.total", scope="team")[0].content == "Kept."


def test_new_memories_are_loaded_into_a_copy_of_the_code_unless_it_is_damaged(
    shop, project, monkeypatch
):
    def add_code(rows, sink, original=CatalogRows.add_code):
        loads.append(rows)
        original(rows, sink)

    def after_remembering(target):
        project.remember(f"About {target}.", at=[target, "Dockerfile"], type="semantic")
        return {row["name"] for row in project.query(COUNT)}, len(loads)

    loads = []
    monkeypatch.setattr(CatalogRows, "add_code", add_code)
    assert after_remembering("Cart.total") == ({"total"}, 1)
    assert after_remembering("add_vat") == ({"total", "add_vat"}, 1)
    (snapshot,) = (shop / ".codemem/cache").rglob("*.kuzu")
    scribble(snapshot)
    assert after_remembering("format_price") == ({"total", "add_vat", "format_price"}, 2)


@pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody remove an open file")
def test_an_open_project_outlives_its_cache(shop, project):
    memory = project.remember("Kept.", at="Cart.total")
    shutil.rmtree(shop / ".codemem/cache")
    assert project.memories.list() == [memory]


@pytest.mark.skipif(not HAS_GIT, reason="needs git")
def test_damaged_local_state_is_set_aside(shop, project, warned):
    project.remember("Kept.", at="Cart.total")
    project.recall(at="Cart.total")
    project.close()
    (state,) = (shop / ".git/codemem").rglob("state.db")
    overwrite(state)
    assert project.index().memories == 1
    assert "damaged" in warned[0] and list(state.parent.glob("state.damaged-*"))


def test_a_memory_is_stored_once_even_if_the_catalog_fails_after_it(project, warned, monkeypatch):
    project.status()

    def failing(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(MemoryRows, "put", failing)
        memory = project.remember("Kept.", at="Cart.total")
    assert "saved" in warned[0]
    assert [found.id for found in project.memories.list()] == [memory.id]


def test_a_working_memory_is_stored_once_if_damage_is_met_in_making_room(project, monkeypatch):
    def damaged_once(rows, *arguments):
        monkeypatch.setattr(MemoryRows, "newest", newest)
        raise DamagedCacheError("Scribbled on.")

    newest = MemoryRows.newest
    monkeypatch.setattr(MemoryRows, "newest", damaged_once)
    memory = project.remember("Fixing the cart.", type="working")
    assert MemoryRows.newest is newest
    assert [found.id for found in project.memories.list()] == [memory.id]


def test_a_file_that_crashes_the_parser_is_skipped_alone(shop, project, monkeypatch):
    write(shop, {f"m{n}.py": f"N = {n}" for n in range(8)})
    call = Child.call

    def crashing(self, function, batch, seconds):
        if any(path == "m3.py" for path, *_ in batch):
            self._process.kill()
        return call(self, function, batch, seconds=seconds)

    monkeypatch.setattr(Child, "call", crashing)
    status = project.status()
    assert (status.files, [problem.path for problem in status.skipped]) == (13, ["m3.py"])


def test_the_temporary_file_of_a_killed_write_is_removed(shop, project):
    names = [".codemem-writing-1", ".codemem-writing-2", ".gitkeep"]
    write(shop / ".codemem/memories", dict.fromkeys(names, ""))
    for name in names[1:]:
        os.utime(shop / ".codemem/memories" / name, (0, 0))
    assert project.memories.list() == []
    assert sorted(os.listdir(shop / ".codemem/memories")) == [names[0], names[2]]


def test_a_cache_from_another_version_is_replaced_unread(project, shop):
    memory = project.remember("Totals are in cents.", at="Cart.total")
    project.close()
    (build,) = (shop / ".codemem/cache").glob("build-*")
    other = build.rename(build.with_name("build-other"))
    assert project.recall(at="Cart.total")[0].id == memory.id
    assert project.index().files and not other.exists()


@pytest.mark.parametrize(("ages", "kept"), [([1, 2, 3], [1, 2]), ([1, 30], [1])])
def test_any_command_removes_the_caches_of_versions_no_longer_used(project, shop, ages, kept):
    cache = shop / ".codemem/cache"
    project.memories.list()
    project.close()
    for days in ages:
        (cache / f"build-old{days}").mkdir()
        os.utime(cache / f"build-old{days}", (time.time() - days * 86400,) * 2)
    project.memories.list()
    assert {old.name for old in cache.glob("build-old*")} == {f"build-old{n}" for n in kept}
