"""What `suggest` returns."""

from typing import Any

from codemem.schema.results import Memory, Result


class Suggestion(Result):
    """A note that nobody has written yet. Its id is the same from run to run."""

    id: str
    text: str
    at: list[str]
    evidence: str
    rule: dict[str, Any] | None = None  # The arguments of `remember` that make it a rule.
    deviations: list[str] = []  # What breaks it now. These may be bugs.
    source: str | None = None  # The commit, comment or doc that it quotes.


class Suggestions(Result):
    """The best first; or, after a decision, what was stored and what was turned down."""

    suggestions: list[Suggestion] = []
    more: int = 0  # Past the limit.
    memories: list[Memory] = []
    rejected: list[str] = []
