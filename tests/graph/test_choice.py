"""Which tests an edit chooses. Each project is indexed once, and edited in turn."""

import pytest

from codemem import Project
from support import commit, git, write


def pytest_file(imports, body):
    return f"{imports}\ndef test_it():\n    {body}\n"


def jest_file(imports, body=""):
    return f"{imports}\ntest('it', () => {{ {body} }})\n"


def go_file(package, imports, code):
    return f"package {package}\n\nimport ({imports})\n\n{code}\n"


def go_test(package, imports, body):
    return go_file(package, f'"testing"; {imports}', f"func TestIt(t *testing.T) {{ {body} }}")


SHOP = """\
import os
RATE = 1
LIMIT = int("3")
def warm(): return "warm"
warm()
def logged(inner):
    def wrapper(): return inner() or "wrapped"
    return wrapper
@logged
def tax(): return RATE
def shout(): return "loud"
def idle(): return "idle"
def main(): shout()
class Till:
    def __init__(self): self.state = "new"
    def ring(self): return "ring"
    def __str__(self): return "till"
if __name__ == "__main__":
    main()
"""
PYTHON = {
    "shop.py": SHOP,
    "bot/__init__.py": "print('bot')\n",
    "bot/llm.py": "def prompt(name): return open(f'prompts/{name}.md').read()\n",
    "bot/fill.py": "def fill(root): return list((root / 'forms').iterdir())\n",
    "bot/plugins.py": "from importlib import import_module\ndef load(n): return import_module(n)\n",
    "bot/extra/dice.py": "def roll(): return 'six'\n",
    "bot/forms/leave.md": "Leave\n",
    "prompts/greet.md": "Hello\n",
    "scripts/bump.py": "def bump(): return 'bumped'\n",
    "tool/__main__.py": "print('ready')\n",
    "jobs/nightly.py": "from clock import every\n@every\ndef sweep(): return 'swept'\n",
    "support/plugin.py": "def pytest_configure(config): return 'plugged'\n",
    "README.md": "Shop\n",
    "tests/test_tax.py": pytest_file("from shop import tax", "tax()"),
    "tests/test_shout.py": pytest_file("from shop import shout", "shout()"),
    "tests/test_till.py": pytest_file("from shop import Till", "Till()"),
    "tests/test_ring.py": pytest_file("from shop import Till", "Till().ring()"),
    "tests/test_llm.py": pytest_file("from bot.llm import prompt", "prompt('greet')"),
    "tests/test_fill.py": pytest_file("from bot.fill import fill", "fill(0)"),
    "tests/test_load.py": pytest_file("from bot.plugins import load", "load('x')"),
    "tests/test_bump.py": pytest_file("from loader import run", "run('scripts/bump.py')"),
    "tests/test_cli.py": pytest_file("from tests.conftest import start", "start()"),
    "tests/conftest.py": "import subprocess\ndef start(): subprocess.run()\n",
    "tests/run_all.py": "import subprocess\nif __name__ == '__main__':\n    subprocess.run()\n",
    "tests/db/conftest.py": "pytest_plugins = ['support.plugin']\ndef pytest_a(): return 'hook'\n",
    "tests/db/test_rows.py": pytest_file("", "pass"),
}
NODE = {
    "package.json": '{"jest": {"globalSetup": "<rootDir>/tools/start.js"}}',
    "tools/start.js": "module.exports = async function start() { return 'started' }\n",
    "src/sums.js": "function add() { 'add' }\nfunction sub() {}\nmodule.exports = { add, sub }\n",
    "src/add.test.js": jest_file("const { add } = require('./sums')", "add()"),
    "src/sub.test.js": jest_file("const { sub } = require('./sums')", "sub()"),
    "src/__snapshots__/sub.test.js.snap": "exports.a = 1\n",
    "src/__mocks__/clock.js": "exports.hour = function hour() { return 'nine' }\n",
    "src/clock.js": "exports.hour = function hour() {}\n",
    "src/clock.test.js": jest_file("require('./clock')"),
    "src/rules/trim.ts": "export default function trim() { return 'trimmed' }\n",
    "src/clean.test.ts": jest_file("const rules = import.meta.glob('./rules/*.ts')"),
    "src/jsx-runtime.js": "export function jsx() { return 'element' }\n",
    "src/view.test.jsx": jest_file("", "<p />"),
    "src/job.js": "postMessage('done')\n",
    "src/pool.js": "export function offload() { new Worker(new URL('./job.js')) }\n",
    "src/pool.test.js": "import { offload } from './pool'; test('it', () => offload())\n",
    "src/look.css": "a { color: red }\n",
    "src/look.test.js": jest_file("import './look.css'"),
    "src/shape.ts": "export class Shape { area() { return 'area' } }\nconsole.log('shapes')\n",
    "src/shape.test.ts": jest_file("import { Shape } from './shape'", "any(new Shape()).area()"),
    "src/types.test.ts": jest_file("import type { Shape } from './shape'", "other().area()"),
    "src/index.ts": "export { Shape } from './shape'\n",
    "src/index.test.ts": jest_file("import * as all from './index'"),
}
GO = {
    "go.mod": "module ex.com/m\n",
    "calc/a.go": go_file("calc", "", 'func One() { print("one") }\nfunc Two() { print("two") }'),
    "calc/b.go": go_file("calc", "", 'func init() { print("init") }'),
    "calc/a_test.go": go_test("calc", "", "One()"),
    "calc/testdata/golden.txt": "gold\n",
    "bill/a_test.go": go_test("bill", '"ex.com/m/calc"', "calc.Two()"),
    "help/a.go": go_file("help", '"embed"', "//go:embed pages *.js\nvar pages embed.FS"),
    "help/pages/usage.md": "Usage\n",
    "help/menu.js": "class Menu { open() { 'opened' } }\nconst go = (m = new Menu()) => m.open()\n",
    "help/a_test.go": go_test("help", "", "print(pages)"),
    "main.go": go_file("main", "", 'func main() { print("main") }'),
    "e2e/a_test.go": go_test("e2e", '"os/exec"', 'exec.Command("m")'),
}
RUBY = {
    "lib/shop.rb": "class Shop\n  def add_tax = 'tax'\n  def shout_out = 'loud'\nend\n",
    "lib/tree.rb": "class Tree\n  def climb(n) = n ? climb(nil) : 'top'\nend\n",
    "config/mail.rb": "class Mail\n  def set_up_relay = 'relay'\nend\n",
    "app/pages.rb": "class Pages < Web::Base\n  def show = 'page'\nend\n",
    "spec/app_helper.rb": "require_relative '../config/environment'\n",
    "web/menu.js": "console.log('menu')\n",
    "spec/tax_spec.rb": "it('adds') { @shop.add_tax }\n",
    "spec/shout_spec.rb": "it('shouts') { @shop.shout_out; @mail.set_up_relay }\n",
    "spec/pages_spec.rb": "require 'app_helper'\nit('shows') { get '/' }\n",
}
JAVA = {
    "src/main/Shop.java": 'class Shop {\n  String tax() { return "tax"; }\n  void shout() {}\n}\n',
    "src/test/TaxTest.java": "class TaxTest {\n  @Test void it() { new Shop().tax(); }\n}\n",
    "src/test/ShoutTest.java": "class ShoutTest {\n  @Test void it() { new Shop().shout(); }\n}\n",
    "src/test/Base.java": 'abstract class Base {\n  @Test void all() { say("base"); }\n}\n',
    "src/test/HeirTest.java": "class HeirTest extends Base {}\n",
}
COMPILED = {
    "src/Money.kt": 'fun round() = "round"\n',
    "src/Rates.kt": '@file:JvmName("Fx")\npackage fx\nfun rate() = "rate"\n',
    "src/test/RoundTest.java": "class RoundTest {\n  @Test void it() { MoneyKt.round(); }\n}\n",
    "src/test/RateTest.java": "import fx.Fx;\nclass RateTest { @Test void it() { Fx.rate(); } }\n",
    "log.c": 'void say() {}\n__attribute__((constructor)) static void boot() { "boot"; }\n',
    "tests/test_log.c": "void say();\nint main() { say(); }\n",
    "Cargo.toml": '[package]\nname = "m"\n',
    "src/lib.rs": 'pub struct Id;\nimpl From<u8> for Id {\n fn from(_: u8) -> Id { "id"; Id }\n}\n',
    "tests/made.rs": "use m::Id;\n#[test]\nfn it() { let _ = Id; }\n",
    "tests/into.rs": "use m::Id;\n#[test]\nfn it() { let _id: Id = 1.into(); }\n",
}
INDIRECT = {
    "hooks.js": "export function onPaid() { return 'paid' }\n",
    "hooks.test.js": jest_file("import * as all from './hooks'", "register(all)"),
    "steps.js": "exports.toPay = function () { return 'pay' }\n",
    "steps.test.js": jest_file("const all = require('./steps')", "Object.values(all)"),
    "_base.scss": "a { color: red }\n",
    "theme.scss": "@use 'base';\n",
    "theme.test.js": jest_file("import './theme.scss'"),
    "pyproject.toml": '[project.scripts]\nshop = "till:run_till"\n',
    "till.py": "def run_till(): return 'rung'\n",
    "shop.py": "import till\n",
    "test_cli.py": pytest_file("import os", "os.system(COMMAND)"),
}
WEB = {
    "app.py": """
        from flask import Flask
        app = Flask(__name__)
        @app.get("/bins/all")
        def bins(): return "bins!"
    """,
    "tests/test_bins.py": pytest_file("from app import app", "app.test_client().get('/bins/all')"),
    "tests/test_v2.py": pytest_file("from app import app", "app.test_client().get('/v2/all/x')"),
    "tests/test_far.py": pytest_file("from app import app", "app.test_client().get('/far')"),
    "page.js": "export function load() { return fetch('/bins/all') }\n",
    "page.test.js": jest_file("import { load } from './page'", "load()"),
    "e2e/bins.spec.ts": jest_file("import { test } from '@playwright/test'"),
}
OF_SHOP = "ring shout tax till"
# Each edit is of the first such text in a file, with the tests that it must choose.
EDITS = {
    "python": [
        ("shop.py", "RATE = 1", "RATE = 2", "tax"),
        ("shop.py", "wrapped", "x", "tax"),
        ("shop.py", '"ring"', "0", "ring"),
        ("shop.py", '"idle"', "0", "cli"),
        ("shop.py", "import os", "import os, re", ""),
        ("shop.py", "loud", "x", "cli shout"),
        ("shop.py", '"new"', "0", "ring till"),
        ("shop.py", '"till"', "0", "ring till"),
        ("shop.py", '    def __str__(self): return "till"\n', "", "ring till"),
        ("shop.py", '"3"', '"x"', f"cli {OF_SHOP}"),
        ("shop.py", '"warm"', "1 / 0", f"cli {OF_SHOP}"),
        ("bot/__init__.py", "bot", "x", "cli fill llm load"),
        ("bot/extra/dice.py", "six", "x", "cli load"),
        ("bot/forms/leave.md", "Leave", "x", "fill"),
        ("prompts/greet.md", "Hello", "x", "llm"),
        ("scripts/bump.py", "bumped", "x", "bump cli"),
        ("tool/__main__.py", "ready", "x", "cli"),
        ("jobs/nightly.py", "swept", "x", "cli"),
        ("support/plugin.py", "plugged", "x", "cli rows"),
        ("tests/db/conftest.py", "hook", "x", "rows"),
        ("tests/test_tax.py", "def", "# A remark.\ndef", "tax"),
        ("README.md", "Shop", "x", ""),
    ],
    "node": [
        ("src/sums.js", "'add'", "0", "add"),
        ("src/__snapshots__/sub.test.js.snap", "1", "2", "sub"),
        ("src/__mocks__/clock.js", "nine", "x", "clock"),
        ("src/rules/trim.ts", "trimmed", "x", "clean"),
        ("src/jsx-runtime.js", "element", "x", "view"),
        ("src/job.js", "done", "x", "pool"),
        ("src/look.css", "red", "blue", "look"),
        ("src/shape.ts", "'area'", "0", "shape"),
        ("src/shape.ts", "shapes", "x", "index shape"),
        ("src/index.ts", "\n", "\nexport * from './pool'\n", ""),
        ("tools/start.js", "started", "x", "add clean clock index look pool shape sub types view"),
    ],
    "go": [
        ("calc/a.go", '"one"', "0", "calc"),
        ("calc/a.go", '"two"', "0", "bill"),
        ("calc/b.go", '"init"', "0", "bill calc e2e"),
        ("calc/testdata/golden.txt", "gold", "x", "calc"),
        ("help/pages/usage.md", "Usage", "x", "e2e help"),
        ("help/menu.js", "opened", "x", "e2e help"),
        ("main.go", '"main"', "0", "e2e"),
    ],
    "ruby": [
        ("lib/shop.rb", "'tax'", "0", "pages tax"),  # A guess leads to it.
        ("config/mail.rb", "'relay'", "0", "pages shout tax"),
        ("lib/tree.rb", "'top'", "0", "pages"),
        ("app/pages.rb", "'page'", "0", "pages"),
        ("web/menu.js", "menu", "x", ""),
    ],
    "java": [
        ("src/main/Shop.java", '"tax"', '""', "TaxTest"),
        ("src/test/Base.java", '"base"', '""', "HeirTest"),
    ],
    "compiled": [
        ("src/Money.kt", '"round"', "0", "RoundTest"),
        ("src/Rates.kt", '"rate"', "0", "RateTest"),
        ("log.c", '"boot"', "0", "log"),
        ("src/lib.rs", '"id"', "0", "into made"),
    ],
    "indirect": [
        ("hooks.js", "'paid'", "0", "cli hooks"),
        ("steps.js", "'pay'", "0", "cli steps"),
        ("_base.scss", "red", "blue", "theme"),
        ("till.py", "'rung'", "0", "cli"),
    ],
    "web": [("app.py", "bins!", "x", "bins bins v2")],
}
PROJECTS = {"python": PYTHON, "node": NODE, "go": GO, "ruby": RUBY, "java": JAVA, "web": WEB}
PROJECTS |= {"compiled": COMPILED, "indirect": INDIRECT}


