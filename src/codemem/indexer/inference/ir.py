"""The intermediate representation of one file. It is stored as plain tuples, which `load` names.

Operands are indexes into the file's list of expressions, where equal expressions are stored once.
There are no statements and no local variables: `Builder` replaces each read of a local with the
expression that it holds at that point.

Strings, and collections of nothing else, are *literals*. They have no bearing on types, and are
kept for frameworks to read. They count backwards from the end of the list, so that the index alone
tells them apart: see `is_foreign`.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol

# The two expressions that every file starts with. Each one's index is its operation.
UNKNOWN = 0  # Could be anything.
FOREIGN = 1  # Certainly not from this project: a number, a primitive type.

NAME = 2
DEFINITION = 3
PARAMETER = 4
SELF = 5  # of a class: `self` or `this`
SUPER = 6  # of a class: `self`, seen as what follows that class in its linearisation
IMPORT = 7
MEMBER = 8
CALL = 9
EITHER = 10
INSTANCE = 11  # of a class or other type: a value declared to have it
TYPE_OF = 12  # a value: its class
INDEX = 13
ELEMENT = 14  # of an iterable: what a loop over it yields
SEQUENCE = 15  # of elements
MAPPING = 16
TUPLE = 17
LAMBDA = 18  # of a result: a nameless function
NARROWED = 19
VARIABLE = 20
SPECIAL = 21
TEXT = 22
JOINED = 23  # A string put together from parts.


def is_foreign(index: int) -> bool:
    """Say whether an expression is FOREIGN or a literal."""
    return index == FOREIGN or index < 0


def is_literal(index: int) -> bool:
    return index < 0


def is_plain(index: int) -> bool:
    """Say whether an expression is UNKNOWN or foreign, so that evaluating it tells nothing."""
    return index <= FOREIGN


class Nullary(NamedTuple):
    """UNKNOWN or FOREIGN."""

    op: int


class Unary(NamedTuple):
    """SELF, SUPER, INSTANCE, TYPE_OF, ELEMENT, SEQUENCE or LAMBDA."""

    op: int
    operand: int


class Name(NamedTuple):
    """A name to look up from a scope outwards, and then by `Rules.free_name`."""

    op: int
    scope: str
    name: str


class Defined(NamedTuple):
    """A function or class of this file."""

    op: int
    key: str


class ParameterRead(NamedTuple):
    op: int
    function: str
    name: str


class Imported(NamedTuple):
    """Whatever `Rules.imported` makes of the specifier."""

    op: int
    specifier: str


class Member(NamedTuple):
    op: int
    owner: int
    name: str


class Call(NamedTuple):
    """Calling a class constructs it."""

    op: int
    callee: int
    arguments: tuple[int, ...]
    keywords: tuple[tuple[str, int], ...]

    def argument(self, position: int | None, keyword: str = "") -> int:
        """Return what is passed at a position or by a keyword, or else UNKNOWN."""
        if position is not None and position < len(self.arguments):
            return self.arguments[position]
        return next((value for name, value in self.keywords if name == keyword), UNKNOWN)

    @property
    def named(self) -> list[tuple[str, int]]:
        """The keywords that the source spells."""
        return [pair for pair in self.keywords if not pair[0].startswith(NAMELESS)]

    @property
    def given(self) -> tuple[int, ...]:
        """Every argument, however it is passed."""
        if not self.keywords:
            return self.arguments
        return (*self.arguments, *[value for _, value in self.named])


class Either(NamedTuple):
    op: int
    alternatives: tuple[int, ...]
    ignored: tuple[int, ...]  # Further ones that types leave out: literals, or too many.


class Subscript(NamedTuple):
    """An item of a container, or a generic type applied."""

    op: int
    subject: int
    arguments: tuple[int, ...]
    position: int | None  # Where it is a constant.


class Pair(NamedTuple):
    """A MAPPING."""

    op: int
    key: int
    value: int


class Items(NamedTuple):
    """A TUPLE, or a JOINED string."""

    op: int
    items: tuple[int, ...]


class Narrowed(NamedTuple):
    """A value that passed a type test."""

    op: int
    value: int
    tested: int


class TypeVariable(NamedTuple):
    op: int
    name: str
    bound: int


class Special(NamedTuple):
    """An operation that only one language has: whatever `Rules.special` makes of it."""

    op: int
    name: str
    operands: tuple[int, ...]


class Text(NamedTuple):
    op: int
    text: str


class Added(Protocol):
    """An operation of one front end. See `add_operations`."""

    @property
    def op(self) -> int: ...


Expression = (
    Nullary
    | Unary
    | Name
    | Defined
    | ParameterRead
    | Imported
    | Member
    | Call
    | Either
    | Subscript
    | Pair
    | Items
    | Narrowed
    | TypeVariable
    | Special
    | Text
    | Added
)
Stored = tuple[Any, ...]  # An expression as a plain tuple.

_RECORDS: dict[int, Any] = {
    **dict.fromkeys((UNKNOWN, FOREIGN), Nullary),
    **dict.fromkeys((SELF, SUPER, INSTANCE, TYPE_OF, ELEMENT, SEQUENCE, LAMBDA), Unary),
    **dict.fromkeys((TUPLE, JOINED), Items),
    NAME: Name,
    DEFINITION: Defined,
    PARAMETER: ParameterRead,
    IMPORT: Imported,
    MEMBER: Member,
    CALL: Call,
    EITHER: Either,
    INDEX: Subscript,
    MAPPING: Pair,
    NARROWED: Narrowed,
    VARIABLE: TypeVariable,
    SPECIAL: Special,
    TEXT: Text,
}


def add_operations(records: Mapping[int, type]) -> None:
    """Give a record to each operation that a front end adds. `Rules.operations` evaluates them."""
    _RECORDS.update(records)


NAMELESS = "\0"  # Starts a key or a name that no source can spell.
EXTENT = NAMELESS + "extent"  # A keyword of the calls that frameworks ask to have kept.
TYPE_ARGUMENTS = NAMELESS + "types"  # A keyword that holds the TUPLE of types in `get<T>()`.


def is_nameless(key: str) -> bool:
    """Say whether a scope is no definition, such as a lambda's."""
    return key.startswith(NAMELESS)


