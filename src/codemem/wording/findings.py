"""What `check` found."""

from collections.abc import Iterator

from codemem.schema.findings import NOTE, CheckReport, Finding
from codemem.schema.memory import CHANGED, MISSING, STALE
from codemem.schema.results import Memory
from codemem.text.display import plural, sentence
from codemem.wording.lines import Line, line, styled
from codemem.wording.rules import breach_counts

_MOST_LINES = 12
_DIFF_COLOURS = {"+": ("green",), "-": ("red",), "@": ("dim",)}


def by_memory(report: CheckReport, *, show_all: bool) -> list[tuple[Memory, list[Finding]]]:
    breaches = (*report.breaches, *report.possible_breaches)
    listed: dict[str, list[Finding]] = {breach.memory_id: [] for breach in breaches}
    for finding in report.findings:
        if show_all or finding.level != NOTE:
            listed.setdefault(finding.memory_id, []).append(finding)
    return [(memory, listed[memory.id]) for memory in report.memories if memory.id in listed]


def outcome_lines(report: CheckReport, *, show_all: bool) -> Iterator[Line]:
    alarms = any(finding.level != NOTE for finding in report.findings)
    checked = f"Checked {plural(report.checked, 'memory', 'memories')}. {summary(report)}"
    is_well = not (alarms or breach_counts(report))
    yield styled(checked, "red" if report.failed else "green" if is_well else "yellow")
    if alarms:
        advice = "If one no longer holds: `codemem edit ID` and confirm it, or `codemem forget ID`."
        yield styled(advice, "dim")
    if minor := minor_changes(report):
        listing = styled(
            " `codemem check --all` lists them.", "dim", for_model=" `all` lists them."
        )
        yield line(styled(minor, "dim"), None if show_all else listing)
    if report.moved:
        moved = plural(len(report.moved), "memory", "memories")
        fixing = styled(" `codemem check --fix` records where to.", "dim", for_model="")
        yield line(styled(f"The code of {moved} moved.", "dim"), fixing)
    if report.mended:
        mended = f"An exception to {plural(len(report.mended), 'rule')} is no longer needed."
        yield styled(f"{mended} `codemem check --fix` drops it.", "dim")
    if report.fixed:
        yield line(f"Rewrote the anchors of {plural(len(report.fixed), 'memory', 'memories')}.")


def finding_lines(finding: Finding, *, whole: bool = False) -> Iterator[Line]:
    """Yield what follows a link: the lines that matter most, or else all of the diff."""
    yield line("    ", sentence(finding.reason))
    if finding.cause:
        yield line("    ", styled("caused by ", "dim"), finding.cause)
    diff = finding.diff.split("\n") if finding.diff else []
    diff = diff[2:] or diff  # The link's own line says where.
    shown = (diff if whole else []) or finding.lines or diff[:_MOST_LINES]
    for text in shown:
        yield line("      ", styled(text, *_DIFF_COLOURS.get(text[:1], ())))
    if _count_edited(diff) > _count_edited(shown):
        yield styled(f"      … `codemem show {finding.memory_id}` has the rest", "dim")
    yield line("    ", styled("if it still holds: ", "dim"), finding.command)


def _count_edited(lines: list[str]) -> int:
    return sum(line.startswith(("+", "-")) for line in lines)


def summary(report: CheckReport) -> str:
    statuses = [finding.link.status for finding in report.findings if finding.level != NOTE]
    counts = breach_counts(report)
    counts += [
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


def minor_changes(report: CheckReport) -> str:
    """Count, in a sentence, the findings that are not listed unless someone asks."""
    count = sum(finding.level == NOTE for finding in report.findings)
    what = "change does" if count == 1 else "changes do"
    return f"{count:,} minor {what} not seem to bear on a memory." if count else ""
