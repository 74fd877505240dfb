"""Says what a spelling means where code is generated from a schema, or written to match it."""

import re
from collections.abc import Sequence

from codemem.indexer.schemas.mention import Meaning, Mention
from codemem.schema.code import CLASS, TYPE_ALIAS, Definition
from codemem.text.spelling import folded
from codemem.text.words import is_telling

_AS_A_MEMBER = re.compile(r"(?:\.|->)$")
_AS_A_KEY = re.compile(r"\s*(?::(?!:)|=(?!=))|\(")


def meaning_in_bindings(definition: Definition, mention: Mention, signs: Sequence[str]) -> Meaning:
    """`signs` are words, in lower case, of which a file that deals with the schema has one."""
    has_sign = any(sign in mention.file_text or sign in mention.path for sign in signs)
    if definition.kind in (CLASS, TYPE_ALIAS):
        if mention.word == definition.name:
            is_rare = is_telling(mention.word)
            if is_rare and has_sign:
                return "likely"
            return "maybe" if is_rare or has_sign else "no"
        is_derived = folded(mention.word) != folded(definition.name)
        return "likely" if is_derived and has_sign else "no"
    owner = definition.symbol.rpartition(".")[0].rpartition(".")[2].lower()
    is_member = _AS_A_MEMBER.search(mention.before) or _AS_A_KEY.match(mention.after)
    is_in_place = has_sign and owner in mention.file_text and (is_member or not owner)
    if is_telling(definition.name):
        return "likely" if is_in_place else "maybe"
    return "maybe" if is_in_place else "no"