@pytest.fixture
def opened(tmp_path, warned):
    def open_with(files, start=""):
        git(tmp_path, "init", "-q")
        write(tmp_path, files)
        commit(tmp_path)
        return Project(tmp_path / start, on_warning=warned.append)

    return open_with


def subject_of(test):
    name = test.rpartition("/")[2].partition(".")[0]
    return name.removeprefix("test_").removesuffix("_spec")


@pytest.mark.parametrize("name", PROJECTS)
def test_an_edit_chooses_the_tests_that_may_run_it(opened, tmp_path, name):
    chosen, expected = {}, {}
    with opened(PROJECTS[name]) as project:
        for path, old, new, tests in EDITS[name]:
            text = (tmp_path / path).read_text()
            assert old in text
            (tmp_path / path).write_text(text.replace(old, new, 1))
            chosen[path, old] = sorted(map(subject_of, project.graph.tests(diff="HEAD")))
            expected[path, old] = sorted(tests.split())
            (tmp_path / path).write_text(text)
    assert chosen == expected


def test_impact_shows_the_same_tests_and_says_that_no_edge_leads_to_one(opened):
    with opened(PYTHON) as project:
        found = project.graph.impact("bump")
        assert (
            found.test_files
            == project.graph.tests("bump")
            == ["tests/test_bump.py", "tests/test_cli.py"]
        )
        assert not found.complete


