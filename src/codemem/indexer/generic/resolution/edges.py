"""Runs the inference engine, and keeps the edges that join definitions."""

from collections.abc import Iterator

from codemem.indexer.generic.resolution.rules import GenericRules
from codemem.indexer.inference import project
from codemem.indexer.inference.ir import is_nameless
from codemem.indexer.language import SourceTree
from codemem.schema.code import CALLS, INHERITS, METHOD, METHOD_OF, Edge, ResolvedFile


def resolve(tree: SourceTree, rules: GenericRules) -> Iterator[tuple[str, ResolvedFile]]:
    for path, file in project.resolve(tree, rules):
        edges = [e for e in file.edges if not (is_nameless(e.source) or is_nameless(e.target))]
        if not rules.is_test(path):
            edges = [edge for edge in edges if not _reaches_a_double(edge, rules)]
        flags = {edge.source: METHOD for edge in edges if edge.kind == METHOD_OF}
        yield path, file._replace(edges=_number_bases(edges), flags=flags)


def _reaches_a_double(edge: Edge, rules: GenericRules) -> bool:
    """What a test passes in or derives is not what the code under test calls."""
    return edge.kind == CALLS and edge.label != "exact" and rules.is_test(edge.path)


def _number_bases(edges: list[Edge]) -> list[Edge]:
    """Give bases that were found together, away from the class, an order of their own."""
    numbered, next_order = [], dict[str, int]()
    for edge in sorted((e for e in edges if e.kind == INHERITS), key=lambda e: (e.source, e.order)):
        order = max(edge.order, next_order.get(edge.source, 0))
        next_order[edge.source] = order + 1
        numbered.append(edge._replace(order=order))
    return sorted([edge for edge in edges if edge.kind != INHERITS] + numbered)
