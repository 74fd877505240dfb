import pytest

from codemem import CodememError, Project
from codemem.sync.need import NOTHING
from support import commit, git, replace, write

BOX = """
    class Box:
        def weigh(self, lid):
            grams = self.empty_grams + 1
            grams += lid.grams
            return round(grams, self.digits)

        def seal(self):
            return "tape"
"""


@pytest.fixture(autouse=True)
def box(shop):
    write(shop, {"box.py": BOX, "scales.py": "def read():\n    return 0\n"})
    commit(shop, "Add boxes")


def change(root, old, new, message, path="box.py", author="tester <tester@example.com>", year=2026):
    replace(root / path, old, new)
    git(root, "commit", "-qam", message, "--author", author, "--date", f"{year}-12-01T12:00:00")
    return git(root, "rev-parse", "HEAD")


def subjects(project, target):
    return [each.subject for each in project.history(target).commits]


def test_it_follows_renames_and_moves_past_reformatting(shop, project):
    change(shop, "+ 1", "+ 2", "Count the label")
    change(shop, '"tape"', '"glue"', "Glue boxes shut")
    change(
        shop,
        "round(grams, self.digits)",
        "round(\n            grams, self.digits,\n        )",
        "Wrap",
    )
    change(shop, "def weigh", "def mass", "Say mass")
    ignored = change(shop, "grams", "g", "Shorten names")
    git(shop, "mv", "box.py", "crate.py")
    write(shop, {".git-blame-ignore-revs": f"# Names only\n{ignored}\n"})
    commit(shop, "Call it a crate")
    replace(shop / "crate.py", "class Box:", "import math\n\n\nclass Box:")
    told = [(c.subject, c.change, c.path, c.symbol) for c in project.history("Box.mass").commits]
    assert told == [
        ("Call it a crate", "moved", "crate.py", "Box.mass"),
        ("Say mass", "renamed", "box.py", "Box.mass"),
        ("Count the label", "changed", "box.py", "Box.weigh"),
        ("Add boxes", "added", "box.py", "Box.weigh"),
    ]
    assert "Glue boxes shut" in subjects(project, "crate.py")
    assert subjects(project, "src/") == ["init"]


def test_a_function_that_moves_to_another_file_keeps_its_past(shop, project):
    change(shop, "+ 1", "+ 2", "Count the label")
    method = (shop / "box.py").read_text().partition("\n\n")[0]
    write(shop, {"box.py": "class Box: ...\n", "scales.py": method.replace("Box", "Scale") + "\n"})
    commit(shop, "Let scales weigh")
    assert subjects(project, "Scale.weigh") == ["Let scales weigh", "Count the label", "Add boxes"]


def test_who_knows_it_and_what_changes_with_it(shop, project, cli):
    write(shop, {".mailmap": "New <new@example.com> nick <nick@example.com>\n"})
    commit(shop)
    for step in (1, 2, 3):
        change(
            shop, f"+ {step}", f"+ {step + 1}", "Add more", author="Old <o@example.com>", year=2015
        )
    for step in (4, 5):
        replace(shop / "scales.py", "return ", "return 1 + ")
        change(shop, f"+ {step}", f"+ {step + 1}", "Add more", author="nick <nick@example.com>")
    found = cli.json("history", "Box.weigh", "--limit", 2)
    names = [author["name"] for author in found["authors"]]
    assert names.index("New") < names.index("Old")
    assert [(each["symbol"], each["commits"]) for each in found["changes_with"]] == [("read", 3)]
    assert (len(found["commits"]), found["omitted"]) == (2, 4)
    assert "Who knows it" in cli("history", "Box.weigh").out


def test_diffs_read_by_several_processes_keep_their_order(shop, project, monkeypatch):
    monkeypatch.setattr("codemem.git.commits._WORTH_A_PROCESS", 1)
    monkeypatch.setattr("os.cpu_count", lambda: 3)
    for step in (1, 2, 3, 4):
        change(shop, f"+ {step}", f"+ {step + 1}", f"Add {step}")
    assert subjects(project, "Box.weigh") == ["Add 4", "Add 3", "Add 2", "Add 1", "Add boxes"]


