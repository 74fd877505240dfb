"""Checks the `rule:` of a memory file, and says in words what it demands."""

from collections.abc import Callable, Mapping
from typing import Any

from codemem.memory.scalars import check_count, check_flag, check_line
from codemem.schema import rules
from codemem.schema.errors import CodememError
from codemem.text.display import choose

Checks = Mapping[str, Callable[[Any], Any]]


def check_rule(value: Any) -> dict[str, Any]:
    """A misspelt key is an error: passing over it would switch the rule off unseen."""
    if not isinstance(value, Mapping):
        raise CodememError(f"expected one of {', '.join(rules.KINDS)} under it")
    rule = _checked(value, _RULE)
    if rule and not any(kind in rule for kind in rules.KINDS):
        raise CodememError(f"it needs one of {', '.join(rules.KINDS)}")
    if rules.EACH in rule and rules.MUST_USE not in rule:
        raise CodememError(f"{rules.EACH} goes with {rules.MUST_USE}")
    return rule


def name_of(entry: Mapping[str, Any]) -> str:
    """Return the text of a name or of an exception."""
    return str(entry.get("at") or entry.get(rules.OUTSIDE) or entry.get("row"))


def demands(rule: Mapping[str, Any]) -> list[str]:
    """Return a phrase for each kind that a rule has."""

    def listed(key: str, joint: str = ", ") -> str:
        return joint.join(
            name_of(name) + (" (outside the project)" if rules.OUTSIDE in name else "")
            for name in rule.get(key, ())
        )

    subject = f"{listed(rules.AT)}: " if rules.AT in rule else ""
    each = f"each {rule[rules.EACH]} " if rules.EACH in rule else ""
    phrases = {
        rules.MUST_USE: f"{each}must use {listed(rules.MUST_USE, ' or ')}",
        rules.NEVER_USE: f"never use {listed(rules.NEVER_USE)}",
        rules.ONLY_FROM: f"used only from {listed(rules.ONLY_FROM)}",
        rules.CHANGES_WITH: f"changes with {listed(rules.CHANGES_WITH)}",
        rules.QUERY: f"no rows from {' '.join(rule.get(rules.QUERY, '').split())}",
    }
    return [subject + phrase for kind, phrase in phrases.items() if kind in rule]


def _checked(given: Mapping[str, Any], checks: Checks) -> dict[str, Any]:
    for key in given.keys() - checks.keys():
        raise CodememError(f"{key!r} is not one of {', '.join(checks)}")
    filled = {key: check(given[key]) for key, check in checks.items() if given.get(key)}
    return {key: value for key, value in filled.items() if value}


def _entries(value: Any, checks: Checks, other: str) -> list[dict[str, Any]]:
    """A bare text is short for `at: text`."""
    items = value if isinstance(value, list | tuple) else [value]
    entries = [_checked(it if isinstance(it, Mapping) else {"at": it}, checks) for it in items]
    if any(("at" in entry) == (other in entry) for entry in entries):
        raise CodememError(f"each item needs either `at` or `{other}`")
    return entries


def _names(value: Any) -> list[dict[str, Any]]:
    return _entries(
        value, dict.fromkeys(("at", rules.OUTSIDE, "anchor"), check_line), rules.OUTSIDE
    )


_EXCEPTION: Checks = {
    "at": check_line,
    "row": check_line,
    "of": lambda value: choose("kind of rule", check_line(value), rules.KINDS),
    "times": check_count,
    "unsure": check_flag,
    "why": check_line,
    "anchor": check_line,
}
_RULE: Checks = {
    **dict.fromkeys(rules.NAMING, _names),
    rules.EACH: check_line,
    rules.QUERY: check_line,
    rules.IN_STEP: check_line,
    rules.EXCEPTIONS: lambda value: _entries(value, _EXCEPTION, "row"),
}
