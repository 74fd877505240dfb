"""Keys, sections and ranges of lines as targets."""

import pytest

from codemem import NotFoundError
from support import commit, git, replace, write

TOML = "[server]\nworkers = 4\ntimeout = 30\n\n[client]\nworkers = 4\n"
YAML = "steps:\n  - name: Lint\n    run: make lint\n  - name: Test\n    run: make test\n"
JSON = '{\n  // Why not.\n  "scripts": {"build": "tsc", "test": "jest"},\n}\n'
DOC = (
    "# Shop\n\n## Backups\n\nA dump is taken each night,\nand kept for a week.\n\n"
    "## Setup\n\nRun it.\n\n## Setup\n\nRun it again.\n"
)
URLS = 'urls = [\n    path("a/", views.a),\n    path("b/", views.b),\n    path("c/", views.c),\n]\n'
ROUTE = '    path("b/", views.b),\n'
TWINS = "one\nreturn x\ntwo\nreturn x\nthree\n"
FILES = {
    "app.toml": TOML,
    "ci.yml": YAML,
    "package.json": JSON,
    "guide.md": DOC,
    "urls.py": URLS,
    "a.ini": "[db]\nport = 1\n",
    ".env.example": "DB_HOST=\nDB_PORT=\n",
    "twins.txt": TWINS,
}
WORKERS, STEP = "app.toml::server.workers", "ci.yml::steps[1].run"
CASES = [
    (WORKERS, "workers = 4\ntimeout = 30", "timeout = 9\nworkers=4 # Why", f"fresh {WORKERS}"),
    (WORKERS, "4\ntimeout", "8\ntimeout", f"changed {WORKERS}"),
    (WORKERS, "[server]", "[http]", "moved app.toml::http.workers"),
    (WORKERS, "workers = 4\nt", "max_workers = 4\nt", "moved app.toml::server.max_workers"),
    (WORKERS, "workers = 4\nt", "retries = 4\nt", f"missing {WORKERS}"),
    (WORKERS, "workers = 4\nt", "t", f"missing {WORKERS}"),
    (WORKERS, "[server]", "[server", f"unverified {WORKERS}"),
    (STEP, "steps:\n", "steps:\n  - name: A\n    run: a\n", "moved ci.yml::steps[2].run"),
    (STEP, "name: Test\n    run: make test", "name: Ship\n    run: ship", f"missing {STEP}"),
    ("package.json::scripts.test", "tsc", "vite", "fresh package.json::scripts.test"),
    ("a.ini::db.port", "1", "2", "changed a.ini::db.port"),
    (".env.example::DB_HOST", "DB_HOST", "DB_NAME", "missing .env.example::DB_HOST"),
    ("guide.md#backups", "night,\nand", "night, and", "fresh guide.md#backups"),
    ("guide.md#backups", "a week", "a day", "changed guide.md#backups"),
    ("guide.md#backups", "## Backups", "## Dumps", "moved guide.md#dumps"),
    ("guide.md#setup-1", "## Setup\n\nRun it again.\n", "", "missing guide.md#setup"),
    ("urls.py:3-3", "urls = [", "import views\n\nurls = [", "fresh urls.py:5-5"),
    ("urls.py:3-3", ROUTE, ROUTE.replace("b/", "bee/"), "changed urls.py:3-3"),
    ("urls.py:3-3", ROUTE, "", "missing urls.py:3-3"),
    ("urls.py:2-3", ROUTE, "    # Why.\n" + ROUTE, "changed urls.py:2-4"),
    ("twins.txt:4-4", "one\n", "zero\none\n", "fresh twins.txt:5-5"),
    ("twins.txt:4-4", "two\nreturn x\n", "two\n", "missing twins.txt:4-4"),
]


def answer(project, memory):
    (link,) = project.memories.show(memory.id).links
    separator = "" if link.symbol[0] in "#:" else "::"
    return f"{link.status} {link.path}{separator}{link.symbol}"


def test_each_is_followed_and_changes_only_with_itself(project, shop):
    write(shop, FILES)
    pinned = {
        target: project.remember(f"On {n}.", at=target) for n, (target, *_) in enumerate(CASES)
    }
    answers = []
    for target, old, new, _ in CASES:
        path = next(path for path in FILES if target.startswith(path))
        write(shop, FILES)
        replace(shop / path, old, new)
        answers.append(answer(project, pinned[target]))
    assert answers == [expected for *_, expected in CASES]


