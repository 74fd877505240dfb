"""Finds the code that still names what a diff removed or renamed. No edge leads to what is gone."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codemem.code.source_file import SourceFile
from codemem.git.blobs import read_versions
from codemem.git.diffs import merge_base
from codemem.graph.reader import GraphReader, Step
from codemem.schema import code
from codemem.schema.code import innermost, symbol_of
from codemem.schema.memory import Place
from codemem.text.display import first_few
from codemem.text.use_verbs import LEFT_OVER

_MOST_LINES = 50  # A name on more, such as `get`, mostly means something else.
_MOST_NAMED, _MOST_SENTENCES, _MOST_SOUGHT_ONE_BY_ONE = 3, 5, 50


class Leftovers(NamedTuple):
    steps: Sequence[Step] = ()
    sentences: Sequence[str] = ()  # Blind spots, since a name alone proves nothing.


def leftovers(reader: GraphReader, revision: str) -> Leftovers:
    gone = dict(_gone(reader, revision))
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
    return Leftovers(steps, sentences)


def _gone(reader: GraphReader, revision: str) -> Iterator[tuple[tuple[str, str], Place]]:
    """Yield each with its family of languages and its bare name. A class stands for its members."""
    view = reader.view
    base = merge_base(view.workspace, revision)
    paths = sorted({place.path for place in view.changed if view.code.dialect(place.path)})
    versions = read_versions(view.workspace, [(base, path) for path in paths])
    for path, raw in zip(paths, versions, strict=True):
        before, now = SourceFile.of(path, raw, view.code.memos), view.code.source_file(path)
        kept = now.by_symbol if now else {}
        if not before:
            continue
        for old in before.definitions:
            owner = before.definitions[old.parent] if old.parent >= 0 else None
            is_in_reach = not owner or (owner.kind != code.FUNCTION and owner.symbol in kept)
            if old.symbol not in kept and is_in_reach:
                yield (before.dialect.family, old.name), Place(path, old.key, old.kind)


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
