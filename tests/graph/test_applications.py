import pytest

from codemem import NotFoundError
from support import commit, replace, write

APP = {
    "web/app.py": """
        from flask import Flask
        from scheduler import every

        app = Flask(__name__)

        def weigh(): ...

        @app.get("/parcels/<int:id>")
        def show(id):
            return weigh()

        @every(60)
        def sweep(): ...

        class Scale:
            def zero(self): ...

        class Clock:
            def zero(self): ...

        def reset(thing):
            thing.zero()
    """,
    "web/settings.py": "INSTALLED = []\n",
    "tests/helpers.py": "def fetch(client):\n    return client.get('/parcels/1')\n",
    "tests/test_web.py": "from tests.helpers import fetch\ndef test_show(web):\n    fetch(web)\n",
    "poetry.lock": "1\n",
}
ALL_TESTS = ["tests/test_checkout.py", "tests/test_web.py"]


@pytest.fixture(autouse=True)
def app(shop):
    write(shop, APP)
    commit(shop)


def test_impact_goes_through_a_route_to_its_tests(project, cli):
    found = project.graph.impact("weigh")
    assert [(each.symbol, each.why) for each in found.affected] == [
        ("show", "calls weigh"),
        ("GET /parcels/{id}", "is handled by show"),
    ]
    assert (found.test_files, found.blind_spots, found.complete) == (
        ["tests/test_web.py"],
        [],
        True,
    )
    assert "(request)" in cli("callers", "GET /parcels/:n").out
    rows = project.query(
        "MATCH (:Function)-[u:USES]->(r:Route) RETURN r.path AS p, u.use_type AS u"
    )
    assert rows == [{"p": "/parcels/{id}", "u": "request"}]


def test_a_route_has_the_history_of_its_handler_and_not_of_its_file(project, shop):
    replace(shop / "web/app.py", "return weigh()", "return [weigh()]")
    commit(shop, "Answer with a list")
    replace(shop / "web/app.py", "thing.zero()", "thing.zero(0)")
    commit(shop, "Reset to a value")
    subjects = [each.subject for each in project.history("GET /parcels/{id}").commits]
    assert (subjects[0], len(subjects)) == ("Answer with a list", 2)


def test_what_cannot_be_seen_is_said(project, shop):
    write(shop, {"legacy/Job.groovy": "app.weigh()\n"})
    assert "@every" in project.graph.callers("sweep").blind_spots[0]
    assert "web/app.py:22" in project.graph.callers("Scale.zero").blind_spots[0]
    project.status()
    found = project.graph.impact("weigh")
    assert ("legacy/Job.groovy" in found.blind_spots[0], found.complete) == (True, False)
    assert project.graph.callers("add_vat").blind_spots == []


@pytest.mark.parametrize(
    ("path", "old", "new", "tests", "warning"),
    [
        ("web/app.py", "weigh(): ...", "weigh(): 1", ["tests/test_web.py"], ""),
        ("web/app.py", "from scheduler", "from timer", ["tests/test_web.py"], ""),
        ("tests/helpers.py", "return", "yield", ["tests/test_web.py"], ""),
        ("web/app.py", "sweep(): ...", "sweep(): 1", ["tests/test_web.py"], ""),
        ("web/settings.py", "[]", "[1]", ALL_TESTS, "web/settings.py"),
        ("poetry.lock", "1", "2", ALL_TESTS, "poetry.lock"),
        ("web/app.py", "thing.zero()", "pass", [], "No test is chosen"),
    ],
)
def test_the_tests_to_run(shop, cli, path, old, new, tests, warning):
    replace(shop / path, old, new)
    code, out, err = cli("impact", "--diff", "HEAD", "--tests")
    assert (code, out.split()) == (0, tests)
    assert warning in err if warning else not err


def test_what_still_names_a_renamed_function_is_affected(project, shop):
    replace(shop / "web/app.py", "def weigh()", "def measure()")
    found = project.graph.impact(diff="HEAD")
    assert (found.affected[0].symbol, found.affected[0].why) == ("show", "still names weigh")
    assert ("web/app.py:10" in found.blind_spots[0], found.complete) == (True, False)
    assert project.graph.tests(diff="HEAD") == ["tests/test_web.py"]
    replace(shop / "web/app.py", "return weigh()", "return measure()")
    assert project.graph.impact(diff="HEAD").complete


