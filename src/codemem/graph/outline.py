"""The definitions of one file."""

from codemem.code.view import place_of
from codemem.graph.reader import GraphReader
from codemem.graph.unseen.partly_read import partly_read
from codemem.schema.answers import Code, Outline, OutlineEntry
from codemem.schema.code import FUNCTION
from codemem.schema.memory import Place
from codemem.text.words import is_part_of


def outline(reader: GraphReader, target: Place) -> Outline:
    described = Code(**reader.describe(target))
    entries = []
    around: list[OutlineEntry] = []
    definitions = {each.key: each for each in reader.view.code.outline(target.path)}
    for definition in sorted(definitions.values(), key=lambda each: (each.line, each.key)):
        place, is_function = place_of(target.path, definition), definition.kind == FUNCTION
        if target.key and not is_part_of(place.name, target.name):
            continue
        around = [outer for outer in around if _holds(outer, place)]
        entry = OutlineEntry(
            **reader.describe(place),
            end_line=definition.last_line,
            depth=len(around),
            signature=definition.signature or None if is_function else None,
            complexity=definition.complexity if is_function else None,
        )
        entries.append(entry)
        around.append(entry)
    unseen = partly_read(reader, [target.path])
    return Outline(target=described, definitions=entries, blind_spots=unseen, memories=reader.met())


def _holds(outer: OutlineEntry, place: Place) -> bool:
    return place.line <= outer.end_line and place.name.startswith(f"{outer.symbol}.")
