"""Sorts a rule's violations into those that were accepted and those that are new."""

from collections.abc import Iterable
from typing import Any

from codemem.git.blobs import read_versions
from codemem.linker.anchor_text import read_anchor
from codemem.rules.names import Names
from codemem.rules.routes import handlers_of
from codemem.rules.rule import Rule, Violation
from codemem.schema.memory import Place
from codemem.schema.rules import EXCEPTIONS
from codemem.text.decoding import decode


class Waiver:
    """One of a rule's exceptions. It covers its very place or row, once or `times` times.

    One that a person wrote, without an anchor, covers all that is in its place or pattern.
    """

    def __init__(self, rule: Rule, entry: dict[str, Any]) -> None:
        self._rule, self.entry = rule, entry
        self.names = Names(rule.reader, [entry] if "at" in entry else [])
        self.is_by_hand = "at" in entry and "anchor" not in entry
        self.covered: list[Violation] = []

    def take(self, violations: list[Violation]) -> list[Violation]:
        """Return those that are left."""
        fitting = [each for each in violations if self._fits(each)]
        most = self.entry.get("times", len(fitting) if self.is_by_hand else 1)
        sure = [each for each in fitting if each.is_sure]
        if len(sure) > most:
            sure.sort(key=self._is_on_a_new_line)
        self.covered = [*sure[:most], *(each for each in fitting if not each.is_sure)]
        left = list(violations)
        for each in self.covered:
            left.remove(each)
        return left

    def _fits(self, violation: Violation) -> bool:
        entry, subject = self.entry, violation.subject
        if entry.get("of", violation.kind) != violation.kind:
            return False
        if entry.get("unsure") and violation.is_sure:
            return False
        if not subject:
            return entry.get("row") == violation.reason
        if "anchor" in entry:
            return any(place[:2] == subject[:2] for place in self.names.places)
        places = (subject, *handlers_of(self._rule.reader, subject))
        return any(self.names.holds(place.path, place.key) for place in places)

    def _is_on_a_new_line(self, violation: Violation) -> bool:
        anchor, place = read_anchor(self.entry.get("anchor", "")), violation.shown_at
        if not (anchor and anchor.commit and place):
            return False
        code = self._rule.reader.view.code
        (old,) = read_versions(code.workspace, [(anchor.commit, place.path)])
        now = decode(code.content(place.path) or b"").split("\n")[place.line - 1 : place.line]
        return "".join(now).strip() not in map(str.strip, decode(old or b"").split("\n"))

    def may_be(self, subject: Place | None) -> bool:
        """Say whether its code is gone, and may have become this."""
        return any(subject and subject.target in link.candidates for link in self.names.lost)


def waivers_of(rule: Rule) -> list[Waiver]:
    return [Waiver(rule, entry) for entry in rule.stored.get(EXCEPTIONS, ())]


def sift(waivers: list[Waiver], violations: Iterable[Violation]) -> list[Violation]:
    """Return those that no waiver covers."""
    left = list(violations)
    for waiver in waivers:
        left = waiver.take(left)
    return [_doubted(each, waivers) for each in left]


def freed_from(kind: str, waivers: list[Waiver]) -> set[Place]:
    """Return the places that may surely break a rule."""
    fitting = (w for w in waivers if w.entry.get("of", kind) == kind and "unsure" not in w.entry)
    return {place for waiver in fitting for place in waiver.names.places}


def _doubted(violation: Violation, waivers: list[Waiver]) -> Violation:
    for waiver in waivers:
        if violation.is_sure and waiver.may_be(violation.subject):
            doubt = f"; the graph cannot tell whether it is the exception `{waiver.entry['at']}`"
            waiver.covered.append(violation)
            return violation._replace(is_sure=False, reason=violation.reason + doubt)
    return violation