# Kinds of scope, besides `schema.code.FUNCTION` and `CLASS`.
FILE = "file"

# Bits of `Scope.flags` beyond those of definitions.
PLACEHOLDER = 1 << 16  # The body only waits to be overridden.
GENERATOR = 1 << 17
PRIVATE, PROTECTED = 1 << 18, 1 << 19  # Only where a query reads the language.

# A field of this name holds the objects that are asked for the members that a class lacks.
DELEGATE = "<delegate>"

# How a parameter takes its argument.
POSITIONAL = 0  # Or by keyword.
KEYWORD_ONLY = 1
REST = 2
KEYWORD_REST = 3
RECEIVER = 4  # An explicit `self`, filled in when the function is reached through an object.
CLASS_RECEIVER = 5  # An explicit `cls`, filled in when reached through a class too.

RECEIVERS = frozenset({RECEIVER, CLASS_RECEIVER})
BY_NAME = frozenset({POSITIONAL, KEYWORD_ONLY})
BY_POSITION = RECEIVERS | {POSITIONAL}

Site = tuple[str, int]  # The key of a function, or "" for top-level code, and a line.
Sites = dict[int, list[Site]]  # By expression.


class Parameter(NamedTuple):
    name: str
    mode: int = POSITIONAL
    declared: int = UNKNOWN
    default: int | None = None


class Scope(NamedTuple):
    """The file, a class or a function. Plain numbers are expressions."""

    kind: str
    name: str
    parent: str  # Key of the enclosing scope. The file's key is "".
    flags: int  # As in `Definition.flags`.
    names: dict[str, int]  # What it binds. Empty for a function that nothing is nested in.
    fields: dict[str, int]  # What is assigned to a class's instances.
    bases: tuple[int, ...]
    type_parameters: tuple[str, ...]
    declared: int  # The declared return type.
    returned: int  # What the body returns.
    owner: int  # The type of a method that is declared away from it.
    decorators: tuple[int, ...]  # Or annotations, in source order.
    parameters: tuple[Parameter, ...]


class Import(NamedTuple):
    """An import statement. `Rules.import_targets` says which files it leads to."""

    specifier: str
    label: str  # IMPORTS.import_type
    names: tuple[str, ...]


class FileCode(NamedTuple):
    """`FileFacts.code`, once its plain tuples have been given their names again."""

    expressions: list[Expression]
    scopes: dict[str, Scope]
    imports: list[Import]
    literals: int  # How many of the expressions are.
    wildcards: list[int]  # Modules or classes whose members are all brought into the file's scope.
    calls: Sites
    reads: Sites  # Names and members that are read: they may be definitions or properties.
    annotations: Sites
    writes: Sites  # Members that are assigned to.
    implied: dict[tuple[int, str], list[Site]]  # An object, and an operation that runs its methods.
    stores: list[tuple[int, str, int]]  # object, name, value: fields assigned from outside.
    extra: Any  # For the language's own rules.


_new: Any = tuple.__new__  # Three times as fast as calling a record's class.


def named(stored: Stored) -> Expression:
    expression: Expression = _new(_RECORDS[stored[0]], stored)
    return expression


def load(stored: Any) -> FileCode:
    expressions, scopes, imports, *rest = stored
    return FileCode(
        [_new(_RECORDS[expression[0]], expression) for expression in expressions],
        {
            key: _new(Scope, (*scope, tuple([_new(Parameter, one) for one in parameters])))
            for key, (*scope, parameters) in scopes.items()
        },
        [_new(Import, statement) for statement in imports],
        *rest,
    )
