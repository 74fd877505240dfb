"""The operations that query-driven languages add to the common form, and how to write each.

As in `ir`, a plain number is an expression unless it is a position. `resolution.rules` lists the
function that evaluates each operation.
"""

from typing import NamedTuple

from codemem.indexer.inference import ir
from codemem.indexer.inference.builder import Builder

GLOBAL = 32
NAMESPACE = 33
FIRST = 34
APPLIED = 35
LITERAL = 36
SPREAD = 37  # Any number of arguments, of any type.
CLASS_OF = 38  # a value, if it is an object of the project
WHOLE_CLASS = 39  # The part that stands for all parts of a class.
BASES_ELSEWHERE = 40  # Those that a class is given outside its definition.
NTH_RESULT = 41
PAYLOAD = 42
CALLBACK_PARAMETER = 43
SIGNATURE_PARAMETER = 44
ARGUMENT_TYPE = 45

RECEIVER = -1  # As the position of a parameter: what `this` is in a lambda.


class Global(NamedTuple):
    """A name that no function or class around binds, as seen from a namespace."""

    op: int
    namespace: str
    name: str


class Namespace(NamedTuple):
    """A namespace of this file."""

    op: int
    name: str


class First(NamedTuple):
    """The first candidate that turns out to be the project's."""

    op: int
    candidates: tuple[int, ...]


class Applied(NamedTuple):
    """A generic type with its arguments. A library's is known by its name alone."""

    op: int
    name: str
    base: int
    arguments: tuple[int, ...]


class TypedLiteral(NamedTuple):
    """A value of a built-in type, which may choose between overloads."""

    op: int
    type_name: str


class NthResult(NamedTuple):
    """One of the several results of a call."""

    op: int
    results: int
    position: int


class Payload(NamedTuple):
    """A field of an enum's variant, taken by a pattern that a value is matched against."""

    op: int
    variant: int
    subject: int
    position: int


class CallbackParameter(NamedTuple):
    """A parameter of the nameless function that a call gets as one of its arguments."""

    op: int
    call: int
    argument: int
    position: int


class SignatureParameter(NamedTuple):
    """A parameter of a nameless function that is declared to have some type."""

    op: int
    type: int
    position: int


class ArgumentType(NamedTuple):
    """The type that a call wants of one of its arguments."""

    op: int
    call: int
    argument: int


ir.add_operations(
    {
        GLOBAL: Global,
        NAMESPACE: Namespace,
        FIRST: First,
        APPLIED: Applied,
        LITERAL: TypedLiteral,
        SPREAD: ir.Nullary,
        CLASS_OF: ir.Unary,
        WHOLE_CLASS: ir.Defined,
        BASES_ELSEWHERE: ir.Defined,
        NTH_RESULT: NthResult,
        PAYLOAD: Payload,
        CALLBACK_PARAMETER: CallbackParameter,
        SIGNATURE_PARAMETER: SignatureParameter,
        ARGUMENT_TYPE: ArgumentType,
    }
)


def global_name(code: Builder, namespace: str, name: str) -> int:
    return code.add((GLOBAL, namespace, name))


def namespace(code: Builder, name: str) -> int:
    return code.add((NAMESPACE, name))


def first(code: Builder, candidates: list[int]) -> int:
    if len(candidates) == 1:
        return candidates[0]
    return code.add((FIRST, tuple(candidates)), candidates)


def applied(code: Builder, name: str, base: int, arguments: tuple[int, ...]) -> int:
    return code.add((APPLIED, name, base, arguments), (base, *arguments))


def literal(code: Builder, type_name: str) -> int:
    return code.add((LITERAL, type_name))


def spread(code: Builder) -> int:
    return code.add((SPREAD,))


def class_of(code: Builder, value: int) -> int:
    return code.add((CLASS_OF, value), (value,))


def whole_class(code: Builder, key: str) -> int:
    return code.add((WHOLE_CLASS, key))


def bases_elsewhere(code: Builder, key: str) -> int:
    return code.add((BASES_ELSEWHERE, key))


def nth_result(code: Builder, results: int, position: int) -> int:
    return code.add((NTH_RESULT, results, position), (results,))


def payload(code: Builder, variant: int, subject: int, position: int) -> int:
    return code.add((PAYLOAD, variant, subject, position), (variant, subject))


def callback_parameter(code: Builder, call: int, argument: int, position: int) -> int:
    return code.add((CALLBACK_PARAMETER, call, argument, position), (call,))


def signature_parameter(code: Builder, declared: int, position: int) -> int:
    return code.add((SIGNATURE_PARAMETER, declared, position), (declared,))


def argument_type(code: Builder, call: int, argument: int) -> int:
    return code.add((ARGUMENT_TYPE, call, argument), (call,))
