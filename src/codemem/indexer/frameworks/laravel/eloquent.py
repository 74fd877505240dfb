"""What Eloquent's queries, relations and factories give, and the methods behind its magic names."""

from collections.abc import Iterator

from inflection import camelize

from codemem.indexer.frameworks.framework import Addition, Framework
from codemem.indexer.frameworks.laravel.classes import class_named, classes_in, library_bases
from codemem.indexer.frameworks.reading import methods_of, object_of, uses
from codemem.indexer.frameworks.view import Codebase, Expression, File
from codemem.indexer.generic.resolution.library import words
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.values import Location, Value, Values, holding, union

_MODELS = {"Model", "User", "Pivot", "MorphPivot"}
_TO_ONE = words("belongsTo hasOne morphOne hasOneThrough")
_TO_MANY = words("hasMany belongsToMany morphMany morphToMany morphedByMany hasManyThrough")
_GIVE_RECORD = words(
    "find findOrFail findOrNew first firstOrFail firstOrNew firstOrCreate firstWhere sole create"
    " forceCreate updateOrCreate make createOne createQuietly"
)
_GIVE_RECORDS = words("get all findMany cursor lazy paginate simplePaginate createMany")
_GIVE_QUERY = words(
    "query newQuery latest oldest take skip limit offset has doesntHave when scopes"
)
_STARTS_OF_CLAUSES = ("where", "orWhere", "order", "with", "select", "join", "leftJoin", "inRandom")
_GIVE_ITSELF = words("refresh fresh fill forceFill load loadMissing replicate")
_LOADING = ("with", "load", "loadMissing", "withCount", "has", "whereHas", "doesntHave", "scopes")
# A HANDLE's key is one of these, a space, and the key of its model.
_ONE, _MANY, _FACTORY = "one", "many", "factory"


class Eloquent(Framework):
    methods = _TO_ONE | _TO_MANY

    def method_result(self, call: Expression) -> Values:
        kind = _ONE if call.name in _TO_ONE else _MANY
        return union([_handle(kind, model) for model in classes_in(call.argument(0))])

    def inherited_member(self, codebase: Codebase, owner: Value, name: str) -> Values:
        if not _MODELS & library_bases(codebase, owner.place):
            return ()
        if name.startswith("$"):
            methods = _declared(codebase, owner.place, name[1:])
            return union([_related(each) for one in methods for each in codebase.returns(one)])
        if name in _GIVE_ITSELF:
            return holding(values.CALLABLE, (owner,))
        if name == "factory":
            return holding(values.CALLABLE, _handle(_FACTORY, owner.place))
        return _query_member(codebase, _MANY, owner.place, name)

    def outside_member(self, codebase: Codebase, owner: Value, name: str) -> Values:
        kind, _, key = owner.key.partition(" ")
        if owner.kind != values.HANDLE or kind not in (_ONE, _MANY, _FACTORY):
            return ()
        if kind != _FACTORY or name in _GIVE_RECORD | _GIVE_RECORDS:
            return _query_member(codebase, kind, (owner.path, key), name)
        factories = class_named(codebase, f"{key}Factory")
        states = [place for factory in factories for place in _declared(codebase, factory, name)]
        return _running(states, (owner,))

    def additions(self, file: File) -> Iterator[Addition]:
        codebase = file.codebase
        for read, sites in file.mentions("reads"):
            found = _behind_attribute(read, "get")
            yield from (e for at in sites for e in uses(file.holder(at), found, "read", at[1]))
        for written, sites in file.mentions("writes"):
            found = _behind_attribute(written, "set")
            yield from (e for at in sites for e in uses(file.holder(at), found, "implicit", at[1]))
        for call in file.calls(*_LOADING):
            for name in (text for given in call.arguments for text in given.literals):
                name = f"scope{camelize(name)}" if call.name == "scopes" else name.partition(".")[0]
                for model in filter(None, map(_model_of, call.receiver.values)):
                    yield from call.uses(_declared(codebase, model, name), "referenced")


FRAMEWORK = Eloquent()


def _handle(kind: str, model: Location) -> Values:
    path, key = model
    return (Value(values.HANDLE, path, f"{kind} {key}"),)


def _model_of(value: Value) -> Location | None:
    if value.kind == values.HANDLE:
        return value.path, value.key.partition(" ")[2]
    return value.place if value.kind in values.OBJECTS_AND_CLASSES else None


def _declared(codebase: Codebase, cls: Location, name: str) -> list[Location]:
    """Return a method that the source spells out, and not one that is magic again."""
    return methods_of(codebase, object_of(cls), name) if name in codebase.members_of(cls) else []


def _running(methods: list[Location], result: Values) -> Values:
    return *(Value(values.FUNCTION, *one) for one in methods), *holding(values.CALLABLE, result)


def _query_member(codebase: Codebase, kind: str, model: Location, name: str) -> Values:
    if name in _GIVE_RECORD:
        return holding(values.CALLABLE, object_of(model))
    if name in _GIVE_RECORDS:
        return holding(values.CALLABLE, holding(values.SEQUENCE, object_of(model)))
    scopes = _declared(codebase, model, f"scope{name[:1].upper()}{name[1:]}")
    is_clause = name in _GIVE_QUERY or name.startswith(_STARTS_OF_CLAUSES)
    return _running(scopes, _handle(kind, model)) if scopes or is_clause else ()


def _related(relation: Value) -> Values:
    """Return what a relation holds when it is read as a property."""
    if relation.kind != values.HANDLE:
        return ()
    record = object_of(_model_of(relation))
    return record if relation.key.startswith(_ONE) else holding(values.SEQUENCE, record)


def _behind_attribute(member: Expression, verb: str) -> list[Location]:
    """Return the relation, accessor or mutator that `$model->some_name` runs."""
    if not isinstance(member.form, ir.Member) or not member.name[1:].isidentifier():
        return []
    codebase, name = member.file.codebase, member.name[1:]
    owners = member.receiver.held if member.name.startswith("$") else ()
    spellings = {f"{verb}{camelize(name)}Attribute", camelize(name, False), name}
    return [
        method
        for owner in owners
        if owner.is_object and _MODELS & library_bases(codebase, owner.place)
        for spelling in spellings
        for method in _declared(codebase, owner.place, spelling)
    ]
