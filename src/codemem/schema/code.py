"""What is known about source code. Records hold only builtin values, so `marshal` stores them."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

FUNCTION = "function"
CLASS = "class"
CONSTANT = "constant"
TYPE_ALIAS = "type_alias"
FIELD = "field"  # Also an attribute, or a member of an enum.
ROUTE = "route"

# Bits of Definition.flags.
ASYNC = 1
METHOD = 2
STATIC = 4
CONSTRUCTOR = 8
PROPERTY = 16
ABSTRACT = 32
INTERFACE = 64
TEST = 128

CALLS = "CALLS"
CONTAINS = "CONTAINS"
IMPORTS = "IMPORTS"
INHERITS = "INHERITS"
METHOD_OF = "METHOD_OF"
OVERRIDES = "OVERRIDES"
REFERENCES = "REFERENCES"
USES = "USES"  # A use that is not a call. Its label says what it is: passed, read, request...

# Labels of USES that code tests for. docs/applications.md lists them all.
RUNS_WHEN_LOADED = "called"  # By a class's body, or to give a constant its value.
HOOK = "hook"  # From a class to a method that a framework calls.
SAME_LINE = "same line"  # From a route to its router, and to what a route beside it names.
REQUEST, REDIRECT, LINK = "request", "redirect", "link"  # To a route. A link only spells its URL.
UNDERSTOOD = "="  # In `ResolvedFile.handed`, it starts a base class whose hooks are known.
OWN_DECORATOR = "+"  # There, it starts a decorator that the project defines.
# In `ResolvedFile.outside`, these stand for a receiver: a list or the like, or a library's type.
OF_CONTAINER, OF_DECLARED_TYPE = "[]", ":"

GUESS = "guess"  # The resolution of a call that only its name speaks for.
UNSURE_CALLS = ("dispatch", GUESS)  # The resolutions of a call that may go elsewhere.


class Definition(NamedTuple):
    """A function, class, top-level constant, type alias or field. Lines count from 1."""

    kind: str
    name: str
    symbol: str  # Dotted, within the file: `Cart.total`, `outer.inner`.
    key: str  # Unique in the file: the symbol, then `symbol#2` for an overload or redefinition.
    parent: int  # Index of the enclosing definition in the file's list, or -1.
    line: int  # The line that holds the name.
    first_line: int  # From the first decorator or annotation.
    last_line: int
    start_byte: int  # Of the same span, in the normalised source.
    end_byte: int
    flags: int = 0
    docstring: str = ""
    signature: str = ""
    return_type: str = ""
    decorators: tuple[str, ...] = ()
    access: str = "public"
    complexity: int = 0


class FileFacts(NamedTuple):
    """Everything read from one file. It depends on the content alone, never on the path."""

    definitions: list[Definition]  # In source order, so a parent precedes its children.
    reminders: list[tuple[int, str]]  # The line and text of each TODO, FIXME or HACK comment.
    namespace: str  # The package that the file declares, in languages that have one.
    problem: str  # Why part of the file could not be read, or "".
    code: Any  # The language's own input for resolution, in builtin values.
    fields: Sequence[Definition] = ()  # Their `parent` is an index into `definitions`.
    spans: Sequence[Any] = ()  # What `spans_of` gives, in the place of the two lists above.
    variables: Mapping[str, str] = {}  # The names that a function binds, with spaces, by its key.
    may_hold_secrets: bool = True  # False spares a second search for them.

    @property
    def named(self) -> list[Definition]:
        """The definitions and then the fields. No two of them have the same key."""
        return [*self.definitions, *self.fields]


class Span(NamedTuple):
    """As much of a definition or field as a resolver needs."""

    kind: str
    key: str
    line: int
    first_line: int
    last_line: int
    decorators: tuple[str, ...]


def spans_of(facts: FileFacts) -> Sequence[Any]:
    """Return each `Span` as a plain tuple."""
    return facts.spans or [
        (each.kind, each.key, each.line, each.first_line, each.last_line, each.decorators)
        for each in facts.named
    ]


class Edge(NamedTuple):
    """An edge that starts in some file. An empty key stands for the file itself."""

    kind: str
    source: str  # Key of a definition in the file that owns the edge.
    path: str  # File of the other end.
    target: str  # Key of a definition in that file.
    label: str = ""  # resolution, import_type, reference_type or relationship_type
    lines: tuple[int, ...] = ()  # One entry for each call or reference, in order.
    names: tuple[str, ...] = ()  # imported_symbols
    order: int = 0  # inheritance_order


class Node(NamedTuple):
    """What a file declares that only resolution can name, such as a route with its full path."""

    kind: str
    key: str  # Unique in the file: `GET /api/items/{id}`.
    line: int
    last_line: int
    names: tuple[str, ...] = ()  # By which `reverse` or `url_for` knows a route.
    has_code: bool = False  # Its lines name or hold its handler.


class Request(NamedTuple):
    """A URL that code asks for. Its route may be in any language, so it is joined to it later."""

    source: str
    wanted: str  # `GET /api/items/{}`, or the name of a route.
    label: str  # REQUEST, REDIRECT or LINK
    line: int


class ResolvedFile(NamedTuple):
    """What a file means among the others."""

    module: str  # CodeFile.module_name
    prefix: str  # With a dot and a symbol, it makes a fully qualified name. May be empty.
    edges: list[Edge]  # Sorted. METHOD_OF only for methods declared away from their type.
    flags: dict[str, int]  # Bits that only resolution can add, by definition key.
    nodes: Sequence[Node] = ()
    outside: Mapping[str, list[int]] = {}  # The lines that use a library's name, such as `re.sub`.
    handed: Sequence[tuple[str, str]] = ()  # A definition's key, and the outside code that gets it.
    border: str = ""  # The text of a `trails.Border`, in a project that has met a hub.
    requests: Sequence[Request] = ()
    calls: tuple[int, int] = (0, 0)  # How many it makes, and how many of those lead nowhere known.


def symbol_of(key: str) -> str:
    """Drop the tie-breaker from a key. JavaScript's private `#name` is not one."""
    symbol, _, ordinal = key.rpartition("#")
    return symbol if symbol and ordinal.isdigit() else key
