"""An index that followed the edits equals one made from nothing."""

import os
import random
import re
import shutil
from contextlib import closing

import pytest

from codemem import Project
from codemem.api.core import Core
from codemem.cypher.rows import CatalogRows
from codemem.schema.graph import TABLES
from codemem.sync import borrowing, seeding, spellings, term_batches
from codemem.sync.family_tree import EditedTree
from codemem.sync.need import CURRENT, EVERY_FILE, NOTHING
from codemem.workspace.root import Workspace
from support import commit, git, replace, write

NAMES = ["total", "add_vat", "charge", "Cart", "Gateway", "checkout", "format_price", "add"]


class Rows:
    """A sink that keeps the graph's rows, timestamps aside."""

    def __init__(self):
        self.found = []

    def rows(self, table, ends=None):
        kinds, in_order = TABLES[table].fields.values(), TABLES[table].in_order()

        def add(row):
            pairs = zip(in_order(row), kinds, strict=True)
            values = [value for value, kind in pairs if kind != "TIMESTAMP"]
            self.found.append(repr((table, values)))

        return add

    def flush(self):
        pass


def graph_of(project):
    rows = Rows()
    project.status()
    view = project._core.view(NOTHING._replace(derived=CURRENT, edges=CURRENT))
    CatalogRows(view, project._core.state).add_all(rows)
    return sorted(rows.found)


def answers_of(project):
    """What is read from the catalog and the index of words, not from the graph's rows."""
    found = [project.search(name) for name in NAMES]
    places = [f"{r.path}::{r.symbol}" for each in found for r in each.results[:1] if r.symbol]
    found += [
        ask(place) for place in places for ask in (project.graph.callers, project.graph.impact)
    ]
    return [each.to_dict() for each in found]


def rename_in_one_file(rng, root, path):
    path.write_text(re.sub(rf"\b{rng.choice(NAMES)}\b", rng.choice(NAMES), path.read_text()))


def add_function(rng, root, path):
    name, callee = rng.sample(NAMES, 2)
    path.write_text(f"{path.read_text()}\n\ndef {name}(x):\n    return x.{callee}({callee}())\n")


def drop_lines(rng, root, path):
    lines = path.read_text().splitlines(keepends=True)
    start = rng.randrange(len(lines) + 1)
    path.write_text("".join(lines[:start] + lines[start + rng.randint(1, 6) :]))


def move_file(rng, root, path):
    folder = root / rng.choice(["src/shop", "src/shop/sub", "lib"])
    folder.mkdir(exist_ok=True)
    path.replace(folder / rng.choice([path.name, "moved.py"]))


def copy_file(rng, root, path):
    shutil.copy(path, path.with_name(f"copy_{path.name}"))


def delete_file(rng, root, path):
    path.unlink()


def commit_all(rng, root, path):
    commit(root, f"Rework {rng.choice(NAMES)} for the spring sale")


def go_back(rng, root, path):
    git(root, "checkout", "-q", "HEAD", "--", "src")


EDITS = [rename_in_one_file, add_function, drop_lines, move_file, copy_file, delete_file]


@pytest.mark.parametrize("seed", range(4))
def test_random_edits(shop, project, tmp_path, seed):
    rng = random.Random(seed)
    project.remember("Uses `add_vat` and CardGateway.", at=["Cart.total", "Dockerfile"])
    project.remember("See copy_cart.py and `total`.", at=["src/shop/", "format_price"])
    graph_of(project)
    for step in range(8):
        for edit in rng.choices([*EDITS, commit_all, go_back], k=2):
            edit(rng, shop, rng.choice(sorted(shop.glob("[slt]*/**/*.py"))))
            project.recall(file="Dockerfile")
        cold = tmp_path / f"cold{step}"
        shutil.copytree(shop, cold, ignore=shutil.ignore_patterns("cache"))
        with Project(cold) as fresh:
            assert graph_of(project) == graph_of(fresh), f"step {step}"
            assert answers_of(project) == answers_of(fresh), f"step {step}"


