"""Finds the statements that change a definition from afar, as a later migration does a table."""

from collections.abc import Iterator

from codemem.code.source_file import SourceFile
from codemem.code.view import CodeView
from codemem.indexer.schemas.language import Offer, nearest, schema_language
from codemem.linker.kinds import traits
from codemem.schema.code import Definition


def amendments_of(
    file: SourceFile, definition: Definition, code: CodeView
) -> Iterator[tuple[SourceFile, Definition]]:
    language = schema_language(file.dialect)
    if not (language and language.amending_verbs):
        return
    names = definition.symbol.split(".")
    name, member = names[-2:] if traits(definition.kind).is_member else (names[-1], "")
    namesakes = [each for each in code.named(name) if code.dialect(each.path) == file.dialect]
    homes = {file.path, *(each.path for each in namesakes)}
    amending = (code.named(f"{verb} {name.lower()}") for verb in language.amending_verbs)
    for place in (each for found in (namesakes, *amending) for each in found):
        others = homes - {place.path} if place in namesakes else homes
        if Offer(file.path, "") not in nearest(place.path, [Offer(path, "") for path in others]):
            continue
        other_file = code.source_file(place.path)
        other = other_file.definition(place.key) if other_file else None
        if not (other_file and other and other_file.dialect == file.dialect):
            continue
        holds_it = place.path == file.path and (
            other.start_byte <= definition.start_byte < other.end_byte
        )
        if not holds_it and language.amends(other_file.text(other), member):
            yield other_file, other
