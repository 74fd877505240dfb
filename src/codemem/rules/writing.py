"""Makes what a memory file keeps of a rule: its names with their anchors, and its exceptions."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from codemem.graph.reader import GraphReader
from codemem.graph.unseen.files import SearchedFiles
from codemem.indexer.imported_names import words_of
from codemem.indexer.registry import dialect_of
from codemem.linker.anchor_text import read_anchor
from codemem.linker.anchors import anchor_for
from codemem.linker.targets import candidates, resolve_overloads
from codemem.rules import together
from codemem.rules.exceptions import Waiver, sift, waivers_of
from codemem.rules.names import is_pattern, located, matching
from codemem.rules.outside import outside_uses
from codemem.rules.rule import Rule, Violation
from codemem.schema import rules
from codemem.schema.errors import NotFoundError
from codemem.schema.memory import CHANGED, MOVED, UNVERIFIED, Place, ResolvedLink
from codemem.schema.targets import Target

Entry = dict[str, Any]
_MISSPELT = 0.85
_NAME = r"[@\w$*][\w$*@/.:\\-]*"


def entry_for(name: str, reader: GraphReader, *, may_be_outside: bool) -> Entry:
    """Return how a typed name is stored. One that the project lacks is from outside, or wrong."""
    code = reader.view.code
    if found := candidates(name, code):
        # `fetch` means the well-known one, though some class has a method of that name.
        are_members = all(_needs_a_receiver(name, place, reader) for place in found)
        if may_be_outside and are_members and _is_used_outside(name, reader):
            return {rules.OUTSIDE: name}
        return _anchored(resolve_overloads(name, code)[0], reader)
    is_any_member = name.startswith("*.") and not reader.catalog.files.paths_matching(name)
    if "*" in name and not (is_any_member and may_be_outside) and matching(name, reader):
        return {"at": name}
    if may_be_outside and _may_be_outside(name, reader):
        return {rules.OUTSIDE: name}
    if "*" in name:
        raise NotFoundError(f"Nothing in the project matches {name!r}.")
    return _anchored(resolve_overloads(name, code)[0], reader)  # It says what is wrong.


def _may_be_outside(name: str, reader: GraphReader) -> bool:
    """What no code uses yet, and is nearly one of the project's names or paths, is a slip."""
    files, path = reader.catalog.files, Target.parse(name).path
    words = words_of(name)
    if not re.fullmatch(_NAME, name) or not "".join(words).strip("*") or name.endswith("/"):
        return False
    if _is_used_outside(name, reader):
        return True
    if dialect_of(path) or ("/" in path and files.paths_under(f"{path.partition('/')[0]}/", 1)):
        return False
    owner = words[-2] if len(words) > 1 else ""
    close = get_close_matches(words[-1], files.names(), cutoff=_MISSPELT)
    places = (place for each in close for place in files.named(each))
    return not any(not owner or owner in words_of(place.target) for place in places)


def _is_used_outside(name: str, reader: GraphReader) -> bool:
    return any(use.is_sure for use in outside_uses(reader, [name]))


def _needs_a_receiver(name: str, place: Place, reader: GraphReader) -> bool:
    file = reader.shared(SearchedFiles)[place.path]
    return place.name.endswith(f".{name}") and not file.has_bare_members


def _anchored(place: Place, reader: GraphReader) -> Entry:
    """It only has to be found again, so the long mark of what it uses is left out."""
    anchor = read_anchor(anchor_for(place, reader.view.code))
    assert anchor
    return {"at": place.target, "anchor": str(anchor._replace(uses=""))}


def accepting(rule: Rule, violations: Iterable[Violation]) -> dict[str, Any]:
    """Return the rule with all that breaks it now among its exceptions."""
    waivers = waivers_of(rule)
    by_hand = [each for each in waivers if each.is_by_hand]
    exceptions = [each.entry for each in by_hand]
    exceptions += _exceptions_for(rule, sift(by_hand, violations), waivers)
    stored = with_names_renewed(rule) | {rules.EXCEPTIONS: exceptions}
    if rules.CHANGES_WITH in stored:
        stored[rules.IN_STEP] = together.fingerprint(rule)
    return stored