@pytest.mark.parametrize("making", [("worktree", "add", "-q", "--detach"), ("clone", "-q", ".")])
def test_a_new_checkout_starts_from_what_another_knows(shop, tmp_path, monkeypatch, making):
    monkeypatch.setattr(seeding, "_SMALLEST_WORTH_COPYING", 0)
    new = tmp_path / "new"
    git(shop, *making, new)
    replace(shop / "src/shop/money.py", "def add_vat", "def add_tax")
    write(shop, {"untracked.py": "def total(): ..."})
    with Project(shop) as first:
        first.remember("Mine alone: zanzibar.", at="add_tax", scope="private", type="working")
        answers_of(first)
        first.index()
    with Project(new) as seeded:
        assert seeded.index().parsed == 1
        found = graph_of(seeded), answers_of(seeded)
        assert not any(b"zanzibar" in file.read_bytes() for file in new.rglob("catalog.db*"))
        assert seeded.index(full=True).parsed == 6
        assert found == (graph_of(seeded), answers_of(seeded))


def test_a_new_checkout_keeps_nothing_that_it_lacks(shop, tmp_path, monkeypatch):
    monkeypatch.setattr(seeding, "_SMALLEST_WORTH_COPYING", 0)
    new = tmp_path / "new"
    git(shop, "worktree", "add", "-q", "--detach", new)
    write(shop, {"deleted.py": "def quokka(): ...", "branch.py": "def quoll(): ..."})
    commit(shop)
    replace(shop / "src/shop/money.py", "def add_vat", "def add_quetzal")
    write(shop, {"quail.py": "def plan(): return 'quagga'", "quelea.txt": "Untracked."})
    with Project(shop) as first:
        first.search("plan")
        (shop / "deleted.py").unlink()
        first.index()
        first.search("plan")
    with Project(new) as seeded:
        assert seeded.memories.list() == []
    kept = b"".join(file.read_bytes() for file in new.rglob("catalog.db*"))
    words = ["quokka", "quoll", "quetzal", "quail", "quagga", "quelea"]
    words.append(git(shop, "rev-parse", "HEAD").strip())
    assert b"cart.py" in kept
    assert [word for word in words if word.encode() in kept] == []


def test_a_checkout_of_the_same_code_need_not_resolve_it(shop, tmp_path, monkeypatch):
    monkeypatch.setattr(seeding, "_SMALLEST_WORTH_COPYING", 0)
    git(shop, "worktree", "add", "-q", "--detach", tmp_path / "new")
    with Project(shop) as first:
        callers = first.graph.callers("add_vat").to_dict()
    monkeypatch.setattr("codemem.sync.family_tree.load_family", None)
    with Project(tmp_path / "new") as seeded:
        assert seeded.graph.callers("add_vat").to_dict() == callers


def test_a_checkout_of_other_code_resolves_only_the_difference(shop, tmp_path, monkeypatch):
    def resolve(tree, original=EditedTree.resolve):
        changes.append(tree.changed)
        return original(tree)

    def own_notes():
        return seeded._core.view(NOTHING).catalog.edges.notes("python", "buckets")

    monkeypatch.setattr(seeding, "_SMALLEST_WORTH_COPYING", 0)
    write(shop, {f"plain{number}.py": f"N = {number}" for number in range(15)})
    commit(shop)
    new, changes = tmp_path / "new", []
    git(shop, "worktree", "add", "-q", "--detach", new)
    replace(shop / "src/shop/money.py", "def add_vat", "def add_tax")
    write(shop, {"untracked.py": "from shop.money import add_tax\nadd_tax(1)"})
    with Project(shop) as first:
        first.index()
    monkeypatch.setattr(EditedTree, "resolve", resolve)
    with Project(new) as seeded:
        callers = seeded.graph.callers("add_vat").calls
        assert changes == [{"src/shop/money.py", "untracked.py"}]
        assert callers and not own_notes()

        write(new, {"plain0.py": "from shop.money import add_vat\nadd_vat(2)"})
        borrowed = graph_of(seeded)
        assert len(changes[-1]) == 3 and not own_notes()

        monkeypatch.setattr(borrowing, "_MOST_CHANGES_WHEN_EDITING", 2)
        write(new, {"plain1.py": "N = 0"})
        seeded.index()
        assert changes[-1] is None and own_notes()

        write(new, {"plain1.py": "N = 1"})
        seeded.index(full=True)
        assert graph_of(seeded) == borrowed


def test_a_catalog_that_git_tracks_or_that_is_damaged_seeds_nothing(shop, tmp_path, monkeypatch):
    monkeypatch.setattr(seeding, "_SMALLEST_WORTH_COPYING", 0)
    for name in ("after_tracking", "after_damage"):
        git(shop, "worktree", "add", "-q", "--detach", tmp_path / name)
    with Project(shop) as first:
        first.index()
    (catalog,) = shop.rglob("catalog.db")
    git(shop, "add", "-f", catalog)
    with Project(tmp_path / "after_tracking") as second:
        assert second.index().parsed == 6
    git(shop, "reset", "-q")
    shutil.rmtree(tmp_path / "after_tracking/.codemem")
    catalog.write_bytes(b"not a database" * 999)
    with Project(tmp_path / "after_damage") as third:
        assert third.index().parsed == 6


