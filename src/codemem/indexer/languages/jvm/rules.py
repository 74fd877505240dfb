"""How Java and Kotlin resolve names, with what the JDK's classes give."""

import re
from collections.abc import Iterator
from typing import ClassVar

from codemem.indexer.generic.paths import join, nearest
from codemem.indexer.generic.resolution import typed
from codemem.indexer.generic.resolution.library import Library, words
from codemem.indexer.generic.resolution.modules import (
    bound,
)
from codemem.indexer.generic.resolution.outside import is_outside, outside_object
from codemem.indexer.generic.spelling import APART, last_name, qualify
from codemem.indexer.inference import ir
from codemem.indexer.inference.classes import bases, lineage
from codemem.indexer.inference.engine import Engine, Unit, declared
from codemem.indexer.inference.functions import concrete, header, parameters, with_type_arguments
from codemem.indexer.inference.members import member, methods
from codemem.indexer.inference.values import (
    CALLABLE,
    CONTAINERS,
    OUTSIDE,
    PARENT,
    SEQUENCE,
    TYPE,
    Location,
    Value,
    Values,
    holding,
    union,
)
from codemem.indexer.languages.jvm import jdk

_CALLBACKS = words(
    "consumer biconsumer predicate bipredicate function bifunction unaryoperator comparator"
)
_COMMON = Library()
_KOTLIN = (".kt", ".kts")
_WIDEST_FIRST = ("string", "double", "float", "long", "boolean")
_WHOLE_NUMBERS = {"int", "integer", "char", "character", "short", "byte"}


def _outside_ancestors(engine: Engine, owner: Value) -> Iterator[tuple[Location, Value]]:
    """Yield an object of a type, or of each outside base with the class that lists it."""
    if owner.kind == TYPE:
        yield from ((owner.place, held) for held in owner.first)
    for ancestor in (
        lineage(engine, *owner.place) if owner.is_object or owner.kind == PARENT else ()
    ):
        types = (base for group in bases(engine, *ancestor) for base in group if base.kind == TYPE)
        yield from ((ancestor, held) for base in types for held in base.first)


