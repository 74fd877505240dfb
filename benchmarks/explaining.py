"""Asks `explain` about real bugs, at the commit before each fix, and compares it with grep.

    python benchmarks/explaining.py CLONE [COUNT] [--list]

The cases are the newest fixes whose message has twelve words or more, and that edited one to three
functions outside the tests. The message stands for the bug's description. `--list` only names them.

A hit has every line of every edited function in one answer. grep is helped twice: it tries the
message's words in the order of their rarity in the source, until each function has had a match, and
it then reads just those functions, with one call for each file.
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from codemem import Project
from codemem.git.patches import PATCH, FileDiff, read_patch
from codemem.indexer.registry import dialect_of
from codemem.indexer.source import facts_of
from codemem.schema.code import FUNCTION, TEST
from codemem.wording.explanation import explanation_lines

FIX = r"(?i)\A.*\bfix(?:e[sd])?\b|\bfixes #"
NO_BUG = r"(?i)\A.*\b(?:typos?|lint\w*|docs?|tests?|typ(?:es|ing)|clippy|warnings?|ci|style)\b"
NOT_SAID = r"(?im)^[\w-]+-by:.*|https?://\S+|(?:(?:fixes|closes) )?\(?#\d+\)?"
ASIDE = r"(?i)(?:^|[/_.])(?:tests?|specs?|examples?|docs?|dist)[/_.]"
FEWEST_WORDS, MOST_FUNCTIONS, MOST_GREPS = 12, 3, 10


class Function(NamedTuple):
    path: str
    name: str
    lines: range


class Fix(NamedTuple):
    commit: str
    description: str
    edited: set[Function]


class Effort(NamedTuple):
    is_hit: bool
    calls: int
    size: int  # In bytes.


def git(root: Path, *arguments: str) -> bytes:
    return subprocess.run(["git", "-C", root, *arguments], check=True, capture_output=True).stdout


def fixes(clone: Path) -> Iterator[Fix]:
    log = git(clone, "log", "--no-merges", "-z", "--format=%H %B").decode(errors="replace")
    for commit, _, message in (entry.partition(" ") for entry in log.split("\0")):
        description = re.sub(NOT_SAID, "", message).strip()
        is_fix = re.search(FIX, message) and not re.search(NO_BUG, message)
        if is_fix and len(description.split()) >= FEWEST_WORDS:
            patch = read_patch(git(clone, "diff", *PATCH, f"{commit}~", commit))
            edited = {function for diff in patch for function in edited_in(clone, diff)}
            if 0 < len(edited) <= MOST_FUNCTIONS:
                yield Fix(commit, description, edited)


def edited_in(clone: Path, diff: FileDiff) -> Iterator[Function]:
    """Yield the innermost function around each line that went, and around each insertion."""
    dialect = dialect_of(diff.old_path)
    if not (dialect and diff.old_blob) or re.search(ASIDE, diff.old_path):
        return
    definitions = facts_of(dialect, git(clone, "cat-file", "blob", diff.old_blob)).definitions
    functions = [
        Function(diff.old_path, each.name, range(each.first_line, each.last_line + 1))
        for each in definitions
        if each.kind == FUNCTION and not each.flags & TEST
    ]
    for hunk in diff.hunks:
        for touched in [{n + 1} for n in hunk.old] or [{hunk.old.start, hunk.old.start + 1}]:
            yield from [each for each in functions if touched.issubset(each.lines)][-1:]


def by_explain(project: Project, fix: Fix) -> Effort:
    answer = project.explain(fix.description)
    shown = {(piece.path, line.line) for piece in answer.code for line in piece.lines}
    is_hit = all((each.path, number) in shown for each in fix.edited for number in each.lines)
    text = "\n".join(line.for_model() for line in explanation_lines(answer))
    return Effort(is_hit, 1, len(text.encode()))


def by_grep(root: Path, fix: Fix) -> Effort:
    paths = git(root, "ls-files", "-z").decode().split("\0")
    lines = {
        (path, number): text
        for path in paths
        if dialect_of(path) and not re.search(ASIDE, path)
        for number, text in enumerate((root / path).read_bytes().lower().split(b"\n"), 1)
    }
    words = sorted(set(re.findall(rb"\w{4,}", fix.description.lower().encode())))
    matches = ({at for at, text in lines.items() if word in text} for word in words)
    unmet, calls, size = set(fix.edited), 0, 0
    for found in sorted(filter(None, matches), key=len)[:MOST_GREPS]:
        calls += 1
        size += sum(len(f"{path}:{n}:") + len(lines[path, n]) + 1 for path, n in found)
        unmet = {each for each in unmet if not any((each.path, n) in found for n in each.lines)}
        if not unmet:
            size += sum(len(lines[each.path, n]) + 1 for each in fix.edited for n in each.lines)
            return Effort(True, calls + len({each.path for each in fix.edited}), size)
    return Effort(False, calls, size)


def measure(clone: Path, cases: list[Fix]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        git(root, "init", "-q")
        # Borrowing the objects but no refs leaves nothing that leads to a fix.
        objects = git(clone, "rev-parse", "--path-format=absolute", "--git-path", "objects")
        (root / ".git/objects/info/alternates").write_bytes(objects)
        for fix in reversed(cases):
            git(root, "checkout", "-qf", "-B", "main", f"{fix.commit}~")
            with Project(root, on_warning=lambda _: None) as project:
                is_named = any(re.search(rf"\b{f.name}\b", fix.description) for f in fix.edited)
                print(fix.commit[:10], f"explain {by_explain(project, fix)}", end="; ")
                print(f"grep {by_grep(root, fix)}; names a function: {is_named}", flush=True)


def main(clone: str, count: str = "5") -> None:
    cases = list(islice(fixes(Path(clone)), int(count)))
    if "--list" not in sys.argv:
        measure(Path(clone), cases)
        return
    for fix in cases:
        print(fix.commit[:10], *sorted(f"{each.path}::{each.name}" for each in fix.edited))


if __name__ == "__main__":
    main(*(word for word in sys.argv[1:] if word != "--list"))
