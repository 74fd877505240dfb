"""Gathers the two versions of whatever changed under a link, and has each judged."""

from functools import cached_property, partial

from codemem.code.sketches import read_sketch
from codemem.code.source_file import SourceFile
from codemem.code.view import CodeView
from codemem.linker.anchor_text import Anchor
from codemem.linker.bearing import reasons, verdicts
from codemem.linker.bearing.earlier import search_history
from codemem.linker.bearing.edits import Change, change_between
from codemem.linker.bearing.estimates import estimated_change
from codemem.linker.bearing.overlap import Note
from codemem.linker.bearing.tokenised import Version, of_definition, of_text
from codemem.linker.bearing.used_code import Used, definition_at
from codemem.linker.bearing.uses_mark import AnchoredUses
from codemem.linker.code_diff import then_and_now
from codemem.linker.kinds import traits
from codemem.schema.code import Definition
from codemem.schema.memory import CHANGED, Grade, Record, ResolvedLink
from codemem.schema.targets import Target
from codemem.store.catalog_tables.link_rows import ANY_CHANGE

_LONGEST_TEXT = 200_000
_PROSE = (".md", ".markdown", ".mdx", ".rst", ".txt", ".adoc")


class Comparison:
    def __init__(
        self, link: ResolvedLink, anchor: Anchor, record: Record, uses: list[Used], code: CodeView
    ) -> None:
        self._link, self._anchor, self._uses, self._code = link, anchor, uses, code
        self._note = Note.of(f"{record.titled_text}\n{link.stored.why}")
        self._was = Target.parse(link.stored.at)
        self._pinned = definition_at(link.place, code)

    def grade(self, changed_uses: list[Used]) -> Grade | None:
        """A change to the pinned code comes first, and then the strongest from elsewhere."""
        own, pinned = None, self._pinned
        if self._link.status == CHANGED:
            if traits(self._link.place.kind).is_assembled:
                return Grade(True, f"it went from `{self._was.key}` to `{self._link.place.key}`")
            own = (
                self._of_definition(*pinned)
                if pinned and not traits(pinned[1].kind).is_member
                else self._of_text()
            )
            if own.bears:
                return own
        for file, statement, _, is_amendment in changed_uses:
            if is_amendment:
                reason = f"`{statement.name}` in {file.path}:{statement.line} changes it"
                return Grade(True, reason, cause=file.path, cause_key=statement.key)
        suspicions = list(filter(None, map(self._of_used, changed_uses)))
        return max(suspicions, key=lambda found: found.strength).grade if suspicions else own

    @cached_property
    def _now(self) -> Version:
        return of_definition(*self._pinned) if self._pinned else Version([])

    def _of_definition(self, file: SourceFile, definition: Definition) -> Grade:
        anchor = self._anchor
        earlier = search_history(
            [self._was], anchor, lambda hash: hash == anchor.whole_hash, self._code
        )
        if not earlier:
            sketch = read_sketch(anchor.sketch)
            estimate = estimated_change(self._note, sketch, file, definition, self._now)
            return verdicts.of_estimate(self._note, definition.name, estimate)
        change = change_between(earlier.version, self._now)
        judge = partial(verdicts.of_own_change, self._note, definition.name, change)
        grade = judge(self._moved_out(change))
        # What went may have gone into a helper, in a file that is not parsed yet.
        if (
            not self._code.knows_every_name
            and grade.bears != judge(set(change.before.tokens)).bears
        ):
            self._code.await_scan(ask_for_one=True)
        return grade

    def _of_text(self) -> Grade:
        both = then_and_now(self._link, self._code)
        if not both:
            self._code.watch(ANY_CHANGE)  # History may be fetched.
            return Grade(True, f"it {reasons.NO_OLD_CODE}")
        texts = (both.then.text, both.now.text)
        if any("\0" in text or len(text) > _LONGEST_TEXT for text in texts):
            return Grade(True, "it has changed, and is binary or too long to compare")
        change = change_between(*map(of_text, texts))
        if change.edits:
            return verdicts.of_own_change(self._note, self._link.place.name, change, frozenset())
        if self._link.place.path.lower().endswith(_PROSE):
            return Grade(False, "only its layout changed")
        return Grade(True, "it has changed in its spacing, or in a value that is not shown")

    def _of_used(self, used: Used) -> verdicts.Suspicion | None:
        name, anchored = used.definition.name, AnchoredUses(self._anchor.uses)
        paths = dict.fromkeys((used.file.path, self._was.path))  # They may have moved together.
        targets = [Target(path, used.definition.symbol) for path in paths]
        earlier = search_history(
            targets, self._anchor, lambda hash: anchored.had(name, hash), self._code
        )
        now = of_definition(used.file, used.definition)
        if earlier:
            change = change_between(earlier.version, now)
            moved_out = self._moved_out(change)
            found = verdicts.of_used_code(self._note, self._now, used, change, moved_out)
        else:
            found = verdicts.of_unseen_used_code(self._note, self._now, used, now)
        if not found:
            return None
        grade = found.grade._replace(cause=used.file.path, cause_key=used.definition.key)
        return found._replace(grade=grade._replace(since=earlier.commit if earlier else ""))

    def _moved_out(self, change: Change) -> set[str]:
        """Return the tokens of the helpers and constants that a change began to use."""
        new_names = set(change.after.tokens) - set(change.before.tokens)
        new = (used for used in self._uses if used.definition.name in new_names)
        return {token for used in new for token in of_definition(used.file, used.definition).tokens}
