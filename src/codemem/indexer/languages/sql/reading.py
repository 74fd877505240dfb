"""Reads a file of SQL, and joins what its statements name to what some file creates."""

import re
from collections.abc import Sequence

from codemem.indexer.languages.sql import queries
from codemem.indexer.languages.sql.declarations import ALTERED_BY, declare
from codemem.indexer.languages.sql.lexicon import name_of, tokens_of
from codemem.indexer.languages.sql.statements import Statement, shape_of, statements
from codemem.indexer.schemas.language import AS_TYPE, READ, Offer, Offers, SchemaLanguage, nearest
from codemem.indexer.schemas.mention import Meaning, Mention
from codemem.indexer.schemas.outline import Outline
from codemem.indexer.schemas.tokens import COMMENT, MARK, closing, text_at
from codemem.schema.code import FUNCTION, TYPE_ALIAS, Definition

_KEYWORDS = """select from where and or not null is in on as join left inner set values insert into
    update delete create table alter add column drop primary foreign references default constraint
    unique if exists by order group case when then else end begin"""
_NO_NAMES = frozenset(_KEYWORDS.split())
_OF_THE_WHOLE = re.compile(r"(?:drop|rename) |alter .* rename (?:to|as) ")
_OF_ANOTHER_COLUMN = re.compile(r"references [^(,]*\([^)]*\)|\bafter \S+")


class Sql(SchemaLanguage):
    amending_verbs = ("alter", "drop", "rename")
    unseen_users = "an ORM, `SELECT *`, or a query that is put together"

    def outline(self, source: bytes) -> Outline:
        outline, tokens = Outline.of_tokens(source, tokens_of(source, skips_rows=True))
        for statement in statements(tokens, source):
            definition = declare(statement, outline)
            if definition and statement.verb == "create":
                wanted = f"{ALTERED_BY} {definition.name.lower()}", definition.name.lower()
                outline.use(definition, wanted, ALTERED_BY, statement.tokens[0])
            if statement.verb not in ("drop", "rename"):
                _note_uses(statement, definition, outline)
        return outline

    def targets(self, path: str, wanted: Sequence[str], offers: Offers) -> list[Offer]:
        """A column that two of a query's tables have is left to be listed as unresolved."""
        if wanted[0].startswith(ALTERED_BY):
            return [
                amendment
                for amendment in offers.get(wanted[0], ())
                if any(each.path == path for each in nearest(amendment.path, offers[wanted[1]]))
            ]
        known = [name for name in wanted if name in offers]
        return nearest(path, offers[known[0]]) if len(known) == 1 else []

    def meaning(self, definition: Definition, mention: Mention) -> Meaning:
        return queries.meaning(definition, mention)

    def amends(self, statement: bytes, member: str) -> bool:
        tokens = [each for each in tokens_of(statement) if each.kind != COMMENT]
        shape = shape_of(tokens)
        if shape.startswith("create "):
            return shape.startswith("create or ")
        if not member or _OF_THE_WHOLE.match(shape):
            return True
        words = " ".join(name_of(each) or each.text for each in tokens).lower()
        return f" {member.lower()} " in f" {_OF_ANOTHER_COLUMN.sub('', words)} "


def _note_uses(statement: Statement, user: Definition | None, outline: Outline) -> None:
    tokens = statement.tokens
    written = (each.text if each.kind == MARK or name_of(each) else "?" for each in tokens)
    tables = queries.tables_in(" ".join(written))
    # In what creates or alters a table, a bare column is that table's own.
    is_own = statement.thing == "table" and "select" not in shape_of(tokens).split()
    in_scope = list(tables.values())[:1] if is_own else sorted({*tables.values()})
    listing_table, end_of_list = "", 0
    for at, token in enumerate(tokens):
        name = name_of(token).lower()
        if not name or at < statement.name_at or token.text.lower() in _NO_NAMES:
            continue
        is_called, is_qualified = text_at(tokens, at + 1) == "(", text_at(tokens, at - 1) == "."
        table = tables.get(name_of(tokens[at - 2]).lower()) if is_qualified else None
        if table:
            outline.use(user, [f"{table}.{name}"], READ, token)
        elif at < end_of_list:
            outline.use(user, [f"{listing_table}.{name}"], READ, token)
        elif tables.get(name) == name and not (is_own and name in in_scope):
            outline.use(user, [name], READ, token)
            if is_called:
                listing_table, end_of_list = name, closing(tokens, at + 1)
        elif is_called:
            outline.use(user, [f"{FUNCTION} {name}"], "called", token)
        elif in_scope and not is_qualified:
            outline.use(user, [f"{each}.{name}" for each in in_scope], READ, token)
        if text_at(tokens, at - 1) == ":" or (is_own and text_at(tokens, at - 1) not in "(,"):
            outline.use(user, [f"{TYPE_ALIAS} {name}"], AS_TYPE, token)


LANGUAGE = Sql()
