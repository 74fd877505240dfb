"""Lets independent parts of a question share their round trips to the hub.

A part is a generator. It yields the statements that it needs next, and is sent their rows.
"""

from collections.abc import Generator
from typing import Any, TypeVar

from codemem.schema.hub import HubError
from codemem.store.hub.connection import Connection, Statement
from codemem.store.hub.tables import VERSION, require_current, version_of

Answer = TypeVar("Answer")
Trips = Generator[list[Statement], list[list[Any]], Answer]


def together(*parts: Trips[Any]) -> Trips[list[Any]]:
    """Return each part's answer, in as many trips as the longest takes."""
    answers: list[Any] = [None] * len(parts)
    replies: dict[int, Any] = dict.fromkeys(range(len(parts)))
    while True:
        asked: dict[int, list[Statement]] = {}
        for number, reply in replies.items():
            try:
                asked[number] = parts[number].send(reply)
            except StopIteration as finished:
                answers[number] = finished.value
        if not asked:
            return answers
        results = iter((yield [statement for some in asked.values() for statement in some]))
        replies = {number: [next(results) for _ in some] for number, some in asked.items()}


def run(connection: Connection, trips: Trips[Answer]) -> Answer:
    """Make the trips inside a transaction that the caller holds."""
    results: Any = None
    try:
        while True:
            results = connection.run_together(trips.send(results))
    except StopIteration as finished:
        answer: Answer = finished.value
        return answer


def read(connection: Connection, trips: Trips[Answer]) -> Answer:
    """Make the trips in one state of the hub. Its version is checked on the first."""
    try:
        with connection.reading():
            answer: Answer = run(connection, together(_checked_version(), trips))[1]
            return answer
    except HubError:
        with connection.reading():  # Tables that are missing or of another version say it better.
            require_current(version_of(connection))
        raise


def _checked_version() -> Trips[None]:
    (rows,) = yield [(VERSION,)]
    require_current(rows[0][0] or 0)
