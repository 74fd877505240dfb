"""Gives a memory a rule, and keeps the rule's anchors and exceptions up to date."""

from collections.abc import Mapping
from typing import Any

from codemem.api.changes import writing
from codemem.api.changes.remembering import linked
from codemem.api.core import Core
from codemem.api.lookups.rule_checks import RULES_NEED, checker_of
from codemem.linker.links import resolve_links
from codemem.linker.targets import candidates
from codemem.memory.fields import check_fields
from codemem.rules.checking import Checker
from codemem.rules.exceptions import sift, waivers_of
from codemem.rules.outside import outside_uses
from codemem.rules.rule import Rule
from codemem.rules.writing import accepting, accepting_some, entry_for, tidied
from codemem.schema import rules
from codemem.schema.errors import CodememError, ConflictError
from codemem.schema.findings import Breach
from codemem.schema.memory import USER, Record
from codemem.store.catalog_tables.memory_rows import Entry
from codemem.text.display import sentence
from codemem.text.secret_guard import refuse_secrets

_MAY_BE_OUTSIDE = (rules.MUST_USE, rules.NEVER_USE)


def linked_rule(
    core: Core, record: Record, targets: tuple[str, ...], options: Mapping[str, Any]
) -> Record:
    """Link a new memory, and give it its rule. A pattern or an outside name is no link."""
    code = core.view(RULES_NEED).code
    loose = [target for target in targets if not candidates(target, code)]
    record = linked(core, record, tuple(target for target in targets if target not in loose))
    return with_rule(core, record, {rules.AT: loose, **options})


def with_rule(core: Core, record: Record, options: Mapping[str, Any]) -> Record:
    """Set the parts of a rule that are given; an empty one is taken away."""
    if record.scope == USER:
        raise CodememError("A rule is about one project, so it cannot be a user memory.")
    refuse_secrets({rules.RULE: options}, overridable=False)
    checker = checker_of(core)
    stored = dict(record.rule)
    for key, value in options.items():
        if key in rules.NAMING:
            is_open = key in _MAY_BE_OUTSIDE or (key == rules.AT and rules.ONLY_FROM in options)
            names = filter(None, map(str.strip, value))
            value = [entry_for(name, checker.reader, may_be_outside=is_open) for name in names]
        stored[key] = value
    if not stored.get(rules.MUST_USE) and rules.EACH not in options:
        stored.pop(rules.EACH, None)
    if not any(stored.get(key) for key in (*rules.KINDS, rules.EACH)):
        return record._replace(rule={})
    rule = _joined(checker, _with(record, stored))
    _refuse_if_void(checker, rule)
    return _with(record, accepting(rule, checker.violations(rule)))


def accepting_breaches(core: Core, record: Record) -> Record:
    checker = checker_of(core)
    rule = _joined(checker, record)
    for link, reason in checker.voids(rule):
        raise CodememError(
            f"Nothing was confirmed: memory {record.id} lacks {link.stored.at}. "
            f"{sentence(reason)} `codemem check` says how to mend it."
        )
    return _with(record, accepting(rule, checker.violations(rule)))


def with_exceptions(
    core: Core, record: Record, shown: list[Breach], why: str, diff: str | None
) -> Record:
    """Accept the breaches that someone was shown, and no others."""
    refuse_secrets({"reason": why}, overridable=False)
    checker = checker_of(core, diff)
    rule = _joined(checker, record)
    waivers = waivers_of(rule)
    new = sift(waivers, checker.violations(rule))
    wanted = set(map(_as_read, shown))
    chosen = [each for each in new if _as_read(checker.breach(rule, each)) in wanted]
    if wanted != {_as_read(checker.breach(rule, each)) for each in chosen}:
        raise ConflictError("That code is no longer as it was shown, so no exception was made.")
    return _with(record, accepting_some(rule, waivers, chosen, why.strip()))


def _as_read(breach: Breach) -> tuple[str | None, ...]:
    return breach.where, breach.reason, breach.text


def without_exception(record: Record, exception: Mapping[str, Any]) -> Record:
    exceptions = record.rule.get(rules.EXCEPTIONS, [])
    if exception not in exceptions:
        raise ConflictError(f"Memory {record.id} no longer has that exception as it was shown.")
    kept = [each for each in exceptions if each != exception]
    return _with(record, record.rule | {rules.EXCEPTIONS: kept})


def tidy_rules(core: Core, entries: list[Entry]) -> list[str]:
    """Follow what moved and drop mended exceptions. Return the ids of the memories rewritten."""
    checker, paths, ids = checker_of(core), [], []

    def change(old: Record) -> Record:
        rule = _joined(checker, old)
        if rule.at.lost or any(checker.voids(rule)) or checker.is_out_of_sight(rule):
            return old  # It finds nothing, which does not mean that anything is mended.
        return _with(old, tidied(rule, checker.violations(rule)))

    for entry in entries:
        try:
            new = change(entry.record)
        except CodememError:
            continue  # Its query fails, which the check reports.
        if new != entry.record:
            paths.append(writing.file_of(core, entry))
            core.writer.rewrite(paths[-1], new.id, change)
            ids.append(new.id)
    core.view(writing.just_written(paths))
    return ids


def _refuse_if_void(checker: Checker, rule: Rule) -> None:
    is_pinned = rules.AT in rule.stored or any(not link.mention for link in rule.record.links)
    for kind in (rules.ONLY_FROM, rules.CHANGES_WITH):
        if kind in rule.stored and not is_pinned:
            raise CodememError(f"--{kind.replace('_', '-')} needs --at, to say what it is about.")
    for _, reason in checker.voids(rule):
        advice = " To speak of functions, add --each NAME." if "no route" in reason else ""
        raise CodememError(f"{sentence(reason)}{advice}")
    for name in rule.names(rules.MUST_USE).outside:
        if not any(outside_uses(checker.reader, [name])):
            raise CodememError(f"Nothing in the project is called {name!r}, or uses that name.")


def _joined(checker: Checker, record: Record) -> Rule:
    return Rule(checker.reader, record, resolve_links(record, checker.reader.view.code))


def _with(record: Record, stored: Mapping[str, Any]) -> Record:
    return record._replace(**check_fields({rules.RULE: stored}))
