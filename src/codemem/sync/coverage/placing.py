"""Finds which of the project's files a report's paths name.

A report may come from another machine, or start at a package. A path alone cannot tell which, so
each votes for the shifts that would make it one of ours, and the shift with most votes is taken.
"""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from codemem.indexer.registry import dialect_of
from codemem.store.catalog_tables.file_rows import FileRow
from codemem.sync.coverage.report import Report

_INSTALLED = r".*/(?:site-packages|dist-packages|node_modules)/"
_NOT_THE_PROJECTS = rf"{_INSTALLED}|.*/(?:gems|\.cargo|rustc)/|/usr/(?:local/)?(?:include|lib)/"
_OUTSIDE = r"/|\w:|\.\./"
_MOST_NAMESAKES = 50
_BEYOND_CHANCE = 25  # Two projects do not share so many paths.


class Shift(NamedTuple):
    """A folder as the report spells it, and as we do. Each is "" or ends in a slash."""

    theirs: str
    ours: str


class Placing:
    """`near` is the folder of ours that holds the report. `modules` gives each module's folder."""

    def __init__(
        self, files: Mapping[str, FileRow], root: str, near: str, modules: Mapping[str, str]
    ) -> None:
        self._files, self._near, self._modules = files, near, modules
        self._here = Shift(root.rstrip("/") + "/", "")
        self._ending_in: dict[str, list[str]] = defaultdict(list)
        for path in files:
            for _, end in _cuts(path):
                self._ending_in[end].append(path)

    def place(self, report: Report) -> dict[str, str]:
        """Return our path for each of the report's that has one. Refuse another project's."""
        named: dict[Shift, dict[str, str]] = defaultdict(dict)
        votes: Counter[Shift] = Counter()
        listed_under: Counter[str] = Counter()
        for written, covered in report.files.items():
            for path in self._readings(written, report):
                if _is_own_source(path):
                    listed_under.update(folder for folder, _ in _cuts(path))
                for shift, ours in self._shifts(path):
                    named[shift][written] = ours
                    # A file with fewer lines than were measured is another, or has changed.
                    fits = max(covered.lines, default=0) <= self._files[ours].lines + 1
                    votes[shift] += 2 if fits else 1

        def is_likely(shift: Shift) -> bool:
            is_one_of_many = len(report.folders) > 1 or not (shift.theirs or self._is_local(shift))
            is_enough = _is_enough(len(named[shift]), listed_under[shift.theirs], shift)
            return shift == self._here or is_one_of_many or is_enough

        likely = {shift: paths for shift, paths in named.items() if is_likely(shift)}
        placed = self._choose(likely, votes)
        own = [path for path in report.files if _is_own_source(path)]
        best = max(likely, key=lambda shift: self._rank(shift, votes), default=self._here)
        if not placed or not (best == self._here or _is_enough(len(placed), len(own), best)):
            stray = min(set(own or report.files).difference(placed))
            some = f"only {len(placed):,} of {len(own):,}" if placed else "none"
            raise ValueError(
                f"of this coverage report's files, {some} can be placed in this project, "
                f"and {stray!r} cannot"
            )
        return placed

    def test_file(self, written: str) -> str | None:
        """Return the file of a test, which a runner names from where it was started."""
        named = dict(self._shifts(posixpath.normpath(written.replace("\\", "/"))))
        anchored = [shift for shift in named if self._is_anchored(shift)]
        if anchored:
            return named[max(anchored, key=lambda shift: (-len(shift.theirs), len(shift.ours)))]
        return next(iter(named.values())) if len(named) == 1 else None

    def _readings(self, written: str, report: Report) -> set[str]:
        """Return the whole paths that a written one may stand for."""
        path = written.replace("\\", "/").removeprefix("file://")
        if re.match(r"/|\w:", path):
            starts = [""]
        elif report.has_module_paths and self._modules:
            return {
                self._here.theirs + self._modules[module] + rest
                for module, rest in [cut for cut in _cuts(path) if cut[0] in self._modules][-1:]
            }
        else:
            starts = [folder.replace("\\", "/") for folder in report.folders] or [""]
        return {posixpath.normpath(posixpath.join(start, path)) for start in starts}

    def _shifts(self, path: str) -> Iterator[tuple[Shift, str]]:
        """Yield each shift that makes a path one of ours, with that one."""
        if installed := re.match(_INSTALLED, path):
            # Our own package may have been installed to be tested, but only under its own name.
            end = path[installed.end() :]
            for ours in self._ending_in.get(end, ()) if "/" in end else ():
                yield Shift(installed[0], ours.removesuffix(end)), ours
            return
        is_longest = True
        for theirs, end in _cuts(path):
            if not (namesakes := self._ending_in.get(end)):
                continue
            found = {folder + end for folder, _ in _cuts(self._near) if folder + end in self._files}
            is_telling = "/" in end and len(namesakes) <= _MOST_NAMESAKES
            if not theirs or (is_longest and is_telling):
                found.update(namesakes)
            is_longest = False
            yield from ((Shift(theirs, ours.removesuffix(end)), ours) for ours in found)

    def _choose(
        self, named: Mapping[Shift, Mapping[str, str]], votes: Counter[Shift]
    ) -> dict[str, str]:
        """A later shift places only what the better ones leave open, as in a merged report."""
        placed: dict[str, set[str]] = {}
        taken: set[Shift] = set()
        ranked = sorted(named, key=lambda shift: self._rank(shift, votes), reverse=True)
        for _, equals in groupby(ranked, key=lambda shift: self._rank(shift, votes)):
            allowed = [s for s in equals if not any(self._rules_out(t, s) for t in taken)]
            offered = defaultdict(set)
            for shift in allowed:
                for written, ours in named[shift].items():
                    offered[written].add(ours)
            taken.update(shift for shift in allowed if any(w not in placed for w in named[shift]))
            placed.update({path: ours for path, ours in offered.items() if path not in placed})
        return {written: min(ours) for written, ours in placed.items() if len(ours) == 1}

    def _rank(self, shift: Shift, votes: Counter[Shift]) -> tuple[int, ...]:
        shared = posixpath.commonprefix([shift.ours, self._near]).count("/")
        is_local = shift == self._here or self._is_local(shift)
        return is_local, votes[shift], -len(shift.theirs), shared, self._is_anchored(shift)

    def _rules_out(self, taken: Shift, later: Shift) -> bool:
        """Once a folder is placed, a file that we lack there is not its namesake elsewhere."""
        if re.match(_INSTALLED, later.theirs):
            return False
        if taken.theirs:
            return later.theirs.startswith(taken.theirs)
        if re.match(_OUTSIDE, later.theirs):
            return False
        # Paths that start at no folder above the report may start at several, as source roots do.
        return bool(later.theirs) or self._is_anchored(taken) or self._is_anchored(later)

    def _is_local(self, shift: Shift) -> bool:
        """Tell whether it has the paths start at a package that holds the report."""
        return bool(shift.ours) and not shift.theirs and self._is_anchored(shift)

    def _is_anchored(self, shift: Shift) -> bool:
        """Tell whether its folder, which may be the root, holds the report."""
        return self._near.startswith(shift.ours)


def _is_enough(found: int, listed: int, shift: Shift) -> bool:
    """More is asked of paths that lie in another folder, which may be another project's."""
    return (
        found >= _BEYOND_CHANCE or 2 * found > listed or (2 * found == listed and not shift.theirs)
    )


def _is_own_source(written: str) -> bool:
    return bool(dialect_of(written)) and not re.match(_NOT_THE_PROJECTS, written.replace("\\", "/"))


def _cuts(path: str) -> Iterator[tuple[str, str]]:
    """Yield each way to cut a path into a folder and the rest, the shortest folder first."""
    yield "", path
    for slash in re.finditer("/", path):
        yield path[: slash.end()], path[slash.end() :]
