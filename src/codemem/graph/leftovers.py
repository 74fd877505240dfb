"""Finds the code that still names what a diff removed or renamed. No edge leads to what is gone."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codemem.code.changes import REMOVED, SIGNATURE
from codemem.graph.reader import GraphReader, Step
from codemem.graph.unseen.spellings import Spelling, spellings_of_removed
from codemem.graph.unseen.telling import shown_line
from codemem.schema import code
from codemem.schema.answers import Remnant
from codemem.schema.code import Definition
from codemem.schema.memory import Place
from codemem.text.display import first_few
from codemem.text.use_verbs import LEFT_OVER

_USES = (code.CALLS, code.INHERITS, code.REFERENCES, code.USES)
_MOST_LINES = 50  # A name on more, such as `get`, mostly means something else.
_MOST_NAMED, _MOST_SENTENCES = 3, 5


class Leftovers(NamedTuple):
    steps: Sequence[Step] = ()
    sentences: Sequence[str] = ()  # Blind spots, since a name alone proves nothing.


def leftovers(reader: GraphReader) -> Leftovers:
    found = (spellings_of_removed(reader, path, old) for path, old in gone_definitions(reader))
    naming = [spellings for spellings in found if spellings]
    steps = [
        step
        for spellings in naming
        for each in spellings
        if each.is_likely or len(spellings) <= _MOST_LINES
        for step in reader.step_to(each.origin, each.place, LEFT_OVER)
    ]
    sentences = [_sentence(spellings) for spellings in naming]
    if (rest := len(sentences) - _MOST_SENTENCES) > 1:
        sentences[_MOST_SENTENCES:] = [f"So are {rest:,} more names that are gone."]
    return Leftovers([*steps, *takers_of_withdrawn(reader)], sentences)


def remnant(
    reader: GraphReader,
    holder: Place,
    line: int,
    name: str,
    reason: str,
    is_unsure: bool = False,
) -> Remnant:
    fields = reader.describe(holder._replace(line=line))
    text = shown_line(reader, holder.path, line, name)
    return Remnant(**fields, text=text, name=name, reason=reason, is_unsure=is_unsure)


def _sentence(spellings: list[Spelling]) -> str:
    gone = spellings[0].origin
    places = first_few([f"{each.place.path}:{each.line}" for each in spellings], _MOST_NAMED)
    return f"{gone.name} is gone from {gone.path}, and its name is still at {places}."


def gone_definitions(reader: GraphReader) -> Iterator[tuple[str, Definition]]:
    """Yield each with the path where it was. A class stands for its members."""
    files = reader.catalog.files
    for each in reader.view.changes:
        old, path = each.before, each.old_path or each.place.path
        if old and (each.change == REMOVED or path != each.place.path):
            owner = files.definition(path, old.symbol.rpartition(".")[0])
            is_in_reach = old.parent < 0 or (owner and owner.kind != code.FUNCTION)
            if is_in_reach and not files.definition(path, old.symbol):
                yield path, old


def takers_of_withdrawn(reader: GraphReader) -> Iterator[Step]:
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
                if re.findall(r"[\w$]+", text).count(name) > (0 if takes_all else 1):
                    takers.add(importer)
                elif importer not in sources:
                    sources.append(importer)
    return takers
