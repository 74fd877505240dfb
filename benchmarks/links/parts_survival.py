"""Do links to fields, keys, sections and ranges of lines survive real history?

    python benchmarks/links/parts_survival.py CLONE [SPANS] [COMMITS_IN_A_SPAN]

Targets in the files that a span of commits changed are pinned at its start and read at its end,
with git and without. git's own diff says what became of a target's first line (of a range, all
its lines): `kept`, `deleted`, or `edited`. Each wrong answer is printed.
"""

import random
import re
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from history_cases import git

from codemem import Project
from codemem.linker.extents import Extent, extents_in
from codemem.linker.ranges import Text
from codemem.schema.memory import Place
from codemem.schema.results import Link
from codemem.schema.targets import LINES, Target
from codemem.sync.need import EVERY_FILE

PER_KIND_AND_FATE = 12
KINDS = ("field", "key", "section", LINES)
SETTINGS = "derive_commits = false\nderive_docs = false\nderive_comments = false\n"
HUNK = re.compile(r"^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@", re.MULTILINE)


class Case(NamedTuple):
    place: Place
    fate: str
    path: str  # At the end.
    lines: set[int]  # Where it may start, or for a range, what it must overlap.


class FileDiff:
    def __init__(self, root: Path, old: str, new: str, was: str, now: str) -> None:
        self.path = now
        self.before = git(root, "show", f"{old}:{was}").decode(errors="replace").split("\n")
        self.kept: dict[int, int] = {}
        self.replaced: dict[int, set[int]] = {}
        if not now:
            return
        diff = git(root, "diff", "-U0", "--histogram", f"{old}:{was}", f"{new}:{now}")
        line, shift = 1, 0
        for hunk in HUNK.finditer(diff.decode(errors="replace")):
            start, went, to, came = (int(number or 1) for number in hunk.groups())
            start += not went
            self.kept |= {at: at + shift for at in range(line, start)}
            self.replaced |= {at: set(range(to, to + came)) for at in range(start, start + went)}
            line, shift = start + went, shift + came - went
        self.kept |= {at: at + shift for at in range(line, len(self.before) + 1)}

    def case(self, extent: Extent, added: set[str]) -> Case | None:
        """Return None if the lines may have been moved, which the diff does not say."""
        last = extent.last if extent.place.kind == LINES else extent.first
        lines = [at for at in range(extent.first, last + 1) if self.before[at - 1].strip()]
        kept = {self.kept[at] for at in lines if at in self.kept}
        instead = {new for at in lines for new in self.replaced.get(at, ())}
        if any(self.before[at - 1].strip() in added for at in lines if at not in self.kept):
            return None
        fate = "kept" if len(kept) == len(lines) else "edited" if kept or instead else "deleted"
        return Case(extent.place, fate, self.path, kept | instead)


def cases_in(project: Project, old: str, new: str, chance: random.Random) -> Iterator[Case]:
    root, code = project.root, project._core.view(EVERY_FILE).code
    diff = git(root, "diff", "-U0", "-M", old, new).decode(errors="replace").split("\n")
    added = {line[1:].strip() for line in diff if line.startswith("+")}
    changes = git(root, "diff", "-M", "--name-status", "--diff-filter=MRD", old, new).decode()
    for status, was, *now in (line.split("\t") for line in changes.splitlines()):
        if (
            not code.listed_at(was)
            or re.search(r"lock|\.min\.", was)
            or not Text.on_disk(was, code, None)
        ):
            continue
        file = FileDiff(root, old, new, was, "" if status == "D" else [was, *now][-1])
        extents = [one for one in extents_in(was, code) if one.place.kind in KINDS]
        starts = [at for at, line in enumerate(file.before[:-6], 1) if len(line.split()) > 1]
        for first in chance.sample(starts, min(len(starts), 20)):
            last = first + chance.randrange(6)
            extents.append(Extent(Place(*Target.of_lines(was, first, last), LINES), first, last))
        yield from filter(
            None, (file.case(one, added) for one in chance.sample(extents, len(extents))[:40])
        )


def outcome(case: Case, link: Link) -> str:
    if link.status in ("missing", "unverified") or not link.line:
        return "missing"
    first, last = Target(link.path, link.symbol or "").lines or (link.line, link.line)
    is_there = link.path == case.path and not case.lines.isdisjoint(range(first, last + 1))
    keeps_its_name = case.place.kind != LINES and (link.path, link.symbol) == case.place[:2]
    return "found" if is_there or (keeps_its_name and "[" not in case.place.key) else "wrong"


def replay(root: Path, old: str, new: str, chance: random.Random) -> Iterator[tuple[str, ...]]:
    git(root, "checkout", "-qf", old)
    (root / ".codemem").mkdir()
    (root / ".codemem/config.toml").write_text(SETTINGS)
    with Project(root) as project:
        cases = list(cases_in(project, old, new, chance))
        chance.shuffle(cases)
        seen: Counter[tuple[str, str]] = Counter()
        pinned = []
        for case in cases:
            seen[group := (case.place.kind, case.fate)] += 1
            if seen[group] <= PER_KIND_AND_FATE:
                target = case.place.target + "#1" * (
                    case.place.kind == "key" and "#" not in case.place.key
                )
                pinned.append((case, project.remember(f"Note {len(pinned)}.", at=target).id))
    git(root, "checkout", "-qf", new)
    for history in ("git", "none"):
        with Project(root) as project:
            project.check()
            for case, memory_id in pinned:
                link = project.memories.show(memory_id).links[0]
                if (result := outcome(case, link)) == "wrong":
                    print(
                        history,
                        old[:8],
                        new[:8],
                        case.fate,
                        case.place.target,
                        link.path,
                        link.symbol,
                    )
                yield case.place.kind, case.fate, history, result
        shutil.rmtree(root / ".git", ignore_errors=True)
        shutil.rmtree(root / ".codemem/cache")


def main(clone: str, spans: str = "6", length: str = "60") -> None:
    commits = git(Path(clone), "rev-list", "--first-parent", "HEAD").decode().split()
    ends = commits[:: int(length)][: int(spans) + 1]
    counts: Counter[tuple[str, ...]] = Counter()
    for new, old in pairwise(ends):
        with tempfile.TemporaryDirectory() as scratch:
            git(Path(scratch), "clone", "-q", "--shared", str(Path(clone).resolve()), "clone")
            counts.update(replay(Path(scratch, "clone"), old, new, random.Random(old)))
    print("kind", "fate", "history", "found", "missing", "wrong", sep="\t")
    for row in sorted({key[:3] for key in counts}):
        print(*row, *(counts[*row, each] for each in ("found", "missing", "wrong")), sep="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
