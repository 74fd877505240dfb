"""A definition whose spellings are sought: what it may be written as, and what is known of it."""

import re
from _blake2 import blake2b
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, cast

from codemem.graph.reader import GraphReader, Step
from codemem.graph.unseen.files import SearchedFile, SearchedFiles, stem_of
from codemem.indexer.facets.naming import Naming
from codemem.schema import code
from codemem.schema.code import Definition, symbol_of
from codemem.schema.memory import Place
from codemem.store.catalog_tables.file_rows import FileRows
from codemem.text.spelling import folded
from codemem.text.words import is_telling

if TYPE_CHECKING:
    from codemem.indexer.schemas.language import SchemaLanguage

Answer = TypeVar("Answer")
_USING = (code.CALLS, code.USES, code.REFERENCES, code.INHERITS)


class Sought:
    def __init__(
        self, reader: GraphReader, file: SearchedFile, definition: Definition, naming: Naming
    ) -> None:
        self._reader, self.file, self.definition, self.naming = reader, file, definition, naming
        self.place = Place(file.path, definition.key, definition.kind, definition.line)
        self.is_constructor = bool(definition.flags & code.CONSTRUCTOR)
        parts = definition.symbol.split(".")
        self.is_member = len(parts) > 1 and not self.is_constructor and not self.function_around
        self.owner_name = stem_of(parts[-2]) if len(parts) > 1 else ""
        self.name = (self.is_constructor and self.owner_name) or stem_of(definition.name)
        if self.schema:  # Its names may hold dashes and spaces.
            self.name = definition.name
        self.counts_imports = False  # They matter only if the definition is to go.
        # Two things seldom bear a name of several words by chance, as they do `save` or `name`.
        self.is_telling = is_telling(self.name) or definition.kind == code.CLASS

        self.asked: dict[tuple[str, str], Any] = {}

    @staticmethod
    def at(reader: GraphReader, place: Place) -> "Sought | None":
        file = reader.shared(SearchedFiles)[place.path]
        definition = file.by_key.get(place.key)
        return Sought(reader, file, definition, file.naming) if definition and file.naming else None

    def ask(self, question: Callable[[FileRows, str], Answer], name: str) -> Answer:
        """Ask about a name or a path in the project, and note that `verdicts` depend on it."""
        key = question.__name__, name
        if key not in self.asked:
            self.asked[key] = question(self._reader.catalog.files, name)
        return cast("Answer", self.asked[key])

    @property
    def has_namesake(self) -> bool:
        return self.ask(FileRows.defines_several, self.name)

    @cached_property
    def standing(self) -> str:
        """A digest of all that `verdicts` may know of it. They may not go by its `relatives`."""
        places = [step.place for step in self.uses], self.ancestors, filter(None, [self.owner])
        kin = [[place[:3] for place in each] for each in places]
        known = self.file.version, self.definition, self.is_idle, sorted(self.overridden), kin
        return blake2b(ascii(known).encode(), digest_size=12).hexdigest()

    @cached_property
    def function_around(self) -> Definition | None:
        """The function whose local it is."""
        parent = self.definition.parent
        around = self.file.facts.definitions[parent] if parent >= 0 else None
        is_local = self.definition.kind != code.FIELD and not self.definition.flags & code.METHOD
        return around if around and around.kind == code.FUNCTION and is_local else None

    @property
    def is_local(self) -> bool:
        """Where files are included, as in Ruby or PHP, a nested function may be seen outside."""
        is_global = self.definition.kind == code.FUNCTION and "included" in self.file.bare_names
        return bool(self.function_around) and not is_global

    @cached_property
    def confined_to(self) -> Definition | None:
        """That function, unless it hands the definition out, as a property of what it returns."""
        around, own = self.function_around, self.definition
        if not (around and self.is_local):
            return None
        beside = (around.start_byte, own.start_byte), (own.end_byte, around.end_byte)
        as_value = re.compile(rf"\b{re.escape(self.name)}\b(?!\s*\()")
        return None if any(as_value.search(self.file.text(*span)) for span in beside) else around

    @cached_property
    def schema(self) -> "SchemaLanguage | None":
        dialect = self._reader.view.code.dialect(self.place.path)
        if not (dialect and dialect.is_schema):
            return None
        from codemem.indexer.schemas.language import schema_language

        return schema_language(dialect)

    @cached_property
    def other_names(self) -> list[str]:
        if self.schema:
            return self.schema.other_names(self.definition)
        return [
            found.expand(other)
            for pattern, other in self.naming.other_names
            if (found := re.fullmatch(pattern, self.name))
        ]

    @cached_property
    def heading(self) -> str:
        """From its decorators to the end of the line of its name."""
        start = self.file.span_of(self.definition.first_line)[0]
        return self.file.text(start, self.file.span_of(self.definition.line)[1])

    @cached_property
    def is_alias(self) -> bool:
        """Whether it stands for a namesake, as in `Cart = shop.Cart`. Edges lead past it."""
        is_data = self.place.kind in (code.CONSTANT, code.TYPE_ALIAS)
        return is_data and bool(re.search(rf"=.*[.:]{re.escape(self.name)}\b", self.heading))

    @property
    def is_exported(self) -> bool:
        line = self.heading.rpartition("\n")[2]
        return bool(re.match(self.naming.exported, f"{self.definition.access} {line}"))

    @cached_property
    def homes(self) -> set[str]:
        """The words, folded, by which code may refer to where it is."""
        *folders, file_name = self.place.path.split("/")
        return set(map(folded, (*folders, file_name.partition(".")[0], self.owner_name))) - {""}

    def is_home_in(self, text: str) -> bool:
        words = set(map(folded, re.findall(r"[\w-]+", text))) - {folded(self.name)}
        return not words.isdisjoint(self.homes)

    def may_be_compiled_into(self, holder: str, file: SearchedFile) -> bool:
        """To Java, a function of `Shop.kt` is in the class `ShopKt`, or one that the file names."""
        if self.is_member or file.naming is not self.naming or file.dialect == self.file.dialect:
            return False
        stem = folded(self.place.path.rpartition("/")[2].partition(".")[0])
        return folded(holder).startswith(stem) or f'"{holder}"'.encode() in self.file.source

    @cached_property
    def uses(self) -> list[Step]:
        steps = self._reader.steps([self.place], _USING, backward=True)
        return [step for step in steps if step.place != self.place]

    @cached_property
    def is_idle(self) -> bool:
        """Whether nothing but tests is seen to use it, so that something unseen may well."""
        return all(step.in_tests or step.relation == "guess" for step in self.uses)

    @cached_property
    def owner(self) -> Place | None:
        """The class, or else the nearest definition whose name starts its own."""
        for step in self._reader.steps([self.place], [code.METHOD_OF], backward=False):
            return step.place
        symbol = self.definition.symbol
        while symbol := symbol.rpartition(".")[0]:
            if found := self._reader.catalog.files.definition(self.place.path, symbol):
                return found
        return None

    @cached_property
    def overridden(self) -> set[tuple[str, str]]:
        """The path and symbol of each method that it overrides, directly or not."""
        found = self._reader.follow([self.place], code.OVERRIDES, backward=False)
        return {(place.path, symbol_of(place.key)) for place in found}

    @cached_property
    def ancestors(self) -> list[Place]:
        """Its class, and those of the project that this inherits from."""
        own = [self.owner] if self.owner and self.owner.kind == code.CLASS else []
        return [*own, *self._reader.follow(own, code.INHERITS, backward=False)]

    @cached_property
    def relatives(self) -> list[Place]:
        """Every class whose objects may have it, and their ancestors: a mixin has no bases."""
        heirs = list(self._reader.follow(self.ancestors[:1], code.INHERITS, backward=True))
        others = self._reader.follow(heirs, code.INHERITS, backward=False)
        return list(dict.fromkeys([*self.ancestors, *heirs, *others]))

    def is_related_to(self, file: SearchedFile) -> bool:
        """Say whether a file shows any other sign of knowing the definition."""
        if file.path == self.place.path or self.place.path in file.paths_used:
            return True
        return bool(self.owner_name) and self.owner_name.encode() in file.source
