"""Works out the routes of a `routes.rb`. Each block of it narrows a `Scope`."""

import re
from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from inflection import pluralize, singularize

from codemem.indexer.frameworks.rails.classes import symbols
from codemem.indexer.frameworks.view import Expression, File
from codemem.indexer.inference import ir
from codemem.text.routes import ANY_METHOD, HOLE, VERBS

_MEMBER, _COLLECTION, _NEW, _NESTED, _RESOURCE = "member", "collection", "new", "nested", "resource"
# What a resource has: the action, its method, where it is, and what that adds to the path.
_ACTIONS = (
    ("index", "GET", _COLLECTION, ""),
    ("create", "POST", _COLLECTION, ""),
    ("new", "GET", _NEW, ""),
    ("edit", "GET", _MEMBER, "edit"),
    ("show", "GET", _MEMBER, ""),
    ("update", "PATCH", _MEMBER, ""),
    ("update", "PUT", _MEMBER, ""),
    ("destroy", "DELETE", _MEMBER, ""),
)
_WITHOUT_SEGMENT = [action for action, _, _, segment in _ACTIONS if not segment]
_DEEPEST = 24


class Resource(NamedTuple):
    path: str
    singular: str
    plural: str
    parameter: str  # Empty for a singular resource.


class Scope(NamedTuple):
    path: str = ""
    name: str = ""
    module: str = ""
    controller: str = ""
    action: str = ""
    shallow_path: str = ""  # The same two, without what resources add.
    shallow_name: str = ""
    is_shallow: bool = False
    level: str = ""
    resource: Resource | None = None


class Route(NamedTuple):
    method: str
    path: str
    name: str
    controller: str
    action: str
    call: Expression


