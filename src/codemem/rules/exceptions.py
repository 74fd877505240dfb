"""Sorts a rule's violations into those that were accepted and those that are new."""

from collections.abc import Iterable
from typing import Any

from codemem.git.blobs import read_versions
from codemem.linker.anchor_text import read_anchor
from codemem.rules.names import Names
from codemem.rules.reaching import handlers_of
from codemem.rules.rule import Rule, Violation
from codemem.schema.memory import Place
from codemem.schema.rules import EXCEPTIONS
from codemem.text.decoding import decode


class Waiver:
    """One of a rule's exceptions. With `times` it covers that many violations of its very place.

    One that a person wrote without that covers everything in its place, which may be a pattern.
    """

    def __init__(self, rule: Rule, entry: dict[str, Any]) -> None:
        self._rule, self.entry = rule, entry
        self.names = Names(rule.reader, [entry] if "at" in entry else [])
        self.covered: list[Violation] = []

    def take(self, violations: list[Violation]) -> list[Violation]:
        """Return those that are left."""
        fitting = [each for each in violations if self._fits(each)]
        most = self.entry.get("times", 1 if "anchor" in self.entry else len(fitting))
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


def sift(rule: Rule, violations: Iterable[Violation]) -> tuple[list[Waiver], list[Violation]]:
    waivers = [Waiver(rule, entry) for entry in rule.stored.get(EXCEPTIONS, ())]
    left = list(violations)
    for waiver in waivers:
        left = waiver.take(left)
    return waivers, [_doubted(each, waivers) for each in left]


def _doubted(violation: Violation, waivers: list[Waiver]) -> Violation:
    for waiver in waivers:
        if violation.is_sure and waiver.may_be(violation.subject):
            doubt = f"; the graph cannot tell whether it is the exception `{waiver.entry['at']}`"
            waiver.covered.append(violation)
            return violation._replace(is_sure=False, reason=violation.reason + doubt)
    return violation
