"""The handler of each role that a query may give to a node."""

from typing import Any

from codemem.indexer.generic.habits import Habits
from codemem.indexer.generic.lowering import (
    bindings,
    calls,
    classes,
    expressions,
    functions,
    imports,
    names,
    parameters,
    scopes,
    strings,
)
from codemem.indexer.generic.lowering.walk import FILE_NODE, SCOPE_ROLES, Handlers, Walk
from codemem.indexer.generic.outline import SourceOutline

HANDLERS = Handlers(
    name=names.name,
    expressions={
        "arithmetic": expressions.arithmetic,
        "assign": bindings.assign,
        "call": calls.call,
        "cast": expressions.cast,
        "either": expressions.either,
        "element": expressions.element,
        "entry": expressions.entry,
        "field_type": expressions.field_type,
        "generic": expressions.generic,
        "import": imports.import_,
        "index": expressions.index,
        "item": classes.outline_item,
        "joined": strings.joined,
        "lambda": functions.lambda_,
        "literal": expressions.literal,
        "mapping": expressions.mapping,
        "member": names.member,
        "mention": expressions.mention,
        "path": names.path,
        "qualified": names.member,
        "read": names.read,
        "record": classes.record,
        "same": expressions.same,
        "sequence": expressions.sequence,
        "signature": functions.signature,
        "text": strings.text,
        "tuple": expressions.tuple_,
        "type_of": expressions.type_of,
    },
    effects=(*SCOPE_ROLES, "assign", "call", "cast", "import", "member", "mention", "read"),
    statements={
        "export": imports.export,
        "return": bindings.return_,
        "parameter": parameters.parameter,
        "declare": bindings.declare,
        "write": bindings.write,
        "narrow": bindings.narrow,
        "base": classes.base,
        "type_parameter": parameters.type_parameter,
        "block": scopes.block,
        "underlying": classes.underlying,
    },
)


def lower(outline: SourceOutline, habits: Habits) -> tuple[Any, dict[str, str], str]:
    """Return the values for `FileFacts.code` and `variables`, and why some was not read."""
    walk = Walk(outline, habits, HANDLERS)
    if habits.has_main_object:
        walk.frames.top.this = walk.code.special("main")
    scopes.hoist(walk, FILE_NODE)
    walk.sweep(walk.syntax.root)
    return walk.code.finish(walk.extra.stored()), walk.code.variables(), walk.code.problem
