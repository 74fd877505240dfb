"""How a link's code differs from when it was anchored, where git still has that version."""

import difflib
from typing import NamedTuple

from codemem.code.view import CodeView
from codemem.linker.anchor_text import read_anchor
from codemem.linker.kinds import excerpts_now, kind_named
from codemem.linker.kinds.kind import Excerpt
from codemem.schema.memory import CHANGED, ResolvedLink
from codemem.schema.targets import Target

_MOST_LINES = 400


class ThenAndNow(NamedTuple):
    commit: str  # One that holds the code as it was anchored.
    then: Excerpt
    now: Excerpt


class CodeDiff(NamedTuple):
    commit: str
    text: str  # A unified diff.


def then_and_now(link: ResolvedLink, code: CodeView) -> ThenAndNow | None:
    """Return both versions of a changed link, of whatever kind."""
    anchor, was = read_anchor(link.stored.anchor), Target.parse(link.stored.at)
    if not (link.status == CHANGED and anchor and (now := excerpts_now(link.place, code))):
        return None
    for commit in code.likely_commits(was.path, anchor.commit):
        if (raw := code.content_at(commit, was.path)) is not None:
            for then in kind_named(anchor.kind).excerpts(was, anchor, raw, code):
                if then.hash == anchor.whole_hash:
                    return ThenAndNow(commit[:10], then, now[0])
    return None


def code_diff(link: ResolvedLink, code: CodeView) -> CodeDiff | None:
    if not (both := then_and_now(link, code)):
        return None
    then, now = both.then.text.splitlines(), both.now.text.splitlines()
    lines = difflib.unified_diff(then, now, link.stored.at, link.place.target, lineterm="", n=2)
    return CodeDiff(both.commit, _cut_short(list(lines)))


def _cut_short(lines: list[str]) -> str:
    if any("\0" in line for line in lines):
        return "The content is binary."
    rest = [f"… and {len(lines) - _MOST_LINES:,} more lines"] if len(lines) > _MOST_LINES else []
    return "\n".join([*lines[:_MOST_LINES], *rest])
