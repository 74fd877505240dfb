"""Asks the hub, in at most four round trips. If it is down or slow, the caller goes on alone."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from codemem.hub.crossings import Asker, Crossings, crossings_of
from codemem.hub.packages import Packaging, read_packaging
from codemem.schema.errors import CodememError
from codemem.schema.hub import HubError
from codemem.store.hub.connection import connect, load_driver
from codemem.store.hub.trips import Trips, read, together
from codemem.sync.view import View
from codemem.text.hub_address import shown
from codemem.workspace.identity import Identity, known_identity
from codemem.workspace.user_settings import hub_address

Answer = TypeVar("Answer")
Question = Callable[[Crossings], Trips[list[Answer]]]

SECONDS = 1.3  # With the loading of the driver, a question then waits for less than two.


@dataclass
class Reply(Generic[Answer]):
    answers: list[list[Answer]]  # One for each question.
    gaps: list[str]  # What was left out, and why.
    is_answered: bool = True


def ask(view: View, *questions: Question[Answer], seconds: float = SECONDS) -> Reply[Answer]:
    """The questions run in another thread, so they must not read the catalog."""
    address, asker = hub_address(), _asker(view)
    try:
        load_driver(address)
        reply = _in_time(partial(_reply, address, asker, questions, seconds), seconds)
    except (TimeoutError, CodememError) as error:
        reason = str(error) or f"The hub {shown(address)} did not answer in time."
        gap = f"{reason} Other repositories are left out."
        reply = Reply([[] for _ in questions], [gap], is_answered=False)
    for gap in reply.gaps:
        view.workspace.warn(gap)
    return reply


def _asker(view: View) -> Asker:
    if not view.workspace.is_project:
        return Asker(view.workspace, Identity("", ""), Packaging([], [], {}, []))
    return Asker(view.workspace, known_identity(view.workspace), read_packaging(view))


def _reply(
    address: str, asker: Asker, questions: tuple[Question[Answer], ...], seconds: float
) -> Reply[Answer]:
    deadline = time.monotonic() + seconds

    def trips() -> Trips[Reply[Answer]]:
        crossings = yield from crossings_of(asker, deadline)
        answers = yield from together(*(question(crossings) for question in questions))
        return Reply(answers, crossings.gaps())

    with closing(connect(address, seconds)) as connection:
        try:
            return read(connection, trips())
        except (ValueError, TypeError, AttributeError, LookupError, RecursionError) as error:
            raise HubError(f"The hub holds rows that cannot be read ({error}).") from error


def _in_time(work: Callable[[], Answer], seconds: float) -> Answer:
    """A connection that hangs cannot be interrupted, so it is left behind."""
    outcome: Future[Answer] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome.result(seconds)
