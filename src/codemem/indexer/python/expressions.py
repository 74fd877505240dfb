"""Lowers Python expressions and assignment targets, counting their branches as radon does."""

from collections.abc import Callable
from typing import Any

from tree_sitter import Node

from codemem.indexer.inference import ir
from codemem.indexer.inference.ir import FOREIGN, UNKNOWN
from codemem.indexer.python.reader import DEEPEST_NESTING, Reader
from codemem.indexer.python.syntax import parts, text
from codemem.schema.code import METHOD

_LITERALS = frozenset({"integer", "float", "true", "false", "none", "ellipsis", "comment"})
_PATTERNS = frozenset({"pattern_list", "tuple_pattern", "list_pattern", "tuple", "list"})
_ADDERS = frozenset({"append", "appendleft", "add", "insert"})
_NAMING = (ir.NAME, ir.DEFINITION, ir.IMPORT)
_NOT_MADE_HERE = (ir.SELF, ir.TYPE_OF, ir.PARAMETER, ir.MEMBER, ir.ELEMENT, ir.NARROWED, ir.IMPORT)
_LONGEST_TUPLE = 8


class ExpressionReader(Reader):
    def value(self, node: Node | None) -> int:
        if node is None:
            return UNKNOWN
        kind = node.type
        if kind == "identifier":
            code = self.code
            value = code.lookup(self.source[node.start_byte : node.end_byte].decode())
            if code.expressions[value][0] in _NAMING:
                code.note_read(value, node.start_point[0] + 1)
            return value
        if kind in _LITERALS or (kind == "string" and self.source[node.start_byte] in b"'\""):
            return FOREIGN
        if self.nesting >= DEEPEST_NESTING and self.too_deep(node):
            return UNKNOWN
        self.nesting += 1
        value = _READERS.get(kind, ExpressionReader._operands)(self, node)
        self.nesting -= 1
        return value

    def assign(self, target: Node | None, value: int) -> None:
        if target is None or self.too_deep(target):
            return
        code, kind = self.code, target.type
        self.nesting += 1
        if kind == "identifier":
            name = self.text(target)
            if name in self.outer_names:
                code.bind_also(name, value, self.outer_names[name])
            code.bind(name, value)
        elif kind == "attribute":
            code.store(*self._owner_and_name(target), value)
        elif kind == "subscript":
            container, *keys = [self.value(part) for part in parts(target)]
            entry = (keys[0] if keys else UNKNOWN, value)
            if value > FOREIGN:
                self._fill(target.children[0], container, code.add((ir.MAPPING, *entry), entry))
        elif kind in _PATTERNS:
            for position, part in enumerate(parts(target)):
                self.assign(part, code.index(value, (), position))
        else:
            inner = UNKNOWN if kind.startswith("list_splat") else value
            for part in parts(target):
                self.assign(part, inner)
        self.nesting -= 1

    def _fill(self, holder: Node, container: int, content: int) -> None:
        """Note that something was put into the container that a name or a field holds."""
        code, stored = self.code, self.code.expressions[container]
        if holder.type == "identifier":
            name = text(holder)
            if stored[0] == ir.NAME:
                if name in code.scopes[stored[1]].current:
                    code.bind_also(name, content, code.scopes[stored[1]])
            elif name in code.scope.current and stored[0] not in _NOT_MADE_HERE:
                code.bind_also(name, content)
        elif stored[0] == ir.MEMBER:
            code.store(stored[1], stored[2], content)

    def _operands(self, node: Node) -> int:
        for child in node.named_children:
            self.value(child)
        return FOREIGN

    def _inner(self, node: Node) -> int:
        return self.code.either([self.value(part) for part in parts(node)])

    def _owner_and_name(self, attribute: Node) -> tuple[int, str]:
        children = attribute.children
        name = children[-1]
        return self.value(children[0]), self.source[name.start_byte : name.end_byte].decode()

    def _attribute(self, node: Node) -> int:
        owner, name = self._owner_and_name(node)
        value = self.code.member(owner, name)
        self.code.note_read(value, node.end_point[0] + 1)
        return value

    def _call(self, node: Node) -> int:
        code, children = self.code, node.children
        function, owner, name = children[0], None, "()"
        kind = function.type
        if kind == "attribute":
            owner, name = self._owner_and_name(function)
            callee = code.member(owner, name)
        elif kind == "identifier":
            name = self.source[function.start_byte : function.end_byte].decode()
            if name == "super" and (own_class := self.own_class()):
                return code.wrap(ir.SUPER, self._super_of(children[-1]) or own_class)
            callee = code.lookup(name)
        else:
            callee = self.value(function)
        arguments, keywords = self._arguments(children[-1])
        if name == "cast" and arguments:
            arguments = (self.annotation(children[-1].named_child(0)), *arguments[1:])
        if name in _ADDERS and owner and arguments and arguments[-1] > FOREIGN:
            self._fill(function.children[0], owner, code.wrap(ir.SEQUENCE, arguments[-1]))
        result = code.call(callee, arguments, keywords, function.end_point[0] + 1)
        # What a recursive call returns adds little to the other returns, and is costly to follow.
        return UNKNOWN if name == code.scope.name and self._is_recursive(owner) else result

    def _is_recursive(self, owner: int | None) -> bool:
        scope = self.code.scope
        is_own = self.code.expressions[owner][0] == ir.SELF if owner is not None else True
        return is_own and not scope.declared and bool(scope.flags & METHOD) == (owner is not None)

    def _super_of(self, arguments: Node) -> int:
        return self.dotted(text(arguments.named_child(0))) if arguments.named_child_count else 0

    def _arguments(self, node: Node) -> tuple[tuple[int, ...], tuple[tuple[str, int], ...]]:
        if node.type != "argument_list":
            return (self.value(node),), ()
        arguments, keywords, in_place = [], [], True
        for child in node.named_children:
            kind = child.type
            if kind == "keyword_argument":
                children = child.children
                name = self.source[child.start_byte : children[0].end_byte].decode()
                keywords.append((name, self.value(children[-1])))
            elif kind in ("list_splat", "dictionary_splat"):
                self._operands(child)
                in_place = False
            elif not child.is_extra:
                value = self.value(child)
                if in_place:
                    arguments.append(value)
        return tuple(arguments), tuple(keywords)

    def _subscript(self, node: Node) -> int:
        owner, *keys = parts(node)
        container, arguments = self.value(owner), tuple([self.value(key) for key in keys])
        if keys and keys[0].type == "slice":
            return container
        written = text(keys[0]) if keys and keys[0].type == "integer" else ""
        position = int(written) if len(written) == 1 else None
        return self.code.index(container, arguments, position)

    def _binary(self, node: Node) -> int:
        """Read a chain in a loop: long ones lean left, deeper than recursion may go."""
        kind, rights = node.type, []
        left: Node | None = node
        while left and left.type == kind:
            rights.append(left.child_by_field_name("right"))
            left = left.child(0)
        values = [self.value(left)]
        operator = text(node.child_by_field_name("operator"))
        mark = self.code.fork()
        for right in reversed(rights):
            if kind == "boolean_operator":
                self.branches += 1
                self.narrow(left, operator == "and")
            values.append(self.value(right))
            left = right
        if kind == "boolean_operator":
            self.code.join([self.code.rewind(mark), {}])
        if operator in ("or", "|"):
            return self.code.either(values)
        return values[-1] if operator == "and" else values[0]

    def _conditional(self, node: Node) -> int:
        self.branches += 1
        first, test, *rest = *parts(node), None
        self.value(test)
        mark = self.code.fork()
        self.narrow(test, True)
        value = self.value(first)
        self.code.rewind(mark)
        return self.code.either([value, self.value(rest[0] if rest else None)])

    def _items(self, node: Node) -> list[int]:
        return [self.value(part) for part in parts(node)]

    def _list(self, node: Node) -> int:
        return self.code.wrap(ir.SEQUENCE, self.code.either(self._items(node)))

    def _tuple(self, node: Node) -> int:
        items = tuple(self._items(node))
        if len(items) > _LONGEST_TUPLE or all(item == FOREIGN for item in items):
            return self.code.wrap(ir.SEQUENCE, self.code.either(items))
        return self.code.add((ir.TUPLE, items), items)

    def _splat(self, node: Node) -> int:
        return self.code.wrap(ir.ELEMENT, self._inner(node))

    def _dictionary(self, node: Node) -> int:
        return self.code.either(self._items(node) or [self.code.mapping(UNKNOWN, UNKNOWN)])

    def _pair(self, node: Node) -> int:
        children = node.children
        entry = self.value(children[0]), self.value(children[-1])
        return FOREIGN if entry[1] == FOREIGN else self.code.add((ir.MAPPING, *entry), entry)

    def _comprehension(self, node: Node) -> int:
        body, *clauses = parts(node)
        mark = self.code.fork()
        for clause in clauses:
            self.branches += 1
            if clause.type == "for_in_clause":
                source = self.value(clause.child_by_field_name("right"))
                self.assign(clause.child_by_field_name("left"), self.code.wrap(ir.ELEMENT, source))
            else:
                self._operands(clause)
                self.narrow(clause.children[-1] if clause.child_count else None, True)
        element = self.value(body)
        self.code.rewind(mark)
        return element if body.type == "pair" else self.code.wrap(ir.SEQUENCE, element)

    def _lambda(self, node: Node) -> int:
        mark = self.code.fork()
        parameters = node.child_by_field_name("parameters")
        for parameter in parts(parameters) if parameters else ():
            default = self.value(parameter.child_by_field_name("value"))
            name = text(parameter.child_by_field_name("name") or parameter)
            self.code.bind(name.lstrip("*"), default)
        result = self.value(node.child_by_field_name("body"))
        self.code.rewind(mark)
        return self.code.add((ir.LAMBDA, result), (result,))

    def _walrus(self, node: Node) -> int:
        value = self.value(node.child_by_field_name("value"))
        self.assign(node.child_by_field_name("name"), value)
        return value

    def _yield(self, node: Node) -> int:
        value = self._inner(node)
        delegates = node.child_count > 1 and node.children[1].type == "from"
        self.yielded.append(self.code.wrap(ir.ELEMENT, value) if delegates else value)
        return UNKNOWN


_READERS: dict[str, Callable[[Any, Node], int]] = {
    "attribute": ExpressionReader._attribute,
    "await": ExpressionReader._inner,
    "binary_operator": ExpressionReader._binary,
    "boolean_operator": ExpressionReader._binary,
    "call": ExpressionReader._call,
    "conditional_expression": ExpressionReader._conditional,
    "dictionary": ExpressionReader._dictionary,
    "dictionary_comprehension": ExpressionReader._comprehension,
    "dictionary_splat": ExpressionReader._inner,
    "expression_list": ExpressionReader._tuple,
    "generator_expression": ExpressionReader._comprehension,
    "lambda": ExpressionReader._lambda,
    "list": ExpressionReader._list,
    "list_comprehension": ExpressionReader._comprehension,
    "list_splat": ExpressionReader._splat,
    "named_expression": ExpressionReader._walrus,
    "pair": ExpressionReader._pair,
    "parenthesized_expression": ExpressionReader._inner,
    "set": ExpressionReader._list,
    "set_comprehension": ExpressionReader._comprehension,
    "subscript": ExpressionReader._subscript,
    "tuple": ExpressionReader._tuple,
    "yield": ExpressionReader._yield,
}
