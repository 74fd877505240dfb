"""What `check` returns."""

from dataclasses import dataclass, field

from codemem.schema.reports import FileProblem
from codemem.schema.results import Link, Memory, Result

ERROR = "error"
WARNING = "warning"
NOTE = "note"
DOUBTFUL = "doubtful"


class Finding(Result):
    """A link whose code changed or went, or uses code that changed."""

    memory_id: str
    memory_file: str | None  # From the root, for a team memory.
    link: Link
    level: str  # `error` fails the check. `note` is a change that seems not to bear on the memory.
    reason: str = ""  # Why it does or does not.
    lines: list[str] = []  # Those of a diff that matter most.
    diff: str | None  # What changed since the link was anchored, where history has that version.
    since: str | None  # The commit that the diff starts from.
    commit: str | None = None  # The one that caused an alarm.
    cause: str | None = None  # That commit in words, or that nothing is committed yet.
    command: str  # What settles it, if the memory still holds.


class Breach(Result):
    """A place that breaks a rule. A query's row that names no code is shown on the rule's file."""

    path: str
    symbol: str | None
    kind: str
    line: int | None
    memory_ids: list[str]
    memory_id: str  # The rule.
    memory_file: str | None  # From the root, for a team's rule.
    level: str  # `error` fails the check.
    demand: str  # The part of the rule that is broken, such as `never_use`.
    reason: str  # What is missing or forbidden.
    note: str  # The memory's text, which says why.
    text: str | None  # The line of a forbidden use.
    command: str  # What accepts it.

    @property
    def where(self) -> str:
        return f"{self.path}:{self.line}" if self.line else self.path


@dataclass
class Verdict:
    """What checking the rules found."""

    breaches: list[Breach] = field(default_factory=list)
    possible_breaches: list[Breach] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)  # Of rules that match nothing.
    mended: list[str] = field(default_factory=list)  # Ids of those with an exception to spare.

    @property
    def every_breach(self) -> list[Breach]:
        return [*self.breaches, *self.possible_breaches]


class CheckReport(Result):
    """The memories that need attention, and why."""

    memories: list[Memory]
    findings: list[Finding]
    failed: bool
    checked: int  # How many memories were looked at.
    moved: list[str]  # The ids of memories whose anchors `fix` would rewrite.
    fixed: list[str]  # The ids of those that it did rewrite.
    unreadable: list[FileProblem] = []  # Team files. They fail the check.
    not_checked_out: list[str] = []  # Ids of memories on such code.
    breaches: list[Breach] = []  # Those that are no exceptions.
    possible_breaches: list[Breach] = []  # The graph cannot tell.
    mended: list[str] = []  # Ids of rules with an exception to spare.
