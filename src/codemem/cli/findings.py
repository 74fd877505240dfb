"""Shows what `check` found to a person."""

from codemem.cli.cards import print_heading, print_link
from codemem.cli.terminal import say, style
from codemem.memory.review import minor_changes
from codemem.schema.findings import NOTE, CheckReport, Finding
from codemem.schema.memory import CHANGED, MISSING, STALE
from codemem.schema.results import Memory
from codemem.text.display import plural, sentence

_MOST_LINES = 12
_DIFF_COLOURS = {"+": ("green",), "-": ("red",), "@": ("dim",)}


def print_report(report: CheckReport, *, show_all: bool) -> None:
    listed = [found for found in report.findings if show_all or found.level != NOTE]
    for memory in report.memories:
        if own := [finding for finding in listed if finding.memory_id == memory.id]:
            print_heading(memory)
            for finding in own:
                print_link(finding.link)
                print_finding(finding)
            say()
    alarms = any(finding.level != NOTE for finding in listed)
    checked = f"Checked {plural(report.checked, 'memory', 'memories')}. {summary(report)}"
    say(style(checked, "red" if report.failed else "yellow" if alarms else "green"))
    if alarms:
        advice = "If one no longer holds: `codemem edit ID` and confirm it, or `codemem forget ID`."
        say(style(advice, "dim"))
    if minor := minor_changes(report):
        listing = "" if show_all else " `codemem check --all` lists them."
        say(style(minor + listing, "dim"))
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
                print_finding(finding, whole=True)


def print_finding(finding: Finding, *, whole: bool = False) -> None:
    """Show the lines that matter most, or else all of the diff."""
    say("    ", sentence(finding.reason))
    if finding.cause:
        say("    ", style("caused by ", "dim"), finding.cause)
    diff = finding.diff.split("\n") if finding.diff else []
    diff = diff[2:] or diff  # The link's own line says where.
    lines = (diff if whole else []) or finding.lines or diff[:_MOST_LINES]
    for line in lines:
        say("      ", style(line, *_DIFF_COLOURS.get(line[:1], ())))
    if _count_edited(diff) > _count_edited(lines):
        say("      ", style(f"… `codemem show {finding.memory_id}` has the rest", "dim"))
    say("    ", style("if it still holds: ", "dim"), finding.command)


def _count_edited(lines: list[str]) -> int:
    return sum(line.startswith(("+", "-")) for line in lines)


def summary(report: CheckReport) -> str:
    statuses = [finding.link.status for finding in report.findings if finding.level != NOTE]
    counts = [
        f"{plural(statuses.count(status), 'link')} {status}"
        for status in (MISSING, CHANGED)
        if status in statuses
    ]
    if indirect := sum(status not in STALE for status in statuses):
        counts.append(f"{plural(indirect, 'link')} in doubt from a change elsewhere")
    if report.unreadable:
        counts.append(f"{plural(len(report.unreadable), 'team memory file')} cannot be read")
    unseen = plural(len(report.not_checked_out), "memory", "memories")
    caveat = f" The code of {unseen} is not checked out here." if report.not_checked_out else ""
    return f"{', '.join(counts) or 'Nothing needs attention'}.{caveat}"
