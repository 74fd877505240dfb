"""Lowers the parameters of functions, and the type parameters of functions and classes."""

import re

from codemem.indexer.generic import operations
from codemem.indexer.generic.lowering.bindings import bind
from codemem.indexer.generic.lowering.frames import Local
from codemem.indexer.generic.lowering.walk import Walk
from codemem.indexer.generic.syntax import QueryMatch
from codemem.indexer.inference import ir
from codemem.indexer.inference.ir import FOREIGN, UNKNOWN
from codemem.schema.code import FUNCTION
from codemem.text.slots import OPTION_WORDS, PATH_WORDS

_FOLLOWED = re.compile(f"{PATH_WORDS}|{OPTION_WORDS}")  # They may be part of a request.
_STRING = re.compile(r"\b(?:[Ss]tring|str)$")


def parameter(walk: Walk, match: QueryMatch) -> None:
    scope, frame, target = walk.code.scope, walk.frames.top, match.get("target")
    declared = walk.type(match.get("type"))
    if default := match.get("value"):
        walk.sweep(default)
    walk.discard(match.node, "parameter")
    if scope.kind != FUNCTION or match.node.start_byte >= walk.body_starts:
        return
    if "receiver" in match.tags:
        value = frame.this = walk.code.wrap(ir.INSTANCE, declared)
    else:
        value = _add_parameter(walk, match, declared)
    if target is None:
        return
    name = walk.text(target)
    if name not in walk.habits.keywords:
        bind(walk, target, value, match, declared != UNKNOWN)
    if "field" in match.tags and scope.parent:
        scope.parent.current[name] = value
    elif "primary" in match.tags and frame.outer:  # The class's initialisers see it.
        frame.outer.locals[name] = Local(scope, [value], is_fixed=True)


def _add_parameter(walk: Walk, match: QueryMatch, declared: int) -> int:
    """Add a parameter to the open function, and return what it holds."""
    code, scope, tags = walk.code, walk.code.scope, match.tags
    position, value = len(scope.parameters), code.wrap(ir.INSTANCE, declared)
    name = walk.text(match.get("label") or match.get("target")) or str(position)
    default = match.get("value")
    mode = ir.REST if "rest" in tags else ir.RECEIVER if "extends" in tags else ir.POSITIONAL
    fallback = walk.value(default) if default else FOREIGN if "optional" in tags else None
    scope.parameters.append(ir.Parameter(name, mode, declared, fallback))
    if mode == ir.REST and "packed" not in tags:
        return code.sequence(value)
    if declared:
        written = walk.text(match.get("type"))
        if walk.habits.family.kept_types.search(written):
            return code.marked(value, code.parameter(name))
        is_followed = _FOLLOWED.search(name.lstrip("$")) or (
            position == 0 and _STRING.search(written)
        )
        return code.marked(value, code.joined([code.parameter(name)])) if is_followed else value
    passed = code.parameter(name)
    if (expected := expected_parameter(walk, position)) and mode != ir.REST:
        return operations.first(code, [expected, passed])
    return passed


def expected_parameter(walk: Walk, position: int) -> int:
    """Return what the surroundings of a nameless function say that a parameter holds."""
    expected = walk.frames.top.expected
    if not ir.is_plain(expected.call):
        return operations.callback_parameter(walk.code, expected.call, expected.argument, position)
    if not ir.is_plain(expected.type):
        return operations.signature_parameter(walk.code, expected.type, position)
    return UNKNOWN


def type_parameter(walk: Walk, match: QueryMatch) -> None:
    if "leading" in match.tags:
        walk.leading.append(match)
    elif not walk.frames.top.is_global and match.node.start_byte < walk.body_starts:
        add_type_parameter(walk, match)


def add_type_parameter(walk: Walk, match: QueryMatch) -> None:
    code, name = walk.code, walk.text(match.get("name"))
    bounds = [walk.type(node) for node in match.all("type")]
    if known := walk.frames.top.locals.get(name):  # A `where` clause adds to it.
        earlier = map(code.at, known.values)
        bounds += [one.bound for one in earlier if isinstance(one, ir.TypeVariable)]
    bound = code.either([bound for bound in bounds if bound])
    walk.frames.declare_type(name, code.type_variable(name, bound))
    if name not in code.scope.type_parameters:
        code.scope.type_parameters += (name,)
