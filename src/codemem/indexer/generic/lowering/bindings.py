# mypy: ignore-errors
"""Lowers what binds a name: declarations, parameters and assignments."""

from typing import TYPE_CHECKING, ClassVar

from tree_sitter import Node

from codemem.indexer.generic.lowering.calls import CallReader
from codemem.indexer.generic.lowering.frames import APART, Variable
from codemem.indexer.generic.lowering.walk import DEEPEST, Readers
from codemem.indexer.generic.outline import Outline
from codemem.indexer.generic.syntax import Match, parts_of
from codemem.indexer.inference import ir
from codemem.indexer.inference.builder import OpenScope
from codemem.indexer.inference.ir import FOREIGN, UNKNOWN
from codemem.schema.code import CLASS, FUNCTION

if TYPE_CHECKING:
    from codemem.indexer.generic.language import GenericLanguage


class BindingReader(CallReader):
    def __init__(self, outline: Outline, language: "GenericLanguage") -> None:
        super().__init__(outline, language)
        self.patterns = self.syntax.by_node("pattern")
        self.defined: dict[int, int] = {}  # The definition that each name node introduces.
        self.holders: dict[str, OpenScope] = {}  # Nameless classes, for members of functions.
        self.leading: list[Match] = []  # Type parameters written before their definition.
        self.body_starts = 0  # Parameters past this byte belong to some nested type.

    def _declare(self, match: Match) -> None:
        target, declared = match.get("target"), self.type(match.get("type"))
        value = self._initial(match, declared)
        if target is None:  # A field that is known by its position.
            self.names.declare(f"{len(self.code.scope.current)}{APART}", value)
        elif target.id not in self.defined:
            self._bind(target, value, match, declared != UNKNOWN)

    def _initial(self, match: Match, declared: int) -> int:
        code, node = self.code, match.get("value")
        if node and declared:
            self.expected[self.bare(node).id] = declared, -1
        value = self.value(node)
        if node:
            self.sweep(node)
        if "element" in match.tags:
            value = code.wrap(ir.ELEMENT, value)
        elif "index" in match.tags:
            value = code.index(value, (FOREIGN,))
        elif "self" in match.tags:
            declared = self.names.top.type
        if "type" in match.tags:
            return declared
        return code.wrap(ir.INSTANCE, declared) if declared else value

    def _bind(self, target: Node, value: int, match: Match, is_fixed: bool = False) -> None:
        """Bind a name, or each name in a pattern."""
        if pattern := self.patterns.get(target.id):
            parts = self._unpack(pattern, value)
        elif self.is_name(target) or "string" in target.type or not target.named_child_count:
            self.names.declare(self.name_at(target, match), value, is_fixed)
            return
        else:
            parts = [(part, UNKNOWN) for part in parts_of(target)]
        self.depth += 1
        for part, held in parts if self.depth < DEEPEST else ():
            if part == target:
                self.names.declare(self.text(part), held)
            else:
                self._bind(part, held, match, is_fixed and held == value)
        self.depth -= 1

    def _unpack(self, pattern: Match, value: int) -> list[tuple[Node, int]]:
        code, kind = self.code, pattern.get("type")
        targets = pattern.all("target") or [n for n in parts_of(pattern.node) if n != kind]
        if "variant" in pattern.tags:
            variant = self.type(kind, is_annotation=False)
            return [
                (n, code.special(f"payload {i}", variant, value)) for i, n in enumerate(targets)
            ]
        if "tuple" in pattern.tags:
            return [(node, code.index(value, (), n)) for n, node in enumerate(targets)]
        if "results" in pattern.tags and len(targets) > 1:
            return [(node, code.special(f"result {n}", value)) for n, node in enumerate(targets)]
        if name := pattern.get("name"):
            value = code.member(value, self.name_at(name, pattern))
            targets = targets or [name]
        elif "sequence" in pattern.tags:
            value = code.add((ir.SEQUENCE, value), (value,))
        elif "ignored" in pattern.tags:
            return []
        return [(node, self.instance(kind) if kind else value) for node in targets]

    def _parameter(self, match: Match) -> None:
        code, scope, target = self.code, self.code.scope, match.get("target")
        declared = self.type(match.get("type"))
        if match.get("value"):
            self.sweep(match.captures["value"][0])
        self.discard(match.node, "parameter")
        if scope.kind != FUNCTION or match.node.start_byte >= self.body_starts:
            return
        value = code.wrap(ir.INSTANCE, declared)
        if "receiver" in match.tags:
            self.names.top.this = value
        else:
            value = self._add_parameter(match, declared, value)
        if target and self.text(target) not in self.language.keywords:
            self._bind(target, value, match, declared != UNKNOWN)
        if target and "field" in match.tags and scope.parent:
            scope.parent.current[self.text(target)] = value
        elif target and "primary" in match.tags:  # The class's initialisers see it.
            self.names.stack[-2].variables[self.text(target)] = Variable(scope, [value], True)

    def _add_parameter(self, match: Match, declared: int, value: int) -> int:
        """Add a parameter to the open function, and return what it holds."""
        code, scope, tags = self.code, self.code.scope, match.tags
        position = len(scope.parameters)
        name, default = self.text(match.get("target")) or str(position), match.get("value")
        mode = ir.REST if "rest" in tags else ir.RECEIVER if "extends" in tags else ir.POSITIONAL
        fallback = self.value(default) if default else FOREIGN if "optional" in tags else None
        scope.parameters.append((name, mode, declared, fallback))
        if mode == ir.REST and "packed" not in tags:
            return code.add((ir.SEQUENCE, value), (value,))
        if declared:
            return value
        passed = code.add((ir.PARAMETER, scope.key, name))
        if (expected := self.callback_parameter(position)) and mode != ir.REST:
            return self.names.first([expected, passed])
        return passed

    def callback_parameter(self, position: int) -> int:
        context, argument = self.names.top.expected
        if context <= FOREIGN:
            return UNKNOWN
        return self.code.special(f"callback {argument} {position}", context)

    def _type_parameter(self, match: Match) -> None:
        if "leading" in match.tags:
            self.leading.append(match)
        elif not self.names.top.is_global and match.node.start_byte < self.body_starts:
            self.add_type_parameter(match)

    def add_type_parameter(self, match: Match) -> None:
        scope, name = self.code.scope, self.text(match.get("name"))
        bounds = [self.type(node) for node in match.all("type")]
        if known := self.names.top.variables.get(name):  # A `where` clause adds to it.
            bounds += self.code.expressions[known.values[0]][2:] if known.is_type else ()
        bound = self.code.either([bound for bound in bounds if bound])
        self.names.declare_type(name, self.code.add((ir.VARIABLE, name, bound), (bound,)))
        if name not in scope.type_parameters:
            scope.type_parameters += (name,)

    def _base(self, match: Match) -> None:
        if self.code.scope.kind == CLASS:
            if match.get("value"):  # A spread: `{...defaults}`
                base = self.code.special("class", self.value(match.get("value")))
            elif match.get("type"):
                base = self.applied(match, is_annotation=False)
            else:
                base = self.type(match.node, is_annotation=False)
            self.code.scope.bases += (base,)

    def _assign(self, match: Match) -> int:
        target, code = match.captures["target"][0], self.code
        shape = self.shapes.get(target.id)
        is_member = shape is not None and shape.role == "member"
        if not is_member and self.is_name(target):
            self.values[target.id] = UNKNOWN
        value = self.value(match.get("value"))
        if shape and is_member:
            self.attach(self.text(shape.get("object")), self.text(shape.get("name")), value)
            owner, place = self._called(target)
            if code.expressions[owner][0] == ir.MEMBER:
                self._store(code.expressions[owner][1], self.name_at(place, shape), value)
        elif self.is_name(target):
            self.names.assign(self.text(target), value)
        elif target.id in self.patterns:
            self._bind(target, value, match)
        return value

    def attach(self, function: str, name: str, value: int) -> None:
        """Note `function.name = value`, if it is a function that is given the member."""
        if holder := self.holders.get(function.removesuffix(".prototype")):
            holder.current.setdefault(name, value)

    def _store(self, owner: int, name: str, value: int) -> None:
        """Note what a field is given, unless its class declares what it holds."""
        classes = (frame.scope for frame in reversed(self.names.stack) if frame.scope.kind == CLASS)
        scope = next(classes, None) if owner == self.names.top.this else None
        if not (scope and scope.current.get(name, UNKNOWN) > FOREIGN):
            self.code.store(owner, name, value)

    def _narrow(self, match: Match) -> None:
        node = match.captures["type"][0]
        tested = self.type(node, is_annotation=False)
        self.code.note_read(tested, self.line(node))
        name = self.text(match.get("target"))
        if (variable := self.names.local(name)) and variable.values:
            self.names.widen(name, self.code.wrap(ir.INSTANCE, tested))

    def _return(self, match: Match) -> None:
        self.returns(match.get("value") or match.node)

    def returns(self, node: Node) -> None:
        scope = self.code.scope
        if scope.declared:
            self.expected[self.bare(node).id] = scope.declared, -1
        else:
            scope.returned.append(self.value(node))

    EXPRESSIONS: ClassVar[Readers] = CallReader.EXPRESSIONS | {"assign": _assign}
    STATEMENTS: ClassVar[Readers] = {
        "return": _return,
        "parameter": _parameter,
        "declare": _declare,
        "narrow": _narrow,
        "base": _base,
        "type_parameter": _type_parameter,
    }
