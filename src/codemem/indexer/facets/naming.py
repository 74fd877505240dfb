"""How a language gets to a definition without a plain use of its name."""

from typing import NamedTuple

from codemem.indexer.facets import Facet

NEVER = r"(?!)"


class Naming(NamedTuple):
    """Each text is a regular expression."""

    run_by_language: str  # The whole name of a method that syntax or the standard library calls.
    run_on_loading: str  # The whole name, or heading, of a function that runs when it is loaded.
    # Matches in the access and heading of a method that overrides one; "" if that is not marked.
    override_mark: str
    harmless: str  # The last name of a decorator or a base that calls nothing by itself.
    # Code that gets at a definition by a name which is a value. Where a macro joins two words into
    # a name, the groups `head` and `tail` hold them.
    computed_lookup: str
    other_names: tuple[tuple[str, str], ...]  # A whole name, and what else it may be written as.
    directives: str  # The start of a comment that a tool acts on, up to a name in it.
    titles: str  # What precedes a string that only describes something, such as a test.
    exported: str  # Matches the access, a space and the first line of what others may import.
    # Where exports are not marked, they count only in a package that has a name.
    marks_exports: bool
    not_importable: str  # Matches in the path of a file that no other project can import.


NAMING = Facet[Naming]("naming")