def test_every_test_is_chosen_for_what_is_run_unseen_and_loaded_by_none(opened, warned):
    files = {path: PYTHON[path] for path in ("jobs/nightly.py", "tests/db/test_rows.py")}
    with opened(files | {"a.test.js": jest_file("")}) as project:
        assert project.graph.tests("sweep") == ["tests/db/test_rows.py"]
    assert warned == ["Every test in its language is chosen: sweep may be run unseen."]


def test_a_change_outside_a_subproject_chooses_every_test(opened, tmp_path, warned):
    files = {"svc/.codemem/keep": "", "svc/test_a.py": pytest_file("", "pass")}
    with opened(files, "svc") as project:
        write(tmp_path, {"README.md": "Words\n"})
        assert project.graph.tests(diff="HEAD") == []
        write(tmp_path, {"common/rates.py": "RATE = 1\n"})
        assert project.graph.tests(diff="HEAD") == ["test_a.py"]
    assert warned == ["Every test is chosen: no edge says what depends on ../common/rates.py."]


def test_a_test_that_was_not_read_is_always_chosen(opened):
    table = f"CASES = {list(range(4000))}\n" + pytest_file("", "pass")
    with opened({"shop.py": SHOP, "test_table.py": table}) as project:
        assert project.graph.tests("idle") == ["test_table.py"]