def test_a_deleted_file_affects_its_users_and_a_moved_one_leaves_nothing(project, shop):
    write(shop, {"web/tare.py": "def tare(): ...\n"})
    write(shop, {"web/use.py": "from web.tare import tare\ndef use():\n    tare()\n"})
    commit(shop)
    (shop / "web/tare.py").unlink()
    assert "use" in [each.symbol for each in project.graph.impact(diff="HEAD").affected]
    write(shop, {"web/units.py": "def tare(): ...\n"})
    replace(shop / "web/use.py", "web.tare", "web.units")
    assert not any("is gone" in each for each in project.graph.impact(diff="HEAD").blind_spots)


def test_tests_are_spelled_for_the_runner(shop, cli, monkeypatch):
    write(shop, {"svc/a.go": "package a\nfunc Add() {}\n"})
    write(shop, {"svc/a_test.go": "package a\nfunc TestAdd(t *testing.T) { Add() }\n"})
    assert cli("impact", "Add", "--tests").out == "./svc\n"
    monkeypatch.chdir(shop / "web")
    assert cli("impact", "weigh", "--tests").out == "../tests/test_web.py\n"


def test_a_note_on_a_route_follows_it(project, shop):
    note = project.remember("Couriers poll this every second.", at="get /parcels/{n}")

    def link():
        project.check()
        [found] = project.memories.show(note.id).links
        return found.path, found.symbol, found.status

    assert link() == ("web/app.py", "GET /parcels/{id}", "fresh")
    assert [memory.id for memory in project.graph.impact("weigh").memories] == [note.id]
    (shop / "web/app.py").rename(shop / "web/site.py")
    assert link() == ("web/site.py", "GET /parcels/{id}", "moved")
    (shop / "web/site.py").rename(shop / "web/app.py")
    replace(shop / "web/app.py", "/parcels/", "/boxes/")
    assert link() == ("web/app.py", "GET /boxes/{id}", "changed")
    assert "from `GET /parcels/{id}` to `GET /boxes/{id}`" in project.check().findings[0].reason
    replace(shop / "web/app.py", '@app.get("/boxes/<int:id>")', "")
    assert link()[2] == "missing"
    with pytest.raises(NotFoundError):
        project.graph.callers("GET /nowhere")


def test_an_init_of_go_is_run_unseen(project, shop):
    write(shop, {"svc/a.go": "package a\nfunc init() { load() }\nfunc load() {}\n"})
    write(shop, {"svc/a_test.go": "package a\nfunc TestNothing(t *testing.T) {}\n"})
    assert "loads its package" in project.graph.impact("svc/a.go::load").blind_spots[0]
    assert "./svc" in project.graph.tests("svc/a.go::init")


@pytest.mark.parametrize(
    ("path", "tests"),
    [
        ("web/authors.json", ALL_TESTS),
        ("web/changeset.yaml", ALL_TESTS),
        ("tests/expected.md", ALL_TESTS),
        ("tests/README.md", []),
        ("LICENSE-MIT", []),
        ("AUTHORS.txt", []),
        (".git-blame-ignore-revs", []),
    ],
)
def test_data_is_not_taken_for_docs(project, shop, path, tests):
    write(shop, {path: "1\n"})
    assert project.graph.tests(diff="HEAD") == tests


def test_impact_gives_no_all_clear_for_a_file_without_edges(project):
    found = project.graph.impact("poetry.lock")
    assert ("poetry.lock" in found.blind_spots[0], found.complete) == (True, False)


@pytest.mark.parametrize(
    ("path", "old", "new", "status"),
    [
        ("web/bins.py", "/all", "/every", "changed"),
        ("web/bins.py", '@bins.get("/all")', "", "missing"),
        ("web/site.py", "/depot", "/store", "changed"),
    ],
)
def test_a_branch_is_told_of_the_routes_that_it_changed(project, shop, path, old, new, status):
    bins = """
        from flask import Blueprint
        bins = Blueprint("bins", __name__)
        @bins.get("/all")
        def listed(): ...
    """
    site = """
        from web.app import app
        from web.bins import bins
        app.register_blueprint(bins, url_prefix="/depot")
    """
    write(shop, {"web/bins.py": bins, "web/site.py": site})
    project.remember("Scanners poll this.", at="GET /depot/all")
    commit(shop)
    replace(shop / path, old, new)
    assert [each.link.status for each in project.check(diff="HEAD").findings] == [status]
    commit(shop)
    replace(shop / "web/app.py", "thing.zero()", "pass")
    assert not project.check(diff="HEAD").findings
