"""What the standard library does with the project's objects: types, containers, builtins."""

from codemem.indexer.inference import ir, values
from codemem.indexer.inference.calls import foreign_result
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.functions import concrete
from codemem.indexer.inference.members import elements
from codemem.indexer.inference.values import OUTSIDE, Value, Values, holding, instances, union


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Methods of builtin and everyday library objects. On an unknown object, these are never guessed.
COMMON_METHODS = _words("""
    acquire add append appendleft cancel capitalize clear close commit compile connect copy count
    critical cursor date debug decode delete difference digest discard done dump dumps encode
    endswith error exception execute exists extend fetchall fetchone fileno filter find findall
    finditer flush format fullmatch get getvalue glob group groupdict groups head hexdigest index
    info insert intersection is_dir is_file isatty isdigit isoformat items join json keys kill load
    loads lower lstrip match mkdir now open partition patch pop popitem popleft post put read
    read_bytes read_text readline readlines recv release remove replace resolve result reverse
    rfind rollback rpartition rsplit rstrip run search seek send set setdefault sort span split
    splitlines start startswith stop strftime strip sub submit tell time title translate truncate
    union unlink update upper values wait warn warning write write_bytes write_text writelines
""")
EMPTY_BASES = _words("object abc.ABC typing.Generic typing.Protocol")

_SIGNS = "+ add  - sub  * mul  / truediv  // floordiv  % mod  ** pow  @ matmul  & and  | or  ^ xor"
_SIGNS += "  << lshift  >> rshift  == eq  < lt  <= le  > gt  >= ge  [] getitem  []= setitem"
IMPLIED_METHODS = {
    **{sign: (f"__{name}__",) for sign, name in map(str.split, _SIGNS.split("  "))},
    "!=": ("__ne__", "__eq__"),
    "in": ("__contains__",),
    "with": ("__enter__", "__exit__", "__aenter__", "__aexit__"),
    "for": ("__iter__", "__next__", "__aiter__", "__anext__"),
    "raise": ("__new__", "__init__"),
}

_TYPING = _words("typing typing_extensions collections collections.abc builtins")
_SEQUENCES = _words("""
    abstractset asyncgenerator asynciterable asynciterator asynccontextmanager collection
    contextmanager deque frozenset generator iterable iterator list mutablesequence mutableset
    sequence set abstractcontextmanager abstractasynccontextmanager
""")
_MAPPINGS = _words("chainmap defaultdict dict mapping mutablemapping ordereddict")
_TRANSPARENT = _words("annotated awaitable classvar final notrequired optional required union")
_COPIES = _words("copy.copy copy.deepcopy dataclasses.replace dict functools.partial weakref.proxy")
_COPIES |= _words("classmethod staticmethod")
_PLAIN = _words("bool bytes float format int isinstance len repr str")
_COLLECTORS = _words("collections.deque frozenset iter list reversed set sorted tuple")


def external(name: str) -> Values:
    return (Value(values.EXTERNAL, "", name.replace("typing_extensions.", "typing.")),)


def generic_type(name: str, arguments: list[Values]) -> Values:
    module, _, short = name.lower().rpartition(".")
    if module and module not in _TYPING and module != "contextlib":
        return OUTSIDE
    if short in _TRANSPARENT:
        return union(arguments)
    if short in _SEQUENCES:
        return holding(values.SEQUENCE, arguments[0])
    if short in _MAPPINGS:
        return holding(values.MAPPING, arguments[0], arguments[-1])
    if short == "tuple":
        return holding(values.TUPLE, *arguments)
    if short == "type":
        return values.classes_of(arguments[0])
    if short == "callable":
        return holding(values.CALLABLE, arguments[-1])
    if short in ("generic", "protocol"):
        return ()
    return arguments[-1] if short == "coroutine" else OUTSIDE


def call(engine: Engine, unit: Unit, name: str, expression: ir.Call) -> Values:
    arguments = expression.arguments
    if name in ("getattr", "dataclasses.field", "contextvars.ContextVar"):
        return ()
    if not arguments or name not in _UNDERSTOOD:
        return OUTSIDE if name in _PLAIN else foreign_result(engine, unit, expression)
    first = engine.evaluate(unit, arguments[0])
    if name in _COPIES:
        return first
    if name in ("property", "functools.cached_property"):
        return tuple(v.as_kind(values.GETTER) for v in first if v.kind == values.FUNCTION)
    if name == "type":
        return values.classes_of(concrete(engine, first))
    if name == "typing.cast":
        return values.refine(instances(first), engine.evaluate(unit, arguments[-1]))
    if name == "collections.defaultdict":
        return holding(values.MAPPING, (), instances(first))
    sources = arguments if name in ("zip", "itertools.chain") else arguments[:1]
    sources = arguments[-1:] if name == "filter" else sources
    items = [elements(engine, engine.evaluate(unit, source)) for source in sources]
    if name in ("next", "min", "max"):
        return items[0]
    if name in ("enumerate", "zip"):
        row = [OUTSIDE, *items] if name == "enumerate" else items
        return holding(values.SEQUENCE, holding(values.TUPLE, *row))
    return holding(values.SEQUENCE, union(items))


_UNDERSTOOD = (
    _COPIES
    | _COLLECTORS
    | _words("type typing.cast collections.defaultdict zip itertools.chain filter")
    | _words("next min max enumerate property functools.cached_property")
)


def container_member(container: Value, name: str) -> Values:
    kind, _, _, contents = container
    result = OUTSIDE
    if name == "copy":
        result = (container,)
    elif name in ("get", "pop", "popleft", "setdefault") and contents:
        result = contents[-1]
    elif kind == values.MAPPING and name in ("keys", "values"):
        result = holding(values.SEQUENCE, contents[name == "values"])
    elif kind == values.MAPPING and name == "items":
        result = holding(values.SEQUENCE, holding(values.TUPLE, *contents))
    elif name not in COMMON_METHODS:
        return ()
    return OUTSIDE if result is OUTSIDE else holding(values.CALLABLE, result)
