"""Finds the definitions that code from outside the project is given, and may call unseen."""

import re
from collections.abc import Iterator

from codemem.indexer.inference import values
from codemem.indexer.inference.classes import outside_bases
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.values import Value
from codemem.schema.code import CLASS, UNDERSTOOD

# These wrap or describe a definition, and keep no list of them.
_HARMLESS = (
    r"(?i)^(?:property|\w+method|cached?(?:_property)?|lru_cache|wraps|(?:async)?contextmanager"
    r"|override|overload|final|dataclass|deprecated|suppresswarnings|safevarargs|total_ordering"
    r"|nullable|n[ou][nt]null|inline|derive|allow|cfg|must_use|[gs]etter|deleter|atomic|patch\w*"
    r"|functionalinterface|jvm\w+|throws|runtime_checkable|unique|skip\w*|parametrize|\w*test)$"
)
_PLAIN_BASES = (
    r"Error$|Exception$|Warning$|Enum$|Flag$|Tuple$|Dict$|^(?:str|int|dict|list|set|tuple)$"
)


def handed(engine: Engine, unit: Unit) -> Iterator[tuple[str, str]]:
    """Yield a key, with `@name` for a decorator or with the name of a base class."""
    for span in unit.spans:
        scope = unit.scopes.get(span.key)
        for position, written in enumerate(span.decorators):
            mark = re.match(r"[@#\[]*+([\w.:]*)", written)
            if mark and not re.match(_HARMLESS, mark[1].rpartition(".")[2]):
                lowered = scope.decorators[position : position + 1] if scope else ()
                if not any(_is_ours(engine, unit, index) for index in lowered):
                    yield span.key, f"@{mark[1]}"
        if span.kind == CLASS and scope and scope.bases:
            names = filter(None, map(base_name, outside_bases(engine, unit.path, span.key)))
            for name in (name for name in names if not re.search(_PLAIN_BASES, name)):
                is_understood = any(each.knows_hooks_of(name) for each in engine.frameworks)
                yield span.key, UNDERSTOOD * is_understood + name


def base_name(base: Value) -> str:
    known = base.first[0] if base.kind == values.TYPE and base.first else base
    return known.key if known.kind == values.EXTERNAL else ""


def _is_ours(engine: Engine, unit: Unit, decorator: int) -> bool:
    callee = getattr(unit.expressions[decorator], "callee", decorator)
    return any(v.is_function or v.is_class or v.is_object for v in engine.evaluate(unit, callee))
