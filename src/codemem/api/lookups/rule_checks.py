"""Checks the rules. A project that has none pays nothing for them."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from codemem.api.core import Core
from codemem.schema.findings import Verdict
from codemem.schema.memory import PRIVATE, TEAM, Filters
from codemem.schema.rules import RULE
from codemem.store.catalog_tables.memory_rows import Entry
from codemem.sync.need import CURRENT, EVERY_FILE
from codemem.sync.view import View
from codemem.text.times import timestamp

if TYPE_CHECKING:
    from codemem.rules.checking import Checker

RULES_NEED = EVERY_FILE._replace(edges=CURRENT, spellings=True)


def current_rules(view: View) -> list[Entry]:
    rows = view.catalog.memories
    numbers = [entry.number for entry in rows.labelled(RULE)]
    current = Filters(scopes=(TEAM, PRIVATE), current_at=timestamp())
    entries = rows.entries(rows.among(numbers, current)) if numbers else []
    return sorted(entries, key=lambda entry: (entry.record.created_at, entry.record.id))


def checker_of(core: Core, diff: str | None = None) -> "Checker":
    from codemem.rules.checking import Checker

    return Checker(core.view(RULES_NEED), lambda cypher: core.cypher.query(cypher, {}), diff)


def check_rules(core: Core, diff: str | None) -> Verdict:
    checker = checker_of(core, diff)
    return checker.check(current_rules(checker.reader.view))


def check_edits(view: View, edited: Collection[str] | None) -> Verdict:
    """Check all but the rules in Cypher, on the edges that a view has."""
    from codemem.rules.checking import Checker

    return Checker(view, edited=edited).check(current_rules(view))
