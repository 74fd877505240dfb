"""Finds the commit that raised an alarm on a link."""

import re
from itertools import takewhile

from codemem.code.view import CodeView
from codemem.git.versions import commits_touching, depth_token, holds
from codemem.linker.anchor_text import Anchor, read_anchor
from codemem.linker.bearing.overlap import Note
from codemem.linker.bearing.terms import terms_in
from codemem.linker.kinds import is_known, kind_named
from codemem.schema.code import FUNCTION
from codemem.schema.memory import MISSING, Grade, Record, ResolvedLink
from codemem.schema.targets import Target
from codemem.text.secrets import REDACTED

UNCOMMITTED = "uncommitted"
_LEFT_OUT = re.compile(f"…|{re.escape(REDACTED)}")
_WORD = re.compile(r"\w+")
_MOST_READ, _MOST_BYTES = 100, 50_000_000
_MOST_PARSED = 12

Step = tuple[str, str]  # A commit, and its parent.


def cause_of(record: Record, link: ResolvedLink, code: CodeView) -> str:
    """Return a commit, `UNCOMMITTED`, or "" if this clone cannot tell.

    Of the changes to the code since it was anchored, it is the one that did most to the lines that
    the alarm shows, and else the newest.
    """
    anchor, head = read_anchor(link.stored.anchor), code.workspace.head()
    if not (head and anchor and is_known(anchor.kind) and link.grade and link.doubtful):
        return ""
    signs = _signs(record, link, link.grade)
    search = _Search(link, link.grade, anchor, signs, code)
    asked = (head, depth_token(code.workspace), link.stored, link.place.target, link.grade, signs)
    weight, commit = code.memos.once(f"cause {asked!a}", search.among_commits)
    pending = (UNCOMMITTED, head)
    return UNCOMMITTED if search.weight(pending) >= weight and search.altered(pending) else commit


class _Search:
    def __init__(
        self, link: ResolvedLink, grade: Grade, anchor: Anchor, signs: list[bytes], code: CodeView
    ) -> None:
        self._code, self._anchor, self._signs = code, anchor, signs
        self._targets = {Target.parse(link.stored.at), Target(link.place.path, link.place.key)}
        if grade.cause:
            used = code.definition(grade.cause, grade.cause_key)
            self._anchor = Anchor(
                used.kind if used else FUNCTION, commit=grade.since or anchor.commit
            )
            self._targets = {Target(grade.cause, grade.cause_key)}
        self._paths = sorted({target.path for target in self._targets})

    def among_commits(self) -> tuple[int, str]:
        workspace, since = self._code.workspace, self._anchor.commit
        size = sum(len(self._content(UNCOMMITTED, path) or b"") for path in self._paths)
        most = min(_MOST_READ, 1 + _MOST_BYTES // (size + 1))
        listed = commits_touching(workspace, self._paths, most, since)
        steps = [(commit, parent) for commit, parent in listed if parent]
        self._code.read_ahead([commit for step in steps for commit in step], self._paths)
        steps.sort(key=self.weight, reverse=True)
        for step in steps[:_MOST_PARSED]:
            if self.altered(step):
                return self.weight(step), step[0]
        return 0, ""

    def weight(self, step: Step) -> int:
        """Count the signs that came or went in it. That takes no parser, and sees whole files."""
        after, before = (
            b"\n".join(self._content(commit, path) or b"" for path in self._paths)
            for commit in step
        )
        return sum(before.count(sign) != after.count(sign) for sign in self._signs)

    def altered(self, step: Step) -> bool:
        """The commit that brought the code as it was anchored does not count."""
        after, before = map(self._state, step)
        if not (before or after):  # No one file shows a route.
            return self.weight(step) > 0
        return before != after and self._anchor.whole_hash not in after

    def _state(self, commit: str) -> set[str]:
        kind, code, hashes = kind_named(self._anchor.kind), self._code, set()
        for target in self._targets:
            if (raw := self._content(commit, target.path)) is not None:
                hashes |= {found.hash for found in kind.excerpts(target, self._anchor, raw, code)}
            elif target.path.endswith("/") and holds(code.workspace, commit, target.path):
                hashes.add(target.path)
        return hashes

    def _content(self, commit: str, path: str) -> bytes | None:
        code = self._code
        return code.content(path) if commit == UNCOMMITTED else code.content_at(commit, path)


def _signs(record: Record, link: ResolvedLink, grade: Grade) -> list[bytes]:
    """Return text that came or went with the cause: the lines nearest to the note, or a name."""
    first_edit = takewhile(lambda line: line != "…", grade.lines)
    signs = [max(_LEFT_OUT.split(line[1:]), key=len).strip() for line in first_edit]
    if not signs and not grade.cause:
        was, now = _WORD.findall(Target.parse(link.stored.at).key), _WORD.findall(link.place.key)
        signs = now[-1:] if link.status == MISSING else sorted({*was} ^ {*now})
    spoken = Note.of(record.titled_text).telling
    shared = {sign: len(spoken.intersection(terms_in(sign))) for sign in signs if sign}
    return [sign.encode() for sign in shared if shared[sign] == max(shared.values())]
