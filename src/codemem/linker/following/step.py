"""Candidates in the one change in which a definition went: a commit, or the uncommitted edits."""

import re
from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest
from typing import NamedTuple

from codemem.code.likeness import LEAD, Clues
from codemem.code.sketches import overlap
from codemem.code.source_file import SourceFile
from codemem.code.view import CodeView
from codemem.git.versions import paths_changed_in, paths_uncommitted
from codemem.linker.following.sought import SoughtFromHistory
from codemem.linker.marks import overload_mark
from codemem.linker.nearness import nearest
from codemem.schema.code import Definition

UNCOMMITTED = ""
_MOST_FILES_READ = 300
_MOST_FILES_PARSED = 30
_FINALISTS = 6
_TAKES_A_NAME_OVER = 0.35


Files = dict[str, SourceFile | None]


def changeset(parent: str, commit: str, sought: SoughtFromHistory, code: CodeView) -> "Changeset":
    """Of a large change, keep the files that hold the name, and the nearest."""
    family, name = sought.file.dialect.family, sought.name.encode()
    changed = code.reused(("changed in", commit), _sources_changed, commit)
    paths = nearest(sought.path, changed.get(family, ()), _MOST_FILES_READ)
    code.read_ahead([parent, commit], paths)
    before, after = ({p: code.source_file_at(side, p) for p in paths} for side in (parent, commit))
    if commit == UNCOMMITTED:
        after = {path: code.source_file(path) if code.listed_at(path) else None for path in paths}

    def interest(path: str) -> tuple[bool, bool]:
        holds = any(file and name in file.source for file in (before[path], after[path]))
        return path == sought.path or (holds and not before[path]), holds or not before[path]

    kept = nlargest(_MOST_FILES_PARSED, paths, key=interest)
    return Changeset({path: before[path] for path in kept}, {path: after[path] for path in kept})


def _sources_changed(commit: str, code: CodeView) -> dict[str, list[str]]:
    """Return their paths by family."""
    workspace, by_family = code.workspace, defaultdict(list)
    for path in paths_changed_in(workspace, commit) if commit else paths_uncommitted(workspace):
        if dialect := code.dialect(path):
            by_family[dialect.family].append(path)
    return by_family


class Changeset(NamedTuple):
    """The same paths on both sides of a change. To look back in time, the sides change places."""

    before: Files
    after: Files

    def weigh(self, sought: SoughtFromHistory) -> list[Clues]:
        """Weigh what came in this step, unless something else that went explains it better."""
        came = [
            (sought.evidence(file, definition), file, definition)
            for file in filter(None, self.after.values())
            for definition in self._came(file, sought)
        ]
        return [
            sought.made_exact(evidence, file)._replace(
                callers=self._took_over(sought.name, definition.name)
            )
            for evidence, file, definition in nlargest(_FINALISTS, came, key=lambda c: c[0].score)
            if not self._has_better_origin(evidence.score, file, definition, sought)
        ]

    def _came(self, file: SourceFile, sought: SoughtFromHistory) -> Iterator[Definition]:
        """Yield what is new, and what now looks less like its former self than like the sought."""
        before = self.before[file.path]
        for definition, former in _changed(file, before, sought.definition.kind):
            if not before or not former:
                yield definition
                continue
            to_itself = overlap(file.features(definition), before.features(former))
            if sought.likeness(file, definition) >= max(_TAKES_A_NAME_OVER, to_itself + LEAD):
                yield definition

    def _has_better_origin(
        self, score: float, file: SourceFile, candidate: Definition, sought: SoughtFromHistory
    ) -> bool:
        for path, before in self.before.items():
            after = self.after[path]
            is_close = path in (sought.path, file.path)
            if not before or not (is_close or candidate.name.encode() in before.source):
                continue
            for other, heir in _changed(before, after, candidate.kind):
                rival = SoughtFromHistory(before, other)
                claim = rival.evidence(file, candidate)
                has_stayed = after and heir and rival.likeness(after, heir) >= claim.content
                if not has_stayed and claim.score > score + LEAD:
                    return True
        return False

    def _took_over(self, old_name: str, new_name: str) -> bool:
        """Say whether some line changed in nothing but the one name for the other."""
        lost = _uses(old_name, self.before) - _uses(old_name, self.after)
        return bool(lost and lost & (_uses(new_name, self.after) - _uses(new_name, self.before)))


def _uses(name: str, files: Files) -> set[bytes]:
    """Return the lines that use a name, without it."""
    return {line for file in files.values() if file for line in _lines_using(name, file)}


def _changed(
    file: SourceFile, other: SourceFile | None, kind: str
) -> Iterator[tuple[Definition, Definition | None]]:
    """Yield the definitions that differ in another version, each with its counterpart if any."""
    for symbol, own in file.by_symbol.items():
        theirs = other.by_symbol.get(symbol, []) if other else []
        for position, definition in enumerate(own):
            alike = (one for one in theirs if overload_mark(one) == overload_mark(definition))
            counterpart = theirs[position] if len(theirs) == len(own) else next(alike, None)
            is_same = other and counterpart and other.text(counterpart) == file.text(definition)
            if definition.kind == kind and not is_same:
                yield definition, counterpart


def _lines_using(name: str, file: SourceFile) -> Iterator[bytes]:
    spelled = name.encode()
    if spelled not in file.source:
        return
    word = re.compile(rb"(?<![\w$])" + re.escape(spelled) + rb"(?![\w$])")
    declared = {definition.line for definition in file.definitions if definition.name == name}
    for number, line in enumerate(file.source.split(b"\n"), 1):
        if spelled in line and number not in declared and word.search(line):
            rest = b"".join(word.sub(b"\0", line).split())
            if re.search(rb"\w", rest):  # A name alone on its line is an entry in any list.
                yield rest
