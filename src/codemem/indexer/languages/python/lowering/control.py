"""Lowers the statements that steer execution."""

from tree_sitter import Node

from codemem.indexer.inference import ir
from codemem.indexer.inference.builder import Arm
from codemem.indexer.inference.ir import UNKNOWN
from codemem.indexer.languages.python.lowering.assignments import assign
from codemem.indexer.languages.python.lowering.narrowing import narrow, narrow_name
from codemem.indexer.languages.python.lowering.walk import TreeWalk, line_of
from codemem.indexer.languages.python.syntax import parts, text

_CAPTURING_PARENTS = frozenset({"case_pattern", "keyword_pattern"})


def return_(walk: TreeWalk, node: Node) -> None:
    walk.code.scope.returned += [walk.value(part) for part in parts(node)]


def raise_(walk: TreeWalk, node: Node) -> None:
    raised, *_ = *[walk.value(part) for part in parts(node)], UNKNOWN
    if walk.code.operation(raised) != ir.CALL:
        walk.code.note_implied(raised, "raise", line_of(node))


def assert_(walk: TreeWalk, node: Node) -> None:
    branches = walk.body.branches + 1  # radon does not look inside.
    walk.operands(node)
    narrow(walk, next(iter(parts(node)), None), True)
    walk.body.branches = branches


def if_(walk: TreeWalk, node: Node) -> None:
    code = walk.code
    arms: list[Arm] = []
    start, otherwise = code.fork(), None
    for clause in (node, *node.children_by_field_name("alternative")):
        if clause.type == "else_clause":
            otherwise = clause.child_by_field_name("body")
            continue
        walk.body.branches += 1
        test = clause.child_by_field_name("condition")
        walk.value(test)
        mark = code.fork()
        narrow(walk, test, True)
        arms += _arm(walk, mark, clause.child_by_field_name("consequence"))
        narrow(walk, test, False)
    code.join(arms + _arm(walk, start, otherwise))


def loop(walk: TreeWalk, node: Node) -> None:
    code, test = walk.code, node.child_by_field_name("condition")
    walk.body.branches += 1
    walk.value(test)
    source = walk.value(node.child_by_field_name("right"))
    code.note_implied(source, "for", line_of(node))
    mark = code.fork()
    assign(walk, node.child_by_field_name("left"), code.wrap(ir.ELEMENT, source))
    narrow(walk, test, True)
    code.join([{}, *_arm(walk, mark, node.child_by_field_name("body"))])
    if otherwise := node.child_by_field_name("alternative"):
        walk.body.branches += 1
        code.join([{}, *_arm(walk, code.fork(), otherwise.child_by_field_name("body"))])


def try_(walk: TreeWalk, node: Node) -> None:
    walk.block(node.child_by_field_name("body"))
    clauses = parts(node)[1:]
    handlers = [clause for clause in clauses if clause.type == "except_clause"]
    counted = not any(child.type == "*" for handler in handlers for child in handler.children)
    arms: list[Arm] = [{}]
    for handler in handlers:
        if counted:
            walk.body.branches += 1
        mark = walk.code.fork()
        for caught in handler.children_by_field_name("value"):
            _with_alias(walk, caught, "caught")
        arms += _arm(walk, mark, handler.children[-1])
    walk.code.join(arms)
    for clause in clauses:
        if clause.type in ("else_clause", "finally_clause"):
            if counted and clause.type == "else_clause":
                walk.body.branches += 1
            walk.block(clause.children[-1])
        elif clause.is_error:
            walk.block(clause)


def with_(walk: TreeWalk, node: Node) -> None:
    for clause in node.named_children:
        for item in parts(clause) if clause.type == "with_clause" else ():
            for manager in parts(item):
                _with_alias(walk, manager, "entered")
    walk.block(node.child_by_field_name("body"))


def match_(walk: TreeWalk, node: Node) -> None:
    subjects = node.children_by_field_name("subject")
    for subject in subjects:
        walk.value(subject)
    name = ",".join(map(text, subjects))
    body = node.child_by_field_name("body")
    cases = body.children_by_field_name("alternative") if body else []
    arms: list[Arm] = [{}]
    has_default = False
    for case in cases:
        mark = walk.code.fork()
        patterns = [part for part in case.named_children if part.type == "case_pattern"]
        written = ",".join(text(pattern) for pattern in patterns)
        has_default |= written.isidentifier() and written not in ("None", "True", "False")
        _capture(walk, patterns)
        if name.isidentifier() and "(" in written[1:]:
            narrow_name(walk, name, _class_matched(walk, written))
        walk.value(case.child_by_field_name("guard"))
        arms += _arm(walk, mark, case.child_by_field_name("consequence"))
    walk.body.branches += len(cases) - 1 if has_default else len(cases)
    walk.code.join(arms)


def _arm(walk: TreeWalk, mark: int, body: Node | None) -> list[Arm]:
    """Read one arm of a branch, and return it if control can go on from there."""
    continues = walk.block(body)
    arm = walk.code.rewind(mark)
    return [arm] if continues else []


def _with_alias(walk: TreeWalk, node: Node, operation: str) -> None:
    while node.type == "parenthesized_expression" and (inside := parts(node)):
        node, *_ = inside
    has_alias = node.type == "as_pattern"
    value = walk.value(node.child(0) if has_alias else node)
    if operation == "entered":
        walk.code.note_implied(value, "with", line_of(node))
    if has_alias:
        assign(walk, node.child_by_field_name("alias"), walk.code.special(operation, value))


def _capture(walk: TreeWalk, patterns: list[Node]) -> None:
    """Bind the names that patterns capture, so that they hide outer ones."""
    pending = list(patterns)
    while pending:
        inner = parts(pattern := pending.pop())
        pending += inner
        name = text(inner[-1]) if inner else ""
        if inner and pattern.type == "as_pattern":
            walk.code.bind(name, walk.code.wrap(ir.INSTANCE, _class_matched(walk, text(inner[0]))))
        elif pattern.type in _CAPTURING_PARENTS and name.isidentifier():
            walk.code.bind(name, UNKNOWN)


def _class_matched(walk: TreeWalk, pattern: str) -> int:
    name, _, _ = pattern.partition("(")
    return walk.dotted(name)
