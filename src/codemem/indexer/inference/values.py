"""What an expression may hold.

A set of values is a tuple without repeats. The empty one means that nothing is known.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from codemem.indexer.inference.records import storable

Location = tuple[str, str]  # The path of a file, and the key of a definition in it.

# Objects of a project's class. Their contents are one set of values for each type argument.
OBJECT = 0  # Of exactly that class.
DECLARED = 1  # Of that class or a subclass.
THIS = 2  # The same, and the receiver: a caller knows better which class it has.
# The classes of those three.
CLASS = 3
SUBCLASS = 4
THIS_CLASS = 5

PARENT = 6  # `super` in that class
FUNCTION = 7
METHOD = 8  # A function reached through an object, its `receiver`
GETTER = 9  # A property's function
MODULE = 10  # path and key: whatever the language's rules know it by
ARGUMENT = 11  # What is passed to an untyped `parameter` of that function
VARIABLE = 12  # A type parameter, with its `bound`. key: its name
EXTERNAL = 13  # Something imported from outside the project. key: its dotted name
OPAQUE = 14  # Anything else that is not from the project

# These have only contents.
SEQUENCE = 15  # (elements,)
MAPPING = 16  # (keys, values)
TUPLE = 17  # One for each position
CALLABLE = 18  # (results,)
TYPE = 19  # (instances,): a type that is not a plain class, such as `list[Item]`

# An object from outside that a framework follows, such as a router. path and key: where it is made
HANDLE = 20

_CLASS_OF = {OBJECT: CLASS, DECLARED: SUBCLASS, THIS: THIS_CLASS}
_OBJECT_OF = {of_class: of_object for of_object, of_class in _CLASS_OF.items()}

OBJECTS = frozenset(_CLASS_OF)
CLASSES = frozenset(_OBJECT_OF)
OBJECTS_AND_CLASSES = OBJECTS | CLASSES
FUNCTIONS = frozenset({FUNCTION, METHOD, GETTER})
CONTAINERS = frozenset({SEQUENCE, MAPPING, TUPLE})
WRAPPERS = CONTAINERS | {CALLABLE, TYPE}
HOLDERS = OBJECTS_AND_CLASSES | WRAPPERS  # Those that have contents.
STAND_INS = frozenset({ARGUMENT, VARIABLE})  # See `functions.concrete`.
OUTSIDERS = frozenset({EXTERNAL, OPAQUE, HANDLE})


@storable
class Value(NamedTuple):
    kind: int
    path: str = ""
    key: str = ""
    detail: Any = ()  # Read it through the property that fits the kind.

    @property
    def place(self) -> Location:
        return self.path, self.key

    @property
    def contents(self) -> "tuple[Values, ...]":
        contents: tuple[Values, ...] = self.detail
        return contents

    @property
    def first(self) -> "Values":
        """A sequence's elements, a mapping's keys, a callable's results or a type's instances."""
        first: Values = self.detail[0]
        return first

    @property
    def last(self) -> "Values":
        """A sequence's elements, or a mapping's values."""
        last: Values = self.detail[-1]
        return last

    @property
    def receiver(self) -> "Value":
        receiver: Value = self.detail
        return receiver

    @property
    def parameter(self) -> str:
        name: str = self.detail
        return name

    @property
    def bound(self) -> "Values":
        bound: Values = self.detail
        return bound

    @property
    def is_object(self) -> bool:
        return self.kind in OBJECTS

    @property
    def is_class(self) -> bool:
        return self.kind in CLASSES

    @property
    def is_function(self) -> bool:
        return self.kind in FUNCTIONS

    def as_kind(self, kind: int) -> "Value":
        return _new(Value, (kind, self.path, self.key, self.detail))

    def with_detail(self, detail: Any = ()) -> "Value":
        return _new(Value, (self.kind, self.path, self.key, detail))

    def as_method_of(self, receiver: "Value") -> "Value":
        return _new(Value, (METHOD, self.path, self.key, receiver))


Values = tuple[Value, ...]
_new: Callable[..., Value] = tuple.__new__  # Three times as fast as calling the class.

OUTSIDE: Values = (Value(OPAQUE),)
MOST_VALUES = 48
_NESTED_CONTAINERS = (16, 1, 0)  # How many a container keeps at each level.
_MOST_NESTED_VALUES = 12


def union(groups: Iterable[Values]) -> Values:
    """Merge sets. One that grows too large says nothing useful, and becomes unknown."""
    merged: Values = ()
    for group in groups:
        merged += group
    if len(merged) < 2:
        return merged
    merged = tuple(dict.fromkeys(merged))
    return merged if len(merged) <= MOST_VALUES else ()


def holding(kind: int, *contents: Values) -> Values:
    """Make a container. Deep contents are cut off, so that values stay small."""
    return (_new(Value, (kind, "", "", trimmed(contents))),)


def trimmed(contents: Iterable[Values], level: int = 0) -> tuple[Values, ...]:
    return tuple([_trim(group, level) for group in contents])


def _trim(group: Values, level: int) -> Values:
    kept, room = [], _NESTED_CONTAINERS[level]
    for value in group:
        if value.kind == METHOD:
            kept.append(value.with_detail(value.receiver.with_detail()))
        elif not value.detail or value.kind not in HOLDERS:
            kept.append(value)
        elif room:
            room -= 1
            kept.append(value.with_detail(trimmed(value.contents, level + 1)))
        elif value.kind in OBJECTS_AND_CLASSES:
            kept.append(value.with_detail())
    return tuple(kept[:_MOST_NESTED_VALUES] if level else kept)


def instance_form(value: Value) -> Value:
    """Return the object that a class makes, or an object itself."""
    return value.as_kind(_OBJECT_OF[value.kind]) if value.kind in CLASSES else value


def instances(types: Values) -> Values:
    """Return what a variable holds when it is declared with these types."""
    found: list[Values] = []
    for value in types:
        kind = value.kind
        if kind in CLASSES:
            found.append((value.as_kind(THIS if kind == THIS_CLASS else DECLARED),))
        elif kind == TYPE:
            found.append(value.first)
        elif kind == VARIABLE:
            found.append((value,))
        elif kind in OUTSIDERS:
            found.append(OUTSIDE)
    return union(found)


def classes_of(objects: Values) -> Values:
    return union(
        [
            (value.as_kind(_CLASS_OF[value.kind]),) if value.is_object else holding(TYPE, (value,))
            for value in objects
        ]
    )


def is_foreign(values: Values) -> bool:
    """Say whether none of the values has anything to do with the project."""
    for value in values:  # noqa: SIM110 (`all` takes three times as long)
        if value.kind not in OUTSIDERS:
            return False
    return True


def refine(declared: Values, actual: Values) -> Values:
    """Combine a declared type with what was seen to be assigned or returned."""
    return declared if is_telling(declared) else union([declared, actual])


def is_telling(declared: Values) -> bool:
    """Say whether a declared type names a class or a type parameter, perhaps as its contents."""
    return any(
        value.kind in OBJECTS_AND_CLASSES
        or value.kind == VARIABLE
        or (value.kind in CONTAINERS and any(map(is_telling, value.contents)))
        for value in declared
    )
