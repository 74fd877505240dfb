"""How Swift's names are found. Every file sees the whole project, the nearest namesake first."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from codemem.indexer.generic.paths import nearest
from codemem.indexer.generic.resolution import typed
from codemem.indexer.generic.resolution.library import Library, words
from codemem.indexer.generic.resolution.modules import bound, extra_of
from codemem.indexer.generic.resolution.outside import outside
from codemem.indexer.generic.spelling import qualify
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.classes import bases, lineage
from codemem.indexer.inference.engine import Engine, Entry, Unit, declared
from codemem.indexer.inference.functions import flags_of
from codemem.indexer.inference.members import member
from codemem.indexer.inference.values import Location, Value, Values, union
from codemem.schema.code import STATIC, symbol_of

_CONTAINERS = {
    values.SEQUENCE: ("Array", "Set", "Collection", "Sequence", "BidirectionalCollection"),
    values.MAPPING: ("Dictionary", "Collection", "Sequence"),
}


class SwiftRules(typed.TypedRules):
    partial = guesses_properties = True
    sees_tests = has_extensions = False
    lenient_suffixes = (".swift",)
    library = Library(
        wrappers=words("optional"),
        pickers=words("first last removefirst removelast poplast remove min max randomelement get"),
        keepers=words("filter sorted reversed shuffled prefix suffix dropfirst droplast"),
    )
    parts: ClassVar = {
        **dict.fromkeys(("first", "last"), typed.value_of),
        "keys": typed.every(typed.key_of),
        "values": typed.every(typed.value_of),
    }
    mappers = words("map compactMap")
    common_methods = words(
        "isEmpty removeAll removeFirst removeLast removeValue firstIndex lastIndex startIndex"
        " endIndex hasPrefix hasSuffix dropFirst dropLast forEach compactMap flatMap allSatisfy"
        " rawValue hashValue debugDescription localizedDescription absoluteString addSubview"
        " addObserver removeObserver setValue backgroundColor cornerRadius isHidden isEnabled"
        " isCancelled statusCode dataTask makeIterator stringValue intValue"
    )

    def declarations(self, unit: Unit) -> Iterator[Entry]:
        yield from super().declarations(unit)
        for key in extra_of(unit).partial:
            kind = "extended" if _is_extension(unit, key) else "type"
            yield (kind, symbol_of(key)), (unit.path, key)

    def hidden_names(self, unit: Unit) -> Iterable[str]:
        """To extend a type is not to define it."""
        parts = extra_of(unit).partial
        defined = {symbol_of(key) for key in parts if not _is_extension(unit, key)}
        return {*map(symbol_of, parts), *extra_of(unit).private} - defined

    def own_member(self, engine: Engine, module: Value, name: str) -> Values | None:
        origin, full_name = module.path, qualify(module.key, name)
        if types := self._types(engine, origin, full_name):
            return tuple([Value(values.CLASS, *place) for place in types])
        rows = self.definers(engine, origin, full_name)
        return union([bound(engine, *row) or () for row in rows]) or None

    def root(self, engine: Engine, unit: Unit, name: str) -> Values:
        return outside(name)

    def _types(self, engine: Engine, origin: str, name: str) -> list[Location]:
        keys = {p: key for p, key in declared(engine, "type", name)[::-1] if self.sees(origin, p)}
        return [
            (path, keys[path]) for path in ([origin] if origin in keys else nearest(keys, origin))
        ]

    def main_part(self, engine: Engine, unit: Unit, key: str) -> Location:
        return (
            self._extended(engine, unit.path, key) if _is_extension(unit, key) else (unit.path, key)
        )

    def _extended(self, engine: Engine, path: str, key: str) -> Location:
        """The first extension of a library's type stands for it."""
        name = symbol_of(key)
        extensions = (
            each for each in declared(engine, "extended", name) if self.sees(path, each[0])
        )
        first = min(extensions, key=lambda each: (self.is_test(each[0]), each), default=(path, key))
        return next(iter(self._types(engine, path, name)), first)

    def further_parts(self, engine: Engine, unit: Unit, key: str) -> Iterable[Location]:
        if key not in extra_of(unit).partial:
            return ()
        if (main := self.main_part(engine, unit, key)) != (unit.path, key):
            return [main]
        extensions = declared(engine, "extended", symbol_of(key))
        return [each for each in extensions if each != main == self._extended(engine, *each)]

    def missing_member(self, engine: Engine, owner: Value, name: str) -> Values:
        """Find what the project's extensions add to a library's type."""
        suppliers = declared(engine, "member", name)
        types = list(_library_types(engine, owner)) if suppliers else []
        extensions = [each for each in suppliers if symbol_of(each[1]) in types]
        if types and not extensions and owner.kind == values.THIS and typed.has_several_words(name):
            # What a library's base inherits is not known.
            extensions = [each for each in suppliers if self._is_of_a_library(engine, each)]
        if not extensions:
            return super().missing_member(engine, owner, name)
        kind = values.CLASS if owner.kind == values.TYPE else values.DECLARED
        return member(engine, (Value(kind, *extensions[0]),), name)

    def trusts_guess(self, engine: Engine, unit: Unit, callee: ir.Member, method: Value) -> bool:
        if flags_of(engine, method) & ir.PRIVATE and method.path != unit.path:
            return False
        if self._is_of_a_library(engine, method.receiver.place):
            owners = engine.evaluate(unit, callee.owner)
            return typed.has_several_words(callee.name) and not any(v.is_object for v in owners)
        return typed.is_telling(engine, unit, callee)

    def _is_of_a_library(self, engine: Engine, part: Location) -> bool:
        name = symbol_of(part[1])
        return part in declared(engine, "extended", name) and not self._types(engine, part[0], name)


def _is_extension(unit: Unit, key: str) -> bool:
    return bool(unit.scopes[key].flags & STATIC)


def _library_types(engine: Engine, owner: Value) -> Iterator[str]:
    """Yield the name of a value's type, or those of the bases that it has from outside."""
    yield from _CONTAINERS.get(owner.kind, ())
    if owner.kind == values.EXTERNAL:
        yield owner.key[:1].upper() + owner.key[1:]  # That of a literal is in lower case.
    elif owner.kind == values.TYPE:
        yield from (held.key for held in owner.first)
    elif owner.kind in values.OBJECTS_AND_CLASSES:
        listed = (base for each in lineage(engine, *owner.place) for base in bases(engine, *each))
        for base in (base for group in listed for base in group if base.kind == values.TYPE):
            yield from _library_types(engine, base)
