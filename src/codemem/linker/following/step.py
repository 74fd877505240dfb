"""Candidates in the one change in which a definition went: a commit, or the uncommitted edits."""

import re
from collections.abc import Iterator
from heapq import nlargest

from codemem.code.sketches import overlap
from codemem.code.source_file import SourceFile
from codemem.code.view import CodeView
from codemem.git.blobs import read_versions
from codemem.git.versions import paths_changed_in, paths_uncommitted
from codemem.linker.following.decision import LEAD, Clues
from codemem.linker.following.sought import SoughtFromHistory
from codemem.linker.marks import overload_mark
from codemem.linker.nearness import nearest
from codemem.schema.code import Definition

UNCOMMITTED = ""
_MOST_FILES_READ = 300
_MOST_FILES_PARSED = 30
_FINALISTS = 6
_TAKES_A_NAME_OVER = 0.35


class Changeset:
    """The source files that differ between a commit and its parent."""

    def __init__(self, parent: str, commit: str, code: CodeView) -> None:
        self._parent, self._commit, self._code = parent, commit, code
        workspace = code.workspace
        paths = paths_changed_in(workspace, commit) if commit else paths_uncommitted(workspace)
        self._paths = sorted(path for path in paths if code.dialect(path))
        self._before: dict[str, SourceFile | None] = {}
        self._after: dict[str, SourceFile | None] = {}

    def weigh(self, sought: SoughtFromHistory) -> list[Clues]:
        """Weigh what came in this step, unless something else that went explains it better."""
        paths = self._paths_concerned(sought)
        came = [
            (sought.evidence(file, definition), file, definition)
            for path in paths
            if (file := self._after[path])
            for definition in self._came(file, sought)
        ]
        return [
            sought.made_exact(evidence, file)._replace(
                callers=self._took_over(sought.name, definition.name, paths)
            )
            for evidence, file, definition in nlargest(_FINALISTS, came, key=lambda c: c[0].score)
            if not self._has_better_origin(evidence.score, file, definition, sought, paths)
        ]

    def _came(self, file: SourceFile, sought: SoughtFromHistory) -> Iterator[Definition]:
        """Yield what is new, and what now looks less like its former self than like the sought."""
        before = self._before[file.path]
        for definition, former in _changed(file, before, sought.definition.kind):
            if not before or not former:
                yield definition
                continue
            to_itself = overlap(file.features(definition), before.features(former))
            if sought.likeness(file, definition) >= max(_TAKES_A_NAME_OVER, to_itself + LEAD):
                yield definition

    def _has_better_origin(
        self,
        score: float,
        file: SourceFile,
        candidate: Definition,
        sought: SoughtFromHistory,
        paths: list[str],
    ) -> bool:
        for path in paths:
            before, after = self._before[path], self._after[path]
            is_close = path in (sought.path, file.path)
            if not before or not (is_close or candidate.name.encode() in before.source):
                continue
            for other, heir in _changed(before, after, candidate.kind):
                rival = SoughtFromHistory(before, other, self._parent)
                claim = rival.evidence(file, candidate)
                has_stayed = after and heir and rival.likeness(after, heir) >= claim.content
                if not has_stayed and claim.score > score + LEAD:
                    return True
        return False

    def _took_over(self, old_name: str, new_name: str, paths: list[str]) -> bool:
        """Say whether some line changed in nothing but the one name for the other."""
        before, after = self._before, self._after
        lost = self._uses(old_name, paths, before) - self._uses(old_name, paths, after)
        gained = lost and self._uses(new_name, paths, after) - self._uses(new_name, paths, before)
        return bool(lost & gained)

    def _paths_concerned(self, sought: SoughtFromHistory) -> list[str]:
        """Of a large change, keep the files that hold the name, and the nearest."""
        family = sought.file.dialect.family
        paths = [p for p in self._paths if (own := self._code.dialect(p)) and own.family == family]
        paths = nearest(sought.path, paths, _MOST_FILES_READ)
        self._read([path for path in paths if path not in self._after])
        name = sought.name.encode()

        def interest(path: str) -> tuple[bool, bool]:
            before, after = self._before[path], self._after[path]
            holds = any(file and name in file.source for file in (before, after))
            return path == sought.path or (holds and not before), holds or not before

        return nlargest(_MOST_FILES_PARSED, paths, key=interest)

    def _read(self, paths: list[str]) -> None:
        code = self._code
        for commit, files in ((self._parent, self._before), (self._commit, self._after)):
            if commit == UNCOMMITTED:
                files |= {p: code.source_file(p) if code.listed_at(p) else None for p in paths}
                continue
            contents = read_versions(code.workspace, [(commit, path) for path in paths])
            for path, raw in zip(paths, contents, strict=True):
                files[path] = SourceFile.of(path, raw, code.memos)

    def _uses(self, name: str, paths: list[str], files: dict[str, SourceFile | None]) -> set[bytes]:
        """Return the lines that use a name, without it."""
        return {
            line for path in paths if (file := files[path]) for line in _lines_using(name, file)
        }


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
