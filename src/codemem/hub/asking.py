"""Asks the hub one question. If it is down or slow, the caller goes on without it."""

import threading
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import TypeVar
from weakref import WeakKeyDictionary

from codemem.hub.crossings import Asker, Crossings
from codemem.hub.manifests import read_packaging
from codemem.schema.errors import CodememError
from codemem.schema.hub import HubError
from codemem.schema.hub_address import shown
from codemem.store.hub.connection import connect, load_driver
from codemem.store.hub.reading import HubRows
from codemem.store.hub.tables import require_current
from codemem.sync.view import View
from codemem.workspace.identity import known_ids
from codemem.workspace.user_settings import hub_address

Answer = TypeVar("Answer")

SECONDS = 1.3  # With the loading of the driver, a question then waits for less than two.
_LEAST_SECONDS = 0.1


@dataclass
class _Visit:
    """What the questions of one operation share. After a failure, no time is left."""

    asker: Asker
    seconds_left: float


_visits: WeakKeyDictionary[View, _Visit] = WeakKeyDictionary()


def ask(
    view: View, question: Callable[[Crossings], Answer], seconds: float = SECONDS
) -> Answer | None:
    """The question runs in another thread, so it must not read the catalog."""
    workspace, address = view.workspace, hub_address()
    visit = _visits.get(view) or _visits.setdefault(view, _Visit(_asker(view), seconds))
    if visit.seconds_left <= 0:
        return None
    try:
        load_driver(address)
        started, seconds, visit.seconds_left = time.monotonic(), visit.seconds_left, 0
        answer, warnings = _in_time(
            partial(_answer, address, visit.asker, question, seconds), seconds
        )
        visit.seconds_left = max(seconds - (time.monotonic() - started), _LEAST_SECONDS)
    except TimeoutError:
        answer, warnings = None, [_left_out(f"The hub {shown(address)} did not answer in time.")]
    except CodememError as error:
        answer, warnings = None, [_left_out(str(error))]
    for warning in warnings:
        workspace.warn(warning)
    return answer


def _asker(view: View) -> Asker:
    if not view.workspace.is_project:
        return Asker([], [], [])
    return Asker(known_ids(view.workspace), *read_packaging(view.workspace, view.catalog))


def _answer(
    address: str, asker: Asker, question: Callable[[Crossings], Answer], seconds: float
) -> tuple[Answer | None, list[str]]:
    deadline = time.monotonic() + seconds
    with closing(connect(address, seconds)) as connection, connection.reading():
        require_current(connection)
        try:
            crossings = Crossings(HubRows(connection), asker, deadline)
            return question(crossings), crossings.warnings()
        except (ValueError, TypeError, AttributeError, LookupError, RecursionError) as error:
            raise HubError(f"The hub holds rows that cannot be read ({error}).") from error


def _in_time(work: Callable[[], Answer], seconds: float) -> Answer:
    """A connection that hangs cannot be interrupted, so it is left behind."""
    answers: list[Answer] = []
    errors: list[Exception] = []

    def run() -> None:
        try:
            answers.append(work())
        except Exception as error:
            errors.append(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    thread.join(seconds)
    if errors:
        raise errors[0]
    if not answers:
        raise TimeoutError
    return answers[0]


def _left_out(reason: str) -> str:
    return f"{reason} Other repositories are left out."
