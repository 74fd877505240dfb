"""Lists the fields, attributes and enum members that a language's query finds."""

from collections import Counter
from collections.abc import Iterator

from codemem.indexer.generic.habits import Habits
from codemem.indexer.generic.items import EXTENSION, OutlineItem
from codemem.indexer.generic.outline import SourceOutline
from codemem.indexer.generic.syntax import QueryMatch
from codemem.schema.code import CLASS, FIELD, FUNCTION, TYPE_ALIAS, Definition


def fields_of(outline: SourceOutline, habits: Habits) -> list[Definition]:
    """A field that is declared stands at its declaration, and any other where it is first set."""
    syntax = outline.syntax
    defined = Counter(item.symbol for item in outline.items if item.index >= 0)
    taken = {
        name.id for item in outline.items if item.index >= 0 for name in item.match.all("name")
    }
    fields: dict[str, Definition] = {}
    for match, around in sorted(_placed(outline), key=_precedence):
        owner = _owner(match, around)
        if not (owner or "loose" in match.tags) or not habits.admits(match, owner, syntax):
            continue
        named, node = match.one("name"), match.node
        name = syntax.text(named).strip("'\"$@:")
        symbol = f"{owner.symbol}.{name}" if owner else name
        is_known = named.id in taken or ("assigned" in match.tags and symbol in defined)
        if is_known or symbol in fields or not name.lstrip("#").isidentifier():
            continue
        holders = [owner, *owner.ancestors()] if owner else []
        fields[symbol] = Definition(
            kind=FIELD,
            name=name,
            symbol=symbol,
            key=f"{symbol}#{defined[symbol] + 1}" if symbol in defined else symbol,
            parent=next((holder.index for holder in holders if holder.index >= 0), -1),
            line=syntax.line(named.start_byte),
            first_line=syntax.line(node.start_byte),
            last_line=syntax.line(node.end_byte - 1),
            start_byte=node.start_byte,
            end_byte=node.end_byte,
        )
    return sorted(fields.values(), key=lambda field: field.start_byte)


def _placed(outline: SourceOutline) -> Iterator[tuple[QueryMatch, OutlineItem | None]]:
    """Yield each match with the innermost item around it."""
    waiting = outline.items[::-1]
    around: OutlineItem | None = None
    for match in outline.syntax.find(FIELD):
        while waiting and waiting[-1].match.node.start_byte < match.node.start_byte:
            around = waiting.pop()
        while around and around.match.node.end_byte < match.node.end_byte:
            around = around.parent
        yield match, around


def _precedence(placed: tuple[QueryMatch, OutlineItem | None]) -> tuple[bool, bool]:
    match, around = placed
    is_in_constructor = around and around.name in ("constructor", "initialize", "__construct")
    return "assigned" in match.tags, not is_in_constructor


def _owner(match: QueryMatch, around: OutlineItem | None) -> OutlineItem | None:
    if "assigned" in match.tags and around and around.kind == FUNCTION:
        around = around.parent
    is_type = around and around.kind in (CLASS, TYPE_ALIAS, EXTENSION) and around.symbol
    return around if is_type else None
