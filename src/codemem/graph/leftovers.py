"""Finds the code that still names what a diff removed or renamed. No edge leads to what is gone."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codemem.code.changes import REMOVED, SIGNATURE
from codemem.code.source_file import innermost
from codemem.graph.reader import GraphReader, Step
from codemem.schema import code
from codemem.schema.code import symbol_of
from codemem.schema.memory import Place
from codemem.text.display import first_few
from codemem.text.use_verbs import LEFT_OVER

_USES = (code.CALLS, code.INHERITS, code.REFERENCES, code.USES)
_MOST_LINES = 50  # A name on more, such as `get`, mostly means something else.
_MOST_NAMED, _MOST_SENTENCES, _MOST_SOUGHT_ONE_BY_ONE = 3, 5, 50


class Leftovers(NamedTuple):
    steps: Sequence[Step] = ()
    sentences: Sequence[str] = ()  # Blind spots, since a name alone proves nothing.


def leftovers(reader: GraphReader) -> Leftovers:
    gone = dict(_gone(reader))
    lines: dict[Place, list[tuple[Place, int]]] = {}
    for file in reader.catalog.files.sources() if gone else ():
        dialect = reader.view.code.dialect(file.path)
        for name, user, line in _mentions(reader, file.path, gone, dialect and dialect.family):
            lines.setdefault(name, []).append((user, line))
    steps = [
        step
        for place, users in lines.items()
        for user, _ in (users if len(users) <= _MOST_LINES else ())
        for step in reader.step_to(place, user, LEFT_OVER)
    ]
    sentences = [
        f"{place.name} is gone from {place.path}, and its name is still at "
        f"{first_few([f'{user.path}:{line}' for user, line in users], _MOST_NAMED)}."
        for place, users in lines.items()
    ]
    if (rest := len(sentences) - _MOST_SENTENCES) > 1:
        sentences[_MOST_SENTENCES:] = [f"So are {rest:,} more names that are gone."]
    return Leftovers([*steps, *_takers_of_withdrawn(reader)], sentences)


def _gone(reader: GraphReader) -> Iterator[tuple[tuple[str, str], Place]]:
    """Yield each with its family of languages and its bare name. A class stands for its members."""
    for each in reader.view.changes:
        old, path = each.before, each.old_path or each.place.path
        dialect = reader.view.code.dialect(path)
        if old and dialect and (each.change == REMOVED or path != each.place.path):
            owner = reader.catalog.files.definition(path, old.symbol.rpartition(".")[0])
            is_in_reach = old.parent < 0 or (owner and owner.kind != code.FUNCTION)
            if is_in_reach and not reader.catalog.files.definition(path, old.symbol):
                yield (dialect.family, old.name), Place(path, old.key, old.kind)


def _takers_of_withdrawn(reader: GraphReader) -> Iterator[Step]:
    """Step to the files that import a name which a file may no longer export as it did."""
    for each in reader.view.changes:
        names = set(each.rebound)
        if each.change == SIGNATURE and each.before and each.before.parent < 0:
            names.add(each.before.name)
        users = {s.place.path for s in reader.steps([each.place], _USES, backward=True) if names}
        for name in sorted(names):
            withdrawn = Place(each.place.path, name, each.place.kind)
            for path in sorted(_importers_of(reader, each.place.path, name) - users):
                yield from reader.step_to(withdrawn, Place(path), LEFT_OVER)


def _importers_of(reader: GraphReader, path: str, name: str) -> set[str]:
    """Return the files that take a name from a file, if need be through others that pass it on."""
    takers, sources = set(), [path]
    for source in sources:
        for importer, edge in reader.catalog.edges.entering([source]):
            takes_all = not edge.names or "*" in edge.names
            if edge.kind == code.IMPORTS and (takes_all or name in edge.names):
                text = (reader.view.code.content(importer) or b"").decode(errors="replace")
                if _words(text).count(name) > (0 if takes_all else 1):
                    takers.add(importer)
                elif importer not in sources:
                    sources.append(importer)
    return takers


def _mentions(
    reader: GraphReader, path: str, gone: dict[tuple[str, str], Place], family: str | None
) -> Iterator[tuple[Place, Place, int]]:
    """Yield what is gone, what names it, and the line, unless the name is known to be another's."""
    names = {name for its_family, name in gone if its_family == family}
    text = (reader.view.code.content(path) or b"").decode(errors="replace") if names else ""
    if len(names) <= _MOST_SOUGHT_ONE_BY_ONE and not any(name in text for name in names):
        return
    names.intersection_update(_words(text))
    file = reader.view.code.source_file(path) if names else None
    if not (file and family):
        return
    explained = {(each.name, each.line) for each in (*file.definitions, *file.fields)}
    for _, edge in reader.catalog.edges.leaving([path]):
        name = symbol_of(edge.target).rpartition(".")[2]
        explained.update((name, line) for line in edge.lines)
    known = {name for name, _ in explained}
    for number, line in enumerate(file.source.decode(errors="replace").split("\n"), 1):
        for name in sorted(names.intersection(_words(line))):
            user = innermost(file.definitions, number)
            # At the top level, it is the import of what the file goes on to use.
            if (name, number) not in explained and (user or name not in known):
                yield gone[family, name], Place(path, user.key if user else ""), number


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text)
