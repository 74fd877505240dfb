"""Compares a memory that was imported from a guide with what that guide says now."""

import posixpath
from collections.abc import Callable
from functools import cache

from codemem.code.view import CodeView
from codemem.schema.errors import CodememError
from codemem.schema.memory import (
    CHANGED,
    IMPORTED_FROM,
    USER,
    Grade,
    Place,
    Record,
    ResolvedLink,
    StoredLink,
)
from codemem.store.catalog_tables.memory_rows import text_label
from codemem.text.decoding import decode

_LONGEST_GUIDE = 2_000_000


def guide_of(record: Record) -> str:
    """Return the guide that a memory follows. One that a person has reworded follows none."""
    origin = record.metadata.get(IMPORTED_FROM)
    if not isinstance(origin, str) or record.scope == USER:
        return ""
    is_untouched = (
        record.imported_as == text_label(record.content)
        if record.imported_as
        else record.version == 1
    )
    return origin if is_untouched else ""


def guides_beside(path: str) -> list[str]:
    """Rules often move from one client's guide to another's."""
    from codemem.memory.guides import FOLDER_GUIDES

    return [path, *(posixpath.join(posixpath.dirname(path), name) for name in FOLDER_GUIDES)]


def is_dropped(record: Record, code: CodeView) -> bool:
    """Say whether a memory follows a guide that no longer has it."""
    if not (guide := guide_of(record)) or code.is_hidden(guide):
        return False
    label = text_label(record.content)
    return not any(label in _rules(path, code) for path in guides_beside(guide))


def is_overruled(record: Record, code: CodeView) -> bool:
    """Say whether the guide now has another version of a rule, and has not just been cut down."""
    from codemem.code.sketches import overlap
    from codemem.memory.english.opposites import contradicts
    from codemem.text.words import search_words

    words = frozenset(search_words(record.content))
    return is_dropped(record, code) and any(
        overlap(words, frozenset(search_words(rule))) >= 0.5 or contradicts(record.content, rule)
        for path in guides_beside(guide_of(record))
        for rule in _rules(path, code).values()
    )


def links_to_guide(record: Record, code: CodeView) -> list[ResolvedLink]:
    """A memory shows a link to its guide only while the two differ."""
    if not is_dropped(record, code):
        return []
    guide = guide_of(record)
    reason = f"{guide}, from which it was imported, no longer says this"
    stored = StoredLink(guide, why="imported from it")
    return [ResolvedLink(stored, Place(guide), CHANGED, grade=Grade(True, reason))]


def _rules(path: str, code: CodeView) -> dict[str, str]:
    """Return a guide's rules by their labels."""
    raw = code.content(path, _LONGEST_GUIDE) if code.at_path(path) else None
    return code.shared(_splitter)(raw or b"")


def _splitter(code: CodeView) -> Callable[[bytes], dict[str, str]]:
    from codemem.memory.guides import split_guide

    @cache
    def split(raw: bytes) -> dict[str, str]:
        try:
            rules = [str(item.values["content"]) for item in split_guide(decode(raw))]
        except CodememError:  # Its front matter is broken.
            rules = []
        return {text_label(rule): rule for rule in rules}

    return split
