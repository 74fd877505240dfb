"""Tells which tables and columns a query names, in a file of SQL or in a string of any language."""

import re
from functools import lru_cache

from codemem.indexer.schemas.mention import Meaning, Mention
from codemem.schema.code import CLASS, FIELD, FUNCTION, Definition
from codemem.text.words import is_telling

_OPENING, _CLOSING = r'(?:\\?["`]|\[)?', r'(?:\\?["`]|\])?'
_NAME = rf"(?:{_OPENING}[\w${{}}%-]++{_CLOSING} ?\. ?)*+{_OPENING}(?P<name>\w++){_CLOSING}"
_NO_ALIAS = """where on using set values select join inner left right full cross natural outer
    group order having limit union except intersect returning from with for add drop alter rename
    default window offset when then and or into"""
_ALIAS = rf"(?:\s+(?:as\s+)?(?!(?:{'|'.join(_NO_ALIAS.split())})\b){_OPENING}(?P<alias>\w+))?"
_TABLE = re.compile(rf"(?i)\s*+{_NAME}{_ALIAS}{_CLOSING}(?P<more>\s*,)?")
_BEFORE_A_TABLE = re.compile(
    r"(?i)\b(?:(?<!distinct )from|join|into|(?<!do )(?<!on )(?<!key )update(?!\s+(?:of|on)\b)|using"
    r"|truncate|copy|references|table(?:\s+if(?:\s+not)?\s+exists)?"
    r"|(?:index|trigger|policy)\b[^;(]{0,200}?\bon)(?:\s+only)?(?=\s)"
)
_IS_SQL = re.compile(
    r"\b(?:FROM|JOIN|INTO|UPDATE|TABLE|TRUNCATE)\s"
    r"|(?is:\bselect\b.{0,3000}?\bfrom\s|\b(?:insert|replace|merge)\s.{0,12}?\binto\s|\bdelete\s+from\s"
    r"|\bupdate\s.{0,80}?\sset\b|<set>|\bjoin\s.{0,80}?\son\s|\b(?:create|alter|drop|truncate)\s+table\s"
    r"|\bfrom\s.{0,80}?\swhere\s|\bcreate\s+(?:unique\s+)?index\s)"
)
_QUALIFIER = re.compile(rf"(\w+){_CLOSING}\.{_OPENING}$")
_END_OF_KEY = re.compile(r"""["']\s*(?::(?!:)|=>)""")


def tables_in(query: str) -> dict[str, str]:
    """Return each table under its name and its alias, in lower case."""
    tables: dict[str, str] = {}
    for keyword in _BEFORE_A_TABLE.finditer(query):
        is_list = keyword[0].lower().startswith(("from", "truncate", "table"))
        found = _TABLE.match(query, keyword.end())
        while found:
            name = found["name"].lower()
            tables |= {name: name, (found["alias"] or name).lower(): name}
            found = _TABLE.match(query, found.end()) if is_list and found["more"] else None
    return tables


def meaning(definition: Definition, mention: Mention) -> Meaning:
    if mention.word.lower() != definition.name.lower():
        return _of_mapped_column(definition, mention) if definition.kind == FIELD else "no"
    if definition.kind == FIELD:
        return _of_column(definition, mention)
    if definition.kind == CLASS:
        return _of_table(definition.name, mention)
    is_called = definition.kind == FUNCTION and mention.after.startswith("(")
    if (is_called or is_telling(mention.word)) and mention.is_text:
        return "likely" if is_telling(mention.word) else "maybe"
    return "maybe" if _is_whole_string(mention) else "no"


def _of_table(name: str, mention: Mention) -> Meaning:
    """An ORM or a query builder takes the bare name, as in `from("users")` or `users::table`."""
    if mention.is_text and not mention.before.endswith(("#{", "${", "/")):
        passages = list(mention.passages())
        if name.lower() in _tables_of_sql(passages[0]).values():
            return "likely"
        is_qualifier = re.match(r"\.\w", mention.after) and mention.before[-1:] in " (\"'"
        if is_qualifier and name.lower() in _tables_of_sql(passages[-1]).values():
            return "likely"
    is_bare = _is_whole_string(mention) or mention.after.startswith("::") or is_telling(name)
    return "maybe" if is_bare and mention.word == name else "no"


def _of_column(column: Definition, mention: Mention) -> Meaning:
    table = column.symbol.split(".")[-2].lower()
    if table not in mention.file_text and not is_telling(column.name):
        return "no"
    if not mention.is_text:
        return _of_mapped_column(column, mention)
    qualifier = found[1].lower() if (found := _QUALIFIER.search(mention.before)) else ""
    if qualifier == table:
        return "likely"
    for distance, tables in enumerate(map(_tables_of_sql, mention.passages())):
        if qualifier in tables:
            return "likely" if tables[qualifier] == table else "no"
        if table in tables.values():
            return "maybe" if distance else "likely"
        if tables and not (distance or qualifier):
            return "no"
    is_a_name = _is_whole_string(mention) or qualifier or is_telling(column.name)
    return "maybe" if is_a_name and _knows(table, mention) else "no"


def _of_mapped_column(column: Definition, mention: Mention) -> Meaning:
    """As a model's `createdAt`, or `users::name`."""
    table = column.symbol.split(".")[-2].lower()
    is_qualified = mention.before.lower().endswith((f"{table}.", f"{table}::"))
    is_named_after = table.removesuffix("s").replace("_", "") in re.sub(
        r"[-_]", "", mention.path.rpartition("/")[2].lower()
    )
    return "maybe" if is_qualified or (is_telling(column.name) and is_named_after) else "no"


def _knows(table: str, mention: Mention) -> bool:
    return table.removesuffix("s") in mention.file_text


@lru_cache(maxsize=64)
def _tables_of_sql(text: str) -> dict[str, str]:
    """In a program, a query has escapes, and may be put together from several strings."""
    joined = re.sub(r"""\\[nrt]|["']\s*[+.]\s*["']""", " ", text)
    return tables_in(joined) if _IS_SQL.search(joined) else {}


def _is_whole_string(mention: Mention) -> bool:
    is_symbol = re.search(r"[\s(]:$", mention.before)
    is_quoted = mention.before.endswith(("'", '"')) and mention.after[:1] == mention.before[-1]
    return bool(is_symbol or is_quoted) and not _END_OF_KEY.match(mention.after)
