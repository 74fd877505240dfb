"""Folders that others stand on, and that never reach back up."""

import re
from collections import defaultdict
from collections.abc import Iterator

from codemem.rules.suggesting.survey import Idea, Survey, folders_of, listed, rule_idea, saturating
from codemem.schema.rules import NEVER_USE

_FEWEST_FILES, _FEWEST_USERS = 5, 5
_MOST_STRAYS = 0.05  # Of the files that use it the right way round.
_MOST_UPPER = 3
# Nobody is tempted to call upwards from these.
_MERE_DATA = re.compile(
    r"(?i)\b(?:exceptions?|errors?|constants|enums?|locales?|icons|assets|templates/.*\b)/$"
)


def layer_ideas(survey: Survey) -> Iterator[Idea]:
    using = _uses_between_siblings(survey)
    above: dict[str, list[str]] = defaultdict(list)
    for (upper, lower), users in sorted(using.items(), key=lambda pair: (-len(pair[1]), pair[0])):
        strays = using.get((lower, upper), ())
        if len(users) >= _FEWEST_USERS and len(strays) <= _MOST_STRAYS * len(users):
            above[lower].append(upper)
    for lower, uppers in above.items():
        size = len(survey.under(lower))
        if size < _FEWEST_FILES or _MERE_DATA.search(lower):
            continue
        uppers = sorted(uppers[:_MOST_UPPER])
        users = {path for upper in uppers for path in using[upper, lower]}
        strays = {path for upper in uppers for path in using.get((lower, upper), ())}
        is_nested = not above.keys().isdisjoint(folders_of(lower.rstrip("/")))
        is_a_detail = is_nested or len(users) < size / 8
        yield rule_idea(
            0.35 + 0.5 * saturating(min(len(users), 2 * size), 25) - 0.15 * is_a_detail,
            f"`{lower}` is a lower layer: it never uses {listed(uppers, 'or')}.",
            [lower],
            {NEVER_USE: uppers},
            f"This holds for {size - len(strays)} of its {size} files, "
            f"while {len(users)} files depend on it the other way round.",
            sorted(strays),
        )


def _uses_between_siblings(survey: Survey) -> dict[tuple[str, str], set[str]]:
    """For two folders side by side, return the files of the first that use the second."""
    found: dict[tuple[str, str], set[str]] = defaultdict(set)
    for path, users in survey.users.items():
        for user in users:
            pairs = zip(folders_of(user), folders_of(path), strict=False)
            if apart := next((pair for pair in pairs if pair[0] != pair[1]), None):
                found[apart].add(user)
    return dict(found)