@pytest.mark.parametrize("target", [WORKERS, "guide.md#backups", "urls.py:3-4"])
def test_each_moves_with_its_file_and_has_a_history_of_its_own(project, shop, target):
    write(shop, FILES)
    commit(shop, "Begin")
    memory = project.remember("Mind this.", at=target)
    path = next(path for path in FILES if target.startswith(path))
    write(shop, {path: FILES[path] + "\n# Elsewhere\n"})
    commit(shop, "Unrelated")
    assert [each.subject for each in project.history(target).commits] == ["Begin"]
    git(shop, "mv", path, f"src/{path}")
    assert answer(project, memory) == f"moved src/{target}"


def test_mentions_and_recall_know_them(project, shop):
    write(shop, FILES)
    memory = project.remember("See guide.md#backups, urls.py:2-3 and `DB_HOST` in .env.example.")
    assert {"#backups", ":2-3", "DB_HOST"} <= {link.symbol for link in memory.links}
    on_lines = project.remember("It rounds down.", at="src/shop/cart.py:35-36")
    on_method = project.remember("It is in cents.", at="Cart.total")

    def recalled(target):
        return {found.id for found in project.recall(at=target, scope="team")}

    assert recalled("Cart.total") == recalled("cart.py:36-37") == {on_lines.id, on_method.id}
    assert recalled("guide.md#shop") == {memory.id}
    assert not recalled("Cart.add")
    assert project.graph.callers("cart.py:35-36") == project.graph.callers("Cart.total")


@pytest.mark.parametrize("target", [".env::DB_PASSWORD", ".env:1-2", ".env"])
def test_a_secret_is_seen_to_change_and_is_never_shown_or_stored(cli, shop, target):
    write(shop, {".env": "DB_PASSWORD=swordfish\nDEBUG=1\n"})
    git(shop, "add", "-f", ".env")
    commit(shop)
    memory_id = cli.json("remember", "It is rotated yearly.", "--at", target)["id"]
    replace(shop / ".env", "swordfish", "starfish")
    assert [found["level"] for found in cli.json("check")["findings"]] == ["warning"]
    printed = cli("check", "--json").out + cli("show", memory_id).out
    stored = b"".join(f.read_bytes() for f in (shop / ".codemem").rglob("*") if f.is_file())
    assert "fish" not in printed and b"swordfish" not in stored and b"starfish" not in stored


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("app.toml::server.worker", "Did you mean:\n  app.toml::server.workers"),
        ("guide.md#backup", "has no section"),
        ("urls.py:4-90", "no text at lines 4-90"),
        ("bad.yml::a", "not valid YAML at line 2"),
        ("bad.ini::a", "not valid INI"),
    ],
)
def test_what_names_nothing_is_refused(project, shop, target, message):
    write(shop, FILES | {"bad.yml": "a: 1\n b: [\n", "bad.ini": "[a]\n= 1\n"})
    with pytest.raises(NotFoundError, match=message):
        project.remember("Mind this.", at=target)


@pytest.mark.parametrize("path", [".env.local", ".env-staging", "app/.ENV_test", "prod.env"])
def test_an_env_file_has_keys_under_any_of_its_names(project, shop, path):
    write(shop, {path: "PORT=1\n"})
    git(shop, "add", "-f", path)
    memory = project.remember("Mind this.", at=f"{path}::PORT")
    assert answer(project, memory) == f"fresh {path}::PORT"


def test_a_section_is_told_from_its_twin_by_the_heading_above(project, shop):
    linux, mac = (f"# {system}\n\n## Setup\n\nRun {system}.\n\n" for system in ("Linux", "Mac"))
    write(shop, {"guide.md": linux + mac})
    memory = project.remember("Mind this.", at="guide.md#setup")
    write(shop, {"guide.md": (mac + linux).replace("Run Linux.", "Use apt.")})
    (link,) = project.memories.show(memory.id).links
    assert (link.status, link.line) == ("changed", 9)
