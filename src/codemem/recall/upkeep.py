"""Tells the commits that are history, and yet say nothing of what the code does or why."""

import re

from codemem.store.catalog import Catalog
from codemem.store.catalog_tables.memory_rows import Entry

FEWEST_WORDS_OF_REASON = 15
_RESHAPES = r"(?i)\W*(?:[\w./-]+: )?(?:refactor|renam|mov(?:e|ed)\b|simplif|extract|reorgani)"
_SAYS_NO_MORE = (
    r"(?i)^(?:update|create|edit|improve)d? \S+[.(]\w*\)?(?: \(#\d+\))?$|^v\d"
    r"|^(?:add(?:ed)? )?(?:an? |more |missing )?(?:unit )?tests? for\b"
    r"|\b(?:minor|small|various|misc\w*) (?:changes|fixes|tweaks|improvements)\W*$"
)


def is_upkeep(commit: Entry, catalog: Catalog, *, is_about_tests: bool) -> bool:
    """It does not say what it did, reshapes code and gives no reason, or changes only tests."""
    message = commit.record.content
    subject = message.partition("\n")[0]
    if re.search(_SAYS_NO_MORE, subject):
        return True
    if re.match(_RESHAPES, subject) and len(message.split()) < FEWEST_WORDS_OF_REASON:
        return True
    are_tests = catalog.files.are_tests({link.place.path for link in commit.links})
    return bool(are_tests) and all(are_tests.values()) and not is_about_tests