def test_a_file_that_was_not_read_may_lead_to_any_test(opened):
    table = f"from shop import idle\nCASES = {list(range(4000))}\nidle()\n"
    files = {"shop.py": SHOP, "table.py": table, "test_a.py": pytest_file("import table", "pass")}
    with opened(files) as project:
        assert project.graph.tests("idle") == ["test_a.py"]


def test_no_line_reads_as_an_option(opened):
    names = ("-a/test_a.py", "@b/test_b.py", "c/test_c\n--help\n.py")
    with opened({"uv.lock": "", **dict.fromkeys(names, pytest_file("", "pass"))}) as project:
        assert project.graph.tests("uv.lock") == ["./-a/test_a.py", "./@b/test_b.py", "./c"]


def test_a_test_that_its_runner_leaves_out_is_affected_and_not_chosen(opened, warned):
    slow = "//go:build slow\n\n" + GO["bill/a_test.go"]
    with opened(GO | {"bill/a_test.go": slow}) as project:
        found = project.graph.impact("Two")
        assert ([each.symbol for each in found.affected], found.tests) == (["TestIt"], [])
        assert project.graph.tests("Two") == []
    assert "does not take them: bill/a_test.go" in warned[0]


@pytest.mark.parametrize(("importers", "is_chosen"), [(1, True), (20, False)])
def test_a_crowd_of_namesakes_counts_unless_the_whole_suite_loads_the_file(
    opened, warned, importers, is_chosen
):
    crowd = pytest_file("import glue", "\n    ".join(["client().post()"] * 11))
    files = {
        "mail.py": "class Mail:\n    def post(self): ...\n",
        "glue.py": "import mail\n",
        "test_mail.py": pytest_file("from mail import Mail", "Mail().post()"),
        **{f"test_crowd{n}.py": crowd for n in range(4)},
        **{f"test_{n}.py": pytest_file("import glue", "pass") for n in range(importers)},
    }
    with opened(files) as project:
        assert ("test_crowd0.py" in project.graph.tests("Mail.post")) == is_chosen
    assert any("may be missing: nearly all load Mail.post" in each for each in warned) != is_chosen


