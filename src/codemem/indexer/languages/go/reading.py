"""Go."""

import re
from collections.abc import Iterator
from typing import ClassVar

import tree_sitter_go
from tree_sitter import Tree

from codemem.indexer.generic.habits import EVERY_NAME, ImportedName
from codemem.indexer.generic.items import OutlineItem
from codemem.indexer.generic.language import GenericLanguage
from codemem.indexer.generic.paths import file_name
from codemem.indexer.generic.spelling import before
from codemem.indexer.generic.syntax import QueryMatch, Syntax
from codemem.indexer.languages.go.rules import GoRules
from codemem.schema.code import TEST

_NOT_IN_A_NAME = re.compile(r"[./]v\d+$|(?<=/)go-|[-.]go$")
_TYPE = (
    rb"(?:\*|\[\w*+\]|map\[[\w.]++\])*+"
    rb"(?:(?:chan|func|struct|interface)\b|[A-Za-z_]\w*+(?:\.\w++)?(?:\[[^\]\n]*+\])?\))"
)
_NEW_OF_A_VALUE = re.compile(rb"\bnew\((?!%b)" % _TYPE)
_GENERIC_METHOD = re.compile(rb"(?m)^(func \([^()\n]*+\) \w++)(\[[^()\n]*\])(?=\()")
_TEST_PARAMETER = re.compile(r"\(\w+ \*testing\.[TBF]\)")


class Go(GenericLanguage):
    rules = GoRules
    has_detached_methods = has_detached_bases = True
    keywords: ClassVar = {}
    test_paths = r"_test\.go$|(?:^|/)testdata/"
    wrappers = ("type_declaration", "const_declaration", "var_declaration")

    def parse(self, source: bytes) -> Tree:
        """Respell what is newer than the grammar: `new("x")`, and a method's type parameters."""
        source = _GENERIC_METHOD.sub(lambda found: found[1].ljust(len(found[0])), source)
        return super().parse(_NEW_OF_A_VALUE.sub(b"New(", source))

    def owner_of(self, match: QueryMatch, syntax: Syntax) -> str:
        return before(syntax.text(match.get("owner")).strip("(*)"), "[")

    def imports(self, match: QueryMatch, syntax: Syntax, namespace: str) -> Iterator[ImportedName]:
        path = syntax.text(match.get("source"))[1:-1]
        usual_name = file_name(_NOT_IN_A_NAME.sub("", path)).replace("-", "")
        alias = syntax.text(match.get("alias")) or usual_name
        yield ImportedName(path, alias=EVERY_NAME if "wildcard" in match.tags else alias)

    def refine(self, item: OutlineItem, syntax: Syntax) -> None:
        item.access = "public" if item.name[:1].isupper() else "private"
        if item.name.startswith(("Test", "Benchmark", "Fuzz")):
            parameters = syntax.text(item.node.child_by_field_name("parameters"))
            item.flags |= TEST if _TEST_PARAMETER.match(parameters) else 0


LANGUAGE = Go(tree_sitter_go.language, "go")
