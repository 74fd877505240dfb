"""Compare codemem's calls with those that a compiler, or rust-analyzer, resolves.

    npm install typescript
    node benchmarks/typescript_calls.cjs FOLDER > calls.jsonl
    java benchmarks/JavaCalls.java FOLDER > calls.jsonl
    benchmarks/csharp_calls.sh DOTNET_ROOT FOLDER > calls.jsonl
    go run benchmarks/go_calls.go FOLDER > calls.jsonl
    python benchmarks/rust_calls.py FOLDER index.lsif > calls.jsonl
    python benchmarks/compiler_calls.py FOLDER calls.jsonl [--failures]

A call is a line and the function that it reaches. `dispatch` edges and property reads are left
out, since the checker sees neither, and so is a line where it could not type a callee.
The folder must be a git repository or hold `.codemem/`, and is indexed afresh.
"""

import argparse
import json
from pathlib import Path

from codemem import Project

FUNCTIONS = """
MATCH (f:Function)-[:DEFINED_IN]->(file:CodeFile)
WHERE file.language IN ['typescript', 'java', 'csharp', 'go', 'rust']
AND NOT EXISTS { MATCH (f)-[:METHOD_OF {is_property: true}]->() }
RETURN f.function_id AS id, file.file_path AS path, f.line_start AS line, f.function_name AS name
"""
CALLS = """
MATCH (file:CodeFile)%s-[c:CALLS]->(f:Function)
WHERE file.language IN ['typescript', 'java', 'csharp', 'go', 'rust'] AND c.resolution <> 'dispatch'
RETURN file.file_path AS path, c.line_numbers AS lines, f.function_id AS id, c.resolution AS how
"""


def our_calls(folder):
    """Return the functions, as path, line and name; and how each call was resolved."""
    with Project(folder) as project:
        project.index(full=True, history=0)
        functions = {f["id"]: (f["path"], f["line"], f["name"]) for f in project.query(FUNCTIONS)}
        rows = project.query(CALLS % "") + project.query(CALLS % "<-[:DEFINED_IN]-(:Function)")
    return set(functions.values()), {
        (row["path"], line, functions[row["id"]]): row["how"]
        for row in rows
        if row["id"] in functions
        for line in json.loads(row["lines"])
    }


def checker_calls(report, functions):
    """Return the calls that reach a function of the project, and the lines that are not typed."""
    calls, untyped = set(), set()
    for path, line, is_typed, targets in map(json.loads, report.read_text("utf-8").splitlines()):
        calls.update((path, line, target) for target in functions & set(map(tuple, targets)))
        if not is_typed:
            untyped.add((path, line))
    return calls, untyped


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("report", type=Path)
    parser.add_argument("--failures", action="store_true", help="list missed and wrong calls")
    options = parser.parse_args()
    functions, found = our_calls(options.folder)
    expected, untyped = checker_calls(options.report, functions)
    suffixes = {Path(path).suffix for path, _, _ in expected}
    found = {call: how for call, how in found.items() if Path(call[0]).suffix in suffixes}
    judged = {call for call in found if call in expected or call[:2] not in untyped}
    failures = {"missed": expected - judged, "wrong": judged - expected}
    for label, calls in failures.items() if options.failures else ():
        for path, line, (file, declared_at, name) in sorted(calls):
            print(f"{label} {path}:{line} {file}:{declared_at}:{name}")
    right = len(judged & expected)
    print(f"precision {right / len(judged):.3f} of {len(judged)}")
    for how in sorted({found[call] for call in judged}):
        own = {call for call in judged if found[call] == how}
        print(f"  {how} {len(own & expected) / len(own):.3f} of {len(own)}")
    print(f"recall {right / len(expected):.3f} of {len(expected)}")


if __name__ == "__main__":
    main()
