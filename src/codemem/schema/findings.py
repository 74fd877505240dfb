"""What `check` returns, and the command that settles a stale link."""

from dataclasses import dataclass, field

from codemem.schema.memory import MISSING
from codemem.schema.reports import FileProblem
from codemem.schema.results import Link, Memory, Result

ERROR = "error"
WARNING = "warning"


@dataclass(frozen=True, kw_only=True)
class Finding(Result):
    """A link whose code changed or went."""

    memory_id: str
    memory_file: str | None  # From the root, for a team memory.
    link: Link
    level: str  # `error` fails the check, and `warning` does not.
    diff: str | None  # What changed since the link was anchored, where history has that version.
    since: str | None  # The commit that the diff starts from.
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


def settling_command(memory_id: str, link: Link) -> str:
    """Return what to run if the memory still holds."""
    from shlex import quote

    if link.status != MISSING:
        return f"codemem confirm {memory_id}"
    if link.candidates:
        return f"codemem link {memory_id} {quote(link.candidates[0])}"
    return f"codemem unlink {memory_id} {quote(link.stored_as)}"
