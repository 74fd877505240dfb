"""Plants a sample of mutmut's small bugs in some packages, and prints those that pass the tests.

It needs `pip install mutmut pytest-cov`. Each mutant meets only tests that run its line, and at
most a few dozen of those, so the count of survivors is an upper bound.
"""

import argparse
import difflib
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from coverage import CoverageData
from mutmut.mutation.file_mutation import create_mutations

REPOSITORY = Path(__file__).parents[1]
PACKAGES = ("search", "history", "hub", "linker/bearing", "linker/parts")
TESTS = ("cases", "search", "history", "hub", "linker", "compatibility")
TESTS += ("recall/test_commits.py", "recall/test_meaning.py")
PYTEST = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
MOST_TESTS, MOST_SECONDS = 40, 300


def sample(root: Path, size: int, seed: int) -> Iterator[tuple[Path, str]]:
    """Yield a file, and its text with one mutation."""
    every = []
    for package in PACKAGES:
        for path in sorted((root / "src/codemem" / package).rglob("*.py")):
            module, mutations, *_ = create_mutations(str(path), path.read_text())
            every += [(path, module, mutation) for mutation in mutations]
    for path, module, mutation in random.Random(seed).sample(every, size):
        yield path, module.deep_replace(mutation.original_node, mutation.mutated_node).code


def contexts_in(covered: CoverageData, path: Path) -> list[str]:
    return [context for each in covered.contexts_by_lineno(str(path)).values() for context in each]


def tests_through(covered: CoverageData, path: Path, line: int) -> list[str]:
    """A constant, or a line that goes on from above, is taken to matter to its file's tests.

    A file of nothing but constants runs in no test, and is taken to matter to its folder's.
    """
    by_line = covered.contexts_by_lineno(str(path))
    nearest = max((number for number in by_line if number <= line), default=0)
    contexts = by_line.get(nearest, [""])
    if "" in contexts or len(contexts) == 1:
        contexts += contexts_in(covered, path)
    if not any(contexts):
        for other in sorted(path.parent.glob("*.py")):
            contexts += contexts_in(covered, other)
    names = list(dict.fromkeys(context.rpartition("|")[0] for context in contexts if context))
    random.Random(0).shuffle(names)
    own_first = sorted(names, key=lambda name: path.parent.name not in name)
    return own_first[:MOST_TESTS]


def survives(root: Path, path: Path, mutant: str, tests: list[str]) -> bool:
    original = path.read_text()
    path.write_text(mutant)
    try:
        command = [*PYTEST, "-x", *tests]
        done = subprocess.run(command, cwd=root, capture_output=True, timeout=MOST_SECONDS)
        if done.returncode > 2:
            raise SystemExit(done.stdout.decode() + done.stderr.decode())
        return done.returncode == 0
    except subprocess.TimeoutExpired:
        return False
    finally:
        path.write_text(original)
        shutil.rmtree(path.parent / "__pycache__", ignore_errors=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch).resolve()
        subprocess.run(["git", "checkout-index", "-a", f"--prefix={root}/"], cwd=REPOSITORY)
        os.environ["PYTHONPATH"] = str(root / "src")
        measured = [f"--cov=src/codemem/{package}" for package in PACKAGES]
        measuring = [*measured, "--cov-context=test", "--cov-report="]
        subprocess.run([*PYTEST, *measuring, *(f"tests/{t}" for t in TESTS)], cwd=root, check=True)
        covered = CoverageData(root / ".coverage")
        covered.read()
        survivors = 0
        for number, (path, mutant) in enumerate(list(sample(root, options.size, options.seed))):
            pair = path.read_text().splitlines(), mutant.splitlines()
            _, _, place, *change = difflib.unified_diff(*pair, n=0, lineterm="")
            line = abs(int(place.split()[1].split(",")[0]))
            tests = tests_through(covered, path, line)
            if not tests or survives(root, path, mutant, tests):
                survivors += 1
                print(f"{number} {path.relative_to(root)}:{line}", *change, sep="\n", flush=True)
        print(f"{survivors} of {options.size} survived.")


if __name__ == "__main__":
    main()