def test_where_the_whole_suite_loads_a_file_only_strong_doubts_count(opened):
    views = """
        from web import guarded
        class Orders:
            columns = ["unit_price"]
            def unit_price(self): ...
        class Parts:
            columns = ["unit_price"]
            def unit_price(self): ...
        @guarded
        def table(): ...
        def page(): table()
    """
    files = {
        "views.py": views,
        "conftest.py": "import views\n",
        "test_orders.py": pytest_file("from views import Orders", "Orders().unit_price()"),
        "test_parts.py": pytest_file("from views import Parts", "Parts()"),
        "test_page.py": pytest_file("from views import page", "page()"),
        "test_tag.py": pytest_file("", "render('{% table %}')"),
        **{f"test_{n}.py": pytest_file("", "pass") for n in range(20)},
    }
    with opened(files) as project:
        assert project.graph.tests("Orders.unit_price") == ["test_orders.py"]
        assert sorted(project.graph.tests("table")) == ["test_page.py", "test_tag.py"]


def test_what_is_undecided_at_the_limit_is_chosen(opened, monkeypatch):
    for limit in ("_EFFORT", "_FEWEST_PLACES"):
        monkeypatch.setattr(f"codemem.graph.choice.choosing.{limit}", 0)
    with opened(PYTHON) as project:
        assert "tests/test_shout.py" in project.graph.tests("RATE")


