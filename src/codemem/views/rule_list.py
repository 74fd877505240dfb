"""The rules in view: what each names, what breaks it, and its exceptions."""

from contextlib import suppress
from typing import Any

from codemem.git.diffs import default_branch
from codemem.memory.presenting import present
from codemem.memory.rule_field import name_of
from codemem.rules.checking import Checker
from codemem.rules.exceptions import Waiver
from codemem.rules.rule import Rule
from codemem.rules.writing import with_names_renewed
from codemem.schema import rules
from codemem.schema.errors import CodememError
from codemem.schema.findings import Breach
from codemem.store.catalog_tables.memory_rows import Entry
from codemem.views.memories_in_view import shown

# How a rule stands, the worst first.
_BROKEN, _VOID, _UNSURE = "broken", "matches nothing", "may be broken"
_UNCHECKED, _HOLDS = "not checked", "holds"
_STANDINGS = (_BROKEN, _VOID, _UNSURE, _UNCHECKED, _HOLDS)


def rule_list(checker: Checker, entries: list[Entry]) -> list[dict[str, Any]]:
    listed = [_checked(checker, entry) for entry in entries]
    return sorted(listed, key=lambda each: _STANDINGS.index(each["standing"]))


def _checked(checker: Checker, entry: Entry) -> dict[str, Any]:
    record, verdict = entry.record, checker.check([entry])
    rule = Rule(checker.reader, record, entry.links)
    is_whole = checker.can_check(rule)
    base, breaches = None, verdict.breaches
    if rules.CHANGES_WITH in record.rule and not _out_of_step(breaches):
        base, committed = _on_the_branch(checker, entry)
        breaches = breaches + committed
    signs = {
        _BROKEN: breaches,
        _VOID: verdict.findings or rule.at.lost,
        _UNSURE: verdict.possible_breaches,
        _UNCHECKED: not is_whole,
    }
    may_be_mended = is_whole and record.id in verdict.mended
    named = [link for kind in rules.NAMING[1:] for link in rule.names(kind).located]
    return {
        "memory": shown(entry),
        "standing": next((standing for standing, sign in signs.items() if sign), _HOLDS),
        "options": _as_options(rule),
        "named": present(record, named).links,
        "base": base,
        "breaches": breaches,
        "possible_breaches": verdict.possible_breaches,
        "findings": verdict.findings,
        "exceptions": [
            _exception(waiver) | {"is_mended": may_be_mended and not waiver.covered}
            for waiver in checker.waivers.get(record.id, ())
        ],
    }


def _out_of_step(breaches: list[Breach]) -> list[Breach]:
    return [breach for breach in breaches if breach.demand == rules.CHANGES_WITH]


def _on_the_branch(checker: Checker, entry: Entry) -> tuple[str | None, list[Breach]]:
    """Return the default branch, and what has changed alone since: a commit does not mend that."""
    view = checker.reader.view
    with suppress(CodememError):  # There may be no commit, or none in common.
        base = default_branch(view.workspace)
        if found := _out_of_step(Checker(view, diff=base).check([entry]).breaches):
            return base, found
    return None, []


def _as_options(rule: Rule) -> dict[str, Any]:
    """Return what `edit` would be given to demand the same, of the code where it is now."""
    stored = with_names_renewed(rule)
    return {
        key: [name_of(name) for name in stored[key]] if key in rules.NAMING else stored[key]
        for key in (*rules.KINDS, rules.EACH)
        if key in stored
    }


def _exception(waiver: Waiver) -> dict[str, Any]:
    """A pattern, a query's row and code that is gone have no one place."""
    places = waiver.names.places if waiver.names.located else []
    return {
        "stored": waiver.entry,
        "name": name_of(waiver.entry),
        "place": places[0]._asdict() if places else None,
    }
