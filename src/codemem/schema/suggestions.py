"""What `suggest` returns."""

from dataclasses import dataclass, field
from typing import Any

from codemem.schema.results import Memory, Result


@dataclass(frozen=True, kw_only=True)
class Suggestion(Result):
    """A note that nobody has written yet. Its id is the same from run to run."""

    id: str
    text: str
    at: list[str]
    evidence: str
    rule: dict[str, Any] | None = None  # The arguments of `remember` that make it a rule.
    deviations: list[str] = field(default_factory=list)  # What breaks it now. These may be bugs.
    source: str | None = None  # The commit, comment or doc that it quotes.


@dataclass(frozen=True, kw_only=True)
class Suggestions(Result):
    """The best first; or, after a decision, what was stored and what was turned down."""

    suggestions: list[Suggestion] = field(default_factory=list)
    more: int = 0  # Past the limit.
    memories: list[Memory] = field(default_factory=list)
    rejected: list[str] = field(default_factory=list)
