"""Joins derived memories to today's code. They are made anew, so they are never stale."""

from codemem.code.view import CodeView
from codemem.linker.names import find_in_file
from codemem.schema.memory import FRESH, Place, Record, ResolvedLink
from codemem.schema.targets import Target


def derived_links(record: Record, code: CodeView) -> list[ResolvedLink]:
    """Link what is still there. What held a definition that is gone stands in for it."""
    links: dict[Place, ResolvedLink] = {}
    for stored in record.links:
        path, symbol = Target.parse(stored.at)
        if place := _definition(path, symbol, code) or code.listed_at(path):
            links.setdefault(place, ResolvedLink(stored, place, FRESH))
    return list(links.values())


def _definition(path: str, symbol: str, code: CodeView) -> Place | None:
    """A name read from a commit may have or lack a namespace, and end with a mere block."""
    parts = symbol.split(".") if symbol else []
    for start in range(len(parts)):
        for end in range(len(parts), start, -1):
            if place := code.definition(path, ".".join(parts[start:end])):
                return place
    for ending in dict.fromkeys((symbol, parts[-1])) if parts else ():
        if len(found := find_in_file(path, ending, code)) == 1:
            return found[0]
    return None
