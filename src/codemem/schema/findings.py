"""What `check` returns, and the command that settles a stale link."""

from dataclasses import dataclass, field

from codemem.schema.memory import MISSING
from codemem.schema.reports import FileProblem
from codemem.schema.results import Link, Memory, Result

ERROR = "error"
WARNING = "warning"
NOTE = "note"
DOUBTFUL = "doubtful"


@dataclass(frozen=True, kw_only=True)
class Finding(Result):
    """A link whose code changed or went, or uses code that changed."""

    memory_id: str
    memory_file: str | None  # From the root, for a team memory.
    link: Link
    level: str  # `error` fails the check. `note` is a change that seems not to bear on the memory.
    reason: str = ""  # Why it does or does not.
    lines: list[str] = field(default_factory=list)  # Those of a diff that matter most.
    diff: str | None  # What changed since the link was anchored, where history has that version.
    since: str | None  # The commit that the diff starts from.
    commit: str | None = None  # The one that caused an alarm.
    cause: str | None = None  # That commit in words, or that nothing is committed yet.
    command: str  # What settles it, if the memory still holds.


@dataclass(frozen=True, kw_only=True)
class CheckReport(Result):
    """The memories that need attention, and why."""

    memories: list[Memory]
    findings: list[Finding]
    failed: bool
    checked: int  # How many memories were looked at.
    moved: list[str]  # The ids of memories whose anchors `fix` would rewrite.
    fixed: list[str]  # The ids of those that it did rewrite.
    unreadable: list[FileProblem] = field(default_factory=list)  # Team files. They fail the check.
    not_checked_out: list[str] = field(default_factory=list)  # Ids of memories on such code.


def minor_changes(report: CheckReport) -> str:
    """Count, in a sentence, the findings that are not listed unless someone asks."""
    count = sum(finding.level == NOTE for finding in report.findings)
    what = "change does" if count == 1 else "changes do"
    return f"{count:,} minor {what} not seem to bear on a memory." if count else ""


def settling_command(memory_id: str, link: Link, holder: str = "NEW_TARGET") -> str:
    """Return what to run if the memory still holds. Code without an heir leaves it to a holder."""
    from shlex import quote

    if link.status != MISSING:
        return f"codemem confirm {memory_id}" + (f"@{link.fingerprint}" if link.fingerprint else "")
    if link.candidates:
        return f"codemem link {memory_id} {quote(link.candidates[0])}"
    return f"codemem link {memory_id} {quote(holder)} --instead-of {quote(link.stored_as)}"
