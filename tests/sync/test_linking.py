"""Linking many memories, and what is spared when there are many of anything."""

import shutil

import pytest

from codemem import Project
from codemem.code import source_file
from codemem.linker.bearing.reasons import NO_OLD_CODE
from codemem.store.catalog_tables import memory_rows
from codemem.store.catalog_tables.file_rows import FileRows
from codemem.sync import links
from codemem.sync.need import NOTHING
from codemem.workspace import child
from support import commit, replace, write


def linked_afresh(root):
    shutil.rmtree(root / ".codemem/cache")
    with Project(root) as project:
        memories = project.memories.list()
        run = project._core.view(NOTHING).catalog.database.run
        watches = run("SELECT word, id FROM watches JOIN memories ON number = memory ORDER BY 1, 2")
        return memories, watches, run("SELECT name FROM memos ORDER BY 1")


@pytest.mark.parametrize("worker_dies", [False, True])
def test_workers_link_as_one_process_does(shop, monkeypatch, worker_dies):
    def map_in_children(*arguments, original=child.map_in_children):
        for answer in original(*arguments):
            answers.append(answer)
            yield answer
            if worker_dies:
                raise child.ChildFailedError

    with Project(shop) as project:
        for target in ("Cart.total", "add_vat", "Cart.add", "src/shop/", "src/shop/cart.py:3-5"):
            project.remember(f"Mind {target} and `Item`.", at=target)
    commit(shop)
    replace(shop / "src/shop/cart.py", "def add(", "def put(")
    replace(shop / "src/shop/cart.py", "// 100", "// 1000")
    alone, answers = linked_afresh(shop), []
    monkeypatch.setattr(links, "_BATCH", 2)
    monkeypatch.setattr(links, "_WORTH_A_WORKER", 1)
    monkeypatch.setattr(child, "cores", lambda: 2)
    monkeypatch.setattr(child, "map_in_children", map_in_children)
    assert linked_afresh(shop) == alone
    assert len(answers) == (1 if worker_dies else 3)


def test_workers_of_a_newer_install_link_nothing(shop, monkeypatch):
    """A server outlives an upgrade, and its children then run other code than it does."""
    with Project(shop) as project:
        for target in ("Cart.total", "add_vat"):
            project.remember(f"Mind {target}.", at=target)
    replace(shop / "src/shop/cart.py", "// 100", "// 1000")
    alone = linked_afresh(shop)
    monkeypatch.setattr(links, "_WORTH_A_WORKER", 1)
    monkeypatch.setattr(child, "cores", lambda: 2)
    monkeypatch.setattr("codemem.store.catalog.build_name", lambda _: "build-older")
    assert linked_afresh(shop) == alone


def test_a_common_name_is_read_only_where_it_may_be_meant(shop, project, monkeypatch):
    def named(*arguments, original=FileRows.named, **options):
        read.extend(found := original(*arguments, **options))
        return found

    many = {f"store{n}.py": f"PRICE = {n}" for n in range(30)}
    write(shop, many | {"user.py": "import store7\ndef price(): return store7.PRICE"})
    read = []
    monkeypatch.setattr(FileRows, "named", named)
    memory = project.remember("The price is always 7.", at="user.py::price")
    assert sum(place.key == "PRICE" for place in read) < 15

    replace(shop / "store7.py", "= 7", "= 8")
    assert project.memories.show(memory.id).links[0].doubtful


def test_an_open_project_sees_a_helper_that_came_later(shop, project):
    write(shop, {"user.py": "from rates import LEVY\ndef price(): return LEVY"})
    project.remember("It is cheap.", at="user.py::price")
    write(shop, {"rates.py": "LEVY = 7"})
    project.status()
    memory = project.remember("The levy is always 7.", at="user.py::price")
    replace(shop / "rates.py", "= 7", "= 8")
    assert project.memories.show(memory.id).links[0].doubtful


def test_a_contradiction_is_sought_by_its_rarest_words(project, warned, monkeypatch):
    def entries(rows, numbers, original=memory_rows.MemoryRows.entries):
        compared.append(len(found := original(rows, numbers)))
        return found

    for subject in ("Carts", "Orders", "Refunds", "Invoices", "Coupons"):
        project.remember(f"{subject} are cached in memory.")
    compared = []
    monkeypatch.setattr(memory_rows, "_MOST_RANKED", 3)
    monkeypatch.setattr(memory_rows.MemoryRows, "entries", entries)
    project.remember("Refunds are not cached in memory.")
    assert "Refunds are cached" in warned[0] and max(compared) == 1


@pytest.mark.parametrize(
    "anchored", ["def fee():\n    return 7\n    log()\n", "@cache\ndef fee():\n    return 7\n"]
)
def test_only_the_old_versions_that_may_differ_are_parsed(shop, project, monkeypatch, anchored):
    def facts_of(dialect, source, original=source_file.facts_of):
        parsed.append(source)
        return original(dialect, source)

    def version(number, middle):
        write(shop, {"fee.py": f"N = {number}\nA = fee\n{middle}Z = 0\n"})

    version(0, anchored)
    memory = project.remember("The fee is always 7.", at="fee.py::fee")  # Before its commit.
    commit(shop)
    for number, middle in enumerate(["def fee():\n    return 7\n"] * 4 + [""] * 4, 1):
        version(number, middle)
        commit(shop)
    version(9, "def fee():\n    return 8\n")
    parsed = []
    monkeypatch.setattr(source_file, "facts_of", facts_of)
    (link,) = project.memories.show(memory.id).links
    assert NO_OLD_CODE not in link.reason
    assert [source[:5] for source in parsed] == [b"N = 8", b"N = 4", b"N = 0"]


def test_old_code_is_found_when_its_class_was_renamed_just_before(shop, project):
    def version(owner, fee):
        write(shop, {"fee.py": f"class {owner}:\n    def fee(self):\n        return {fee}\n"})

    version("Old", 7)
    commit(shop)
    version("New", 7)
    memory = project.remember("The fee is always 7.", at="fee.py::New.fee")  # Before its commit.
    commit(shop)
    version("New", 8)
    (link,) = project.memories.show(memory.id).links
    assert link.status == "changed" and NO_OLD_CODE not in link.reason
