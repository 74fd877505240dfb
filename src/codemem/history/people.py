"""Who knows some code."""

import math
from collections.abc import Mapping

from codemem.git.commits import Header
from codemem.history.chores import is_bot
from codemem.history.tracing import Event
from codemem.schema.answers import Author
from codemem.text.times import DAY, timestamp

_HALF_LIFE = 365 * DAY
_MOST_AUTHORS = 5


def authors_of(events: list[Event], headers: Mapping[str, Header]) -> list[Author]:
    """A change counts by the logarithm of its size, and by half for each year before the last."""
    work = [(headers[event.commit], event.lines) for event in events if event.lines]
    work = [(header, lines) for header, lines in work if not is_bot(header.author, header.email)]
    work.sort(key=lambda done: -done[0].time)
    by_name: dict[str, list[tuple[Header, float]]] = {}
    for header, lines in work:
        weight = math.log2(1 + lines) * 0.5 ** ((work[0][0].time - header.time) / _HALF_LIFE)
        by_name.setdefault(header.author.casefold(), []).append((header, weight))
    whole = sum(weight for done in by_name.values() for _, weight in done)
    authors = [
        Author(
            name=done[0][0].author,
            email=done[0][0].email,
            commits=len(done),
            share=round(sum(weight for _, weight in done) / whole, 2),
            last_date=timestamp(done[0][0].time),
        )
        for done in by_name.values()
    ]
    return sorted(authors, key=lambda author: (-author.share, -author.commits))[:_MOST_AUTHORS]
