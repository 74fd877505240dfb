import os
import shutil
import subprocess
import sys

import pytest

from codemem import Project
from codemem.history import facts
from codemem.history.nesting import Nesting
from codemem.indexer.registry import DIALECTS
from support import commit, git, replace, write

BOX = """
    class Box:
        def weigh(self):
            grams = 1
            return grams

        def seal(self):
            return "tape"


    def label(box):
        text = "fragile"
        return text
"""


@pytest.fixture(autouse=True)
def box(shop):
    write(shop, {"box.py": BOX})
    commit(shop)


def change(root, old, new, message, path="box.py"):
    replace(root / path, old, new)
    return commit(root, message)


def commits(project):
    """Return each commit's message with the targets that it is linked to."""
    return {
        memory.content: [f"{link.path}::{link.symbol}" for link in memory.links]
        for memory in project.memories.list(scope="derived", category="commit")
    }


def test_a_commit_is_an_episode_on_the_function_that_it_changed(shop, derived, project):
    name = change(shop, "grams = 1", "grams = 2", "Count the lid\n\nSigned-off-by: A <a@b.c>")
    derived()
    [memory] = project.recall(at="Box.weigh")
    assert (memory.content, memory.type, memory.scope) == ("Count the lid", "episodic", "derived")
    assert (memory.source, memory.author, memory.status) == (f"commit:{name}", "tester", "fresh")
    assert git(shop, "status", "--porcelain") == ""


def test_links_follow_renames_and_moves(shop, derived, project):
    change(shop, "grams = 1", "grams = 2", "Count the lid")
    change(shop, '"fragile"', '"FRAGILE"', "Shout the warning")
    change(shop, '"tape"', '"glue"', "Glue boxes shut")
    derived()
    change(shop, "def weigh", "def mass", "wip")
    change(shop, "class Box", "class Crate", "wip")
    change(shop, '\n    def seal(self):\n        return "glue"\n', "", "wip")
    git(shop, "mv", "box.py", "crate.py")
    commit(shop)
    kept, _, label = (shop / "crate.py").read_text().partition("def label")
    write(shop, {"crate.py": kept, "labels.py": "def label" + label})
    write(shop, {"box.py": "class Box:\n    def weigh(self): ...\n"})
    commit(shop)
    derived()
    expected = {
        "Count the lid": ["crate.py::Crate.mass"],
        "Shout the warning": ["labels.py::label"],
        "Glue boxes shut": ["crate.py::Crate"],
    }
    assert commits(project) == expected
    incremental = project.memories.list(scope="derived")
    shutil.rmtree(shop / ".codemem/cache")
    project.recall("anything")
    assert project.memories.list(scope="derived") == incremental


def test_noise_is_left_out_or_ranked_low(shop, derived, project):
    change(shop, "grams = 1", "grams = 2", "Count the lid")
    change(shop, "grams = 2", "grams = (2)", "Run black on everything")
    replace(shop / "box.py", "(2)", "3")
    git(shop, "commit", "-qam", "Update the weight", "--author", "helper[bot] <bot@example.com>")
    git(shop, "checkout", "-qb", "side")
    git(shop, "commit", "-q", "--allow-empty", "--allow-empty-message", "-m", "")
    git(shop, "checkout", "-q", "main")
    git(shop, "merge", "-q", "--no-ff", "side", "-m", "Merge the side branch")
    derived()
    assert set(commits(project)) == {"Count the lid", "Run black on everything"}
    assert project.recall(at="Box.weigh")[0].content == "Count the lid"


def test_a_rewritten_commit_leaves_no_duplicate(shop, derived, project, monkeypatch):
    change(shop, "grams = 1", "grams = 2", "Count the lid")
    derived()
    git(shop, "commit", "-q", "--amend", "-m", "Count the lid too")
    read, reader = [], facts.read_commits
    monkeypatch.setattr(facts, "read_commits", lambda at, new: read.extend(new) or reader(at, new))
    derived()
    assert list(commits(project)) == ["Count the lid too"]
    assert read == [git(shop, "rev-parse", "HEAD")]


def test_the_history_count_holds_until_given_again(shop, derived, project):
    change(shop, "grams = 1", "grams = 2", "Count the lid")
    change(shop, "grams = 2", "grams = 3", "Count the tape")
    derived(1)
    project.index(full=True)
    assert list(commits(project)) == ["Count the tape"]
    derived(0)
    assert commits(project) == {}


def test_an_index_with_nothing_new_does_not_import_gitpython(shop, project):
    project.index()
    script = "import sys, codemem; codemem.Project().index(); sys.exit('git' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=shop).returncode == 0


@pytest.mark.skipif(os.name == "nt", reason="needs a shell")
def test_no_diff_driver_runs(shop, derived, project, tmp_path):
    write(shop, {".gitattributes": "*.py diff=custom\n"})
    change(shop, "grams = 1", "grams = 2", "Count the lid")
    for setting in ("diff.custom.textconv", "diff.custom.command", "diff.external"):
        git(shop, "config", setting, f"touch {tmp_path / 'ran'}; cat")
    derived()
    assert "box.py::Box.weigh" in commits(project)["Count the lid"]
    assert not (tmp_path / "ran").exists()


def test_the_end_of_a_shallow_clone_is_left_out_until_it_is_deepened(shop, derived, tmp_path):
    change(shop, "grams = 1", "grams = 2", "Count the lid")
    git(tmp_path, "clone", "-q", "--depth", "1", shop.as_uri(), "shallow")
    with Project(tmp_path / "shallow") as clone:
        derived(of=clone)
        assert commits(clone) == {}
        git(clone.root, "fetch", "-q", "--unshallow")
        derived(of=clone)
        assert commits(clone) == {"Count the lid": ["box.py::Box.weigh"]}


