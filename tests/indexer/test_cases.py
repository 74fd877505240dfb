"""Runs the tiny projects in `cases/`, whatever their language.

In a Markdown file, each `##` heading starts a project, and each fenced block is one of its files,
named on the opening fence. A comment lists the edges that start on its line:

    cart.total()  # calls: Cart.total (inferred), shop/gift.py:Gift.total (dispatch)
    class Gift extends Cart {}  // inherits: Cart; imports: shop/cart.ts

A target is a definition's key, after its path if the key is not unique, or a file's path. A label
is checked where one is given. A missing edge fails, and so does an unmarked one: always for calls,
and for another kind of edge in a project that marks any of that kind.
"""

import re
from pathlib import Path

import pytest

from indexer.projects import MemoryTree
from markdown_cases import cases_in

KINDS = "calls|contains|imports|inherits|method_of|overrides|references|uses"
MARK = re.compile(rf"(?:#|//|;|--) ({KINDS}): ([^;\n]+)")
TARGET = re.compile(r"(\S+)(?: \((\w+)\))?")


def locate(tree, target):
    if target in tree.languages:
        return target, ""
    path, _, key = target.rpartition(":")
    paths = [path] if path else tree.languages
    found = [(p, key) for p in paths for d in tree.facts(p).named if d.key == key]
    assert len(found) == 1, f"{target} names {len(found)} definitions"
    return found[0]


def marked_edges(tree, files):
    marked = {}
    for path in tree.languages:
        for number, line in enumerate(files[path].split("\n"), 1):
            for kind, targets in MARK.findall(line):
                for written in targets.strip().split(", "):
                    target, label = TARGET.fullmatch(written).groups()
                    start = 0 if kind in ("imports", "contains") else number
                    marked[kind.upper(), path, start, *locate(tree, target)] = label
    return marked


def found_edges(tree):
    found = {}
    for path, resolved in tree.resolve().items():
        lines = {definition.key: definition.line for definition in tree.facts(path).definitions}
        for edge in resolved.edges:
            for line in edge.lines or [lines.get(edge.source, 0)]:
                found[edge.kind, path, line, edge.path, edge.target] = edge.label
    return found


@pytest.mark.parametrize("case", cases_in(Path(__file__).parent / "cases"))
def test_edges_are_exactly_those_marked(case):
    tree = MemoryTree(case.files)
    marked = marked_edges(tree, case.files)
    kinds = {"CALLS"} | {kind for kind, *_ in marked}
    found = {
        edge: label if marked.get(edge, True) else None
        for edge, label in found_edges(tree).items()
        if edge[0] in kinds
    }
    assert not [tree.facts(path).problem for path in tree.languages if tree.facts(path).problem]
    assert found == marked
