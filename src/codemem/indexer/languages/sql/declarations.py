"""Reads what a statement creates, and what it does to something that was created elsewhere."""

import re
from collections.abc import Sequence

from codemem.indexer.languages.sql.lexicon import name_of
from codemem.indexer.languages.sql.statements import ROUTINES, Statement, shape_of
from codemem.indexer.schemas.outline import Outline
from codemem.indexer.schemas.tokens import Token, closing, split, text_at
from codemem.schema.code import CLASS, CONSTANT, FIELD, FUNCTION, TYPE_ALIAS, Definition

ALTERS, ALTERED_BY = "alters", "altered by"  # Labels of uses.

_KINDS = {"table": CLASS, "view": CLASS, "type": TYPE_ALIAS, "domain": TYPE_ALIAS}
_KINDS |= dict.fromkeys(ROUTINES, FUNCTION)
_DEFAULT_SCHEMAS = ("public", "dbo", "main")
# A column may be called `key`, and then a size stands in its brackets.
_NO_COLUMN = re.compile(
    r"(?:constraint|primary|foreign|unique|check|fulltext|spatial|like|period for|default) "
    r"|(?:key|index|exclude|partition) (?:if not exists )?(?:\S+ )?(?:using \S+ )?\( (?!\d|max )"
)
_ADDS = re.compile(r"(?:with (?:no)?check )?add (?:column )?(?:if not exists )?")
_RENAMES_COLUMN = re.compile(r"rename (?:column )?\S+ to |change (?:column )?\S+ ")
_RENAMES = re.compile(r"(?:rename (?:to|as)|to) ")
_OTHER_CLAUSE = re.compile(
    r"(?:drop|alter|modify|change|rename|set|owner to|enable|disable|validate|convert) "
    r"|\w+ [=?]"
)
_END_OF_HEADING = ("as", "begin", "language", "for", "execute", "is")


def declare(statement: Statement, outline: Outline) -> Definition | None:
    """Return the definition that stands for the statement."""
    tokens = statement.tokens
    if not statement.verb or not name_of(tokens[min(statement.name_at, len(tokens) - 1)]):
        return None
    if statement.verb == "create":
        return _create(statement, outline)
    named = tokens[statement.name_at :]
    each_named = [named] if statement.verb == "alter" else split(named, ",")
    amendments = [_amend(statement, each, outline) for each in each_named if each]
    return amendments[0] if amendments else None


def _create(statement: Statement, outline: Outline) -> Definition | None:
    tokens = statement.tokens
    symbol, name, rest = _named(tokens[statement.name_at :] or tokens)
    kind = _KINDS.get(statement.thing, CONSTANT)
    words = (at for at, each in enumerate(tokens) if each.text.lower() in _END_OF_HEADING)
    heading = tokens[: next(words, len(tokens))] if kind == FUNCTION else ()
    definition = outline.define(kind, symbol, tokens, name, heading=heading)
    _offer(definition, outline)
    if statement.thing == "table" and text_at(rest, 0) == "(":
        _columns(rest[1 : closing(rest, 0)], symbol, definition, outline)
    return definition


def _amend(statement: Statement, named: Sequence[Token], outline: Outline) -> Definition:
    symbol, name, rest = _named(named)
    subject = symbol.rpartition(".")[2].lower()
    amendment = outline.define(CLASS, f"{statement.verb} {subject}", statement.tokens, name)
    outline.use(amendment, [subject], ALTERS, name)
    outline.offer(f"{ALTERED_BY} {subject}", amendment)
    kind, is_adding = _KINDS.get(statement.thing, CONSTANT), False
    for clause in split(rest, ","):
        shape = shape_of(clause)
        if (found := _RENAMES.match(shape)) and (new := clause[found[0].count(" ") :]):
            renamed, new_name, _ = _named(new)
            _offer(outline.define(kind, renamed, clause, new_name, amendment), outline)
        elif statement.thing != "table":
            continue
        elif found := _ADDS.match(shape) or _RENAMES_COLUMN.match(shape):
            added, is_adding = clause[found[0].count(" ") :], found.re is _ADDS
            is_list = text_at(added, 0) == "("
            _columns(added[1:-1] if is_list else added, symbol, amendment, outline)
        elif is_adding and not _OTHER_CLAUSE.match(shape):  # SQL Server says `ADD` only once.
            _columns(clause, symbol, amendment, outline)
    return amendment


def _columns(listed: Sequence[Token], table: str, parent: Definition, outline: Outline) -> None:
    for item in split(listed, ","):
        if (name := name_of(item[0])) and not _NO_COLUMN.match(shape_of(item)):
            column = outline.define(FIELD, f"{table}.{name}", item, item[0], parent)
            outline.offer(f"{table.rpartition('.')[2]}.{name}".lower(), column)


def _offer(definition: Definition, outline: Outline) -> None:
    name = definition.name.lower()
    outline.offer(name, definition)
    if definition.kind in (FUNCTION, TYPE_ALIAS):
        outline.offer(f"{definition.kind} {name}", definition)


def _named(tokens: Sequence[Token]) -> tuple[str, Token, Sequence[Token]]:
    """Read a dotted name. Return its symbol, its last token, and what follows it."""
    last = 0
    while text_at(tokens, last + 1) == "." and last + 2 < len(tokens):
        last += 2
    *schemas, name = ".".join(map(name_of, tokens[: last + 1 : 2])).split(".")
    own = [schema for schema in schemas[-1:] if schema.lower() not in _DEFAULT_SCHEMAS]
    return ".".join([*own, name]), tokens[last], tokens[last + 1 :]