def test_a_history_that_git_cannot_read_is_a_warning(shop, derived, project, warned):
    change(shop, "grams = 1", "grams = 2", "Count the lid")
    blob = git(shop, "rev-parse", "HEAD~:box.py")
    (shop / ".git/objects" / blob[:2] / blob[2:]).rename(shop / ".git/lost")
    derived()
    assert commits(project) == {}
    assert "Commits are left out" in warned[0]


def test_a_project_in_a_folder_has_its_own_commits(shop, derived):
    write(shop, {"app/é x.py": BOX, "app/.codemem/config.toml": ""})
    commit(shop)
    change(shop, "grams = 1", "grams = 2", "Count the lid", "app/é x.py")
    change(shop, "grams = 1", "grams = 2", "Change something else")
    with Project(shop / "app") as app:
        derived(of=app)
        assert commits(app) == {"Count the lid": ["é x.py::Box.weigh"]}


@pytest.mark.parametrize(
    ("language", "source", "symbol"),
    [
        ("python", "class A:\n  def f(\n    x,\n  ):\n    if g(x):\n      HERE", "A.f"),
        ("python", "class A:\n  def e(): ...\n  @HERE\n  async def f(): ...", "A.f"),
        ("python", "def e():\n  pass\n# HERE", ""),
        ("python", "LIMITS: list = [\n  HERE,\n]", "LIMITS"),
        (
            "java",
            "public class A {\n  static List<B> f(int x)\n  {\n    for (;;) {\n     HERE",
            "A.f",
        ),
        ("typescript", "export const f = async () => {\n  HERE", "f"),
        ("typescript", "export default class A {\n  async f<T>(x) {\n    HERE;", "A.f"),
        ("go", "func (a *A) F() {\n\tHERE", "A.F"),
        ("rust", "impl<T> B for A<T> {\n  pub(crate) fn f() {\n    HERE", "A.f"),
        ("ruby", "module M\n  class A\n    def self.f?\n      HERE", "M.A.f?"),
    ],
)
def test_old_code_is_named_without_a_parser(language, source, symbol):
    position = source[: source.index("HERE")].count("\n")
    dialect = next(dialect for dialect in DIALECTS if dialect.language == language)
    assert Nesting(source.encode().split(b"\n"), dialect).at(position) == symbol


@pytest.mark.parametrize(
    ("source", "symbol"),
    [
        ("Status A::F(int x) {\n#if X\n  g(1);\n#endif\n}", "A.F"),
        ("static int\nf(void)\n{\n  h();\n\nout:\n  g(1);\n}", "f"),
        ("namespace n {\n\ntemplate <class T = int>\nauto f(T x) -> T {\n  g(1);\n}\n\n}", "f"),
        ("A::A(int x)\n    : a_(x),\n      b_(x) {\n  g(1);\n}", "A.A"),
        (
            "class A {\n  int a;\n\npublic:\n  bool operator<(A b) {\n    g(1);\n  }\n};",
            "A.operator<",
        ),
    ],
)
def test_old_c_and_cpp_are_named_by_the_parser(shop, derived, project, source, symbol):
    write(shop, {"a.cpp": f"int first() {{ return 0; }}\n\n{source}\n"})
    commit(shop)
    change(shop, "g(1)", "g(2)", "Pass two instead", "a.cpp")
    derived()
    [target] = commits(project)["Pass two instead"]
    assert target.replace("::n.", "::") == f"a.cpp::{symbol}"


def test_a_sha256_repository_has_commits(tmp_path, derived):
    git(tmp_path, "init", "-q", "--object-format=sha256", "long")
    write(tmp_path / "long", {"box.py": BOX})
    commit(tmp_path / "long")
    change(tmp_path / "long", "grams = 1", "grams = 2", "Count the lid")
    with Project(tmp_path / "long") as project:
        derived(of=project)
        assert commits(project) == {"Count the lid": ["box.py::Box.weigh"]}


def test_the_users_git_settings_change_nothing(shop, project, monkeypatch):
    change(shop, "grams = 1", "grams = 2", "Count the lid, déjà")

    def answers():
        project.index(full=True)
        return commits(project), project.graph.hotspots().hotspots

    expected = answers()
    for setting in (
        *("log.showRoot=false", "log.follow=true", "color.ui=always", "diff.noprefix=true"),
        *("diff.orderFile=absent", "diff.context=9", "i18n.logOutputEncoding=UTF-16"),
    ):
        git(shop, "config", *setting.split("="))
    monkeypatch.setenv("GIT_DIFF_OPTS", "--unified=9")
    project.close()
    shutil.rmtree(shop / ".codemem/cache")
    assert answers() == expected
    assert all(spot.changes for spot in expected[1])


def test_commits_on_nearby_code_do_not_crowd_out_those_that_were_asked_for(shop, project):
    replace(shop / "src/shop/money.py", "def add_vat(cents", "def add_vat(net")
    commit(shop, "Use the rate of the day across a DST change")
    replace(shop / "src/shop/money.py", "def format_price(cents", "def format_price(amount")
    commit(shop, "Call the amount of a price by its name")
    project.index()

    def subjects(question):
        return [m.content for m in project.recall(question, at="add_vat", type="episodic")]

    assert subjects("daylight saving time") == ["Use the rate of the day across a DST change"]
    assert "Call the amount of a price by its name" in subjects("name of the price amount")


def test_a_commit_to_a_file_that_is_no_code_is_an_episode_on_it(shop, derived, project):
    write(shop, {"limits.txt": "8\n"})
    commit(shop, "Cap the pool")
    derived()
    assert commits(project)["Cap the pool"] == ["limits.txt::None"]
