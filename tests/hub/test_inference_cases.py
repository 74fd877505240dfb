"""Runs the indexer's cases across two repositories.

A case is published whole, as a library. Then each of its files is in turn a project of its own,
which imports the rest from there. The hub may miss a call that the case marks, and may invent none.
"""

import json
import math
import posixpath
import re
from pathlib import Path

from codemem.hub.depending import Depending
from codemem.hub.joining import Joiner
from codemem.hub.publication import enclosing_modules
from codemem.indexer.facets.registry import REGISTRY
from codemem.indexer.registry import dialect_of
from codemem.schema import trails
from codemem.schema.code import CLASS, FUNCTION
from codemem.schema.hub import Dependency, Package, Scope
from indexer.projects import MemoryTree
from indexer.test_cases import marked_edges
from markdown_cases import cases_in

CASES = cases_in(Path(__file__).parents[1] / "indexer" / "cases")
MANIFESTS = {"node": {"package.json": '{"name": "library"}'}}


def as_a_user(path, text, library, module):
    """Return the file as another project would have it, line for line."""
    family = dialect_of(path).family
    if family == "node":
        folder = posixpath.join("library", posixpath.dirname(path))
        relative = r"""(?<=["'])\.\.?/[^"'\n]*"""
        return re.sub(relative, lambda found: posixpath.normpath(f"{folder}/{found[0]}"), text)
    lines = text.split("\n")
    for each in library.facts(path).definitions if family == "python" else ():
        if each.kind == CLASS and each.parent < 0:
            lines[each.line - 1 : each.last_line] = [""] * (each.last_line - each.line + 1)
            lines[each.line - 1] = f"from {module} import {each.name}"
    return "\n".join(lines)


def calls_across(files):
    """Return the calls that the case marks, and those that the hub finds."""
    family = dialect_of(next(filter(dialect_of, files))).family
    if not REGISTRY.if_any(family):
        return set(), set()
    library = MemoryTree(MANIFESTS.get(family, {}) | files)
    borders = {path: trails.Border.read(each.border) for path, each in library.resolve().items()}
    scopes = [
        Scope(path, owner, json.dumps(names))
        for path, border in borders.items()
        for owner, names in border.scopes.items()
    ]
    modules = {each.owner for each in scopes if "::" not in each.owner}
    scopes += [Scope("", module, "{}") for module in enclosing_modules(modules)]
    depending = Depending([("library", Package("it", ""))], [("user", Dependency("it", "", 0))])
    joiner = Joiner([("library", each) for each in scopes], depending, math.inf)
    functions = {
        (path, each.key)
        for path in borders
        for each in library.facts(path).definitions
        if each.kind == FUNCTION
    }
    found = set()
    for path, border in borders.items():
        module = next((o for o in border.scopes if "::" not in o), "").partition(":")[2]
        moved = f"user{posixpath.splitext(path)[1]}"
        user = MemoryTree({moved: as_a_user(path, files[path], library, module)})
        for use in trails.Border.read(user.resolve()[moved].border).uses:
            for end in joiner.ends("user", use.how, use.trail):
                if end.how == trails.CALLED and end.is_sure and (end.path, end.key) in functions:
                    found |= {(path, line, end.path, end.key) for line in use.lines}
    return {edge[1:] for edge in marked_edges(library, files) if edge[0] == "CALLS"}, found


def test_the_hub_finds_calls_that_are_marked_and_no_others():
    results = {case.id: calls_across(case.values[0].files) for case in CASES}
    invented = {name: found - marked for name, (marked, found) in results.items() if found - marked}
    assert invented == {}
    assert sum(len(found) for _, found in results.values()) >= 72
