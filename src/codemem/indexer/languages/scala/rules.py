"""How Scala's names are found."""

from typing import ClassVar

from codemem.indexer.generic.resolution import typed
from codemem.indexer.generic.resolution.library import Library, words
from codemem.indexer.generic.resolution.outside import is_outside
from codemem.indexer.generic.spelling import enclosing, qualify
from codemem.indexer.inference import ir
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.functions import flags_of
from codemem.indexer.inference.values import Value, Values


class ScalaRules(typed.TypedRules):
    sees_outer_packages = guesses_properties = True
    lenient_suffixes = (".scala", ".sc")
    library = Library(
        sequences=words("seq list vector set array iterable iterator option try future io f"),
        pickers=words("getorelse apply"),
        keepers=words("filter filternot find sortby take drop orelse"),
        identities=words("copy"),
    )
    parts: ClassVar = {
        **dict.fromkeys(("head", "last", "get"), typed.value_of),
        **dict.fromkeys(
            words("headOption lastOption tail toList toSeq toVector toSet distinct reverse values"),
            typed.every(typed.value_of),
        ),
    }
    collectors = words("Seq List Vector Set Array Some Option")
    mappers = words("map")
    common_methods = words(
        "toString hashCode isEmpty nonEmpty isDefined getOrElse orElse flatMap foldLeft mkString"
        " toList toSeq toSet toMap toInt toOption headOption filterNot groupBy sortBy startsWith"
        " endsWith getName getMessage getValue getPath getBytes asScala asJava withFilter"
    )

    def imported(self, engine: Engine, unit: Unit, specifier: str) -> Values:
        """An import may start from a name that is in sight."""
        for package in enclosing(self.package_of(unit)):
            found = super().imported(engine, unit, qualify(package, specifier))
            if not is_outside(found):
                break
        return found

    def trusts_guess(self, engine: Engine, unit: Unit, callee: ir.Member, method: Value) -> bool:
        is_hidden = flags_of(engine, method) & ir.PRIVATE and method.path != unit.path
        return typed.is_telling(engine, unit, callee) and not is_hidden
