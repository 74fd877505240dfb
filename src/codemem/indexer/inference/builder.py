"""Collects one file's intermediate representation while a language walks its syntax tree.

Walk in execution order. `bind` a name when it is assigned and `lookup` when it is read; wrap the
arms of a branch in `fork`, `rewind` and `join`; bracket each definition with `enter` and `leave`.
A method that returns a number returns an expression.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from codemem.indexer.inference import ir
from codemem.indexer.inference.ir import FOREIGN, UNKNOWN, is_foreign, is_literal, is_plain
from codemem.schema.code import CLASS, FUNCTION
from codemem.text.graphql import SELECTED, fields_asked

DEEPEST_EXPRESSION = 80  # Bounds the evaluator's recursion.
MOST_ALTERNATIVES = 64
LONGEST_TEXT = 200
_MOST_IGNORED = 512

Arm = dict[str, int]  # What one arm of a branch assigned.


class OpenScope:
    """A scope being read. The language fills in the attributes that `ir.Scope` also has."""

    def __init__(self, kind: str, name: str, key: str, parent: "OpenScope | None") -> None:
        self.kind, self.name, self.key, self.parent = kind, name, key, parent
        self.flags = 0
        self.bases: tuple[int, ...] = ()
        self.type_parameters: tuple[str, ...] = ()
        self.parameters: list[ir.Parameter] = []
        self.decorators: tuple[int, ...] = ()
        self.declared = self.owner = UNKNOWN
        self.returned: list[int] = []
        self.fields: dict[str, list[int]] = {}
        self.current: dict[str, int] = {}  # What each name holds at this point of the walk.
        self.trail: list[tuple[str, int | None]] = []  # Each assignment, with what it replaced.
        self.late: dict[str, list[int]] = {}  # What a nested scope may find in a name.
        self.has_children = False
        # The function that calls made here belong to, or "" for top-level code.
        self.caller: str = key if kind == FUNCTION or parent is None else parent.caller

    def outwards(self) -> "Iterator[OpenScope]":
        """Yield this scope, and each one around it."""
        scope: OpenScope | None = self
        while scope:
            yield scope
            scope = scope.parent


class Builder:
    def __init__(self) -> None:
        self.expressions: list[ir.Stored] = [(UNKNOWN,), (FOREIGN,)]
        self._literals: list[ir.Stored] = []
        self._indexes: dict[ir.Stored, int] = {}
        self._depths = {UNKNOWN: 0, FOREIGN: 0}
        self.file = self.scope = OpenScope(ir.FILE, "", "", None)
        self.scopes = {"": self.file}
        self.wildcards: list[int] = []
        self.problem = ""
        self._variables: dict[str, dict[str, None]] = {}
        self._imports: list[tuple[str, str, tuple[str, ...]]] = []
        self._calls: ir.Sites = {}
        self._reads: ir.Sites = {}
        self._annotations: ir.Sites = {}
        self._writes: ir.Sites = {}
        self._implied: dict[tuple[int, str], list[ir.Site]] = {}
        self._stores: dict[tuple[int, str, int], None] = {}

    # Expressions

    def at(self, index: int) -> ir.Expression:
        return ir.named(self._literals[~index] if is_literal(index) else self.expressions[index])

    def operation(self, index: int) -> int:
        """Return `at(index).op`, quickly."""
        operation: int = (self._literals[~index] if index < 0 else self.expressions[index])[0]
        return operation

    def add(self, expression: ir.Stored, operands: Iterable[int] = ()) -> int:
        """Store any expression. `operands` repeats the expressions that it refers to."""
        index = self._indexes.get(expression)
        if index is None:
            depth, depths = 0, self._depths
            for operand in operands:
                if depths[operand] > depth:
                    depth = depths[operand]
            if depth >= DEEPEST_EXPRESSION:
                return UNKNOWN
            index = self._indexes[expression] = len(self.expressions)
            self.expressions.append(expression)
            depths[index] = depth + 1
        return index

    def _literal(self, expression: ir.Stored) -> int:
        index = self._indexes.get(expression)
        if index is None:
            index = self._indexes[expression] = ~len(self._literals)
            self._literals.append(expression)
            self._depths[index] = 0
        return index

    def text(self, text: str) -> int:
        """Describe a string literal."""
        return self._literal((ir.TEXT, text)) if len(text) <= LONGEST_TEXT else FOREIGN

    def joined(self, parts: Sequence[int]) -> int:
        """Describe a string that is put together from any expressions, one after another."""
        return self._literal((ir.JOINED, tuple(parts)))

    def wrap(self, operation: int, operand: int) -> int:
        """Apply an operation that has a single operand, such as INSTANCE or ELEMENT."""
        if is_foreign(operand):
            is_kept = is_literal(operand) and operation in (ir.SEQUENCE, ir.ELEMENT)
            return self._literal((operation, operand)) if is_kept else FOREIGN
        if operand == UNKNOWN and operation != ir.SEQUENCE:
            return UNKNOWN
        return self.add((operation, operand), (operand,))

    def name(self, scope: str, name: str) -> int:
        return self.add((ir.NAME, scope, name))

    def definition(self, key: str) -> int:
        return self.add((ir.DEFINITION, key))

    def parameter(self, name: str) -> int:
        """Describe what is passed to a parameter of the open function."""
        return self.add((ir.PARAMETER, self.scope.key, name))

    def imported(self, specifier: str) -> int:
        return self.add((ir.IMPORT, specifier))

    def member(self, owner: int, name: str) -> int:
        if is_foreign(owner):
            return FOREIGN
        if self._depths[owner] >= DEEPEST_EXPRESSION - 1:  # Leave room to call it, by its name.
            owner = self._before_last_link(owner)
        return self.add((ir.MEMBER, owner, name), (owner,))

    def _before_last_link(self, chain: int) -> int:
        """A router's calls return that router, so a long chain of them can skip a link."""
        call = self.at(chain)
        if not (isinstance(call, ir.Call) and call.argument(None, ir.EXTENT)):
            return UNKNOWN
        callee = self.at(call.callee)
        return callee.owner if isinstance(callee, ir.Member) else UNKNOWN

    def index(self, owner: int, arguments: tuple[int, ...], position: int | None = None) -> int:
        if is_plain(owner):
            return FOREIGN if is_foreign(owner) else UNKNOWN
        return self.add((ir.INDEX, owner, arguments, position), (owner, *arguments))

    def sequence(self, element: int) -> int:
        """Unlike `wrap`, keep a sequence of what is foreign: it may choose an overload."""
        return self.add((ir.SEQUENCE, element), (element,))

    def mapping(self, key: int, value: int) -> int:
        return self.add((ir.MAPPING, key, value), (key, value))

    def pair(self, key: int, value: int) -> int:
        """Describe an entry of a dictionary that is written out."""
        if is_literal(value):
            return self._literal((ir.MAPPING, key, value))
        return FOREIGN if value == FOREIGN else self.mapping(key, value)

    def tuple_of(self, items: tuple[int, ...]) -> int:
        return self.add((ir.TUPLE, items), items)

    def returning(self, result: int) -> int:
        """Describe a nameless function."""
        return self.add((ir.LAMBDA, result), (result,))

    def narrowed(self, value: int, tested: int) -> int:
        return self.add((ir.NARROWED, value, tested), (value, tested))

    def type_variable(self, name: str, bound: int) -> int:
        return self.add((ir.VARIABLE, name, bound), (bound,))

    def either(self, alternatives: Sequence[int]) -> int:
        """Describe what is one of several. Beside a single other value, only paths are kept."""
        if len(alternatives) == 1:
            return alternatives[0]
        others = {one for one in alternatives if not is_foreign(one)}
        if len(others) != 1:
            return self.all_of(alternatives)
        paths = [one for one in alternatives if one < 0 and self.is_path(one)]
        return self.all_of([*others, *paths])

    def is_path(self, index: int) -> bool:
        """Say whether an expression is a string that may be part of a URL."""
        form = self.at(index)
        return form.op == ir.JOINED or (isinstance(form, ir.Text) and "/" in form.text)

    def all_of(self, alternatives: Sequence[int]) -> int:
        """The same with every literal kept, for the items of a collection."""
        if len(alternatives) == 1:
            return alternatives[0]
        distinct = dict.fromkeys(alternatives)
        literals = tuple([one for one in distinct if is_literal(one)][:_MOST_IGNORED])
        # `None` or `0` beside an unknown value must not make it look foreign.
        others = tuple([one for one in distinct if not is_foreign(one)])
        if len(others) + len(literals) <= 1:
            return next(iter(others + literals), FOREIGN if distinct else UNKNOWN)
        if not others:
            return self._literal((ir.EITHER, literals, ()))
        kept, ignored = others, literals
        if len(others) > MOST_ALTERNATIVES:  # One stands for all that differ only in literals.
            alike = {_without_literals(self.expressions[one]): one for one in others}
            kept = tuple(alike.values())[:MOST_ALTERNATIVES]
            ignored += tuple([one for one in others if one not in kept])
        return self.add((ir.EITHER, kept, ignored[:_MOST_IGNORED]), kept)

    def marked(self, value: int, mark: int) -> int:
        """Describe a value again, with something for frameworks that types take no notice of."""
        return self.add((ir.EITHER, (value,), (mark,)), (value,))

    def extent(self, start: tuple[int, int], end: tuple[int, int]) -> tuple[str, int]:
        """Return a keyword that tells a call from an equal one: the line and column of each end."""
        return ir.EXTENT, self.text(" ".join(map(str, (*start, *end))))

    def special(self, name: str, *operands: int) -> int:
        return self.add((ir.SPECIAL, name, operands), operands)

    def call(
        self,
        callee: int,
        arguments: tuple[int, ...] = (),
        keywords: tuple[tuple[str, int], ...] = (),
        line: int = 0,
    ) -> int:
        """Describe a call's result. With a line, it is also a call site that gets edges."""
        if is_plain(callee):
            return FOREIGN if is_foreign(callee) else UNKNOWN
        operands = (callee, *arguments)
        if keywords:
            operands += tuple([value for _, value in keywords])
        call = self.add((ir.CALL, callee, arguments, keywords), operands)
        if line and not call and not (call := self.add((ir.CALL, callee, (), ()), (callee,))):
            self.cut_short(line)
        if line and call:
            self._calls.setdefault(call, []).append((self.scope.caller, line))
        return call

    def cut_short(self, line: int) -> None:
        """Note that code was too deep to be read."""
        self.problem = self.problem or f"nested too deeply at line {line}"

    # Other things that become edges

    def note_read(self, expression: int, line: int) -> None:
        """Note a name or member that is read. It may be a definition, a field or a property."""
        if not is_plain(expression):
            self._reads.setdefault(expression, []).append((self.scope.caller, line))

    def note_operation(self, written: str, line: int) -> None:
        """Note the fields that a string asks for, if it is an operation of GraphQL."""
        if fields := fields_asked(written):
            texts = tuple([self.text(SELECTED + field) for field in fields])
            self.note_read(self.add((ir.EITHER, (FOREIGN,), texts)), line)

    def note_write(self, member: int, line: int) -> None:
        if not is_plain(member):
            self._writes.setdefault(member, []).append((self.scope.caller, line))

    def note_implied(self, operand: int, operation: str, line: int) -> None:
        """Note syntax that may run an object's methods. `Rules.implied_methods` says which."""
        if not is_plain(operand):
            self._implied.setdefault((operand, operation), []).append((self.scope.caller, line))

    def note_annotation(self, expression: int, line: int, function: str | None = None) -> None:
        """Note a name in a type that is written in a function, by default the current one."""
        function = function or self.scope.caller
        if function and not is_plain(expression):
            self._annotations.setdefault(expression, []).append((function, line))

    def note_import(self, specifier: str, label: str, names: tuple[str, ...] = ()) -> None:
        self._imports.append((specifier, label, names))

    # Names

    def bind(self, name: str, value: int) -> None:
        scope = self.scope
        scope.trail.append((name, scope.current.get(name)))
        scope.current[name] = value
        if scope.kind == FUNCTION:
            scope.late.setdefault(name, []).append(value)
            self.note_variable(name)

    def note_variable(self, name: str) -> None:
        """Note a local of the open function, so that it is not taken for a namesake."""
        self._variables.setdefault(self.scope.caller, {})[name] = None

    def variables(self) -> dict[str, str]:
        """Return the value for `FileFacts.variables`."""
        return {caller: " ".join(names) for caller, names in self._variables.items()}

    def bind_also(self, name: str, value: int, scope: OpenScope | None = None) -> None:
        """Add to what a name may hold: an overload, or an assignment from a nested scope."""
        if scope is not None and scope is not self.scope:
            scope.late.setdefault(name, []).append(value)
        elif name in self.scope.current:
            self.bind(name, self.either((self.scope.current[name], value)))
        else:
            self.bind(name, value)

    def bind_member(self, scope: OpenScope, name: str, value: int) -> None:
        """Add to what a file or class binds to a name, in whatever order it is declared."""
        known = scope.current.get(name, UNKNOWN)
        scope.current[name] = value if is_plain(known) else self.either((known, value))

    def capture(self, scope: OpenScope, values: list[int]) -> int:
        """Let nested scopes read a block's variable. Values added to the list later count too."""
        name = f"{ir.NAMELESS}{len(scope.late)}"
        scope.late[name] = values
        return self.name(scope.key, name)

    def bind_parameter(
        self, name: str, declared: int = UNKNOWN, default: int | None = None, mode: int = 0
    ) -> None:
        self.scope.parameters.append(ir.Parameter(name, mode, declared, default))
        self.bind(name, self.parameter(name))

    def lookup(self, name: str) -> int:
        scope = self.scope
        value = scope.current.get(name)
        if value is not None:
            return value
        # Starting outside the function lets all functions of a file share one expression.
        outer = scope.parent if scope.kind == FUNCTION and scope.parent else scope
        while outer.kind == CLASS and outer.parent:
            outer = outer.parent
        return self.name(outer.key, name)

    def store(self, owner: int, name: str, value: int) -> None:
        """Note the assignment `owner.name = value`."""
        target = self.at(owner)
        of_class = self._operand(target, ir.TYPE_OF)
        own_class = self._operand(of_class or target, ir.SELF)
        if isinstance(own_class, ir.Defined):
            scope = self.scopes[own_class.key]
            (scope.late if of_class else scope.fields).setdefault(name, []).append(value)
        elif not (is_plain(owner) or is_plain(value)):
            self._stores[owner, name, value] = None

    def _operand(self, expression: ir.Expression, operation: int) -> ir.Expression | None:
        if isinstance(expression, ir.Unary) and expression.op == operation:
            return self.at(expression.operand)
        return None

    # Branches

    def fork(self) -> int:
        """Mark the start of an arm."""
        return len(self.scope.trail)

    def rewind(self, mark: int) -> Arm:
        """Undo the assignments made since the mark, and return them."""
        current, trail = self.scope.current, self.scope.trail
        arm = {name: current[name] for name, _ in trail[mark:]}
        while len(trail) > mark:
            name, replaced = trail.pop()
            if replaced is None:
                del current[name]
            else:
                current[name] = replaced
        return arm

    def join(self, arms: Sequence[Arm]) -> None:
        """Continue after any one of the arms. A branch that may be skipped has an empty arm."""
        assigned: dict[str, list[int]] = {}
        for arm in arms:
            for name, value in arm.items():
                assigned.setdefault(name, []).append(value)
        for name, values in assigned.items():
            if len(values) < len(arms) and name in self.scope.current:
                values.insert(0, self.scope.current[name])
            self.bind(name, self.either(values))

    # Scopes

    def enter(self, kind: str, name: str, key: str, flags: int = 0) -> OpenScope:
        """Open a function or class. The caller binds its name, to `definition(key)`.

        One that is not a definition has an empty key, and its calls belong to what is around it.
        """
        outer, unique = self.scope, key or f"{ir.NAMELESS}{len(self.scopes)}"
        outer.has_children = True
        self.scope = self.scopes[unique] = OpenScope(kind, name, unique, outer)
        self.scope.flags = flags
        if not key:
            self.scope.caller = outer.caller
        return self.scope

    def leave(self) -> None:
        self.scope = self.scope.parent or self.file

    def finish(self, extra: Any = None) -> tuple[Any, ...]:
        """Return the value for `FileFacts.code`."""
        scopes = {key: self._close(scope) for key, scope in self.scopes.items()}
        sites = self._calls, self._reads, self._annotations, self._writes, self._implied
        rest = list(self._stores), extra
        expressions, literals = self.expressions + self._literals[::-1], len(self._literals)
        return expressions, scopes, self._imports, literals, self.wildcards, *sites, *rest

    def _close(self, scope: OpenScope) -> tuple[Any, ...]:
        """Return the fields of an `ir.Scope`."""
        names = {}
        if scope.kind != FUNCTION:
            names = dict(scope.current)
            for name, values in scope.late.items():
                names[name] = self.either([names.get(name, FOREIGN), *values])
        elif scope.has_children:
            names = {name: self.either(values) for name, values in scope.late.items()}
        return (
            scope.kind,
            scope.name,
            scope.parent.key if scope.parent else "",
            scope.flags,
            names,
            {name: self.either(values) for name, values in scope.fields.items()},
            scope.bases,
            scope.type_parameters,
            scope.declared,
            self.either(scope.returned) if scope.returned else FOREIGN,
            scope.owner,
            scope.decorators,
            tuple(map(tuple, scope.parameters)),
        )


def _without_literals(part: Any) -> Any:
    if isinstance(part, tuple):
        return tuple(map(_without_literals, part))
    return FOREIGN if isinstance(part, int) and is_literal(part) else part