def test_words_indexed_by_several_workers_are_found_alike(shop, project, monkeypatch):
    project.index()
    by_one = answers_of(project)
    monkeypatch.setattr(term_batches, "_FEWEST_FILES_PER_WORKER", 1)
    monkeypatch.setattr(term_batches, "cores", lambda: 2)
    project.index(full=True)
    assert answers_of(project) == by_one


def test_switching_branches_gives_each_its_own_graph(shop, project):
    on_main = graph_of(project)
    git(shop, "switch", "-qc", "tax")
    replace(shop / "src/shop/money.py", "def add_vat", "def add_tax")
    git(shop, "mv", "src/shop/payments.py", "src/shop/gateways.py")
    commit(shop, "Rename the tax function and the gateways")
    on_tax = graph_of(project)
    git(shop, "switch", "-q", "main")
    assert graph_of(project) == on_main != on_tax


def test_only_what_changed_is_parsed_even_with_the_same_size_and_time(shop, project):
    path = shop / "src/shop/money.py"
    assert project.index().parsed == 6
    before = path.stat()
    replace(path, "def add_vat", "def add_tax")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    (shop / "src/shop/cart.py").touch()
    (shop / "tests/test_checkout.py").rename(shop / "tests/test_orders.py")
    assert project.index().parsed == 1
    assert project.graph.callers("add_tax").calls == []


def test_a_large_project_sees_the_files_that_a_reader_names_or_links(shop):
    write(shop, {f"data/{n}.txt": "" for n in range(320)})
    with Project(shop) as project:
        memory = project.remember("Rounds up.", at="add_vat")
    money = shop / "src/shop/money.py"
    write(shop, {"src/shop/tax.py": money.read_text()})
    money.unlink()
    with Project(shop) as project:
        assert project.memories.show(memory.id).links[0].status != "fresh"
        write(shop, {"new.py": "def brand_new(): ..."})
        assert project.remember("New.", at="new.py:1").links[0].symbol == "brand_new"
        replace(shop / "new.py", "def", "\n\ndef")
        assert project.recall(file="new.py", scope="team")[0].links[0].line == 3


def test_a_new_checkout_reads_each_shared_file_once(shop, tmp_path, monkeypatch):
    def read(workspace, path, *limit, original=Workspace.read):
        paths.append(path)
        return original(workspace, path, *limit)

    monkeypatch.setattr(seeding, "_SMALLEST_WORTH_COPYING", 0)
    git(shop, "worktree", "add", "-q", "--detach", tmp_path / "new")
    with Project(shop) as first:
        first.index()
    paths = []
    monkeypatch.setattr(Workspace, "read", read)
    with Project(tmp_path / "new") as seeded:
        seeded.memories.list()
        assert paths.count("src/shop/money.py") == 1
        replace(seeded.root / "src/shop/money.py", "def add_vat", "def add_tax")
        assert seeded.index().parsed == 1


def test_names_read_by_several_workers_are_all_found(shop, project, monkeypatch):
    write(shop, {f"job{number}.yml": "run: add_vat" for number in range(25)})
    project.status()
    monkeypatch.setattr(spellings, "_WORTH_A_WORKER", 1)
    monkeypatch.setattr(spellings, "_BATCH", 4)
    view = project._core.view(EVERY_FILE._replace(spellings=True))
    assert not view.catalog.spellings.lacking()
    assert sum(path.startswith("job") for path in view.words.paths_with(["addvat"])) == 25


@pytest.mark.parametrize(("largest", "is_seeded"), [(10**9, True), (1, False)])
def test_a_hook_seeds_a_new_checkout_if_that_is_quick(
    shop, tmp_path, monkeypatch, largest, is_seeded
):
    monkeypatch.setattr(seeding, "_SMALLEST_WORTH_COPYING", 0)
    monkeypatch.setattr(seeding, "_LARGEST_FOR_HOOK", largest)
    git(shop, "worktree", "add", "-q", "--detach", tmp_path / "new")
    with Project(shop) as first:
        first.memories.list()
    with closing(Core(tmp_path / "new", longest_wait=1)) as hook:
        assert bool(hook.view(NOTHING).catalog.files.count()) == is_seeded
