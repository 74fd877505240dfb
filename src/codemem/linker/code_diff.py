"""How a link's code differs from when it was anchored, where git still has that version."""

import difflib
from collections.abc import Sequence
from typing import NamedTuple

from codemem.code.view import CodeView
from codemem.git.blobs import read_versions
from codemem.git.versions import likely_versions
from codemem.linker.anchor_text import Anchor, read_anchor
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


def code_diffs(links: Sequence[ResolvedLink], code: CodeView) -> list[CodeDiff | None]:
    pairs = zip(links, then_and_now(links, code), strict=True)
    return [both and _diff(link, both) for link, both in pairs]


def then_and_now(links: Sequence[ResolvedLink], code: CodeView) -> list[ThenAndNow | None]:
    """Return both versions of each changed link, of whatever kind."""
    anchors = [
        read_anchor(link.stored.anchor) if link.status == CHANGED else None for link in links
    ]
    wanted = [
        (anchor.commit if anchor else "", Target.parse(link.stored.at).path)
        for link, anchor in zip(links, anchors, strict=True)
    ]
    distinct = list(dict.fromkeys(wanted))
    contents = dict(zip(distinct, read_versions(code.workspace, distinct), strict=True))
    return [
        _both(link, anchor, contents[version], code) if anchor else None
        for link, anchor, version in zip(links, anchors, wanted, strict=True)
    ]


def _both(
    link: ResolvedLink, anchor: Anchor, likeliest: bytes | None, code: CodeView
) -> ThenAndNow | None:
    kind, was, place = kind_named(anchor.kind), Target.parse(link.stored.at), link.place
    now = excerpts_now(place, code)
    for commit, raw in (
        likely_versions(code.workspace, was.path, anchor.commit, likeliest) if now else ()
    ):
        for then in kind.excerpts(was, anchor, raw, code) if raw is not None else ():
            if then.hash == anchor.hash:
                return ThenAndNow(commit[:10], then, now[0])
    return None


def _diff(link: ResolvedLink, both: ThenAndNow) -> CodeDiff:
    then, now = both.then.text.splitlines(), both.now.text.splitlines()
    lines = difflib.unified_diff(then, now, link.stored.at, link.place.target, lineterm="", n=2)
    return CodeDiff(both.commit, _cut_short(list(lines)))


def _cut_short(lines: list[str]) -> str:
    if any("\0" in line for line in lines):
        return "The content is binary."
    rest = [f"… and {len(lines) - _MOST_LINES:,} more lines"] if len(lines) > _MOST_LINES else []
    return "\n".join([*lines[:_MOST_LINES], *rest])
