"""Ranges of lines, in any text file."""

from codemem.code.sketches import sketch_of
from codemem.code.view import CodeView
from codemem.linker.anchor_text import READING, Anchor
from codemem.linker.following.ranges import by_diff, elsewhere, file_mark, in_text, texts_near
from codemem.linker.kinds.kind import Excerpt, TargetKind
from codemem.linker.marks import join_marks
from codemem.linker.ranges import Text
from codemem.schema.memory import CHANGED, FRESH, MISSING, MOVED, Place, ResolvedLink, StoredLink
from codemem.schema.targets import LINES, Target

_MOST_TWINS = 20


class LinesKind(TargetKind):
    def find(self, target: Target, code: CodeView) -> list[Place]:
        if not (target.lines and (text := Text.on_disk(target.path, code, None))):
            return []
        first, last = target.lines
        span = text.span(first, last) if first > 0 and last <= text.length else None
        return [text.place(span)] if span else []

    def describe(self, place: Place, code: CodeView) -> Anchor:
        text = Text.on_disk(place.path, code, None)
        if not text or not (span := _span(text, place.key)):
            return Anchor(LINES)
        anchor = Anchor(
            LINES,
            hash=text.hash(span),
            sketch=str(sketch_of(text.features(span))),
            between=text.around(span),
            within=text.ends(span),
            lines=str(len(span)),
            reading=READING,
        )
        near = texts_near(place.path, anchor, code)
        unlike = [file_mark(other.path, place.path) for other in near if any(other.copies(anchor))]
        if twins := [other for other in text.copies(anchor) if other != span]:
            settings = sorted(map(text.setting, twins), key=text.setting(span).__ne__)
            unlike += settings[:_MOST_TWINS]
            anchor = anchor._replace(namesakes=str(len(twins)), setting=text.setting(span))
        return anchor._replace(unlike=join_marks(unlike))

    def locate(self, stored: StoredLink, anchor: Anchor, code: CodeView) -> ResolvedLink | None:
        was = Target.parse(stored.at)
        if not (was.lines and anchor.hash and anchor.within and int(anchor.lines or 0)):
            return None
        text = Text.on_disk(was.path, code, anchor) if code.at_path(was.path) else None
        span = text and (_in_place(was, anchor, text) or in_text(anchor, text))
        if not (text and span):
            verdict = elsewhere(was, anchor, code)
            if verdict.is_found:
                text = Text.on_disk(verdict.path, code, anchor)
                span = text and _span(text, verdict.key)
            elif text:
                span = by_diff(was, anchor, text, code)
            if not (text and span):
                return ResolvedLink(stored, Place(*was, LINES), MISSING, verdict.candidates)
        status = FRESH if text.path == was.path else MOVED
        is_same = text.hash(span) == anchor.hash
        return ResolvedLink(stored, text.place(span), status if is_same else CHANGED)

    def excerpts(
        self, target: Target, anchor: Anchor | None, raw: bytes, code: CodeView
    ) -> list[Excerpt]:
        if not (text := Text.of(target.path, raw, code, anchor)):
            return []
        span = in_text(anchor, text) if anchor and anchor.lines else _span(text, target.key)
        return [Excerpt(text.hash(span), text.shown(span), *text.numbers(span))] if span else []


def _span(text: Text, key: str) -> range:
    return text.span(*Target(text.path, key).lines or (0, 0))


def _in_place(was: Target, anchor: Anchor, text: Text) -> range | None:
    """Copies in the same setting are told apart only while none has come, gone or shifted."""
    span, copies = _span(text, was.key), text.copies(anchor)
    is_as_it_was = span in copies and len(copies) == int(anchor.namesakes or 0) + 1
    return span if is_as_it_was and anchor.setting in ("", text.setting(span)) else None


KIND = LinesKind()
