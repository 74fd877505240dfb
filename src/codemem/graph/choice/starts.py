"""Where a change starts to have effect, which may be more than where it was made."""

import re
from collections.abc import Iterator

from codemem.code.changes import REMOVED, SIGNATURE, Change
from codemem.graph.choice.suite import Suite
from codemem.graph.reader import GraphReader
from codemem.indexer.facets.naming import NAMING
from codemem.schema import code
from codemem.schema.graph import TABLE_OF
from codemem.schema.memory import Place

_STRING = r"\"[^\"]*\"|'[^']*'"
_PLAIN_VALUE = r"(?i)[^=(]*=(?:[\s\d,.:;{}\[\]_-]|true|false|null|none|nil)*"


def starts_of(reader: GraphReader, suite: Suite, changed: list[Place]) -> Iterator[Place]:
    for place in changed:
        if place.kind not in TABLE_OF or place.path not in suite.files.sources:
            yield Place(place.path)
        elif place.kind == code.CONSTANT and not _is_plain_value(reader, place):
            yield from (place, Place(place.path))
        else:  # What a file or a class does outside its functions bears on each of them.
            yield from [place] if place.kind == code.FUNCTION else reader.within(place)
    for change in reader.view.changes:
        if change.change in (REMOVED, SIGNATURE) or change.old_path:
            yield from _once_run_by(reader, suite, change)


def _is_plain_value(reader: GraphReader, constant: Place) -> bool:
    """Any other is worked out, and so may fail, wherever its file is loaded."""
    file = reader.view.code.source_file(constant.path)
    definition = file.named(constant.key) if file else None
    text = file.text(definition).decode(errors="replace") if file and definition else ""
    return bool(re.fullmatch(_PLAIN_VALUE, re.sub(_STRING, "", text)))


def _once_run_by(reader: GraphReader, suite: Suite, change: Change) -> Iterator[Place]:
    """Yield the holder of what is gone or decorated anew, if it may have been run with no name."""
    old, path = change.before, change.old_path or change.place.path
    file = reader.view.code.source_file(path) if path in suite.files.sources else None
    if not (old and file):
        return
    now = file.with_symbol(old.symbol)
    if any(each.decorators == old.decorators for each in now):
        return
    owner = reader.catalog.files.definition(path, old.symbol.rpartition(".")[0])
    is_run_on_loading = re.fullmatch(NAMING.of(file.dialect.family).run_on_loading, old.name)
    if owner:
        yield owner
    elif old.decorators or is_run_on_loading or suite.is_setup(path):
        yield Place(path)
