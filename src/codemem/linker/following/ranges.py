"""Finds a range of lines again: as it was, then as it was edited, then in another file."""

import posixpath
from collections.abc import Iterator
from itertools import product

from codemem.code.likeness import LEAD, MOST_OFFERED, Verdict
from codemem.code.sketches import read_sketch
from codemem.code.spans import earlier_span, hunks_between
from codemem.code.view import CodeView
from codemem.linker.anchor_text import Anchor
from codemem.linker.following.deferral import when_current
from codemem.linker.following.paths import renamed_in_history
from codemem.linker.marks import mark, split_marks, tail_of
from codemem.linker.nearness import nearest
from codemem.linker.parts.part import every_path
from codemem.linker.ranges import Text
from codemem.schema.targets import Target

_FILES_NEAR = 20
_MOST_TRIED = 40  # Places for a range's start, and as many for its end.
_TELLING_SIZE = 9  # Features. Less is often the same by chance.
_LIKENESS_NEEDED = {4: 0.1, 3: 0.3, 2: 0.6}  # By how many of the four marked lines are there.
_LIKENESS_IN_THE_GAP = 0.15


def in_text(anchor: Anchor, text: Text) -> range | None:
    return _unchanged(anchor, text) or _edited(anchor, text)


def by_diff(was: Target, anchor: Anchor, text: Text, code: CodeView) -> range | None:
    """Carry it forward from the version that was anchored, where git still has that."""
    for commit in code.likely_commits(was.path, anchor.commit):
        then = Text.of(was.path, code.content_at(commit, was.path), code, anchor)
        if then and (old_span := _unchanged(anchor, then)):
            old, new = ([line.text.strip().encode() for line in t.lines] for t in (then, text))
            # Spans are carried back in time, so the two versions change places.
            span = earlier_span(old_span, old, hunks_between(new, old))
            likeness = read_sketch(anchor.sketch).likeness(text.features(span)) if span else 0
            is_edited = span and text.hash(span) != anchor.hash  # Else it is a copy passed over.
            return span if is_edited and likeness >= _LIKENESS_IN_THE_GAP else None
    return None


def elsewhere(was: Target, anchor: Anchor, code: CodeView) -> Verdict:
    def search() -> Verdict:
        is_gone = not code.at_path(was.path)
        renamed = renamed_in_history(was.path, anchor, code) if is_gone else None
        heir = Text.on_disk(renamed, code, anchor) if renamed else None
        if heir and (span := in_text(anchor, heir) or by_diff(was, anchor, heir, code)):
            return Verdict(heir.path, heir.place(span).key, True)
        found = [
            (text, span)
            for text in texts_near(was.path, anchor, code)
            if file_mark(text.path, was.path) not in split_marks(anchor.unlike)
            for span in text.copies(anchor)
            if _is_telling(anchor) or (is_gone and text.around(span) == anchor.between)
            if not (_held_a_copy(text.path, anchor, code) and _held_a_copy(was.path, anchor, code))
        ]
        if len(found) == 1:
            return Verdict(found[0][0].path, found[0][0].place(found[0][1]).key, True)
        offered = (text.place(span).target for text, span in found[:MOST_OFFERED])
        return Verdict(*was, False, tuple(offered))

    return when_current(f"gone {was} {anchor}", search, lambda: Verdict(*was, False), code)


def texts_near(path: str, anchor: Anchor, code: CodeView) -> Iterator[Text]:
    suffix = posixpath.splitext(path)[1]
    alike = (p for p in code.shared(every_path) if posixpath.splitext(p)[1] == suffix and p != path)
    return filter(
        None, (Text.on_disk(other, code, anchor) for other in nearest(path, alike, _FILES_NEAR))
    )


def file_mark(path: str, own_path: str) -> str:
    return mark(path if tail_of(path) == tail_of(own_path) else tail_of(path))


def _unchanged(anchor: Anchor, text: Text) -> range | None:
    copies = text.copies(anchor)
    if anchor.namesakes:  # It had twins, so only its setting tells which it is.
        own = [span for span in copies if text.setting(span) == anchor.setting]
        if not own and len(copies) > int(anchor.namesakes):
            known = split_marks(anchor.unlike)
            own = [s for s in copies if _sides(anchor, text, s) and text.setting(s) not in known]
        is_told_apart = anchor.setting not in split_marks(anchor.unlike)
        return own[0] if len(own) == 1 and is_told_apart else None
    if len(copies) > 1 or not _is_telling(anchor):
        most = max((_sides(anchor, text, span) for span in copies), default=0)
        copies = [span for span in copies if _sides(anchor, text, span) == most > 0]
    return copies[0] if len(copies) == 1 else None


def _edited(anchor: Anchor, text: Text) -> range | None:
    """Try what lies between the lines that the anchor has marks of."""
    before, after, first, last = (
        text.positions.get(marks[at : at + 2], [])[:_MOST_TRIED]
        for marks in (anchor.between, anchor.within)
        for at in (0, 2)
    )
    if len(before) == 1 and before[0] + 1 in after:
        return None  # Its neighbours have closed the gap.
    sketch, size = read_sketch(anchor.sketch), int(anchor.lines)
    starts, stops = {*first, *(at + 1 for at in before)}, {*after, *(at + 1 for at in last)}
    scored = []
    for span in (range(*ends) for ends in product(starts, stops)):
        if span.start < 0 or span.stop > len(text.lines) or not 0 < len(span) <= 2 * size + 3:
            continue
        is_in_the_gap = text.around(span) == anchor.between
        ends = (span[0] in first) + (span[-1] in last)
        if (size == 1 and ends) or (anchor.namesakes and text.hash(span) == anchor.hash):
            continue  # It is a copy that was passed over.
        marked = _sides(anchor, text, span) + ends
        needed = _LIKENESS_IN_THE_GAP if is_in_the_gap else _LIKENESS_NEEDED.get(marked, 2)
        if (likeness := sketch.likeness(text.features(span))) >= needed:
            scored.append((likeness + marked / 4, span))
    if not scored:
        return None
    score, best = max(scored, key=lambda one: (one[0], -one[1].start, one[1].stop))
    rivals = (other for other, span in scored if span.stop <= best.start or span.start >= best.stop)
    return best if max(rivals, default=0) + LEAD <= score else None


def _sides(anchor: Anchor, text: Text, span: range) -> int:
    around = text.around(span)
    return (around[:2] == anchor.between[:2]) + (around[2:] == anchor.between[2:])


def _is_telling(anchor: Anchor) -> bool:
    return read_sketch(anchor.sketch).size >= _TELLING_SIZE


def _held_a_copy(path: str, anchor: Anchor, code: CodeView) -> bool:
    raw = code.content_at(anchor.commit, path)
    return bool((text := Text.of(path, raw, code, anchor)) and any(text.copies(anchor)))