class Mapper:
    def __init__(self, file: File) -> None:
        self.routes: list[Route] = []
        self.drawn: list[tuple[str, Scope]] = []  # The files and engines that it brings in.
        self._concerns: dict[str, Expression] = {}
        self._depth = 0
        self._steps: dict[str, Callable[[Expression, Scope], None]] = {
            **dict.fromkeys((*VERBS, "match"), self._verb),
            **dict.fromkeys(("resource", "resources"), self._resources),
            **dict.fromkeys((_MEMBER, _COLLECTION), self._level),
            **dict.fromkeys(("scope", "with_options"), self._scope),
            "namespace": self._namespace,
            "controller": lambda call, scope: self.run(
                call, scope._replace(controller=_text(call.argument(0)))
            ),
            "shallow": lambda call, scope: self.run(call, scope._replace(is_shallow=True)),
            "concern": lambda call, _: self._concerns.update({_text(call.argument(0)): call}),
            "concerns": lambda call, scope: self._use_concerns(call.arguments, scope),
            "draw": lambda call, scope: self.drawn.append((_text(call.argument(0)), scope)),
            "root": self._root,
            "mount": self._mount,
        }
        calls = [c for c in file.calls(*self._steps) if c.extent and not c.receiver]
        self._inside = _nested(calls)

    def run(self, block: Expression | None, scope: Scope) -> None:
        """Read the calls in a block, or at the top of the file."""
        self._depth += 1  # A concern may use itself.
        for call in self._inside.get(block.number if block else None, ()):
            if self._depth < _DEEPEST:
                self._steps[call.name](call, scope)
        self._depth -= 1

    # Blocks

    def _scope(self, call: Expression, scope: Scope) -> None:
        spelled = [_text(each) for each in call.arguments if not isinstance(each.form, ir.Defined)]
        path = _option(call, "path", "/".join(spelled))
        narrowed = _narrowed(scope, path, _option(call, "as"), _option(call, "module"))
        self.run(call, _with_options(call, narrowed))

    def _namespace(self, call: Expression, scope: Scope) -> None:
        name = _text(call.argument(0))
        path, prefix, module = (_option(call, each, name) for each in ("path", "as", "module"))
        outer = _at(scope, _NESTED) if scope.level == _RESOURCE else scope
        self.run(call, _with_options(call, _narrowed(outer, path, prefix, module)))

    def _level(self, call: Expression, scope: Scope) -> None:
        self.run(call, _at(scope, call.name))

    def _use_concerns(self, given: list[Expression], scope: Scope) -> None:
        for name in symbols(*given):
            if name in self._concerns:
                self.run(self._concerns[name], scope)

    def _resources(self, call: Expression, scope: Scope) -> None:
        outer = _at(scope, _NESTED) if scope.level == _RESOURCE else scope
        outer = _with_options(call, _narrowed(outer, "", "", _option(call, "module")))
        is_single = call.name == "resource"
        for name in _texts(call):
            plural = _option(call, "as", name)
            resource = Resource(
                path=_option(call, "path", name),
                singular=plural if is_single else singularize(plural),
                plural=plural,
                parameter="" if is_single else _option(call, "param", "id"),
            )
            controller = _option(call, "controller", pluralize(name) if is_single else name)
            inner = outer._replace(controller=controller, level=_RESOURCE, resource=resource)
            self.run(call, inner)
            self._use_concerns([call.keyword("concerns")], inner)
            for action, method, level, segment in _ACTIONS:
                if _has_action(call, action) and not (is_single and action == "index"):
                    at = _at(inner, level)
                    self._add(call, at, method, segment, _route_name(at, segment), action)

    # Routes

    def _verb(self, call: Expression, scope: Scope) -> None:
        if on := _option(call, "on"):
            scope = _at(scope, on)
        elif scope.resource and scope.level == _RESOURCE:
            scope = _at(scope, _NESTED if scope.resource.parameter else _MEMBER)
        targets = {path: call.keyword("to") for path in _texts(call)}
        targets |= {_unquoted(key): call.keyword(key) for key in call.keywords if key[0] in "\"'"}
        methods = symbols(call.keyword("via")) if call.name == "match" else [call.name]
        for (written, target), method in product(targets.items(), methods or ["all"]):
            word = written.strip("/") if re.fullmatch(r"[\w/-]+", written) else ""
            is_implied = scope.level in (_MEMBER, _COLLECTION, _NEW) and word in _WITHOUT_SEGMENT
            prefix = _option(call, "as", "" if is_implied else re.sub("[/-]", "_", word))
            path = _option(call, "path") or (
                "" if is_implied and call.argument(0).is_text else written
            )
            action = target.text or _option(call, "action", scope.action or _action_in(word))
            has_target = bool(target.text) or not target
            self._add(
                call,
                _with_options(call, scope),
                ANY_METHOD if method == "all" else method,
                path,
                _route_name(scope, prefix) if prefix or is_implied else "",
                action if has_target else "",
            )

    def _root(self, call: Expression, scope: Scope) -> None:
        scope = _at(scope, _COLLECTION) if scope.level == _RESOURCE else scope
        name = _joined("_", scope.name, _option(call, "as", "root"))
        action = call.argument(0, "to").text or _option(call, "action")
        self._add(call, _with_options(call, scope), "GET", "", name, action)

    def _mount(self, call: Expression, scope: Scope) -> None:
        paths = [call.keyword(key) for key in call.keywords if key == "at" or not key.islower()]
        for path in paths[:1]:
            self._add(call, scope, ANY_METHOD, f"{_text(path)}(/*path)", "", "")
            self.drawn.append((engine_mounted(call), Scope(_joined("/", scope.path, _text(path)))))

    def _add(
        self, call: Expression, scope: Scope, method: str, path: str, name: str, action: str
    ) -> None:
        controller, _, action = action.rpartition("#")
        controller = controller or scope.controller
        if not controller.startswith("/"):
            controller = _joined("/", scope.module, controller)
        whole = "/" + _joined("/", scope.path, path)
        self.routes.append(Route(method, whole, name, controller, action, call))


