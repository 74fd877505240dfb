"""How a language differs from the others, where its query cannot say."""

import re
from collections.abc import Iterator, Mapping
from typing import ClassVar, NamedTuple

from codemem.indexer.family import Family
from codemem.indexer.generic.items import OutlineItem
from codemem.indexer.generic.spelling import APART
from codemem.indexer.generic.syntax import QueryMatch, Syntax, dotted
from codemem.schema.code import FUNCTION, TEST

EVERY_NAME = "*"

_TEST_FOLDER = re.compile(r"(?:^|/)(?:tests?|__tests__)/", re.IGNORECASE)
_DECORATOR_NAME = re.compile(r"(?:\w++(?:\.|::|\\))*+(?P<name>\w*)")


class ImportedName(NamedTuple):
    module: str
    name: str = ""  # What is taken from the module, or nothing for the module itself.
    alias: str = ""  # The name that is bound, or EVERY_NAME.


class Habits:
    """Every attribute and method has a default, so a language states only its differences."""

    family: Family
    test_paths: ClassVar[str]  # A regular expression, beside the usual test folders.
    test_decorators: ClassVar[tuple[str, ...]] = ()
    wrappers: ClassVar[tuple[str, ...]] = ()  # Node types that belong to the definition inside.

    # Words for the receiver ("this"), for it as its base class ("super"), and for its "type".
    keywords: ClassVar[Mapping[str, str]] = {"this": "this", "super": "super"}
    implicit_this = False  # A bare name may be a member of the enclosing class.
    implicit_parameter = "it"  # What a lambda that is tagged `it` calls its argument.
    has_class_receiver = False  # In a static method, `this` is the class.
    has_main_object = False  # Outside any class, `this` is what `Rules.special` makes of "main".
    has_detached_methods = False  # A method may be declared away from its type.
    has_detached_bases = False  # A type may get bases that its definition does not list.
    has_vague_results = False  # A declared result is often a bare `array`, or the like.
    hoists_variables = False  # A closure may use a variable that is declared after it.
    namespaces_are_local = False  # A namespace belongs to its file, and is not shared by name.

    def is_test(self, path: str) -> bool:
        return bool(_TEST_FOLDER.search(path) or re.search(self.test_paths, path))

    def arrange(self, syntax: Syntax) -> None:
        """Mend the matches, where the tree does not have the shape of the code."""

    def admits(self, match: QueryMatch, parent: OutlineItem | None, syntax: Syntax) -> bool:
        """Say whether a match is a definition, where a pattern cannot tell."""
        return True

    def name_of(self, match: QueryMatch, syntax: Syntax) -> str:
        name = syntax.text(match.get("name"))
        return name if match.role == FUNCTION else dotted(name)

    def owner_of(self, match: QueryMatch, syntax: Syntax) -> str:
        return dotted(syntax.text(match.get("owner")))

    def return_type(self, item: OutlineItem, syntax: Syntax) -> str:
        node = item.match.get("returns") or item.node.child_by_field_name("return_type")
        return syntax.text(node).removeprefix(":")

    def refine(self, item: OutlineItem, syntax: Syntax) -> None:
        """Set the flags and access that follow from the language's habits. Parents come first."""
        decorators = filter(None, map(_DECORATOR_NAME.match, item.decorators))
        if any(decorator["name"] in self.test_decorators for decorator in decorators):
            item.flags |= TEST

    def imports(self, match: QueryMatch, syntax: Syntax, namespace: str) -> Iterator[ImportedName]:
        name, alias = syntax.text(match.get("name")), syntax.text(match.get("alias"))
        source = syntax.text(match.get("source"))
        yield ImportedName(
            source if "file" in match.tags else dotted(source),
            name,
            EVERY_NAME if "wildcard" in match.tags else alias or name,
        )

    def member_name(self, name: str, match: QueryMatch) -> str:
        """Return the name that a member or variable is bound and sought under."""
        return name + APART if "apart" in match.tags else name

    def keeps_this(self, item: OutlineItem) -> bool:
        """Say whether a function has the `this` of the code around it, wherever it is bound."""
        return False

    def is_partial(self, item: OutlineItem) -> bool:
        """Say whether other definitions of a class's name add to it."""
        return False

    def is_private_to_file(self, item: OutlineItem) -> bool:
        return False
