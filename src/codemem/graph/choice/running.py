"""Walks from changed code to each test that may run it.

A test can take a way only if it loads each file on it. So each place carries the tests that could
have come so far, and a way is left once all of them are chosen.
"""

from collections import deque

from codemem.graph.choice.loading import Loading
from codemem.graph.choice.users import UserFinder
from codemem.schema.memory import Place

_MOST_FOLLOWED = 600  # Past this many places, whatever is still undecided is chosen.


def tests_that_may_run(changed: list[Place], finder: UserFinder, loading: Loading) -> list[str]:
    """Return them, the nearest first."""
    chosen: dict[str, None] = {}
    carried = {place: loading.tests_that_load(place.path) for place in changed}
    starts, waiting = set(carried), deque(carried)
    sure_to_run = set(starts)  # The others may only hand the changed code on.
    users_of: dict[Place, list[Place]] = {}
    while waiting:
        place = waiting.popleft()
        if place.path in carried[place]:
            chosen[place.path] = None
        if not (undecided := carried[place].difference(chosen)):
            continue
        if place not in users_of:
            if len(users_of) >= _MOST_FOLLOWED + len(starts):
                chosen |= dict.fromkeys(sorted(undecided))
                continue
            is_run = place in sure_to_run
            users = finder.users_of(place, is_changed=place in starts, is_run=is_run)
            sure_to_run.update(users.callers if is_run else ())
            users_of[place] = users.places
        for user in users_of[place]:
            known = carried.get(user, frozenset())
            if more := (undecided & loading.tests_that_load(user.path)) - known:
                carried[user] = known | more
                waiting.append(user)
    return list(chosen)