def engine_mounted(mount: Expression) -> str:
    """Return the module of the engine in `mount Shop::Engine`."""
    spelled = (key.removesuffix("::Engine") for key in mount.keywords if key.endswith("::Engine"))
    return next(spelled, mount.argument(0).receiver.name).rpartition(":")[2]


def _nested(calls: list[Expression]) -> dict[int | None, list[Expression]]:
    """Group calls by the one whose block they stand in."""
    inside: dict[int | None, list[Expression]] = {}
    around: list[Expression] = []
    for call in sorted(calls, key=lambda call: call.extent):
        while around and around[-1].extent[1] < call.extent[0]:
            around.pop()
        inside.setdefault(around[-1].number if around else None, []).append(call)
        around.append(call)
    return inside


def _narrowed(scope: Scope, path: str, name: str, module: str) -> Scope:
    if scope.level != _NESTED:
        scope = scope._replace(
            shallow_path=_joined("/", scope.shallow_path, path),
            shallow_name=_joined("_", scope.shallow_name, name),
        )
    return scope._replace(
        path=_joined("/", scope.path, path),
        name=_joined("_", scope.name, name),
        module=_joined("/", scope.module, module),
    )


def _with_options(call: Expression, scope: Scope) -> Scope:
    return scope._replace(
        controller=_option(call, "controller", scope.controller),
        action=_option(call, "action", scope.action),
        is_shallow=scope.is_shallow or "shallow" in call.keywords,
    )


def _at(scope: Scope, level: str) -> Scope:
    """Go from a resource to its collection, its members, or what is nested in it."""
    resource = scope.resource
    if resource is None:
        return scope
    if scope.is_shallow and resource.parameter and level in (_MEMBER, _NESTED):
        scope = scope._replace(path=scope.shallow_path, name=scope.shallow_name)
    last = {
        _NEW: "new",
        _MEMBER: resource.parameter and f":{resource.parameter}",
        _NESTED: resource.parameter and f":{resource.singular}_{resource.parameter}",
    }
    return scope._replace(
        path=_joined("/", scope.path, resource.path, last.get(level, "")),
        name=_joined("_", scope.name, resource.singular if level == _NESTED else ""),
        level=level,
    )


def _route_name(scope: Scope, prefix: str) -> str:
    resource = scope.resource
    if resource is None or scope.level == _NESTED:
        return _joined("_", scope.name, prefix)
    if scope.level != _COLLECTION or not resource.parameter:
        return _joined(
            "_", prefix, "new" if scope.level == _NEW else "", scope.name, resource.singular
        )
    index = "index" if resource.singular == resource.plural else ""
    return _joined("_", prefix, scope.name, resource.plural, index)


def _has_action(resource: Expression, action: str) -> bool:
    if "only" in resource.keywords and action not in symbols(resource.keyword("only")):
        return False
    return action not in symbols(resource.keyword("except"))


def _action_in(path: str) -> str:
    """`carts/empty` is short for `carts#empty`."""
    controller, _, action = path.replace("-", "_").rpartition("/")
    return f"{controller}#{action}" if controller else action


def _texts(call: Expression) -> Iterator[str]:
    for given in call.arguments:
        if not isinstance(given.form, ir.Defined):
            yield from given.spellings or [HOLE]


def _text(given: Expression) -> str:
    return next(iter(given.spellings), HOLE)


def _option(call: Expression, name: str, default: str = "") -> str:
    if name not in call.keywords:
        return default
    is_nil = call.keyword(name).number == ir.FOREIGN
    return "" if is_nil else _text(call.keyword(name))


def _unquoted(key: str) -> str:
    return re.sub(r"#\{[^{}]*\}", HOLE, key[1:-1])


def _joined(separator: str, *parts: str) -> str:
    return separator.join(filter(None, (part.strip(separator) for part in parts)))