def test_a_sweeping_commit_is_not_read_for_what_changes_with_some_code(shop, project):
    write(shop, {f"crate{number}.py": "SIZE = 1" for number in range(25)})
    replace(shop / "box.py", "+ 1", "+ 2")
    sweeping, focused = commit(shop, "Add many crates"), change(shop, "+ 2", "+ 3", "Add a label")
    project.history("Box.weigh")
    assert [*project._core.view(NOTHING).catalog.derived.commits([sweeping, focused])] == [focused]


def test_a_shallow_clone_says_where_it_ends(shop, tmp_path):
    first = change(shop, "+ 1", "+ 2", "Count the label")
    change(shop, "+ 2", "+ 3", "Count the tape")
    git(tmp_path, "clone", "-q", "--depth", "2", shop.as_uri(), "shallow")
    with Project(tmp_path / "shallow") as clone:
        assert subjects(clone, "Box.weigh") == ["Count the tape"]
        assert clone.history("Box.weigh").cut_off_at == first
        git(clone.root, "fetch", "-q", "--unshallow")
        assert len(subjects(clone, "Box.weigh")) == 3
        assert clone.history("Box.weigh").cut_off_at is None


def test_code_without_a_history(shop, project, tmp_path):
    write(shop, {"new.py": "def fresh(): ...\n"})
    assert subjects(project, "fresh") == []
    write(tmp_path, {"plain/a.py": "def f(): ...\n"})
    with Project(tmp_path / "plain") as plain, pytest.raises(CodememError, match="no history"):
        plain.history("a.py")


def test_recall_reaches_past_the_newest_commits(shop, project):
    change(shop, "+= lid.grams", "+= lid.damp_grams", "Mend the total for winter")
    change(shop, "self.digits", "self.places", "Round as the carrier does")
    change(shop, '"tape"', '"glue"', "Glue boxes shut")
    project.index(history=1)
    assert "Round as the carrier does" in [m.content for m in project.recall(at="Box.weigh")]
    assert project.recall("why damp?", at="Box.weigh")[0].content == "Mend the total for winter"
    assert project.recall(at="Box.weigh", type="semantic") == []
    assert len(project.memories.list(category="commit", scope="derived")) == 1


def test_chores_and_unrelated_todos_stay_out_of_recall(shop, project):
    change(shop, "+ 1\n", "+ 2  # TODO: ask the warehouse about pallets\n", "Count the label")
    change(shop, "self, lid", "self, lid: Lid", "Add type hints")
    project.index()
    assert "Add type hints" not in [memory.content for memory in project.recall(file="box.py")]
    assert "todo" in [memory.category for memory in project.recall(at="Box.weigh")]
    asked = project.recall("why is the label counted?", at="Box.weigh")
    assert asked[0].content == "Count the label"
    assert "todo" not in [memory.category for memory in asked]


def test_a_sweeping_commit_does_not_match_by_what_it_touched(shop, project):
    names = ("refund", "invoice", "parcel", "voucher", "ledger", "pallet")
    write(shop, {"many.py": "".join(f"def {name}():\n    return 1\n" for name in names)})
    commit(shop, "Start the back office")
    project.index()
    assert project.recall("refund voucher") == []


def test_hotspots_count_changes_by_function_and_skip_generated_code(shop, project):
    branching = "def {}(x):\n    return 1 if x else 2\n"
    write(shop, {"p/a.py": branching.format("hot") + branching.format("cold").replace("2", "9")})
    write(shop, {"p/b.py": "# Generated by a tool. Do not edit.\n" + branching.format("made")})
    commit(shop, "Add three functions")
    change(shop, "else 2", "else 3", "Return three", "p/a.py")
    spots = project.graph.hotspots("p/").hotspots
    assert [(spot.symbol, spot.changes) for spot in spots] == [("hot", 2), ("cold", 1)]
