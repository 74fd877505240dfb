"""Walks from changed code to each test that may run it.

A test can take a way only if it loads each file on it. So each place carries the tests that could
have come so far, and a way is left once all of them are chosen.
"""

from collections import deque

from codemem.graph.choice.loading import Loading
from codemem.graph.choice.users import UserFinder
from codemem.schema.memory import Place


def tests_that_may_run(
    changed: list[Place], finder: UserFinder, loading: Loading, most: int
) -> list[str]:
    """Return them, the nearest first. Past `most` further places, what is undecided is chosen."""
    chosen: dict[str, None] = {}
    carried = {place: loading.tests_that_load(place.path) for place in changed}
    starts, waiting = set(carried), deque(carried)
    sure_to_run = set(starts)  # The others may only hand the changed code on.
    users_of: dict[Place, list[Place]] = {}
    while waiting and len(users_of) < most + len(starts):
        place = waiting.popleft()
        if place.path in carried[place]:
            chosen[place.path] = None
        undecided = carried[place].difference(chosen)
        undecided = undecided and undecided & loading.tests_that_load(place.path)
        if undecided and place not in users_of:
            is_run = place in sure_to_run
            users = finder.users_of(place, is_changed=place in starts, is_run=is_run)
            sure_to_run.update(users.callers if is_run else ())
            users_of[place] = users.places
        for user in users_of[place] if undecided else ():
            known = carried.get(user, frozenset())
            if not undecided <= known:
                carried[user] = known | undecided if known else undecided
                waiting.append(user)
    near = (place.path for place in waiting if place.path in carried[place])
    far = sorted(frozenset[str]().union(*{carried[place] for place in waiting}))
    return list(dict.fromkeys([*chosen, *near, *far]))
