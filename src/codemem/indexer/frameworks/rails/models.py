"""What Active Record's queries and associations give, and where `delegate` leads."""

import re
from collections.abc import Iterator

from inflection import singularize

from codemem.indexer.frameworks.framework import Addition, Entry, Framework
from codemem.indexer.frameworks.rails import classes
from codemem.indexer.frameworks.rails.classes import MODEL, macros, option, symbols
from codemem.indexer.frameworks.reading import methods_of, object_of, uses
from codemem.indexer.frameworks.view import Codebase, Expression, File
from codemem.indexer.generic.resolution.library import words
from codemem.indexer.inference import values
from codemem.indexer.inference.values import Location, Value, Values, holding

_TO_ONE, _TO_MANY = ("belongs_to", "has_one"), ("has_many", "has_and_belongs_to_many")
_GIVE_RECORD = words(
    "find find_by find_by! first first! last last! take take! sole create create! build"
    " find_or_create_by find_or_create_by! find_or_initialize_by create_or_find_by first_or_create"
    " first_or_create! first_or_initialize find_sole_by find_signed find_signed!"
)
_GIVE_RELATION = words(
    "all where not or and order reorder limit offset joins left_joins left_outer_joins includes"
    " preload eager_load references select distinct group having merge none unscoped unscope lock"
    " readonly reverse_order excluding from page per paginate load reload"
)
_GIVE_ITSELF = words("reload lock! becomes")
_SCHEMA = re.compile(r"(?:^|/)db/(?:migrate/|\w*schema\.rb)")
_RELATION = "relation "  # Starts the key of a HANDLE, before that of its model.


class Models(Framework):
    def declarations(self, file: File) -> Iterator[Entry]:
        for call, key, _ in macros(file, *_TO_ONE, *_TO_MANY, "scope"):
            for name in symbols(call.argument(0)):
                yield ("macro", name), (file.path, key, call.name, _class_of(call, name), "")
                yield _taken(file, name)
        for call, key, _ in macros(file, "delegate"):
            for name in symbols(*call.arguments):
                row = file.path, key, call.name, option(call, "to"), name
                yield ("macro", _prefix(call) + name), row
        for column in _columns(file) if _SCHEMA.search(file.path) else ():
            yield from (_taken(file, column + ending) for ending in ("", "?", "="))

    def inherited_member(self, codebase: Codebase, owner: Value, name: str) -> Values:
        if rows := codebase.declared("macro", name):
            line = codebase.lineage(owner.place)
            for row in (row for place in line for row in rows if row[:2] == place):
                return _made_by_macro(codebase, owner, *row[1:])
        if name in _GIVE_ITSELF and owner.is_object:
            is_model = classes.role_of(codebase, owner.place) == MODEL
            return holding(values.CALLABLE, (owner,)) if is_model else ()
        query = _query(owner.place, name)
        return query if query and classes.role_of(codebase, owner.place) == MODEL else ()

    def outside_member(self, codebase: Codebase, owner: Value, name: str) -> Values:
        """A relation answers to its model's scopes and class methods."""
        if not owner.key.startswith(_RELATION):
            return ()
        model = owner.path, owner.key.removeprefix(_RELATION)
        found = _query(model, name) or codebase.member((Value(values.CLASS, *model),), name)
        of_records = codebase.member(object_of(model), name)
        bound = {each.place for each in of_records if each.kind == values.METHOD}
        return tuple([each for each in found if each.place not in bound])

    def additions(self, file: File) -> Iterator[Addition]:
        codebase = file.codebase
        for call, key, line in macros(file, "delegate"):
            targets = _delegated_to(codebase, object_of((file.path, key)), option(call, "to"))
            for name in symbols(*call.arguments):
                yield from uses(key, methods_of(codebase, targets, name), "referenced", line)
        for call, key, line in macros(file, *_TO_ONE, *_TO_MANY):
            for name in symbols(call.argument(0)):
                if model := classes.class_named(codebase, _class_of(call, name), key):
                    yield from uses(key, {model} - {(file.path, key)}, "annotation", line)


FRAMEWORK = Models()


def _columns(file: File) -> Iterator[str]:
    """Read `t.string :name` and `add_column :people, :name`."""
    for _, calls in file.callees():
        for call in calls:
            if call.name == "add_column":
                yield from symbols(call.argument(1))
            elif call.receiver.parameter:
                yield from symbols(call.argument(0))


def _taken(file: File, name: str) -> Entry:
    """Keep a method of this name from being guessed as the only one."""
    return ("member", name), (file.path, "")


def _class_of(association: Expression, name: str) -> str:
    named = option(association, "class_name") or option(association, "source_type")
    name = option(association, "source") or name
    return named or (singularize(name) if association.name in _TO_MANY else name)


def _prefix(delegation: Expression) -> str:
    if "prefix" not in delegation.keywords:
        return ""
    return (option(delegation, "prefix") or option(delegation, "to")) + "_"


def _made_by_macro(
    codebase: Codebase, owner: Value, key: str, macro: str, target: str, method: str
) -> Values:
    if macro == "delegate":
        return codebase.member(_delegated_to(codebase, (owner,), target), method)
    model = owner.place if macro == "scope" else classes.class_named(codebase, target, key)
    if model is None:
        return ()
    return holding(values.CALLABLE, object_of(model) if macro in _TO_ONE else _relation(model))


def _delegated_to(codebase: Codebase, owners: Values, target: str) -> Values:
    if target == "class":
        return values.classes_of(owners)
    found = classes.result_of(codebase, owners, target)
    return tuple([each for each in found if each.kind not in values.STAND_INS])


def _query(model: Location, name: str) -> Values:
    if name in _GIVE_RECORD or name.startswith("find_by_"):
        return holding(values.CALLABLE, object_of(model))
    return holding(values.CALLABLE, _relation(model)) if name in _GIVE_RELATION else ()


def _relation(model: Location) -> Values:
    path, key = model
    return Value(values.HANDLE, path, _RELATION + key), *holding(values.SEQUENCE, object_of(model))