@pytest.mark.parametrize(
    ("edits", "tests"),
    [
        ({"rates.py": None}, "bill"),
        ({"rates.py": None, "bill.py": "def total(): return 1\n"}, "bill"),
        ({"rates.py": None, "setup.cfg": "[x]\nplugin = rates\n"}, "bill menu other"),
        ({"hook.py": None}, "bill menu other"),
        ({"ui/index.js": None}, "menu"),
    ],
)
def test_a_deleted_file_chooses_the_tests_of_what_imported_it(opened, tmp_path, edits, tests):
    files = {
        "rates.py": "print('loaded')\n",
        "bill.py": "import rates\ndef total(): return 1\n",
        "hook.py": "print('run by a tool')\n",
        "test_bill.py": pytest_file("from bill import total", "total()"),
        "test_other.py": pytest_file("", "pass"),
        "ui/index.js": "console.log('loaded')\n",
        "main.js": "import ui from './ui/index'\n",
        "menu.test.js": jest_file("import './ui'"),
        **{path: text for path, text in edits.items() if path.endswith(".cfg")},
    }
    with opened(files) as project:
        for path, text in edits.items():
            (tmp_path / path).write_text(text) if text else (tmp_path / path).unlink()
        assert sorted(map(subject_of, project.graph.tests(diff="HEAD"))) == tests.split()


@pytest.mark.parametrize(
    ("test", "line"),
    [
        ("spec/cli_spec.rb", "it('runs') { out = `#{COMMAND}` }"),
        ("tests/CliTest.php", "<?php class CliTest { function testIt() { exec(C); } }"),
        ("test/CliTest.java", "class CliTest { void it() { getRuntime().exec(c); } }"),
    ],
)
def test_a_test_that_starts_a_process_may_run_any_program(opened, test, line):
    with opened({"tool.py": "print('ready')\n", test: line}) as project:
        assert project.graph.tests("tool.py") == [test]


def test_a_bundled_library_does_not_keep_a_test_from_being_searched(opened, monkeypatch):
    monkeypatch.setattr("codemem.graph.unseen.spellings._MOST_BYTES_FOR_A_WORD", 5000)
    monkeypatch.setattr("codemem.graph.choice.loading._SIZEABLE_SUITE", 1)
    files = {
        "tags.py": "def table(): ...\ndef page(): table()\n",
        "app.py": "import tags\n",
        "static/lib.min.js": "x.table();" * 2000,
        "test_tags.py": pytest_file("import app", "render('{% table %}')"),
        "test_other.py": pytest_file("import app", "pass"),
    }
    with opened(files) as project:
        assert project.graph.tests("table") == ["test_tags.py"]


def test_files_in_another_language_do_not_bring_the_limit_nearer(opened, monkeypatch):
    monkeypatch.setattr("codemem.graph.choice.choosing._FEWEST_PLACES", 0)
    monkeypatch.setattr("codemem.graph.choice.choosing._EFFORT", 12)
    files = {
        "shop.py": "def rate(): ...\ndef tax(): rate()\n",
        "test_tax.py": pytest_file("import shop", "shop.tax()"),
        "test_other.py": pytest_file("import shop", "pass"),
    }
    with opened(files | {f"ui/{n}.js": f"show({n})\n" for n in range(12)}) as project:
        assert project.graph.tests("rate") == ["test_tax.py"]


def test_a_spec_that_is_named_like_a_helper_is_a_test(opened):
    files = {
        "lib/utils.rb": "module Utils\n  def self.escape = 1\nend\n",
        "test/spec_utils.rb": "describe Utils do\n  it('escapes') { Utils.escape }\nend\n",
        "test/spec_helper.rb": "Utils.escape\n",
    }
    with opened(files) as project:
        assert project.graph.tests("escape") == ["test/spec_utils.rb"]


def test_a_doctest_of_rust_is_chosen_by_what_it_names(opened):
    def documented(name, tags, example):
        return f"/// ```{tags}\n/// {example}\n/// ```\npub fn {name}() {{}}\n"

    files = {
        "Cargo.toml": '[package]\nname = "shop"\n',
        "src/lib.rs": "pub mod fees; pub mod cart; pub mod menu; pub mod prose;\n",
        "src/fees.rs": "fn rate() {}\npub fn fee() { rate() }\n",
        "src/cart.rs": documented("total", "should_panic", "shop::fees::fee();"),
        "src/menu.rs": documented("show", "", "shop::menu::show();"),
        "src/prose.rs": documented("tell", "text", "fee"),
    }
    with opened(files) as project:
        assert project.graph.tests("rate") == ["src/cart.rs"]