def accepting_some(
    rule: Rule, waivers: list[Waiver], chosen: list[Violation], why: str
) -> dict[str, Any]:
    """Return the rule with some of what `sift` left among its exceptions, and the rest as it is.

    A place that has an exception already keeps one, which covers more.
    """
    subjects = set(map(_excepted_as, chosen))
    kept, widened, violations = [], [], list(chosen)
    for waiver in waivers:
        there = [each for each in waiver.covered if _excepted_as(each) in subjects]
        if there and not waiver.is_by_hand:
            widened.append(waiver)
            violations += there
        else:
            kept.append(waiver.entry)
    added = _exceptions_for(rule, violations, widened)
    added = [entry | {"why": why or entry.get("why")} for entry in added]
    stored = rule.stored | {rules.EXCEPTIONS: kept + added}
    if any(each.kind == rules.CHANGES_WITH for each in chosen):
        stored[rules.IN_STEP] = together.fingerprint(rule)
    return stored


def _excepted_as(violation: Violation) -> tuple[str, Place | str]:
    return violation.kind, violation.subject or violation.reason


def _exceptions_for(rule: Rule, violations: list[Violation], waivers: list[Waiver]) -> list[Entry]:
    anchored = [each for each in waivers if "anchor" in each.entry]
    earlier = {place[:2]: each.entry for each in anchored for place in each.names.places}
    counts: Counter[tuple[str, Place | str]] = Counter()
    for each in violations:
        if each.kind != rules.CHANGES_WITH:
            counts[_excepted_as(each)] += each.is_sure
    has_several_kinds = sum(kind in rule.stored for kind in rules.KINDS) > 1
    exceptions = []
    for (kind, subject), times in counts.items():
        entry = _exception(subject, earlier, rule.reader) | {
            "of": kind if has_several_kinds else ""
        }
        exceptions.append(_counted(entry, times) | {"unsure": times == 0})
    return exceptions


def _exception(subject: Place | str, earlier: Mapping[Any, Entry], reader: GraphReader) -> Entry:
    """An anchor that still serves is kept, so that the diff shows only what is newly accepted."""
    if isinstance(subject, str):
        return {"row": subject}
    old = earlier.get(subject[:2], {})
    return old if old.get("at") == subject.target else old | _anchored(subject, reader)


def _counted(entry: Entry, times: int) -> Entry:
    """Once goes without saying. A file keeps no empty value."""
    return entry | {"times": times if times > 1 else None}


def tidied(rule: Rule, violations: Iterable[Violation]) -> dict[str, Any]:
    """Return the rule without the exceptions that are mended, and with its code where it is now."""
    waivers, exceptions = waivers_of(rule), []
    sift(waivers, violations)
    for waiver in (waiver for waiver in waivers if waiver.covered):
        entry = waiver.entry
        if "anchor" in entry:
            times = sum(each.is_sure for each in waiver.covered)
            entry = _counted(_renewed(entry, rule.reader), times)
        exceptions.append(entry)
    return with_names_renewed(rule) | {rules.EXCEPTIONS: exceptions}


def with_names_renewed(rule: Rule) -> dict[str, Any]:
    renewed = {
        key: [_renewed(entry, rule.reader) for entry in rule.stored[key]]
        for key in rules.NAMING
        if key in rule.stored
    }
    return rule.stored | renewed


def _renewed(entry: Entry, reader: GraphReader) -> Entry:
    if "at" not in entry or is_pattern(entry):
        return entry
    link = located(entry, reader)
    return entry | _anchored(link.place, reader) if _is_elsewhere(link) else entry


def _is_elsewhere(link: ResolvedLink) -> bool:
    has_another_name = link.status == CHANGED and link.place.target != link.stored.at
    return link.status in (MOVED, UNVERIFIED) or has_another_name
