"""Shows what `check` found to a person."""

from codemem.cli.cards import print_heading, print_link
from codemem.cli.terminal import say, style
from codemem.schema.findings import CheckReport, Finding
from codemem.schema.memory import CHANGED, MISSING
from codemem.schema.results import Memory
from codemem.schema.text import plural

_MOST_LINES = 30
_DIFF_COLOURS = {"+": ("green",), "-": ("red",), "@": ("dim",)}


def print_report(report: CheckReport) -> None:
    for memory in report.memories:
        print_heading(memory)
        for finding in report.findings:
            if finding.memory_id == memory.id:
                print_link(finding.link)
                print_finding(finding)
        say()
    checked = f"Checked {plural(report.checked, 'memory', 'memories')}. {summary(report)}"
    say(style(checked, "red" if report.failed else "yellow" if report.findings else "green"))
    if report.findings:
        advice = "If one no longer holds: `codemem edit ID` and confirm it, or `codemem forget ID`."
        say(style(advice, "dim"))
    if report.moved:
        moved = plural(len(report.moved), "memory", "memories")
        say(style(f"The code of {moved} moved. `codemem check --fix` records where to.", "dim"))
    if report.fixed:
        say(f"Rewrote the anchors of {plural(len(report.fixed), 'memory', 'memories')}.")


def print_with_changes(memory: Memory, findings: list[Finding]) -> None:
    """Show one memory whole, with all that changed under it."""
    print_heading(memory, whole=True)
    for link in memory.links:
        print_link(link)
        for finding in findings:
            if finding.link == link:
                print_finding(finding, most_lines=None)


def print_finding(finding: Finding, most_lines: int | None = _MOST_LINES) -> None:
    lines = finding.diff.split("\n") if finding.diff else []
    lines = lines[2:] or lines  # The link's own line says where.
    for line in lines[:most_lines]:
        say("      ", style(line, *_DIFF_COLOURS.get(line[:1], ())))
    if most_lines and len(lines) > most_lines:
        say("      ", style(f"… `codemem show {finding.memory_id}` has the rest", "dim"))
    if finding.link.status == CHANGED and not finding.diff:
        say("    ", style("git has no copy here of the code as it was", "dim"))
    say("    ", style("if it still holds: ", "dim"), finding.command)


def summary(report: CheckReport) -> str:
    statuses = [finding.link.status for finding in report.findings]
    counts = [
        f"{plural(statuses.count(status), 'link')} {status}"
        for status in (MISSING, CHANGED)
        if status in statuses
    ]
    if report.unreadable:
        counts.append(f"{plural(len(report.unreadable), 'team memory file')} cannot be read")
    unseen = plural(len(report.not_checked_out), "memory", "memories")
    caveat = f" The code of {unseen} is not checked out here." if report.not_checked_out else ""
    return f"{', '.join(counts) or 'Nothing needs attention'}.{caveat}"
