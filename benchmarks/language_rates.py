"""Compare the CPU time of a cold index, per line, with that of a Python project.

    python benchmarks/language_rates.py PYTHON_FOLDER FOLDER...

Each folder is copied, and indexed twice in turn with the others. The lesser time counts, less
that of an empty project.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from measuring import run

from codemem.indexer.registry import dialect_of

INDEX = [sys.executable, "-m", "codemem", "index", ".", "--history", "0"]


def copy_sources(folder, copy):
    """Leave out documents, which indexing reads as well. Return the number of lines."""
    shutil.copytree(folder, copy, ignore=shutil.ignore_patterns(".*", "*.md", "*.rst"))
    sources = [path for path in copy.rglob("*") if path.is_file() and dialect_of(path.name)]
    return sum(path.read_bytes().count(b"\n") for path in sources)


def cpu_seconds(project):
    shutil.rmtree(project / ".codemem", ignore_errors=True)
    return run(INDEX, project).cpu


def main():
    with tempfile.TemporaryDirectory() as scratch:
        empty = Path(scratch, "empty")
        empty.mkdir()
        copies = {Path(scratch, Path(folder).name): folder for folder in sys.argv[1:]}
        lines = {copy: copy_sources(folder, copy) for copy, folder in copies.items()}
        rounds = [{project: cpu_seconds(project) for project in (empty, *lines)} for _ in range(2)]
    least = {project: min(times[project] for times in rounds) for project in rounds[0]}
    rates = {project: (least[project] - least[empty]) / count for project, count in lines.items()}
    python = next(iter(rates.values()))
    for project, rate in rates.items():
        print(f"{project.name:<16}{lines[project]:>9,}{rate * 1e6:>7.0f} µs{rate / python:>7.2f}")


if __name__ == "__main__":
    main()
