"""How C and C++ resolve names, with what the standard library's containers hold."""

import re
from collections.abc import Iterable
from typing import ClassVar

from codemem.indexer.generic.paths import folders_above, join
from codemem.indexer.generic.resolution import typed
from codemem.indexer.generic.resolution.library import Library, words
from codemem.indexer.inference import ir, values
from codemem.indexer.inference.engine import Engine, Unit
from codemem.indexer.inference.members import elements
from codemem.indexer.inference.values import Value, Values

_HEADERS = (".h", ".hh", ".hpp", ".hxx", ".ipp", ".tpp")
_SYSTEM_HEADER = re.compile(
    r"(?:(?:arpa|asm|linux|net|netinet|sys)/\w+|std\w+|assert|ctype|dirent|dlfcn|errno|fcntl|float"
    r"|getopt|inttypes|limits|locale|math|netdb|poll|pthread|regex|setjmp|signal|strings?|time"
    r"|unistd|wchar|windows)\.h"
)
_COMMON = Library()


class CRules(typed.TypedRules):
    """As a linker would, takes a function from any file that does not keep it to itself."""

    # An iterator, a smart pointer and an optional value are each known as what they lead to.
    library = Library(
        wrappers=words("unique_ptr shared_ptr weak_ptr optional expected reference_wrapper atomic"),
        sequences=_COMMON.sequences | words("unordered_set multiset priority_queue forward_list"),
        mappings=_COMMON.mappings | words("pair multimap unordered_multimap"),
        pickers=words("at front back top emplace_back"),
        identities=words("get value lock release"),
    )
    parts: ClassVar = {
        **dict.fromkeys(
            words("begin cbegin rbegin find lower_bound upper_bound"),
            typed.returning(typed.entry_of),
        ),
        "first": typed.key_of,
        "second": typed.value_of,
    }
    makers = re.compile(r"\w+_cast|downcast|get|get_if|as")
    sees_tests = False
    lenient_suffixes = ("",)  # Defaults are in the declaration.

    def choose(
        self, engine: Engine, unit: Unit, candidates: list[Value], call: ir.Call
    ) -> list[Value]:
        """C has no overloads, and a lone function may be a macro that takes anything."""
        is_lone_function = [candidate.kind for candidate in candidates] == [values.FUNCTION]
        if unit.path.endswith(".c") or is_lone_function:
            return candidates
        return super().choose(engine, unit, candidates, call)

    def missing_member(self, engine: Engine, owner: Value, name: str) -> Values:
        if owner.kind == values.TYPE and name.endswith(("iterator", "value_type")):
            return values.holding(values.TYPE, elements(engine, owner.first))
        return super().missing_member(engine, owner, name)

    def hidden_names(self, unit: Unit) -> Iterable[str]:
        return () if unit.path.endswith(_HEADERS) else super().hidden_names(unit)

    def included(self, origin: str, specifier: str) -> list[str]:
        relative = specifier.strip('<>"')
        if specifier.startswith("<") and _SYSTEM_HEADER.fullmatch(relative):
            own = (join(folder, "include", relative) for folder in folders_above(origin))
            return [path for path in own if path in self.paths][:1]
        if specifier.startswith("<") and "/" not in relative:  # Perhaps some library's.
            return self.files.find(origin, relative, ("include", "inc"))
        return super().included(origin, relative)
