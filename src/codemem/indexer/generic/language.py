"""The base of a query-driven language: a grammar, its query, its habits and its rules."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import ClassVar

from tree_sitter import Language, Parser, Tree

from codemem.indexer.generic.fields import fields_of
from codemem.indexer.generic.habits import Habits
from codemem.indexer.generic.lowering.roles import lower
from codemem.indexer.generic.outline import SourceOutline
from codemem.indexer.generic.resolution.edges import resolve
from codemem.indexer.generic.resolution.rules import GenericRules
from codemem.indexer.generic.syntax import Patterns, Syntax
from codemem.indexer.language import SourceTree
from codemem.indexer.registry import FAMILIES
from codemem.schema.code import FileFacts, ResolvedFile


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

    def extract(self, source: bytes) -> FileFacts:
        syntax = Syntax(source, self.parse(source).root_node, self._patterns)
        outline = SourceOutline(syntax, self)
        code, variables, problem = lower(outline, self)
        return FileFacts(
            definitions=outline.definitions(),
            reminders=outline.preambles.reminders(),
            namespace=outline.namespace,
            problem=syntax.problem() or problem,
            code=code,
            fields=fields_of(outline, self),
            variables=variables,
        )

    def resolve(self, tree: SourceTree) -> Iterator[tuple[str, ResolvedFile]]:
        return resolve(tree, self.rules(tree, self))
