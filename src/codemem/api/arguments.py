"""Turns what callers pass into what the layers below take."""

import os
from collections.abc import Iterable, Mapping

from codemem.api.core import Core
from codemem.schema import rules
from codemem.schema.errors import CodememError
from codemem.schema.memory import CATEGORY_TYPES, SCOPES, STATUSES, TYPES, Filters
from codemem.store.catalog_tables.memory_rows import Entry
from codemem.sync.need import Need
from codemem.text.display import choose
from codemem.text.times import parse_bound

OneOrMore = str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | None


def several(given: OneOrMore) -> tuple[str, ...]:
    if given is None:
        return ()
    items = [given] if isinstance(given, str | os.PathLike) else given
    return tuple(valid_text(os.fspath(item)) for item in items)


def tag_list(given: OneOrMore) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, ",".join(several(given)).split(","))))


def rule_options(
    must_use: OneOrMore,
    each: str | None,
    never_use: OneOrMore,
    only_from: OneOrMore,
    changes_with: OneOrMore,
    query: str | None,
) -> dict[str, tuple[str, ...] | str]:
    """Return those that are given, by their keys in a rule."""
    names = {
        rules.MUST_USE: must_use,
        rules.NEVER_USE: never_use,
        rules.ONLY_FROM: only_from,
        rules.CHANGES_WITH: changes_with,
    }
    texts = {rules.EACH: each, rules.QUERY: query}
    return {
        **{key: several(given) for key, given in names.items() if given is not None},
        **{key: valid_text(given) for key, given in texts.items() if given is not None},
    }


def valid_text(text: str) -> str:
    """Replace what a wrongly encoded command line leaves behind, which SQLite refuses."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def positive(name: str, number: int) -> int:
    if not isinstance(number, int) or number < 1:
        raise CodememError(f"{name} must be 1 or more, not {number}.")
    return min(number, 2**31)


def make_filters(
    type: OneOrMore = None,
    category: OneOrMore = None,
    tags: OneOrMore = None,
    scope: OneOrMore = None,
    status: OneOrMore = None,
    key: str | None = None,
    entity: str | None = None,
    context: Mapping[str, str] | None = None,
    since: str | None = None,
    until: str | None = None,
) -> Filters:
    kinds = [choose("memory type", kind, (*TYPES, *CATEGORY_TYPES)) for kind in several(type)]
    categories = [*map(str.lower, several(category)), *(k for k in kinds if k in CATEGORY_TYPES)]
    return Filters(
        types=tuple(CATEGORY_TYPES.get(kind, kind) for kind in kinds),
        categories=tuple(categories),
        scopes=tuple(choose("scope", name, SCOPES) for name in several(scope)),
        statuses=tuple(choose("status", name, STATUSES) for name in several(status)),
        tags=several(tags),
        since=since and parse_bound(str(since), is_end=False),
        until=until and parse_bound(str(until), is_end=True),
        key=key and valid_text(key),
        entity=entity and valid_text(entity),
        context={valid_text(name): valid_text(str(v)) for name, v in (context or {}).items()},
    )


def find_entry(core: Core, memory_id: str) -> Entry:
    """Return the memory with this id, or with this unique start of one."""
    (entry,) = core.view(Need(memory_ids=ids_of(memory_id))).entries
    return entry


def ids_of(*given: object) -> list[str]:
    return [valid_text(str(memory_id)) for memory_id in given]
