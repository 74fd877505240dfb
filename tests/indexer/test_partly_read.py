"""Whatever could not be read in full is named, and costs grow in step with the input."""

import sys

import pytest

from indexer.projects import MemoryTree, extract
from support import write

ELSE_IFS = " else if (x == 1) g();\n"


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.js", "function f(x) { if (x) g();\n" + ELSE_IFS * 250 + "}"),
        ("A.java", "class A { void f() { if (x) g();\n" + ELSE_IFS * 500 + "} }"),
        ("a.go", "package a\nfunc f() { " + "g(" * 150 + ")" * 150 + " }"),
        ("a.py", "def f():\n    " + "g(" * 180 + ")" * 180),
    ],
)
def test_code_too_deep_to_read_is_named(path, text):
    assert extract(path, text).problem.startswith("nested too deeply at line")


def test_a_call_on_the_result_of_a_long_computation_is_kept():
    text = "def g(x): ...\ndef k(x): ...\ndef f(x):\n" + "    x = g(x)\n" * 79 + "    k(x)\n"
    assert {edge.target for edge in MemoryTree({"a.py": text}).resolve()["a.py"].edges} == {
        "g",
        "k",
    }


@pytest.mark.parametrize(
    ("path", "broken", "sound"),
    [
        ("tsconfig.json", '{"compilerOptions": {', '{"a": 1, // A comment.\n}'),
        ("package.json", "[]", "{}"),
        ("Cargo.toml", "[package", "[workspace]"),
        ("go.mod", "modul a", "module a"),
    ],
)
def test_a_broken_manifest_is_named_until_it_is_mended(project, shop, path, broken, sound):
    write(shop, {path: broken})
    assert [(file.path, file.reason[:7]) for file in project.index().skipped] == [(path, "imports")]
    write(shop, {path: sound})
    assert project.index().skipped == []


def test_interfaces_that_share_a_method_cost_in_step_with_their_number():
    def calls_made(count):
        text = "package a\n" + "".join(
            f"type I{n} interface {{ Reset(); M{n}() }}\ntype T{n} struct{{}}\n"
            f"func (t *T{n}) Reset() {{}}\nfunc (t *T{n}) M{n}() {{ t.Reset() }}\n"
            for n in range(count)
        )
        tree, events = MemoryTree({"a.go": text}), []
        sys.setprofile(lambda *_: events.append(None))
        try:
            edges = tree.resolve()["a.go"].edges
        finally:
            sys.setprofile(None)
        assert sum(edge.kind == "INHERITS" for edge in edges) == count
        return len(events)

    assert calls_made(200) < 12 * calls_made(20)
