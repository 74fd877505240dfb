"""Reads a Python file into its definitions and its intermediate representation, in one pass."""

from collections.abc import Callable
from typing import Any, ClassVar

from tree_sitter import Node

from codemem.indexer.inference import ir
from codemem.indexer.inference.builder import OpenScope
from codemem.indexer.python import syntax
from codemem.indexer.python.marks import bind_fixture, fixture_of, parametrize
from codemem.indexer.python.statements import StatementReader
from codemem.indexer.python.syntax import one_line, parts, text
from codemem.indexer.python.traits import (
    access_of,
    class_flags,
    function_flags,
    is_placeholder,
    last_name,
    receiver_mode,
    top_level_kind,
)
from codemem.schema.code import ABSTRACT, CLASS, FUNCTION, PROPERTY, Definition, FileFacts

_ACCESSORS = (".setter", ".deleter")


class FileReader(StatementReader):
    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self._definitions: list[Definition] = []
        self._parent = -1
        self._counts: dict[str, int] = {}
        self._overloads: dict[str, int] = {}  # Where each symbol's latest `@overload` stub is.
        self._lists: dict[str, list[str]] = {}  # `__all__` and `pytest_plugins`
        self._fixtures: dict[str, str] = {}  # The name of each, by its function's key.
        self._generators: set[str] = set()

    def read(self) -> FileFacts:
        root = syntax.parse(self.source).root_node
        self.block(root)
        if root.has_error:
            self.problem = f"syntax error at line {syntax.first_error_line(root)}"
        reminders = syntax.reminders(root, self.source)
        code = self.code.finish({**self._lists, "fixtures": self._fixtures})
        return FileFacts(self._definitions, reminders, "", self.problem, code)

    def assigned(self, statement: Node, target: Node) -> None:
        name = text(target).partition("[")[0] if target.type == "type" else text(target)
        if name in ("__all__", "pytest_plugins"):
            self._read_list(name, statement)
        elif name.isidentifier() and (kind := top_level_kind(name, statement)):
            self._define(kind, name, target, statement)

    def _read_list(self, name: str, statement: Node) -> None:
        right = statement.child_by_field_name("right")
        items = [] if right is None else [right] if right.type == "string" else parts(right)
        values = [syntax.string_value(item) for item in items]
        if statement.type == "assignment":
            self._lists[name] = []
        if None in values:
            self._lists.pop(name, None)  # It is computed, so what it holds is not known.
        elif name in self._lists:
            self._lists[name] += filter(None, values)

    def _define(self, kind: str, name: str, name_node: Node, whole: Node, **traits: Any) -> int:
        """Add a definition, in the place of its `@overload` stubs if it has any."""
        definitions = self._definitions
        symbol = f"{definitions[self._parent].symbol}.{name}" if self._parent >= 0 else name
        first_line, start_byte = whole.start_point[0] + 1, whole.start_byte
        index = self._overloads.pop(symbol, len(definitions))
        if index == len(definitions):
            self._counts[symbol] = self._counts.get(symbol, 0) + 1
        elif index == len(definitions) - 1:
            first_line, start_byte = definitions[index].first_line, definitions[index].start_byte
        key = symbol if self._counts[symbol] == 1 else f"{symbol}#{self._counts[symbol]}"
        end = syntax.last_code(whole, self.source)
        lines = name_node.start_point[0] + 1, first_line, end.end_point[0] + 1
        place = kind, name, symbol, key, self._parent, *lines, start_byte, end.end_byte
        definitions[index : index + 1] = [Definition(*place, access=access_of(name), **traits)]
        return index

    def _definition(self, whole: Node) -> None:
        node = whole.child_by_field_name("definition") or whole
        name_node = node.child_by_field_name("name")
        if name_node is None or not self.text(name_node):
            return
        branches = self.branches
        read = self._class if node.type == "class_definition" else self._function
        if node is whole:
            scope = read(node, name_node, whole, ())
            self.code.bind(scope.name, self.code.definition(scope.key))
        else:
            marks = [parts(part)[0] for part in parts(whole) if part.type == "decorator"]
            written = tuple([one_line(mark) for mark in marks])
            decorators = tuple([self.value(mark) for mark in marks])
            scope = read(node, name_node, whole, written)
            value = self._decorated(scope, marks, decorators)
            if not any(mark.endswith(_ACCESSORS) for mark in written):
                self.code.bind(scope.name, value)
        self.branches = branches

    def _decorated(self, scope: OpenScope, marks: list[Node], decorators: tuple[int, ...]) -> int:
        code = self.code
        if scope.kind == FUNCTION:
            parametrize(code, scope, marks, decorators)
        value = code.definition(scope.key)
        for mark, decorator in zip(reversed(marks), reversed(decorators), strict=True):
            applied = code.call(decorator, (value,), (), mark.start_point[0] + 1)
            if scope.kind == FUNCTION and (fixture := fixture_of(scope, mark)):
                self._fixtures[scope.key] = fixture
                bind_fixture(code, scope, fixture, scope.key in self._generators)
            elif scope.kind == FUNCTION and not scope.flags & PROPERTY:
                value = code.special("decorated", value, applied)
        return value

    def _class(self, node: Node, name: Node, whole: Node, written: tuple[str, ...]) -> OpenScope:
        header = node.child_by_field_name("superclasses")
        arguments = parts(header) if header else []
        values = [(argument.type, self.value(argument)) for argument in arguments]
        body = node.child_by_field_name("body")
        flags = class_flags([text(argument) for argument in arguments])
        docstring = syntax.docstring(body, self.source)
        traits = {"flags": flags, "docstring": docstring, "decorators": written}
        index = self._define(CLASS, text(name), name, whole, **traits)
        scope = self.code.enter(CLASS, text(name), self._definitions[index].key, flags)
        scope.bases = tuple(value for kind, value in values if kind != "keyword_argument")
        scope.type_parameters = self._type_parameters(node) or _generic_names(arguments)
        self._body(index, body)
        if any(last_name(text(argument)).endswith(("Enum", "Flag")) for argument in arguments):
            member = self.code.call(self.code.definition(scope.key))
            scope.current |= {name: member for name in scope.current if name.isupper()}
        if any(d.parent == index and d.flags & ABSTRACT for d in self._definitions[index + 1 :]):
            self._definitions[index] = self._definitions[index]._replace(flags=flags | ABSTRACT)
        return scope

    def _function(
        self, node: Node, named: Node, whole: Node, written: tuple[str, ...]
    ) -> OpenScope:
        code, outer, name = self.code, self.code.scope, self.text(named)
        is_async = self.source.startswith(b"async", node.start_byte)
        flags = function_flags(name, written, is_async, outer.kind == CLASS)
        header = node.child_by_field_name("parameters")
        returns, body = node.child_by_field_name("return_type"), node.child_by_field_name("body")
        return_type = one_line(returns)
        index = self._define(
            FUNCTION,
            name,
            named,
            whole,
            flags=flags,
            docstring=syntax.docstring(body, self.source),
            signature=name + one_line(header) + (f" -> {return_type}" if returns else ""),
            return_type=return_type,
            decorators=written,
        )
        key = self._definitions[index].key
        if "overload" in map(last_name, written):
            self._overloads[self._definitions[index].symbol] = index
        mark = code.fork()
        self._type_parameters(node)
        parameters, declared = self._parameters(header, key), self.annotation(returns, key)
        code.rewind(mark)
        scope = code.enter(FUNCTION, name, key, flags)
        scope.declared = declared
        if outer.kind == CLASS and body and is_placeholder(body, self.source):
            scope.flags |= ir.PLACEHOLDER
        receiver = receiver_mode(name, written) if outer.kind == CLASS else None
        self._bind_parameters(parameters, receiver, outer)
        self._body(index, body)
        if scope.name == "__getattr__":
            self._note_delegates(scope, outer)
        self._definitions[index] = self._definitions[index]._replace(complexity=self.branches + 1)
        return scope

    def _note_delegates(self, method: OpenScope, owner: OpenScope) -> None:
        """Recognise a proxy by its `return getattr(target, name)`."""
        expressions = self.code.expressions
        for call in (expressions[index] for index in method.returned):
            if call[0] == ir.CALL and expressions[call[1]][-1] == "getattr" and call[2]:
                owner.fields.setdefault(ir.DELEGATE, []).append(call[2][0])

    def _body(self, index: int, body: Node | None) -> None:
        outside = self._parent, self.yielded, self.outer_names
        self._parent, self.yielded, self.outer_names, self.branches = index, [], {}, 0
        self.nesting += 1
        self.block(body)
        self.nesting -= 1
        if self.yielded:
            self._generators.add(self.code.scope.key)
            self.code.scope.returned = [self.code.wrap(ir.SEQUENCE, self.code.either(self.yielded))]
        self.code.leave()
        self._parent, self.yielded, self.outer_names = outside

    def _type_parameters(self, node: Node) -> tuple[str, ...]:
        listed = node.child_by_field_name("type_parameters")
        if listed is None:
            return ()
        names = []
        for parameter in parts(listed):
            name, colon, _ = (part.strip() for part in text(parameter).partition(":"))
            bound = parameter.children[0].children[-1] if colon else None
            self.code.bind(name, self.type_variable(name, bound))
            names.append(name)
        return tuple(names)

    def _parameters(self, header: Node | None, function: str) -> list[ir.Parameter]:
        found: list[ir.Parameter] = []
        mode = ir.POSITIONAL
        for node in parts(header) if header else ():
            if node.type == "identifier":
                found.append(ir.Parameter(self.text(node), mode, ir.UNKNOWN, None))
                continue
            name = text(node.child(0) if node.type.endswith("parameter") else node)
            declared = self.annotation(node.child_by_field_name("type"), function)
            default = node.child_by_field_name("value")
            if name.startswith("**"):
                found.append(ir.Parameter(name[2:], ir.KEYWORD_REST, declared, None))
            elif name.startswith("*"):
                found += [ir.Parameter(name[1:], ir.REST, declared, None)] if name[1:] else []
                mode = ir.KEYWORD_ONLY
            elif name != "/":
                found.append(
                    ir.Parameter(name, mode, declared, self.value(default) if default else None)
                )
        return found

    def _bind_parameters(
        self, parameters: list[ir.Parameter], receiver: int | None, outer: OpenScope
    ) -> None:
        code = self.code
        if receiver is not None and parameters and parameters[0][1] == ir.POSITIONAL:
            name = parameters.pop(0)[0]
            code.scope.parameters.append(ir.Parameter(name, receiver, ir.UNKNOWN, None))
            this = code.wrap(ir.SELF, code.definition(outer.key))
            code.bind(name, this if receiver == ir.RECEIVER else code.wrap(ir.TYPE_OF, this))
        for name, mode, declared, default in parameters:
            code.bind_parameter(name, declared, default, mode)

    READERS: ClassVar[dict[str, Callable[[Any, Node], object]]] = StatementReader.READERS | {
        "class_definition": _definition,
        "decorated_definition": _definition,
        "function_definition": _definition,
    }


def _generic_names(bases: list[Node]) -> tuple[str, ...]:
    """Return the type parameters of a class that declares them as `Generic[K, V]` does."""
    applied = [base for base in bases if base.type == "subscript"]
    return tuple(text(part) for part in parts(applied[-1])[1:]) if applied else ()
