"""Finds the definitions that code from outside the project is given, and may call unseen."""

import re
from collections.abc import Iterator

from codemem.indexer.inference import values
from codemem.indexer.inference.classes import bases
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.values import Value
from codemem.schema.code import CLASS, OWN_DECORATOR, UNDERSTOOD


def handed(engine: Engine, unit: Unit) -> Iterator[tuple[str, str]]:
    """Yield a key, with `@name` for a decorator or with the name of a base class."""
    for span in unit.spans:
        scope = unit.scopes.get(span.key)
        for position, written in enumerate(span.decorators):
            mark = re.match(r"[@#\[]*+([\w.:]*)", written)
            if mark:
                lowered = scope.decorators[position : position + 1] if scope else ()
                is_ours = any(_is_ours(engine, unit, index) for index in lowered)
                yield span.key, f"{OWN_DECORATOR if is_ours else ''}@{mark[1]}"
        if span.kind == CLASS and scope and scope.bases:
            for name in _outside_bases(engine, unit, span.key):
                is_understood = engine.frameworks.knows_hooks_of(name)
                yield span.key, UNDERSTOOD + name if is_understood else name


def _outside_bases(engine: Engine, unit: Unit, key: str) -> Iterator[str]:
    """Yield those that the class itself lists. One that is not known counts as outside."""
    for written, group in zip(unit.scopes[key].bases, bases(engine, unit.path, key), strict=True):
        name = unit.written_name(written)
        if not group and name in ("", unit.scopes[key].name):
            continue  # It stands for the bases that other files may give the class.
        for base in group or values.OUTSIDE:
            if not base.is_class and engine.rules.may_call_members(base):
                yield base_name(base) or name or "a type"


def base_name(base: Value) -> str:
    known = base.first[0] if base.kind == values.TYPE and base.first else base
    return known.key if known.kind == values.EXTERNAL else ""


def _is_ours(engine: Engine, unit: Unit, decorator: int) -> bool:
    callee = getattr(unit.expressions[decorator], "callee", decorator)
    return any(v.is_function or v.is_class or v.is_object for v in engine.evaluate(unit, callee))
