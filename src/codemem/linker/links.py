"""Works out a memory's links: those that its file holds, and what else its text names."""

from collections.abc import Iterable, Iterator

from codemem.code.view import CodeView
from codemem.linker.anchors import anchor_for, locate
from codemem.linker.bearing.grading import graded
from codemem.linker.kinds import traits
from codemem.linker.mentions import code_words, find_mentions
from codemem.linker.own_project import is_linked_here
from codemem.schema.memory import (
    CHANGED,
    FRESH,
    MISSING,
    UNVERIFIED,
    USER,
    Place,
    Record,
    ResolvedLink,
    StoredLink,
)
from codemem.schema.rules import NAMING
from codemem.schema.targets import Target
from codemem.store.catalog_tables.link_rows import ANY_CHANGE

_BY_RULE = "its rule names it"


def resolve_links(record: Record, code: CodeView) -> list[ResolvedLink]:
    """Join a memory to the code as it is now. Explicit links come first."""
    if record.project:
        code.watch(ANY_CHANGE)  # Such as a move of the whole project, with its cache.
    if _is_of_another_project(record, code):
        return []
    stored = sorted(record.links, key=lambda link: bool(link.mention))
    links = [graded(locate(link, code), record, code) for link in stored]
    linked = [link.place for link in links if link.status != MISSING]
    # These are in a file written by hand, or name code that came later.
    for word, place in _new_mentions(record, linked, code).items():
        code.watch(place.path)
        # Nothing says which lines had those numbers when it was written.
        if traits(place.kind).is_numbered:
            place = Place(place.path)
        links.append(ResolvedLink(StoredLink(place.target, mention=word), place, UNVERIFIED))
    taken = {link.place for link in links}
    return [*links, *(link for link in _named_by_rule(record, code) if link.place not in taken)]


def stored_links(record: Record, code: CodeView) -> list[StoredLink]:
    """Return all that a memory's file pins it to in this project."""
    return [] if _is_of_another_project(record, code) else [*record.links, *_in_rule(record)]


def _is_of_another_project(record: Record, code: CodeView) -> bool:
    return record.scope == USER and not is_linked_here(record, code.workspace)


def _in_rule(record: Record) -> Iterator[StoredLink]:
    for name in (name for key in NAMING for name in record.rule.get(key, ())):
        if "at" in name and "*" not in name["at"]:
            yield StoredLink(name["at"], name.get("anchor", ""), name["at"], why=_BY_RULE)


def _named_by_rule(record: Record, code: CodeView) -> Iterator[ResolvedLink]:
    """A rule turns up at what it names. `rules` reports what of that is gone."""
    for stored in _in_rule(record):
        if (link := locate(stored, code)).status != MISSING:
            yield link._replace(status=FRESH if link.status == CHANGED else link.status)


def new_link(
    place: Place, code: CodeView, relevance: float | None = None, why: str = ""
) -> StoredLink:
    return StoredLink(place.target, anchor_for(place, code), relevance=relevance, why=why)


def with_mentions(record: Record, linked: Iterable[Place], code: CodeView) -> Record:
    """Anchor what the text names, and drop the mentions that it no longer makes."""
    words = code_words(record.titled_text)
    kept = tuple(link for link in record.links if not link.mention or link.mention in words)
    record = record._replace(links=kept)
    added = [
        new_link(place, code)._replace(mention=word)
        for word, place in _new_mentions(record, list(linked), code).items()
    ]
    return record._replace(links=(*kept, *added))


def _new_mentions(record: Record, linked: list[Place], code: CodeView) -> dict[str, Place]:
    if record.scope == USER:
        return {}
    # A word that is linked already must not be taken again by code that reuses the name.
    settled = set(record.unlinked)
    for link in record.links:
        target = Target.parse(link.at)
        settled |= {link.mention, link.at, target.key, target.name}
    found: dict[str, Place] = {}
    for word, place in find_mentions(record.titled_text, code, linked, settled).items():
        if place not in linked and place not in found.values():
            found[word] = place
    return found
