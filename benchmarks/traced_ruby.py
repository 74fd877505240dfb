"""The precision of Ruby's calls, against a traced run of a project's tests.

    cd FOLDER; TRACE=trace.json ruby -r CODEMEM/benchmarks/traced_ruby.rb TESTS
    python benchmarks/traced_ruby.py FOLDER trace.json [--failures]

An edge is judged on each of its lines that was seen to call a method of its target's name, the
project's or a library's. It is right if that was its target, or an override of it.
"""

import argparse
import json
from collections import Counter, defaultdict
from pathlib import Path

from codemem import Project
from codemem.indexer.registry import dialect_of, load
from codemem.schema.code import CALLS, OVERRIDES
from codemem.sync.need import CURRENT, EVERY_FILE


def edges_of(folder):
    with Project(folder) as project:
        project.index(history=0)
        core = project._core
        catalog = core.run(lambda: core.view(EVERY_FILE._replace(edges=CURRENT))).catalog
        return list(catalog.edges.every())


def functions_in(folder, paths):
    """Return the key of the function that each line of these files defines."""
    return {
        (path, definition.line): (path, definition.key)
        for path in paths
        if path.endswith(".rb")
        for definition in load(dialect_of(path)).extract((folder / path).read_bytes()).definitions
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("trace", type=Path)
    parser.add_argument("--failures", action="store_true")
    options = parser.parse_args()
    edges, traced = edges_of(options.folder), json.loads(options.trace.read_text())
    functions = functions_in(options.folder, {target for *_, target, _ in traced})
    overridden = defaultdict(list)
    for path, edge in edges:
        if edge.kind == OVERRIDES:
            overridden[path, edge.source].append((edge.path, edge.target))
    ran = defaultdict(list)
    for path, line, name, *target in traced:
        reached = [functions.get(tuple(target))]
        for function in reached:
            reached += [each for each in overridden[function] if each not in reached]
        ran[path, line, name] += reached
    judged, right = Counter(), Counter()
    for path, edge in (pair for pair in edges if pair[1].kind == CALLS):
        name = edge.target.partition("#")[0].rpartition(".")[2]
        for line in (line for line in set(edge.lines) if (path, line, name) in ran):
            is_right = (edge.path, edge.target) in ran[path, line, name]
            judged[edge.label] += 1
            right[edge.label] += is_right
            if options.failures and not is_right:
                print(f"{edge.label} {path}:{line} {edge.target}, but {ran[path, line, name][0]}")
    for label, count in sorted(judged.items()):
        print(f"{label}: {right[label] / count:.3f} of {count}")


if __name__ == "__main__":
    main()
