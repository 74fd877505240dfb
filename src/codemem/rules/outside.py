"""Finds where a file uses a name from outside the project, however it was imported.

The graph has no edges to such code, so this reads the source: each chain of names, with its head
replaced by what the file imported under that name.
"""

import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from functools import cached_property

from codemem.graph.reader import GraphReader
from codemem.graph.unseen.files import SearchedFile, SearchedFiles, names_in
from codemem.indexer import surroundings
from codemem.indexer.imported_names import ImportedNames, Words, words_of
from codemem.rules.rule import Use
from codemem.schema.code import UNSURE_CALLS
from codemem.store.catalog_tables.file_rows import unpack_code
from codemem.text.spelling import word_for

_WORD = rb"[\w$\x80-\xff]++"
_JOINT = rb"(?:\s*\n\s*)?(?:[?&!]?\.|\??->|::|\\)(?:\n\s*)?"
_CHAIN = re.compile(rb"(?P<member>(?<!\.)(?:\.|->))?%s(?:%s%s)*+" % (_WORD, _JOINT, _WORD))
_UNKNOWN = "?"  # Heads a chain that goes on from some other expression.
_OWN_RECEIVERS = ("self", "this", "$this", "cls", _UNKNOWN)


def outside_uses(
    reader: GraphReader, names: Iterable[str], paths: Iterable[str] | None = None
) -> Iterator[Use]:
    """Without `paths`, in the whole project. An import counts where a file has no other use."""
    files = reader.shared(SearchedFiles)
    for name in names:
        wanted = words_of(name)
        spelled = max(wanted[-1].split("*"), key=len) or max(name.split("*"), key=len).strip(".:")
        telling = (words_of(spelled) or ("",))[-1]
        for path in _paths_spelling(reader, telling, wanted) if paths is None else paths:
            file = files[path]
            if file.dialect and not file.is_schema and telling.encode() in file.source:
                yield from _Search(reader, file, name).uses()


def imported_names(reader: GraphReader, source_path: str) -> ImportedNames:
    files = reader.catalog.files
    digest = files.digests([source_path])[source_path]
    return ImportedNames(unpack_code(files.packed_code(digest), ""))


def _paths_spelling(reader: GraphReader, word: str, wanted: Words) -> list[str]:
    if word in wanted and word.isalnum() and word_for(word):
        return reader.view.words.paths_with([word_for(word)])
    return [row.path for row in reader.catalog.files.sources()]


