"""The handler of each type of node. One that has none is read for the sake of its parts."""

from codemem.indexer.generic.syntax import first_error
from codemem.indexer.languages.python import syntax
from codemem.indexer.languages.python.lowering import (
    assignments,
    calls,
    containers,
    control,
    definitions,
    expressions,
    imports,
    strings,
)
from codemem.indexer.languages.python.lowering.walk import NodeHandlers, TreeWalk
from codemem.schema.code import FileFacts

HANDLERS = NodeHandlers(
    expressions={
        "attribute": expressions.attribute,
        "await": expressions.inner,
        "binary_operator": expressions.binary,
        "boolean_operator": expressions.binary,
        "call": calls.call,
        "comparison_operator": expressions.comparison,
        "conditional_expression": expressions.conditional,
        "dictionary": containers.dictionary,
        "dictionary_comprehension": containers.comprehension,
        "dictionary_splat": expressions.inner,
        "expression_list": containers.tuple_,
        "generator_expression": containers.comprehension,
        "lambda": expressions.lambda_,
        "list": containers.sequence,
        "list_comprehension": containers.comprehension,
        "list_splat": containers.splat,
        "named_expression": assignments.walrus,
        "pair": containers.pair,
        "parenthesized_expression": expressions.inner,
        "set": containers.sequence,
        "set_comprehension": containers.comprehension,
        "string": strings.string,
        "subscript": expressions.subscript,
        "tuple": containers.tuple_,
        "yield": expressions.yield_,
    },
    statements={
        "ERROR": TreeWalk.block,
        "assert_statement": control.assert_,
        "block": TreeWalk.block,
        "class_definition": definitions.definition,
        "decorated_definition": definitions.definition,
        "expression_statement": assignments.expression_statement,
        "for_statement": control.loop,
        "function_definition": definitions.definition,
        "global_statement": assignments.outer_names,
        "if_statement": control.if_,
        "import_from_statement": imports.import_from,
        "import_statement": imports.import_,
        "match_statement": control.match_,
        "nonlocal_statement": assignments.outer_names,
        "raise_statement": control.raise_,
        "return_statement": control.return_,
        "try_statement": control.try_,
        "type_alias_statement": assignments.type_alias,
        "while_statement": control.loop,
        "with_statement": control.with_,
    },
)


def lower(source: bytes) -> FileFacts:
    walk, root = TreeWalk(source, HANDLERS), syntax.parse(source).root_node
    walk.block(root)
    line = first_error(root).start_point.row + 1
    error = f"syntax error at line {line}" if root.has_error else ""
    code = walk.code.finish(extra=walk.listing.exported)
    reminders = syntax.reminders(root, source)
    problem = error or walk.code.problem
    facts = FileFacts(walk.listing.definitions, reminders, "", problem, code, walk.fields.fields())
    return facts._replace(variables=walk.code.variables())
