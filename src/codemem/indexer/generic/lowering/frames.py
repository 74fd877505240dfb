"""Adds blocks, namespaces and `this` to the builder's scopes, and says what a name means there."""

from dataclasses import dataclass, field
from typing import NamedTuple

from codemem.indexer.generic import operations
from codemem.indexer.generic.spelling import qualify
from codemem.indexer.inference.builder import Builder, OpenScope
from codemem.indexer.inference.ir import UNKNOWN
from codemem.schema.code import CLASS


class Expectation(NamedTuple):
    """What its surroundings say about a nameless function or object."""

    type: int = UNKNOWN  # The type that it is declared to have,
    call: int = UNKNOWN  # or else the call that it is passed to,
    argument: int = 0  # and as which argument.


NO_EXPECTATION = Expectation()


@dataclass(eq=False, slots=True)
class Local:
    scope: OpenScope
    values: list[int]  # All that has been assigned so far.
    is_fixed: bool = False  # Its declaration says what it holds, whatever is assigned later.
    is_type: bool = False
    captured: int = UNKNOWN  # How closures read it.


@dataclass(eq=False, slots=True)
class Frame:
    """A file, namespace, class, function or block."""

    scope: OpenScope
    outer: "Frame | None"
    namespace: str = ""  # Where names are sought once no frame has them.
    type: int = UNKNOWN  # The class that `this` belongs to.
    this: int = UNKNOWN
    shows_members: bool = False  # A bare name may be a member of `this`.
    is_global: bool = False
    expected: Expectation = NO_EXPECTATION
    locals: dict[str, Local] = field(default_factory=dict)

    @property
    def opens_scope(self) -> bool:
        return self.outer is not None and self.outer.scope is not self.scope

    @property
    def is_class_body(self) -> bool:
        return self.scope.kind == CLASS and self.opens_scope


class Frames:
    def __init__(self, code: Builder) -> None:
        self._code = code
        self.top = Frame(code.file, None, is_global=True)

    def push(self, namespace: str | None = None) -> Frame:
        outer = self.top
        namespace = outer.namespace if namespace is None else namespace
        self.top = Frame(self._code.scope, outer, namespace, outer.type, outer.this)
        return self.top

    def enter(self, kind: str, name: str = "", key: str = "", flags: int = 0) -> Frame:
        """Open a function or class. One that is not a definition has no key."""
        self._code.enter(kind, name, key, flags)
        return self.push()

    def leave(self) -> None:
        if self.top.opens_scope:
            self._code.leave()
        self.top = self.top.outer or self.top

    def declare(self, name: str, value: int, is_fixed: bool = False) -> None:
        """Bind a name in the innermost frame. Outside functions, it adds to its namesakes."""
        frame = self.top
        if frame.is_global:
            self.publish(qualify(frame.namespace, name), value)
        elif frame.is_class_body:
            frame.locals.pop(name, None)
            self._code.bind_member(frame.scope, name, value)
        elif (hoisted := frame.locals.get(name)) and not hoisted.values:
            hoisted.values.append(value)
            hoisted.is_fixed = is_fixed
            self._code.note_variable(name)
        else:
            frame.locals[name] = Local(frame.scope, [value], is_fixed)
            self._code.note_variable(name)

    def declare_type(self, name: str, value: int) -> None:
        self.top.locals[name] = Local(self.top.scope, [value], is_fixed=True, is_type=True)

    def hoist(self, name: str) -> None:
        """Let closures see a variable that is declared after them."""
        if not (self.top.is_global or self.top.is_class_body):
            self.top.locals.setdefault(name, Local(self.top.scope, []))

    def publish(self, qualified_name: str, value: int) -> None:
        self._code.bind_member(self._code.file, qualified_name, value)

    def assign(self, name: str, value: int) -> None:
        if local := self.local(name):
            if not local.is_fixed:
                local.values.append(value)
        elif qualify(self.top.namespace, name) in self._code.file.current:
            self.publish(qualify(self.top.namespace, name), value)
        else:
            self.declare(name, value)

    def widen(self, name: str, value: int) -> None:
        """Add to what a name holds, whatever its declaration says."""
        if local := self.local(name):
            local.values.append(value)
        else:
            self.declare(name, value)

    def local(self, name: str) -> Local | None:
        frame: Frame | None = self.top
        while frame and name not in frame.locals:
            frame = frame.outer
        return frame.locals[name] if frame else None

    def read(self, name: str, is_type: bool = False) -> int:
        """Return what a bare name holds: a local, a member of an enclosing class, or a global."""
        code, candidates = self._code, list[int]()
        frame: Frame | None = self.top
        while frame:
            local = frame.locals.get(name)
            if local and (local.is_type or not is_type):
                return operations.first(code, [*candidates, self._held(local)])
            if frame.shows_members and not is_type:
                candidates.append(code.member(frame.this, name))
                if frame.scope.kind == CLASS and name in frame.scope.current:
                    return operations.first(code, candidates)
            frame = frame.outer
        return operations.first(code, [*candidates, self.global_name(name)])

    def global_name(self, name: str) -> int:
        return operations.global_name(self._code, self.top.namespace, name)

    def _held(self, local: Local) -> int:
        if local.is_fixed or (local.scope is self._code.scope and local.values):
            return self._code.either(local.values)
        local.captured = local.captured or self._code.capture(local.scope, local.values)
        return local.captured
