"""What a file's imports stand for, as words. It is read from that file alone, in any language."""

import re
from functools import lru_cache

from codemem.indexer.generic import operations  # noqa: F401 - `ir.load` needs their records
from codemem.indexer.inference import ir
from codemem.schema.code import FileFacts

Words = tuple[str, ...]
# Marks that no source spells, a module's default export, and a scheme as in `node:fs`.
_NOT_WRITTEN = re.compile(r"<\w+>|^.*\||^node:|^default$")


@lru_cache(maxsize=4096)
def words_of(name: str) -> Words:
    """Give `net/http.Get`, `std::env::var` and `Net::HTTP` one form."""
    return tuple(re.findall(r"[\w$*-]+", _NOT_WRITTEN.sub("", name.replace("->", "."))))


class ImportedNames:
    def __init__(self, facts: FileFacts) -> None:
        self._code = code = ir.load(facts.code)
        bound = (pair for scope in code.scopes.values() for pair in scope.names.items())
        self.aliases = {
            name.rpartition(".")[2]: words for name, value in bound if (words := self._words(value))
        }
        absolute = [each for each in code.imports if each.label != "relative" and each.specifier]
        self.modules = [_NOT_WRITTEN.sub("", each.specifier) for each in absolute]
        whole = (words_of(each.specifier) for each in absolute if each.names in ((), ("*",)))
        self.wildcards = [words for words in whole if words not in self.aliases.values()]
        self.statements = [
            (*words_of(each.specifier), *words_of(name))
            for each in absolute
            for name in each.names or [""]
        ]

    def through_variables(self) -> list[tuple[Words, int]]:
        """Return the calls and reads of what a function imported or made itself, with lines."""
        sites = (*self._code.calls.items(), *self._code.reads.items())
        return [
            (words, line) for at, all_ in sites if (words := self._traced(at)) for _, line in all_
        ]

    def _words(self, index: int) -> Words:
        found = self._code.expressions[index]
        if isinstance(found, ir.Imported) and not found.specifier.startswith("."):
            is_top_package = found.specifier.endswith(":")  # `import a.b` binds `a`.
            return words_of(found.specifier)[: 1 if is_top_package else None]
        if isinstance(found, ir.Either):
            return next(filter(None, map(self._words, found.alternatives)), ())
        if isinstance(found, ir.Member) and (owner := self._words(found.owner)):
            return (*owner, *words_of(found.name))
        return ()

    def _traced(self, index: int) -> Words:
        """Go on through calls, so that `Session().get` is `Session.get`."""
        found = self._code.expressions[index]
        if isinstance(found, ir.Call):
            return self._traced(found.callee)
        if isinstance(found, ir.Member):
            owner = self._traced(found.owner)
            return owner and (*owner, *words_of(found.name))
        return self._words(index) or self.aliases.get(getattr(found, "name", ""), ())
