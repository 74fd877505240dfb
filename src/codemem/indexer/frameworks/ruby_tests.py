"""What RSpec, Minitest and FactoryBot give to tests, and the methods that tests name by symbol."""

from collections.abc import Iterator

from codemem.indexer.frameworks.framework import Addition, Entry, Framework
from codemem.indexer.frameworks.rails import classes
from codemem.indexer.frameworks.reading import methods_of, object_of
from codemem.indexer.frameworks.view import Codebase, Expression, File, about_file
from codemem.indexer.inference import values
from codemem.indexer.inference.values import Value, Values, holding, instances, union

_MAKE_ONE = ("create", "build", "build_stubbed")
_MAKE_MANY = ("create_list", "build_list", "create_pair", "build_pair")
_MATCHERS = ("receive", "have_received", "respond_to")
_STUBBING = ("stub", "stubs", "unstub", "expects")


class RubyTests(Framework):
    methods = frozenset((*_MAKE_ONE, *_MAKE_MANY))

    def declarations(self, file: File) -> Iterator[Entry]:
        for call in file.calls("factory"):
            given = call.keyword("class", "parent")
            for name in classes.symbols(call.argument(0)):
                yield ("factory", name), next(iter(given.literals), _dotted(given) or name)
        if any(call.receiver for call in file.calls("include", "extend")):
            yield ("configures examples",), file.path

    def method_result(self, call: Expression) -> Values:
        codebase, found = call.file.codebase, []
        for factory in classes.symbols(call.argument(0)):
            for name in codebase.declared("factory", factory):
                parent = next(iter(codebase.declared("factory", name)), name)
                found.append(object_of(classes.class_named(codebase, parent)))
        made = union(found)
        return holding(values.SEQUENCE, made) if made and call.name in _MAKE_MANY else made

    def outside_member(self, codebase: Codebase, owner: Value, name: str) -> Values:
        """An example has the methods of the modules that `config.include` names."""
        if owner.kind != values.HANDLE or owner.key or not codebase.is_test(owner.path):
            return ()
        paths = codebase.declared("configures examples")
        modules = union([_included(codebase, path) for path in paths if codebase.is_test(path)])
        return codebase.member(instances(modules), name)

    def inherited_member(self, codebase: Codebase, owner: Value, name: str) -> Values:
        """Every test class of Rails descends from this one, which the project may reopen."""
        if not (codebase.is_test(owner.path) and owner.key.endswith(("Test", "TestCase"))):
            return ()
        root = classes.class_named(codebase, "ActiveSupport::TestCase")
        if root is None or root[1] == owner.key:
            return ()
        return codebase.member((Value(values.OBJECT, *root),), name)

    def additions(self, file: File) -> Iterator[Addition]:
        for call, subject, name in _methods_named(file):
            yield from call.uses(methods_of(file.codebase, subject.held, name), "referenced")


FRAMEWORK = RubyTests()


def _methods_named(file: File) -> Iterator[tuple[Expression, Expression, str]]:
    """Yield each call that stubs a method or asks a predicate, with the object and the name."""
    for call in file.calls(*_STUBBING):
        subject = call.receiver.receiver if call.receiver.name == "any_instance" else call.receiver
        yield from ((call, subject, name) for name in classes.symbols(call.argument(0)))
    for call in file.calls("to", "not_to", "to_not"):
        subject, matcher = call.receiver.argument(0), call.argument(0)
        while matcher.receiver:
            matcher = matcher.receiver
        if matcher.name in _MATCHERS:
            yield from ((call, subject, name) for name in classes.symbols(matcher.argument(0)))
        elif matcher.name.startswith("be_"):
            yield call, subject, matcher.name.removeprefix("be_") + "?"


def _dotted(constant: Expression) -> str:
    return f"{_dotted(constant.receiver)}.{constant.name}" if constant else ""


@about_file
def _included(file: File) -> Values:
    given = [call.argument(0) for call in file.calls("include", "extend") if call.receiver]
    return tuple([module for each in given for module in each.values if module.is_class])
