"""A stored rule, joined to the code as it is now."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from codemem.code.view import ROOT_FOLDER
from codemem.graph.reader import GraphReader
from codemem.rules.names import Names
from codemem.schema.memory import FOLDER, FRESH, Place, Record, ResolvedLink, StoredLink
from codemem.schema.rules import AT

_EVERYWHERE = ResolvedLink(StoredLink(ROOT_FOLDER), Place(ROOT_FOLDER, kind=FOLDER), FRESH)


class Use(NamedTuple):
    """A line that uses some code."""

    path: str
    line: int
    name: str
    is_sure: bool = True
    is_import: bool = False


class Violation(NamedTuple):
    """What breaks a rule, or may, whether or not it was accepted."""

    kind: str
    subject: Place | None  # What an exception would name. A query's row may have none.
    reason: str
    shown_at: Place | None = None  # With the line at fault, where that is not the subject's.
    is_sure: bool = True
    # An edit of one of these files may have caused it. With none, any edit may have.
    paths: frozenset[str] = frozenset()
    lost_names: frozenset[str] = frozenset()  # So may any edit that took one of these away.


class Rule:
    def __init__(self, reader: GraphReader, record: Record, links: Sequence[ResolvedLink]) -> None:
        self.reader, self.record, self.stored = reader, record, record.rule
        pinned = [link for link in links if link.explicit]
        if not pinned and AT not in self.stored:
            pinned = [_EVERYWHERE]
        self.at = Names(reader, self.stored.get(AT, ()), pinned)
        self.names = cache(self._names)

    def _names(self, kind: str) -> Names:
        return Names(self.reader, self.stored.get(kind, ()))
