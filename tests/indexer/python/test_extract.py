import ast
import inspect
import marshal
import tarfile
from textwrap import dedent

import pytest
from radon.visitors import ComplexityVisitor

from codemem.indexer.languages.python.reading import LANGUAGE
from codemem.schema import code

BRANCHES = """
async def everything(a=1 if x else 2):
    assert a and b
    while a or b and c:
        pass
    else:
        y = [i for i in a if i if not i for j in i]
    try:
        f = lambda: a if b else c
    except A:
        pass
    except B:
        pass
    else:
        pass
    try:
        pass
    except* C:
        pass
    match a:
        case 1 | 2 if a or b:
            pass
        case other:
            pass
    async for i in a:
        with a as b:
            if a: pass
            elif f"{a or b}": pass
    def inner():
        if a: pass
    class Inner:
        z = a or b
"""


def extract(source):
    return LANGUAGE.extract(dedent(source).encode())


def definitions(source):
    return {definition.key: definition for definition in extract(source).definitions}


@pytest.mark.parametrize("source", [BRANCHES, inspect.getsource(tarfile)], ids=["rare", "tarfile"])
def test_complexity_extent_and_docstring_agree_with_radon_and_ast(source):
    found = {d.line: d for d in extract(source).definitions}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            definition = found[node.lineno]
            assert definition.complexity == ComplexityVisitor.from_ast(node).functions[0].complexity
            assert definition.last_line == node.end_lineno
            assert definition.docstring == (ast.get_docstring(node) or "").strip()


def test_a_method_is_described_in_full():
    method = definitions('''\
        class Cart:
            @staticmethod
            @cache(size=2)
            async def _total(
                items,  # in cents
                tax: float = 0.2,
            ) -> int:
                """Add up."""
                # trailing
    ''')["Cart._total"]
    assert (method.first_line, method.line, method.last_line, method.parent) == (2, 4, 8, 0)
    assert method.signature == "_total(items, tax: float = 0.2) -> int"
    assert method.decorators == ("staticmethod", "cache(size=2)")
    assert method.flags == code.ASYNC | code.METHOD | code.STATIC
    assert (method.access, method.return_type, method.docstring) == ("protected", "int", "Add up.")


def test_overloads_are_one_function_and_redefinitions_are_two():
    found = definitions("""\
        @overload
        def get(key: int) -> int: ...
        @typing.overload
        def get(key: str) -> str: ...
        def get(key): ...
        def twice(): ...
        def twice(): ...
    """)
    assert list(found) == ["get", "twice", "twice#2"]
    assert (found["get"].first_line, found["get"].line) == (1, 5)


def test_abstract_classes_protocols_and_properties():
    found = definitions("""
        class Reader(typing.Protocol[T]): ...
        class Meta(metaclass=abc.ABCMeta): ...
        class Shape:
            @property
            @abstractmethod
            def area(self): ...
        class Plain: ...
    """)
    assert found["Reader"].flags == code.INTERFACE | code.ABSTRACT
    assert found["Meta"].flags == found["Shape"].flags == code.ABSTRACT
    assert found["Shape.area"].flags == code.METHOD | code.PROPERTY | code.ABSTRACT
    assert found["Plain"].flags == 0


def test_constants_and_type_aliases():
    found = definitions("""
        LIMIT = 3
        timeout: Final = 2
        type Pair[T] = tuple[T, T]
        Handler = Callable[[], None]
        app = Flask()
        def f():
            LOCAL = 1
    """)
    assert {key: d.kind for key, d in found.items()} == {
        "LIMIT": code.CONSTANT,
        "timeout": code.CONSTANT,
        "Pair": code.TYPE_ALIAS,
        "Handler": code.TYPE_ALIAS,
        "f": code.FUNCTION,
    }


def test_reminders_come_from_comments_only():
    facts = extract('x = "# TODO no"\n# TODO: split\n# this up\n')
    assert facts.reminders == [(2, "TODO: split this up")]


def test_a_syntax_error_is_reported_and_the_rest_is_kept():
    facts = extract("def before(): ...\n\ndef broken():\n    x = = 1\n\ndef after(): ...\n")
    assert facts.problem == "syntax error at line 4"
    assert {"before", "after"} <= {definition.key for definition in facts.definitions}


@pytest.mark.parametrize(
    "deep",
    [
        "x = " + "[" * 3000 + "]" * 3000,
        "x = a" + ".b()" * 3000,
        "x: " + "list[" * 1000 + "int" + "]" * 1000,
        "(" * 1000 + "x" + ",)" * 1000 + " = 1",
        "".join(" " * depth + "def f():\n" for depth in range(120)) + " " * 120 + "pass",
    ],
    ids=["lists", "chain", "type", "target", "functions"],
)
def test_deep_nesting_is_reported_and_the_rest_is_kept(deep):
    facts = extract(f"{deep}\ndef after(): ...\n")
    assert facts.problem.startswith("nested too deeply")
    assert facts.definitions[-1].key == "after"


def test_a_long_sum_is_not_deep():
    assert extract("x = " + " + ".join(["a()"] * 3000)).problem == ""


def test_facts_can_be_marshalled():
    stored = extract(BRANCHES).code
    assert marshal.loads(marshal.dumps(stored)) == stored
