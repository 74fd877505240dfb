"""Shows what `check` or `review` found."""

from pathlib import Path

from codemem.cli.cards import print_heading, print_link
from codemem.cli.terminal import print_json, print_lines, say
from codemem.schema.findings import CheckReport, Finding
from codemem.schema.results import Memory
from codemem.schema.review import Review
from codemem.wording.findings import by_memory, finding_lines, outcome_lines
from codemem.wording.rules import breach_lines


def print_in_format(report: CheckReport, format: str, root: Path, *, show_all: bool) -> None:
    if format == "json":
        print_json(report)
    elif format != "text":
        from codemem.cli.ci_formats import PRINTERS

        PRINTERS[format](report, root, show_all)
    elif isinstance(report, Review):
        _print_review(report, show_all=show_all)
    else:
        _print_report(report, show_all=show_all)


def _print_report(report: CheckReport, *, show_all: bool) -> None:
    for memory, findings in by_memory(report, show_all=show_all):
        _print_memory(report, memory, findings, show_all=show_all)
        say()
    print_lines(outcome_lines(report, show_all=show_all))


def _print_review(review: Review, *, show_all: bool) -> None:
    from codemem.wording.review import closing_lines, opening, verdict

    print_lines([verdict(review), opening(review)])
    memories = by_memory(review, show_all=show_all)
    for memory, findings in memories:
        say()
        _print_memory(review, memory, findings, show_all=show_all)
    print_lines(closing_lines(review, show_all=show_all, is_short=not memories))


def _print_memory(
    report: CheckReport, memory: Memory, findings: list[Finding], *, show_all: bool
) -> None:
    print_heading(memory)
    print_lines(breach_lines(report, memory.id, show_all=show_all))
    for finding in findings:
        print_link(finding.link)
        print_lines(finding_lines(finding))


def print_with_changes(memory: Memory, findings: list[Finding]) -> None:
    """Show one memory whole, with all that changed under it."""
    print_heading(memory, whole=True)
    for link in memory.links:
        print_link(link)
        for finding in findings:
            if finding.link == link:
                print_lines(finding_lines(finding, whole=True))
