"""Compares `history` with `git log -L` on a sample of a clone's functions.

python benchmarks/history_agreement.py CLONE [COUNT]
"""

import random
import re
import subprocess
import sys
import time
from collections import Counter

from codemem import Project


def by_git(root: str, path: str, first: int, last: int) -> set[str]:
    command = ["git", "log", "--no-merges", "-s", "--format=%H", f"-L{first},{last}:{path}"]
    printed = subprocess.run(command, cwd=root, capture_output=True, text=True, check=True).stdout
    return set(re.findall("^[0-9a-f]{40}$", printed, re.MULTILINE))


def main(root: str, count: str = "30") -> None:
    tally: Counter[str] = Counter()
    seconds: Counter[str] = Counter()
    with Project(root) as project:
        functions = project.query(
            "MATCH (f:Function)-[:DEFINED_IN]->(c:CodeFile) WHERE NOT c.is_test"
            " AND f.line_end - f.line_start >= 5 AND f.decorators = '[]'"
            " RETURN c.file_path AS path, f.line_start AS first, f.line_end AS last"
            " ORDER BY path, first"
        )
        for row in random.Random(0).sample(functions, int(count)):
            started = time.perf_counter()
            commits = project.history(f"{row['path']}:{row['first']}", limit=10_000).commits
            between = time.perf_counter()
            theirs = by_git(root, **row)
            seconds.update(ours=between - started, git=time.perf_counter() - between)
            ours = {commit.hash for commit in commits}
            tally.update(both=len(ours & theirs), ours=len(ours - theirs), git=len(theirs - ours))
    print(
        f"Commits in both {tally['both']}, ours alone {tally['ours']}, git's alone {tally['git']}"
    )
    print(f"Time, as a share of git's: {seconds['ours'] / seconds['git']:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
