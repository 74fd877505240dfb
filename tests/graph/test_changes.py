"""What a diff is seen to change."""

import pytest

from codemem import Project
from codemem.sync.need import ALL_CODE, Need
from support import commit, git, write

CART = "import os\n\ndef keep():\n    return 1\n\ndef total(x):\n    check(x)\n    return x\n"
PRICES = "export function keep() {\n  return 1\n}\n\nexport function share() {\n  return 2\n}\n"
SHOP = "class Shop:\n    def open(self):\n        return 1\n"
OVERLOADS = "class A {\n  void f(int a) {}\n  void f() {}\n}\n"
GO = 'package a\n\nimport (\n\t"fmt"\n)\n\n// Add adds.\nfunc Add() { fmt.Print() }\n'


@pytest.fixture
def edited(tmp_path):
    def edit(before, after):
        git(tmp_path, "init", "-q")
        write(tmp_path, before)
        commit(tmp_path)
        write(tmp_path, after)
        return Project(tmp_path)

    return edit


def changes_in(project):
    with project:
        changes = project._core.view(Need(ALL_CODE, diff="HEAD")).changes
    return [f"{'inert' if c.is_inert else c.change} {c.place.name}" for c in changes]


@pytest.mark.parametrize(
    ("path", "text", "old", "new", "expected"),
    [
        ("a.py", CART, "    check(x)", "", ["body total"]),
        ("a.py", CART, "total(x)", "total(x, y)", ["signature total"]),
        ("a.py", CART, "def total", "@cached\ndef total", ["signature total"]),
        ("a.py", CART, "def keep", "def hold", ["added hold", "removed keep"]),
        ("a.py", CART, "import os", "import os, re  \n# Carts.", ["inert a.py"]),
        ("a.py", CART, "import os", "from guards import check", ["inert a.py", "body total"]),
        ("a.py", CART, "import os", "import os\nos.nice(1)", ["body a.py"]),
        ("a.py", CART, "return 1", "return 1 +", ["body a.py", "body keep"]),
        ("a.py", "from b import *\n", "b", "c", ["body a.py"]),
        ("a.py", "from b import go\ngo()\n", "from b", "from c", ["body a.py"]),
        ("a.py", "A=1\nB=2\nC=3\n", "A=1\nB=2\nC=3", "B=2\nC=3\nA=1", ["moved A"]),
        ("a.py", SHOP, "1\n", "1\n\n    def shut(self): ...\n", ["added Shop.shut"]),
        ("a.py", SHOP, "Shop:", "Shop(Base):", ["signature Shop"]),
        ("a.py", SHOP, "Shop:", "Shop:\n    size = 1", ["body Shop"]),
        ("a.ts", PRICES, "\nexport function share() {\n  return 2\n}\n", "", ["removed share"]),
        ("a.ts", PRICES, "export function share", "function share", ["signature share"]),
        ("a.ts", PRICES, "\n\n", "\n/** Halves. */\n", ["inert a.ts"]),
        ("a.ts", PRICES, "\n\n", "\nimport './polyfill'\n", ["body a.ts"]),
        ("a.ts", "export { a } from './a'\n", "\n", "\nexport * from './b'\n", ["inert a.ts"]),
        ("a.js", "module.exports = { a }\n", "a }", "a, b }", ["inert a.js"]),
        ("a.go", GO, '"fmt"', '"fmt"\n\t"os"', ["inert a.go"]),
        ("a.go", GO, '"fmt"', '"fmt"\n\t_ "embed"', ["body a.go"]),
        ("a.go", GO, "package", "//go:build linux\n\npackage", ["body a.go"]),
        ("a.rs", "pub use a::{One};\n", "One", "One, Two", ["inert a.rs"]),
        ("a.rb", "require 'a'\n", "\n", "\nrequire 'b'\n", ["inert a.rb"]),
        ("a.rb", "require 'a'\n", "'a'", "'b'", ["body a.rb"]),
        ("a.c", '#include "a.h"\n', "\n", "\n#include <b.h>\n", ["inert a.c"]),
        ("a.php", "<?php\nuse A\\B;\n", ";", ";\nuse A\\C;", ["inert a.php"]),
        ("A.cs", "using A;\n", ";", ";\nusing B;", ["inert A.cs"]),
        ("A.java", "import a.B;\nclass A { B b; }\n", "a.B", "c.B", ["inert A.java", "body A"]),
        ("A.java", OVERLOADS, "  void f(int a) {}\n", "", ["removed A.f"]),
    ],
)
def test_each_change_has_its_kind(edited, path, text, old, new, expected):
    assert changes_in(edited({path: text}, {path: text.replace(old, new)})) == expected


def test_what_goes_to_another_file_is_moved(edited):
    project = edited({"a.py": CART + SHOP}, {"a.py": CART, "b.py": SHOP})
    assert changes_in(project) == ["inert b.py", "moved Shop", "moved Shop.open"]


@pytest.mark.parametrize(
    ("path", "old", "new", "affected"),
    [
        ("index.ts", "\n", "\nexport { keep } from './a'\n", []),
        ("index.ts", "share", "keep", ["use.ts"]),
        ("a.ts", "export function share", "function share", ["use.ts"]),
    ],
)
def test_only_those_who_take_a_withdrawn_name_are_affected(edited, path, old, new, affected):
    files = {
        "a.ts": PRICES,
        "index.ts": "export { share } from './a'\n",
        "use.ts": "import { share } from './index'\nshare()\n",
        "other.ts": "import * as all from './index'\n",
    }
    with edited(files, {path: files[path].replace(old, new)}) as project:
        found = project.graph.impact(diff="HEAD")
    assert ([each.path for each in found.affected], len(found.changed)) == (affected, 1)


def test_a_local_is_no_use_of_a_removed_function_of_its_name(edited):
    files = {
        "a.ts": PRICES,
        "form.ts": "function form() {\n  const [share] = state()\n  share()\n}\n",
        "use.ts": "import { share } from './a'\nfunction use() {\n  share()\n}\n",
    }
    with edited(files, {"a.ts": PRICES.partition("\n\n")[0]}) as project:
        assert {each.path for each in project.graph.impact(diff="HEAD").affected} == {"use.ts"}
