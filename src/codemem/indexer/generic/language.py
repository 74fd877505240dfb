"""The base of a query-driven language: a grammar, its query, its habits and its rules."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import ClassVar

from tree_sitter import Language, Parser, Tree

from codemem.indexer.generic.fields import fields_of
from codemem.indexer.generic.habits import Habits
from codemem.indexer.generic.lowering.roles import lower
from codemem.indexer.generic.outline import SourceOutline
from codemem.indexer.generic.resolution.rules import GenericRules
from codemem.indexer.generic.syntax import Patterns, Syntax
from codemem.indexer.inference.ir import is_nameless
from codemem.indexer.language import SourceTree
from codemem.indexer.registry import FAMILIES
from codemem.schema.code import CALLS, INHERITS, METHOD, METHOD_OF, Edge, FileFacts, ResolvedFile


class GenericLanguage(Habits):
    """Reads a language by its query files, which docs/languages.md describes."""

    rules: ClassVar[type[GenericRules]]

    def __init__(self, grammar: Callable[[], object], *queries: str) -> None:
        self._grammar = Language(grammar())
        self._queries = queries
        package = type(self).__module__.rpartition(".")[0]
        (self.family,) = (family for family in FAMILIES.values() if family.package == package)

    @cached_property
    def _patterns(self) -> Patterns:
        return Patterns(self._grammar, self.family.package, self._queries)

    def parse(self, source: bytes) -> Tree:
        return Parser(self._grammar).parse(source)

    def inner_trees(self, tree: Tree) -> Iterable[Tree]:
        """Parse what the grammar leaves as mere tokens. Each node keeps its place in the file."""
        return ()

    def outline_of(self, source: bytes) -> SourceOutline:
        """Its definitions have their names and lines, for half the cost of all the facts."""
        tree = self.parse(source)
        syntax = Syntax(source, tree.root_node, self._patterns, self.inner_trees(tree))
        self.arrange(syntax)
        return SourceOutline(syntax, self)

    def extract(self, source: bytes) -> FileFacts:
        outline = self.outline_of(source)
        code, variables, problem = lower(outline, self)
        return FileFacts(
            definitions=outline.definitions(),
            reminders=outline.preambles.reminders(),
            namespace=outline.namespace,
            problem=outline.syntax.problem() or problem,
            code=code,
            fields=fields_of(outline, self),
            variables=variables,
        )

    def resolve(self, tree: SourceTree) -> Iterator[tuple[str, ResolvedFile]]:
        """Run the inference engine, and keep the edges that join definitions."""
        from codemem.indexer.inference import project

        rules = self.rules(tree, self)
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
