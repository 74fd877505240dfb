import random
import re

import pytest

from codemem.indexer.languages.python.reading import LANGUAGE
from codemem.schema import code
from indexer.projects import MemoryTree

MODULES = [f"m{number}" for number in range(5)]
STATEMENTS = [
    "return {m}.make(x)",
    "return {m}.Thing(x)",
    "return {m}.Thing(x).run(x)",
    "return [x, {m}.shared]",
    "return x.held",
    "x.run({m}.Thing(x))",
    "x.held = {m}.make(x)",
    "x.only_{m}()",
    "x = x[0]",
    "x = {m}.shared",
]


def random_module(chance, name):
    def body(indent):
        lines = [s.format(m=chance.choice(MODULES)) for s in chance.sample(STATEMENTS, 2)]
        return "".join(" " * indent + line + "\n" for line in lines)

    base = chance.choice(["", f"{chance.choice(MODULES)}.Thing"])
    method = chance.choice(["run", f"only_{name}"])
    return [
        f"import {', '.join(MODULES)}\n",
        f"def make(x):\n{body(4)}",
        f"class Thing({base}):\n    def __init__(self, x):\n        self.held = x\n",
        f"    def {method}(self, x):\n        self.held.run(self)\n{body(8)}",
        f"shared = {chance.choice(MODULES)}.make(Thing(None))\n",
    ]


@pytest.mark.parametrize("seed", range(8))
def test_incremental_equals_cold_in_tangled_code(seed):
    chance = random.Random(seed)
    parts = {f"{name}.py": random_module(chance, name) for name in MODULES}
    tree = MemoryTree({path: "".join(lines) for path, lines in parts.items()})
    resolved = tree.resolve()
    for _ in range(10):
        name, part = chance.choice(MODULES), chance.randrange(5)
        path = f"{name}.py"
        if path not in parts:
            parts[path] = random_module(chance, name)
        elif part:
            parts[path][part] = random_module(chance, name)[part]
        else:
            del parts[path], resolved[path]
        tree.write(path, "".join(parts[path]) if path in parts else None)
        resolved |= tree.resolve()
        cold = MemoryTree({path: "".join(lines) for path, lines in parts.items()})
        cold.languages = dict(reversed(cold.languages.items()))  # Order must not matter either.
        assert resolved == cold.resolve()


def test_a_new_file_affects_only_those_that_it_concerns():
    tree = MemoryTree({"lib/app/main.py": "import extra\n", "other.py": "import os\n"})
    tree.resolve()
    tree.write("extra.py", "")
    assert set(tree.resolve()) == {"extra.py", "lib/app/main.py"}
    tree.write("lib/app/__init__.py", "")
    assert tree.resolve()["lib/app/main.py"].module == "app.main"


def test_the_name_of_a_root_package_follows_edits():
    def main_has_edges(path, text):
        tree.write(path, text)
        return bool(tree.resolve()["main.py"].edges)

    tree = MemoryTree({"main.py": "from app.core import run\n", "core.py": "def run(): ...\n"})
    assert not tree.resolve()["main.py"].edges
    assert main_has_edges("__init__.py", "")
    assert not main_has_edges("other.py", "from app.db import models\n")
    assert main_has_edges("other.py", "")
    assert not main_has_edges("__init__.py", None)


def test_an_edit_spreads_only_as_far_as_answers_change():
    library = "class A:\n    def run(self): ...\nclass B(A): ...\ndef make():\n    return A()\n"
    user = "from library import make\nmake().run()\n"
    tree = MemoryTree({"library.py": library, "user.py": user, "other.py": "import library\n"})
    tree.resolve()
    tree.write("library.py", "\n\n" + library.replace("    return", "    print()\n    return"))
    assert set(tree.resolve()) == {"library.py"}
    tree.write("library.py", library.replace("return A", "return B"))
    assert set(tree.resolve()) == {"library.py", "user.py"}


def test_half_written_code_never_crashes():
    chance = random.Random(0)
    tokens = re.findall(r"\w+|\s+|.", "".join(random_module(chance, "m0")))
    noise = ["(", ")", "[", "]", ":", "@", "*", "=", '"', "lambda ", "if ", "with ", "except "]
    for _ in range(200):
        broken = list(tokens)
        for _ in range(4):
            broken[chance.randrange(len(broken))] = chance.choice(noise)
        assert list(MemoryTree({"m0.py": "".join(broken)}).resolve()) == ["m0.py"]


def test_long_chains_end():
    files = {f"m{n}.py": f"from m{n + 1} import f, C as B\nclass C(B): ...\n" for n in range(300)}
    files["m300.py"] = "def f(): ...\nclass C: ...\nx = C()\n" + "x = (x, x.y(x))\n" * 500
    resolved = MemoryTree(files).resolve()
    assert code.Edge(code.INHERITS, "C", "m1.py", "C") in resolved["m0.py"].edges


def test_a_class_that_leaves_a_method_abstract_is_abstract():
    source = (
        "class A(ABC):\n    @abstractmethod\n    def f(self): ...\n"
        "class B(A): ...\n"
        "class C(B):\n    def f(self): ...\n"
    )
    assert MemoryTree({"a.py": source}).resolve()["a.py"].flags == {"B": code.ABSTRACT}


def test_module_names_count_from_the_import_root():
    names = {
        "src/shop/__init__.py": "shop",
        "src/shop/cart.py": "shop.cart",
        "src/company/plugin/__init__.py": "company.plugin",
        "services/api/app/__init__.py": "app",
        "services/api/app/data/seed.py": "app.data.seed",
        "scripts/deploy.py": "scripts.deploy",
        "setup.py": "setup",
    }
    resolved = MemoryTree(dict.fromkeys(names, "")).resolve()
    assert {path: file.module for path, file in resolved.items()} == names


def test_test_files_are_told_from_testing_tools():
    assert all(map(LANGUAGE.is_test, ["tests/util.py", "test/a.py", "a/test_b.py", "conftest.py"]))
    assert not any(map(LANGUAGE.is_test, ["django/test/client.py", "flask/testing.py"]))


def test_a_framework_comes_and_goes_with_its_only_import():
    fixture = "class App:\n    def run(self): ...\n@fixture\ndef app():\n    return App()\n"
    files = {"conftest.py": fixture, "test_a.py": "def test_a(app):\n    app.run()\n", "b.py": ""}
    tree = MemoryTree(files)
    tree.resolve()
    tree.write("b.py", "import pytest\n")
    assert [edge.target for edge in tree.resolve()["test_a.py"].edges] == ["App.run", "app"]
    tree.write("b.py", "")
    assert tree.resolve()["test_a.py"].edges == []