class _Search:
    def __init__(self, reader: GraphReader, file: SearchedFile, name: str) -> None:
        self._reader, self._file, self._name, self._wanted = reader, file, name, words_of(name)

    def uses(self) -> list[Use]:
        found = list(self._in_chains())
        sure_lines = {use.line for use in found if use.is_sure}
        for words, line in self._imported.through_variables():
            is_whole = _fit(self._wanted, words[-len(self._wanted) :]) and len(self._wanted) > 1
            if is_whole and line not in sure_lines:
                sure_lines.add(line)
                found = [use for use in found if use.line != line] + [self._use(line)]
        return sorted(found if sure_lines else [*found, *self._imports()])

    @cached_property
    def _imported(self) -> ImportedNames:
        return imported_names(self._reader, self._file.path)

    def _in_chains(self) -> Iterator[Use]:
        file, last = self._file, self._wanted[-1]
        for chain in _CHAIN.finditer(file.source):
            parts = list(re.compile(_WORD).finditer(file.source, *chain.span()))
            words = tuple(part[0].decode(errors="replace") for part in parts)
            if words[0] not in self._imported.aliases and not any(_fits(last, w) for w in words):
                continue
            head = (_UNKNOWN,) if chain["member"] else ()
            if match := self._match((*head, *words), file.line_at(chain.start())):
                position, is_sure = match
                part = parts[max(position - len(head), 0)]
                yield from self._if_code(part, is_sure=is_sure)

    def _match(self, words: Words, line: int) -> tuple[int, bool] | None:
        """Return the position of the word that ends the name, and whether it surely is that."""
        wanted, (head, *rest) = self._wanted, words
        size = len(wanted)
        if wanted[0] == "*":  # A member of anything.
            return _position(wanted, words, range(len(words)))
        is_variable = head in _OWN_RECEIVERS or self._is_local(head, line)
        if not is_variable and (origin := self._imported.aliases.get(head)):
            is_own = any(origin[-1] in words_of(path)[-2:] for path in self._file.paths_used)
            found = _position(wanted, (*origin, *rest), range(1 if is_own else len(origin)))
            return found and (max(found[0] - len(origin) + 1, 0), True)
        if is_variable:
            return self._on_a_variable(words)
        for module in self._imported.wildcards:
            if len(module) < size and _fit(wanted, (*module, *words)[:size]):
                return size - len(module) - 1, True
        if found := _position(wanted, words, range(len(words) if size > 1 else 1)):
            return found
        # A language brings some names by itself, as `System.exit` of `java.lang.System.exit`.
        endings = (wanted[start:] for start in range(1, size - 1))
        return next(((len(e) - 1, True) for e in endings if _fit(e, words[: len(e)])), None)

    def _on_a_variable(self, words: Words) -> tuple[int, bool] | None:
        """It may hold an object of the class that is named, if the file knows that class."""
        wanted = self._wanted
        owner = wanted[-2] if len(wanted) > 1 else ""
        if owner[:1].isupper() and owner in self._imported.aliases and wanted[-1] in words[1:]:
            return words.index(wanted[-1], 1), False
        return None

    def _is_local(self, name: str, line: int) -> bool:
        is_import = name in self._imported.aliases and not self._file.holder(line).key
        return name.startswith("$") or (self._file.has_variable(name, line) and not is_import)

    def _if_code(self, part: re.Match[bytes], *, is_sure: bool) -> Iterator[Use]:
        file, word = self._file, part[0].decode(errors="replace")
        line = file.line_at(part.start())
        if word in file.names_by_line.get(line, ()) or self._is_the_projects(word, line):
            return
        role = file.surroundings.at(*part.span()).role if file.surroundings else ""
        if role in (surroundings.NAME, surroundings.MEMBER):
            # The first that is seen of an imported name is its import, whatever the syntax.
            is_import = word in self._imported.aliases and file.source.find(part[0]) == part.start()
            yield self._use(line, is_sure=is_sure)._replace(is_import=is_import)
        elif role == surroundings.TEXT and len(self._wanted) > 1:
            yield self._use(line, is_sure=False)

    def _is_the_projects(self, word: str, line: int) -> bool:
        edges = self._file.edges_by_line.get(line, ())
        return any(word in names_in(e.target) and e.label not in UNSURE_CALLS for e in edges)

    def _imports(self) -> Iterator[Use]:
        size, file = len(self._wanted), self._file
        statements = (*self._imported.statements, *self._imported.aliases.values())
        if words := next((each for each in statements if _fit(self._wanted, each[:size])), None):
            spelled = re.finditer(rb"\b%s\b" % re.escape(words[size - 1].encode()), file.source)
            for found in spelled:
                if (
                    file.surroundings
                    and file.surroundings.at(*found.span()).role != surroundings.COMMENT
                ):
                    yield self._use(file.line_at(found.start()))._replace(is_import=True)
                    return

    def _use(self, line: int, *, is_sure: bool = True) -> Use:
        return Use(self._file.path, line, self._name, is_sure)


def _position(wanted: Words, words: Words, starts: range) -> tuple[int, bool] | None:
    size = len(wanted)
    ends = (start + size - 1 for start in starts if _fit(wanted, words[start : start + size]))
    return next(((end, True) for end in ends), None)


def _fit(wanted: Words, words: Words) -> bool:
    return len(wanted) == len(words) and all(map(_fits, wanted, words))


def _fits(wanted: str, word: str) -> bool:
    return fnmatchcase(word, wanted) if "*" in wanted else wanted == word
