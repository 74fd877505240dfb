"""Reads from the catalog what a project publishes. It has names and lines, and no text of code."""

import json
from collections.abc import Iterator
from functools import lru_cache
from hashlib import blake2b

from codemem.hub.own_routes import own_requests, own_routes
from codemem.hub.packages import read_packaging
from codemem.indexer.facets.registry import registry_of
from codemem.indexer.terms import token_terms, tokens_of
from codemem.schema import hub, trails
from codemem.schema.code import Definition
from codemem.schema.memory import TEAM, Filters
from codemem.schema.trails import Border, Names, last_name
from codemem.store.catalog_tables.memory_rows import Entry
from codemem.sync.view import View
from codemem.text.times import timestamp
from codemem.workspace.roles import own_role

FOLDERS = ""  # The path of the rows for packages that have no file of their own.
SUBCLASS = "<subclass of>"  # Starts an alias's original: calling the name runs its constructor.
_FORMAT = 1  # Raise it when the same file would give other rows, so that they are sent again.
_LONGEST_KEY = 1200  # In bytes. PostgreSQL limits what an index holds.


class Publication:
    """It is made and used inside one reading of the catalog."""

    def __init__(self, view: View) -> None:
        self._catalog = catalog = view.catalog
        self._sources = {row.path: row for row in catalog.files.sources() if _fits(row.path)}
        self._borders = catalog.edges.borders()
        self._of_routes: dict[str, list[hub.FileRows]] = {}
        for path, node in sorted(catalog.routes.every()):
            defined = hub.Defined(path, node.key, node.kind, node.line, node.last_line, "")
            self._of_routes.setdefault(path, []).append(defined)
        filed: list[hub.FileRows] = [*own_routes(catalog), *own_requests(catalog)]
        for row in filed:
            self._of_routes.setdefault(row.path, []).append(row)
        self.packaging = read_packaging(view)
        current = catalog.memories.newest(Filters(scopes=(TEAM,), current_at=timestamp()))
        self.notes: dict[str, Entry] = {e.record.id: e for e in catalog.memories.entries(current)}
        self._offered = self._offered_modules()
        self._modules = sorted(enclosing_modules(self._offered))
        self.digests = {path: self._digest(path) for path in self._sources}
        self.digests[FOLDERS] = _hashed(self._modules)

    def rows(self, path: str) -> Iterator[hub.FileRows]:
        if path == FOLDERS:
            yield hub.File(path, self.digests[path], 0)
            yield from (hub.Scope(path, module, "{}") for module in self._modules)
            return
        source, border = self._sources[path], Border.read(self._borders.get(path, ""))
        is_offered = self._is_offered(path)
        yield hub.File(path, self.digests[path], int(source.is_test))
        yield from (row for row in self._of_routes.get(path, ()) if "\0" not in row[1])
        facts = self._catalog.files.outline(source.digest)
        for each in (*facts.definitions, *facts.fields):
            terms = (
                name_terms(each.name) if is_offered and _is_public(each, facts.definitions) else ""
            )
            if _fits(each.key):
                yield hub.Defined(path, each.key, each.kind, each.line, each.last_line, terms)
        for use in border.uses:
            if _fits(name := last_name(use.trail)):
                yield hub.Use(path, use.source, name, use.how, _json(use.trail), _json(use.lines))
        if is_offered:
            scopes = {owner: names for owner, names in border.scopes.items() if _fits(owner)}
            yield from (hub.Scope(path, owner, _json(names)) for owner, names in scopes.items())
            aliases = {pair for scope in scopes.items() for pair in _aliases(*scope)}
            yield from (hub.Alias(path, *pair) for pair in sorted(aliases) if _fits("".join(pair)))

    def problems(self) -> list[str]:
        lost = {
            m: file for m, file in self.packaging.entry_points.items() if m not in self._offered
        }
        return self.packaging.problems + [
            f"No source was found for {file}, so imports of {module} cannot be joined."
            for module, file in lost.items()
        ]

    def _digest(self, path: str) -> str:
        source = self._sources[path]
        return _hashed(
            (source.digest, source.is_test, self._borders.get(path), self._of_routes.get(path))
        )

    def _is_offered(self, path: str) -> bool:
        return not own_role(path, self._sources[path].is_test)

    def _offered_modules(self) -> set[str]:
        return {
            owner
            for path, text in self._borders.items()
            if path in self._sources and self._is_offered(path)
            for owner in Border.owners_in(text)
        }


def enclosing_modules(modules: set[str]) -> set[str]:
    """`org` and `org.apache` must be there for a trail to reach `org.apache.commons`."""
    nested = [name for name in modules if registry_of(name).nests_modules and _fits(name)]
    return {name[:at] for name in nested for at, sign in enumerate(name) if sign == "."} - modules


@lru_cache(maxsize=2**16)
def name_terms(name: str) -> str:
    """Return the same text for `ConnectionPool`, `connection_pool` and "pool of connections"."""
    return " ".join(sorted(set(word_terms(name))))[:200]


def word_terms(text: str) -> Iterator[str]:
    for token in tokens_of(text.encode(errors="replace")):
        terms = token_terms(token)
        yield from terms[1:] or terms  # The first of several is the whole name.


def _is_public(definition: Definition, outline: list[Definition]) -> bool:
    is_local = definition.parent >= 0 and outline[definition.parent].kind == "function"
    return definition.access != "private" and not is_local


def _aliases(owner: str, names: Names) -> Iterator[tuple[str, str]]:
    """A function that another returns is reached under that one's name."""
    for name, found in names.items():
        written = name.removeprefix(trails.FIELD).rstrip("'")
        written = last_name((owner,)) if name in (trails.CALL, trails.BASES) else written
        for trail in found if name not in (trails.WILDCARD, trails.STARRED, trails.ARITY) else ():
            original = last_name(tuple(trail))
            is_object = any(step == trails.INSTANCE or trails.is_call(step) for step in trail[1:])
            if name == trails.BASES:
                yield SUBCLASS + original, written
            elif original not in (written, trails.RECEIVER) and not is_object:
                yield original, written


def _fits(key: str) -> bool:
    return "\0" not in key and len(key.encode(errors="replace")) <= _LONGEST_KEY


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _hashed(value: object) -> str:
    return blake2b(repr((_FORMAT, value)).encode(errors="replace"), digest_size=8).hexdigest()