class JvmRules(typed.TypedRules):
    library = Library(
        sequences=_COMMON.sequences
        | words(
            "sortedset navigableset blockingqueue linkedblockingqueue priorityqueue provider lazy"
            " completablefuture completionstage flow stateflow sharedflow mutablestateflow deferred"
            " mutablesharedflow livedata mutablelivedata state mutablestate immutablelist"
        ),
        mappings=_COMMON.mappings | words("entry pair navigablemap enummap immutablemap"),
        pickers=_COMMON.pickers
        | words("getvalue getornull getorelse getorthrow singleornull await join random"),
        keepers=_COMMON.keepers
        | words(
            "filternot filternotnull sortedby sortedbydescending sortedwith distinctby drop oneach"
            " tomutablelist tomutableset orempty asstateflow statein collectasstate"
            " collectasstatewithlifecycle parallelstream"
        ),
        callbacks=_CALLBACKS,
        keeps_names=True,
        passes_entries=True,
    )
    parts: ClassVar = {
        **dict.fromkeys(("value", "second"), typed.value_of),
        **dict.fromkeys(("key", "first"), typed.key_of),
        "keys": typed.every(typed.key_of),
        "values": typed.every(typed.value_of),
        "entries": typed.every(typed.entry_of),
        "getKey" + APART: typed.returning(typed.key_of),
        "keySet" + APART: typed.returning(typed.every(typed.key_of)),
        "entrySet" + APART: typed.returning(typed.every(typed.entry_of)),
    }
    makers = re.compile(
        "mockk?|spyk?|get|getInstance|getBean|getAnnotation|inject|create|cast|unwrap|find|receive"
        "|body|readValue|fromJson|decodeFromString|assertThrows|(?:hiltV|v)iewModels?"
    )
    collectors = words(
        "listOf listOfNotNull setOf arrayOf mutableListOf mutableSetOf emptyList flowOf asList"
        " mutableStateOf MutableStateFlow filterIsInstance"
    )
    mappers = words("map mapNotNull mapIndexed")
    runners = words("let run with use remember withContext runBlocking")
    lenient_suffixes = _KOTLIN
    call_operator = "invoke" + APART
    common_methods = frozenset(name + APART for name in jdk.method_names())

    def extensions(self, engine: Engine, unit: Unit, read: ir.Member) -> list[Value]:
        """Kotlin also reads Java's getters as properties."""
        found = super().extensions(engine, unit, read)
        if found or read.name.endswith(APART) or not unit.path.endswith(_KOTLIN):
            return found
        name = read.name
        getter = (name if re.match("is[A-Z]", name) else f"get{name[:1].upper()}{name[1:]}") + APART
        return [
            method
            for owner in concrete(engine, engine.evaluate(unit, read.owner))
            if owner.is_object
            for method in methods(engine, owner, getter)
            if not method.path.endswith(_KOTLIN) and not parameters(engine, *method.place)
        ]

    def has_in_sight(self, engine: Engine, unit: Unit, place: Location) -> bool:
        """A class also sees the extensions that it inherits."""
        if super().has_in_sight(engine, unit, place):
            return True
        owner = place[0], header(engine, *place).owner
        heirs = (key for key, scope in unit.scopes.items() if scope.bases and owner[1])
        return any(owner in lineage(engine, unit.path, key) for key in heirs)

    def ancestors_outside(self, name: str) -> tuple[str, ...]:
        return jdk.ancestors(name)

    def external_call(self, engine: Engine, unit: Unit, name: str, call: ir.Call) -> Values:
        owner, _, method = name.removesuffix(APART).rpartition(".")
        return jdk.result_of(last_name(owner), method) or super().external_call(
            engine, unit, name, call
        )

    def container_member(self, container: Value, name: str) -> Values:
        if name == "length":
            return outside_object("int")
        known = super().container_member(container, name)
        if not name.endswith(APART) and name in self.parts:
            return known
        result = jdk.result_of(container.key, name.removesuffix(APART))
        if known != OUTSIDE:  # Which elements it gives, where the JDK says only `List`.
            kept = [
                v._replace(key=r.key) for v in known[0].first for r in result if v.kind == SEQUENCE
            ]
            return holding(CALLABLE, tuple(kept)) if kept and result[0].kind == SEQUENCE else known
        return holding(CALLABLE, result) if result else known

    def missing_member(self, engine: Engine, owner: Value, name: str) -> Values:
        """Also find a static method of the JDK's, and what a class inherits from one of its own."""
        found = super().missing_member(engine, owner, name)
        if not (name.endswith(APART) and is_outside(found)):
            return found
        fields = member(engine, (owner,), name.removesuffix(APART)) if owner.is_object else ()
        if any(field.is_object and methods(engine, field, self.call_operator) for field in fields):
            return fields  # Kotlin calls a field as it does a method.
        for holder, held in _outside_ancestors(engine, owner):
            inherited = self.container_member(held, name) if held.kind in CONTAINERS else OUTSIDE
            if inherited != OUTSIDE:
                return (
                    with_type_arguments(engine, inherited, owner, holder) if owner.path else found
                )
            if result := jdk.result_of(held.key, name.removesuffix(APART)):
                return holding(CALLABLE, result)
        result = jdk.result_of("Object", name.removesuffix(APART)) if owner.is_object else ()
        return holding(CALLABLE, result) if result else found

    def special(self, engine: Engine, unit: Unit, name: str, operands: tuple[int, ...]) -> Values:
        """Arithmetic gives the widest type of its operands, and at least `int`."""
        kinds = [{v.key.lower() for v in engine.evaluate(unit, each)} for each in operands]
        widest = next((kind for kind in _WIDEST_FIRST if any(kind in own for own in kinds)), "")
        is_whole = all(own & _WHOLE_NUMBERS for own in kinds)
        return outside_object(widest or "int") if widest or is_whole else ()

    def bases_elsewhere(self, engine: Engine, unit: Unit, key: str) -> Values:
        """An `actual` class of Kotlin, which is marked as a part, implements its `expect` class."""
        name = qualify(unit.namespace, key)
        actual = dict(declared(engine, "part", name))
        rows = dict(declared(engine, "name", name))
        expected = nearest(rows.keys() - actual.keys(), unit.path)
        return union([bound(engine, file, rows[file]) or () for file in expected])

    def leader_of(self, folder: str) -> str | None:
        path = join(folder, "package-info.java")
        return path if path in self.paths else None
