"""Code that has always changed together, though neither part uses the other."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from codemem.history.touches import Symbol
from codemem.history.trail import changed_today
from codemem.rules.suggesting.survey import Idea, Survey, rule_idea, saturating
from codemem.rules.uses import USING
from codemem.schema import code
from codemem.schema.memory import Place
from codemem.schema.rules import CHANGES_WITH
from codemem.text.spelling import may_hold_code
from codemem.text.times import DAY

_COMMITS = 500
_MOST_CHANGED = 12  # A commit that changes more says nothing of what belongs together.
_FEWEST_TIMES, _LEAST_SHARE = 5, 0.9
_FOLLOWS = re.compile(r"(?i)(?:^|/)(?:lang|locales?|i18n|translations?|messages|tests?|docs?)/")


def twin_ideas(survey: Survey) -> Iterator[Idea]:
    facts = survey.view.past.facts(survey.view.past.newest(_COMMITS))
    alone: Counter[Place] = Counter()
    together: dict[tuple[Place, Place], list[str]] = {}
    for name, symbols in zip(facts, changed_today(facts.values()), strict=True):
        if not facts[name].is_chore:
            for places in (_definitions(survey, symbols), _files(survey, facts[name].paths)):
                alone.update(places)
                for pair in combinations(places, 2) if len(places) <= _MOST_CHANGED else ():
                    together.setdefault(pair, []).append(name)
    taken: set[Place] = set()
    for pair, commits in sorted(
        together.items(), key=lambda each: (not each[0][0].key, -len(each[1]), each[0])
    ):
        one, other = pair
        either = alone[one] + alone[other] - len(commits)
        is_habit = len(commits) >= max(_FEWEST_TIMES, _LEAST_SHARE * either)
        if is_habit and taken.isdisjoint(pair) and not _are_joined(survey, one, other):
            taken.update([*pair, Place(one.path), Place(other.path)])
            # One large refactoring moves things between the same two files for days on end.
            weeks = {facts[name].time // (7 * DAY) for name in commits}
            yield rule_idea(
                0.25 + 0.65 * saturating(len(weeks), 4),
                f"`{one.name}` and `{other.name}` change together: edit both.",
                [one.target],
                {CHANGES_WITH: [other.target]},
                f"Of the {either} commits that changed either, {len(commits)} changed both, "
                f"the last being {commits[0][:10]}.",
            )


def _definitions(survey: Survey, symbols: list[Symbol]) -> list[Place]:
    files = survey.view.catalog.files
    found = (files.definition(*symbol) for symbol in symbols if symbol[0] in survey.paths)
    return sorted(place for place in found if place and place.kind != code.FIELD)


def _files(survey: Survey, paths: list[str]) -> list[Place]:
    """Prose, lock files, translations and tests follow the code, and nobody needs telling."""
    rows = filter(None, map(survey.view.catalog.files.get, paths))
    return sorted(
        Place(row.path)
        for row in rows
        if (row.path in survey.paths or not row.digest)
        and may_hold_code(row.path)
        and not _FOLLOWS.search(row.path)
    )


def _are_joined(survey: Survey, one: Place, other: Place) -> bool:
    """Whoever edits one sees the other then, and a compiler or a test says if they disagree."""
    if not one.key:
        return any(a.path in survey.users.get(b.path, ()) for a, b in ((one, other), (other, one)))
    steps = survey.reader.steps([one, other], (*USING, code.OVERRIDES), backward=False)
    is_inside = one.path == other.path and other.name.startswith(f"{one.name}.")
    return is_inside or any({step.origin, step.place} == {one, other} for step in steps)
