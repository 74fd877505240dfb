"""Compares the calls that cross the hub with those of the same code indexed as one project.

    python benchmarks/hub_agreement.py USER LIBRARY... [-v]

Each is a git checkout, and is cloned first. A call is a line, and what it calls.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from codemem import Project
from codemem.sync.need import CURRENT, EVERY_FILE

ALL = 10**6


def through_the_hub(project):
    calls = {}
    for source in catalog_of(project).files.sources():
        for callee in project.graph.callees(source.path, limit=ALL, everywhere=True).calls:
            if callee.repository and callee.kind == "function":
                there = f"{callee.repository}/{callee.path}", callee.symbol, callee.line
                calls |= {(source.path, line, *there): callee.relation for line in callee.lines}
    return calls


def as_one_project(project, prefix):
    """Return how sure each call is."""
    catalog, calls = catalog_of(project), {}
    for path, edge in catalog.edges.every():
        if edge.kind == "CALLS" and path.startswith(prefix) and not edge.path.startswith(prefix):
            callee = catalog.files.definition(edge.path, edge.target)
            for line in edge.lines:
                call = path.removeprefix(prefix), line, edge.path, callee.name, callee.line
                calls[call] = edge.label
    return calls


def catalog_of(project):
    return project._core.view(EVERY_FILE._replace(edges=CURRENT)).catalog


def found_backward(scratch, user, calls):
    """Count the calls that `callers` in the library lists too."""
    found = 0
    by_callee = {}
    for path, line, there, _, at in calls:
        by_callee.setdefault((there, at), []).append((path, line))
    for (there, at), sites in by_callee.items():
        library, _, path = there.partition("/")
        with Project(scratch / library) as project:
            callers = project.graph.callers(f"{path}:{at}", limit=ALL, everywhere=True).calls
        listed = {(c.path, line) for c in callers if c.repository == user for line in c.lines}
        found += len(listed.intersection(sites))
        if "-v" in sys.argv and (lacking := set(sites) - listed):
            print("not backward", there, at, len(lacking))
    return found


def main(scratch, checkouts):
    user = checkouts[0].name
    for checkout in checkouts:
        subprocess.run(["git", "clone", "-q", checkout, scratch / checkout.name], check=True)
        copy = scratch / ".together" / checkout.name
        shutil.copytree(scratch / checkout.name, copy, ignore=shutil.ignore_patterns(".git"))
        with Project(scratch / checkout.name) as project:
            project.publish()
    with Project(scratch / user) as project:
        labelled = through_the_hub(project)
    apart = set(labelled)
    guessed = {call for call, how in labelled.items() if how == "guess"}
    with Project(scratch / ".together") as project:
        together = as_one_project(project, f"{user}/")
    sure = {call for call, how in together.items() if how in ("exact", "inferred")}
    print(f"as one project, sure: {len(sure)}; of these through the hub: {len(sure & apart)}")
    print(f"through the hub: {len(apart)}; of these as one project: {len(apart & together.keys())}")
    print(f"guesses: {len(guessed)}; of these as one project: {len(guessed & together.keys())}")
    print(f"listed by callers in the library: {found_backward(scratch, user, apart)}")
    if "-v" in sys.argv:
        for heading, calls in (("missed", sure - apart), ("extra", apart - together.keys())):
            for call in sorted(calls):
                print(heading, *call)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"CODEMEM_HUB": f"{folder}/hub.db", "XDG_DATA_HOME": f"{folder}/.data"}
        main(Path(folder), [Path(each).resolve() for each in sys.argv[1:] if each != "-v"])
