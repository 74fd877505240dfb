"""What can be told about a language without parsing it."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from codemem.indexer.facets import LanguageFacet
from codemem.indexer.registry import dialect_of

OPENING_DOC_BLOCK = r"\A\s*+/\*\*((?s:.*?))\*/\s*?\n(?:\n|import|package)"


class Conventions(NamedTuple):
    # Files
    entry_files: Mapping[str, str]  # By name: why a program may start there.
    module_files: tuple[str, ...]  # The names of a file that is its folder's module.
    describing_files: tuple[str, ...]  # Those that may say what a `{folder}` is for.
    file_doc: str  # A pattern with a group for what a file says of itself, or "".
    modules_are_paths: bool  # A report that says `shop.cart` means `shop/cart`.

    # Code
    constructors: tuple[str, ...]  # Names other than that of the class.
    named_receiver: str  # A pattern with a group for what a method calls its object, or "".
    # What a bare name can mean, beside the file's own definitions and those that it imports.
    bare_names: tuple[Literal["members", "folder", "included"], ...]
    # What tells the line that declares a function. See `history.nesting`.
    declared_by: Literal["keyword", "parameters", "parser"]
    indentation_matters: bool
    maintainability: Callable[[str], float | None] | None  # Its usual index of a file's text.

    # The frames of a stack trace
    frames: Literal["innermost first", "innermost last", "function above path"]


# Of a language with none. Others say how they differ from it.
PLAIN = Conventions(
    entry_files={},
    module_files=(),
    describing_files=(),
    file_doc="",
    modules_are_paths=False,
    constructors=(),
    named_receiver="",
    bare_names=(),
    declared_by="parser",
    indentation_matters=False,
    maintainability=None,
    frames="innermost first",
)
CONVENTIONS = LanguageFacet[Conventions]("conventions")


def conventions_at(path: str) -> Conventions | None:
    dialect = dialect_of(path)
    return CONVENTIONS.of_language(dialect.language) if dialect else None
