"""Finds what `object.name` holds."""

from codemem.indexer.inference import ir, values
from codemem.indexer.inference.classes import (
    Declaration,
    declaration,
    has_subclasses,
    lineage,
    outside_bases,
    specialisers,
)
from codemem.indexer.inference.engine import Engine, learned
from codemem.indexer.inference.functions import (
    NO_ARGUMENTS,
    concrete,
    flags_of,
    header,
    parameters,
    result,
    with_type_arguments,
)
from codemem.indexer.inference.memo import query
from codemem.indexer.inference.values import OUTSIDE, Value, Values, union
from codemem.schema.code import PROPERTY, STATIC

_LONGEST_EXTERNAL_NAME = 80
_MOST_SPECIALISERS = 24


def member(engine: Engine, owners: Values, name: str) -> Values:
    found = []
    for owner in concrete(engine, owners):
        kind = owner.kind
        if kind in values.OBJECTS_AND_CLASSES or kind == values.PARENT:
            found.append(_class_member(engine, owner.path, owner, name))
        elif kind == values.MODULE:
            found.append(engine.rules.module_member(engine, owner, name))
        elif kind == values.EXTERNAL and len(owner.key) < _LONGEST_EXTERNAL_NAME:
            found.append((Value(kind, "", f"{owner.key}.{name}"),))
        elif kind in values.CONTAINERS:
            own = engine.frameworks.container_member(owner, name) if owner.key else ()
            found.append(own or engine.rules.container_member(owner, name))
        elif kind in values.OUTSIDERS:
            found.append(OUTSIDE)
        else:
            found.append(())
        if kind in values.OUTSIDERS:
            found[-1] = engine.frameworks.outside_member(engine, owner, name) or found[-1]
        if engine.rules.has_missing_members and values.is_foreign(found[-1]):
            found[-1] = engine.rules.missing_member(engine, owner, name) or found[-1]
    return found[0] if len(found) == 1 else union(found)


@query
def _class_member(engine: Engine, path: str, owner: Value, name: str) -> Values:
    kind, key = owner.kind, owner.key
    declared = declaration(engine, path, key, name, int(kind == values.PARENT))
    found = _bind(engine, owner, declared)
    if not declared:
        delegates = declaration(engine, path, key, ir.DELEGATE, 0) if owner.is_object else None
        if delegates:
            return member(engine, delegates.fields, name)
        if known := engine.frameworks.inherited_member(engine, owner, name):
            return known
        if outside_bases(engine, path, key):
            return OUTSIDE
    if kind == values.PARENT or not engine.rules.has_open_classes or not values.is_foreign(found):
        return found
    # A placeholder, or nothing: the real value may be set by a subclass, or from outside.
    stored = learned(engine, "field", name)
    line = lineage(engine, path, key) if stored else ()
    groups: list[Values] = [(value,) for holder, value in stored if holder in line]
    if kind not in (values.OBJECT, values.CLASS) and has_subclasses(engine, path, key):
        suppliers = specialisers(engine, path, key, name, False)
        for supplier in suppliers if len(suppliers) <= _MOST_SPECIALISERS else ():
            subclass = Value(values.DECLARED if owner.is_object else values.SUBCLASS, *supplier)
            groups.append(_bind(engine, subclass, declaration(engine, *supplier, name, 0)))
    return union(groups) or found


def _bind(engine: Engine, owner: Value, declared: Declaration | None) -> Values:
    """Turn what a class declares into what is seen through one of its objects, or through it."""
    if declared is None:
        return ()
    bound, fields = declared
    on_class = owner.kind in values.CLASSES
    receiver = values.instance_form(owner)
    if owner.kind == values.PARENT:
        receiver = owner.as_kind(values.THIS)
    found = [] if on_class else [fields]
    for value in bound:
        kind = value.kind
        if kind == values.GETTER and (engine.rules.has_whole_properties or not on_class):
            found.append(result(engine, None, value.as_method_of(receiver), NO_ARGUMENTS))
        elif kind == values.FUNCTION and _takes_receiver(engine, value, on_class):
            found.append((value.as_method_of(receiver),))
        elif kind in values.OBJECTS and engine.rules.descriptor:
            found.append(_described(engine, value))
        else:
            found.append((value,))
    merged = union(found)
    if fields or any(value.kind != values.FUNCTION for value in bound):
        for entry in lineage(engine, owner.path, owner.key) if _is_generic(merged) else ():
            merged = with_type_arguments(engine, merged, receiver, entry)
    return merged


def _is_generic(found: Values) -> bool:
    return any(
        value.kind == values.VARIABLE
        or (value.kind in values.HOLDERS and any(map(_is_generic, value.contents)))
        for value in found
    )


def _takes_receiver(engine: Engine, function: Value, on_class: bool) -> bool:
    if not on_class:
        return not flags_of(engine, function) & STATIC
    listed = parameters(engine, function.path, function.key)
    return bool(listed) and listed[0].mode == ir.CLASS_RECEIVER


def _described(engine: Engine, value: Value) -> Values:
    """Return what a descriptor yields when it is read; any other object stands for itself."""
    getters = methods(engine, value, engine.rules.descriptor)
    return union([result(engine, None, m, NO_ARGUMENTS) for m in getters]) if getters else (value,)


def runs_when_read(engine: Engine, extension: Value, read: ir.Member) -> bool:
    """Say whether it is a property, or a getter that is read under another name."""
    described = header(engine, *extension.place)
    return bool(described.flags & PROPERTY) or described.name != read.name


def methods(engine: Engine, owner: Value, name: str) -> list[Value]:
    """Return the methods of that name that a class or object has or inherits."""
    declared = declaration(engine, owner.path, owner.key, name, 0) if name else None
    receiver = values.instance_form(owner)
    found = declared.bound if declared else ()
    return [v.as_method_of(receiver) for v in found if v.kind == values.FUNCTION]


def operator_result(engine: Engine, owner: Value, name: str) -> Values:
    return union([result(engine, None, m, NO_ARGUMENTS) for m in methods(engine, owner, name)])


def elements(engine: Engine, iterables: Values) -> Values:
    """Return what a loop over these values yields."""
    found = []
    start, advance = engine.rules.iteration
    for value in concrete(engine, iterables):
        for iterator in (
            operator_result(engine, value, start) if value.kind in values.OBJECTS else (value,)
        ):
            kind = iterator.kind
            if kind in values.OBJECTS:
                found.append(operator_result(engine, iterator, advance))
            elif kind == values.MAPPING and engine.rules.iterates_entries:
                found.append((iterator,))
            elif kind in values.CONTAINERS:
                found += iterator.contents if kind == values.TUPLE else [iterator.first]
            elif kind in values.OUTSIDERS:
                found.append(OUTSIDE)
    return union(found)
