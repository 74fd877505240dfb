"""A commit as a memory."""

from collections.abc import Iterable

from codemem.history.facts import CommitFacts
from codemem.history.touches import Symbol
from codemem.memory.ids import derived_id
from codemem.schema.memory import (
    CHORE_IMPORTANCE,
    COMMIT,
    COMMIT_IMPORTANCE,
    DERIVED,
    EPISODIC,
    Place,
    Record,
    StoredLink,
)
from codemem.text.times import timestamp

_MOST_LINKS = 60
_WHY = "the commit changed it"


def commit_record(
    name: str, facts: CommitFacts, symbols: Iterable[Symbol], *, is_ignored: bool = False
) -> Record:
    # The more that a commit changed, the less it is about any one thing.
    relevance = round(max(len(facts.changed), 1) ** -0.25, 2)
    targets = [Place(*symbol).target for symbol in symbols][:_MOST_LINKS]
    return Record(
        id=derived_id("commit", name),
        content=facts.message,
        scope=DERIVED,
        type=EPISODIC,
        category=COMMIT,
        importance=CHORE_IMPORTANCE if facts.is_chore or is_ignored else COMMIT_IMPORTANCE,
        author=facts.author,
        created_at=timestamp(facts.time),
        links=tuple(StoredLink(at, relevance=relevance, why=_WHY) for at in targets),
        source=f"commit:{name}",
    )
