"""Shows what `check` found to a person."""

from codemem.cli.cards import print_heading, print_link
from codemem.cli.terminal import print_lines, say
from codemem.schema.findings import CheckReport, Finding
from codemem.schema.results import Memory
from codemem.wording.findings import by_memory, finding_lines, outcome_lines
from codemem.wording.rules import breach_lines


def print_report(report: CheckReport, *, show_all: bool) -> None:
    for memory, findings in by_memory(report, show_all=show_all):
        print_heading(memory)
        print_lines(breach_lines(report, memory.id, show_all=show_all))
        for finding in findings:
            print_link(finding.link)
            print_lines(finding_lines(finding))
        say()
    print_lines(outcome_lines(report, show_all=show_all))


def print_with_changes(memory: Memory, findings: list[Finding]) -> None:
    """Show one memory whole, with all that changed under it."""
    print_heading(memory, whole=True)
    for link in memory.links:
        print_link(link)
        for finding in findings:
            if finding.link == link:
                print_lines(finding_lines(finding, whole=True))
