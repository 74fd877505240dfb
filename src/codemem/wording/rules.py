"""What is said of rules and their breaches."""

from collections.abc import Iterator, Mapping
from typing import Any

from codemem.memory.rule_field import demands, name_of
from codemem.schema.findings import ERROR, CheckReport, Verdict
from codemem.schema.rules import EXCEPTIONS
from codemem.text.display import plural, sentence
from codemem.wording.lines import Line, and_more, line, styled

_MOST_BREACHES = 20


def rule_lines(rule: Mapping[str, Any], *, whole: bool) -> Iterator[Line]:
    yield from (line(styled("rule: ", "dim"), demand) for demand in demands(rule))
    if whole:
        yield from exception_lines(rule, None)


def exception_lines(rule: Mapping[str, Any], most: int | None) -> Iterator[Line]:
    if exceptions := rule.get(EXCEPTIONS, []):
        yield styled(f"{plural(len(exceptions), 'exception')}, which will not fail:", "yellow")
    for each in exceptions[:most]:
        times = f"{each['times']} times" if "times" in each else ""
        facts = (times, "the graph cannot tell" if "unsure" in each else "", each.get("why", ""))
        yield line("  ", name_of(each), "  ", styled(", ".join(filter(None, facts)), "dim"))
    yield from and_more(len(exceptions) - len(exceptions[:most]))


def breach_lines(
    report: Verdict | CheckReport, memory_id: str, *, show_all: bool
) -> Iterator[Line]:
    """Yield those of one rule, to follow its memory."""
    every = (*report.breaches, *report.possible_breaches)
    breaches = [breach for breach in every if breach.memory_id == memory_id]
    shown = breaches if show_all else breaches[:_MOST_BREACHES]
    for each in shown:
        level = styled(each.level, "red" if each.level == ERROR else "yellow")
        yield line("  ", level, " ", each.where, "  ", sentence(each.reason))
        if each.text:
            yield line("      ", styled(each.text, "dim"))
    yield from and_more(len(breaches) - len(shown))
    if breaches:
        yield line("    ", styled("if that is meant: ", "dim"), breaches[0].command)


def breach_counts(report: CheckReport) -> list[str]:
    counts = {"": len(report.breaches), "possible ": len(report.possible_breaches)}
    return [
        plural(count, f"{kind}breach of a rule", f"{kind}breaches of rules")
        for kind, count in counts.items()
        if count
    ]
