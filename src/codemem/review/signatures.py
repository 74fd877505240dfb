"""Finds the calls and overrides that fitted a function as it was, and do not fit it now."""

import re
from collections.abc import Iterator
from functools import cache

from codemem.code.changes import ADDED, BODY, Change
from codemem.code.source_file import SourceFile
from codemem.code.view import place_of
from codemem.graph.leftovers import remnant
from codemem.graph.reader import GraphReader
from codemem.graph.unseen.files import SearchedFiles, names_in
from codemem.indexer.arguments import Arguments, CallSyntax, Parameter, Parameters
from codemem.indexer.source import blotted_source
from codemem.review.base import Base
from codemem.review.fitting import UNTOLD, Misfit, Versions
from codemem.schema import code
from codemem.schema.answers import Remnant
from codemem.schema.code import Definition, Edge, symbol_of
from codemem.schema.memory import Place
from codemem.text.masking import without_blots

_LINES_OF_A_CALL = 3  # In a chain, an edge's line may be above that of the name.


class Signatures:
    def __init__(self, reader: GraphReader) -> None:
        self._reader, self._base, self._code = reader, reader.shared(Base), reader.view.code
        self._files = reader.shared(SearchedFiles)
        self._syntax = cache(
            lambda file: CallSyntax(file.dialect, blotted_source(file.dialect, file.source))
        )
        self.misfits: list[Remnant] = []
        self.narrowed: list[Place] = []  # The functions that some old call would not fit.
        self.unread: list[str] = []  # Those whose parameters could not be read.
        for change in reader.view.changes:
            has_new_heading = change.place.kind == code.FUNCTION and change.change != BODY
            if has_new_heading or (change.place.kind == code.CLASS and change.before):
                self._examine(change)

    def _examine(self, change: Change) -> None:
        path, old_path = change.place.path, change.old_path or change.place.path
        old_file, file = self._base.file(old_path), self._code.source_file(path)
        if not (old_file and file) or file.dialect.is_schema:  # No call of a schema is read.
            return
        versions = self._versions(change, old_file, file)
        if not versions:
            return
        if versions.is_narrower and versions.now.kind == code.FUNCTION:
            self.narrowed.append(place_of(path, versions.now))
        is_hidden = versions.now.access == "private" != versions.old.access
        for source, edge in self._edges_to(path, old_path, versions):
            user = self._code.source_file(source)
            if not user or user.dialect.is_schema:
                continue
            if edge.kind == code.OVERRIDES:
                self._check_override(user, edge.source, versions)
            elif is_hidden and source != path:
                for line in edge.lines:
                    self._add(source, line, versions, Misfit("is now private"), edge)
            elif edge.kind in (code.CALLS, code.USES, code.REFERENCES):
                self._check_calls(user, edge, versions)

    def _versions(self, change: Change, old_file: SourceFile, file: SourceFile) -> Versions | None:
        """The loss of an overload is a new signature of those that are left."""
        symbol = symbol_of(change.place.key)
        olds = [change.before] if change.before else old_file.by_symbol.get(symbol, [])
        overloads = sorted(file.by_symbol.get(symbol, []), key=lambda d: d.key != change.place.key)
        if change.change == ADDED and olds:
            return None
        olds = olds or self._instead_of_constructor(overloads, old_file)
        overloads = overloads or self._instead_of_constructor(olds, file)
        if not (olds and overloads):
            return None
        if change.place.kind == code.CLASS:
            return self._of_class(olds[0], overloads[0], old_file, file)
        if any(_alike(olds[0], each) for each in overloads):
            return None
        before = self._parameters(old_file, olds[0])
        taken = [self._with_declared_defaults(file, each) for each in overloads]
        if not (before and all(taken)):
            self.unread.append(symbol)
            return None
        return Versions(olds[0], overloads[0], before, list(filter(None, taken)))

    def _of_class(
        self, old: Definition, now: Definition, old_file: SourceFile, file: SourceFile
    ) -> Versions | None:
        """One without a constructor takes what its heading lists, or perhaps its fields."""
        members = (
            d for d in (*old_file.definitions, *file.definitions) if d.flags & code.CONSTRUCTOR
        )
        if any(each.symbol.rpartition(".")[0] == now.symbol for each in members):
            return None
        before, taken = self._parameters(old_file, old), self._parameters(file, now)
        if not (before and taken and (before.listed or taken.listed)):
            before, taken = _fields_of(old_file, old), _fields_of(file, now)
        return Versions(old, now, before, [taken]) if before != taken else None

    def _instead_of_constructor(
        self, other: list[Definition], file: SourceFile
    ) -> list[Definition]:
        """A class without a constructor takes nothing, unless something gives it one."""
        if not (other and other[0].flags & code.CONSTRUCTOR):
            return []
        classes = file.by_symbol.get(other[0].symbol.rpartition(".")[0], [])
        place = place_of(file.path, classes[0]) if classes else None
        if not place or classes[0].decorators or self._reader.outside_bases(place, understood=True):
            return []
        return [] if self._reader.steps([place], [code.INHERITS], backward=False) else classes[:1]

    def _parameters(self, file: SourceFile, definition: Definition) -> Parameters | None:
        found: Parameters | None = self._syntax(file).parameters(definition)
        return found

    def _with_declared_defaults(self, file: SourceFile, function: Definition) -> Parameters | None:
        """Where files are included, default values stand in the header."""
        taken, searched = self._parameters(file, function), self._files[file.path]
        if not (taken and "included" in searched.bare_names):
            return taken
        declaration = re.compile(rb"\b%s\s*\(([^;{}]*)\)" % re.escape(function.name.encode()))
        headers = (self._files[path].source for path in searched.paths_imported)
        counts = (each.count(b"=") for text in headers for each in declaration.findall(text))
        first = len(taken.listed) - max(counts, default=0)
        optional = [each._replace(is_optional=True) for each in taken.listed[first:]]
        return taken._replace(listed=[*taken.listed[:first], *optional])

    def _edges_to(self, path: str, old_path: str, versions: Versions) -> list[tuple[str, Edge]]:
        """What no longer fits may have lost its edge, so those of the base count too."""
        symbols = versions.old.symbol, versions.now.symbol
        now = self._reader.catalog.edges.entering([path])
        edges = [(source, edge) for source, edge in now if symbol_of(edge.target) in symbols]
        edges += (
            (source, edge._replace(lines=self._base.lines_now(source, edge)))
            for source, edge in self._base.edges.entering(old_path)
            if symbol_of(edge.target) in symbols
        )
        return list(dict.fromkeys(edges))

    def _check_override(self, user: SourceFile, key: str, versions: Versions) -> None:
        override = user.definition(key)
        taken = self._parameters(user, override) if override else None
        if override and taken and (misfit := versions.of_override(taken)):
            self._add(user.path, override.line, versions, misfit)

    def _check_calls(self, user: SourceFile, edge: Edge, versions: Versions) -> None:
        for line in dict.fromkeys(edge.lines):
            misfits = [
                versions.of_call(each, is_edited=self._is_edited(user, each))
                for each in self._calls_at(user, line, versions.now)
            ]
            is_unread = not misfits and edge.kind == code.CALLS and not versions.are_classes
            if not misfits and versions.old.flags & ~versions.now.flags & code.PROPERTY:
                misfits = [Misfit("is no longer a property")]
            elif is_unread and versions.is_narrower:
                misfits = [UNTOLD]
            # Of namesakes on one line, nothing tells which the edge is for.
            others = max(len(misfits) - edge.lines.count(line), 0)
            if found := [each for each in misfits if each][others:]:
                self._add(user.path, line, versions, found[0], edge)

    def _is_edited(self, user: SourceFile, call: Arguments) -> bool:
        if user.path not in self._base.changed_paths:
            return False
        lines = user.source.split(b"\n")[call.rows.start : call.rows.stop]
        return not self._base.has_text(user.path, b"".join(lines).decode(errors="replace"))

    def _calls_at(self, user: SourceFile, line: int, function: Definition) -> Iterator[Arguments]:
        file, names = self._files[user.path], names_in(function.key)[-1:]
        if function.flags & code.CONSTRUCTOR or function.kind == code.CLASS:
            names = [*names_in(function.key)[-2:], "new", "super", "this"]
        imports = "\n".join(file.import_of.get(name, "") for name in names)
        names += [alias for name, alias in re.findall(r"(\w+) as (\w+)", imports) if name in names]
        spelled = "|".join(map(re.escape, filter(None, names))).encode()
        pattern = re.compile(rb"(?<![\w$])(?:%s)(?![\w$])" % spelled)
        for number in range(line, line + _LINES_OF_A_CALL):
            if matches := list(pattern.finditer(file.source, *file.span_of(number))):
                calls = (self._syntax(user).arguments(*each.span()) for each in matches)
                yield from {each.start: each for each in calls if each}.values()
                return

    def _add(
        self, path: str, line: int, versions: Versions, misfit: Misfit, edge: Edge | None = None
    ) -> None:
        is_unsure = misfit.is_unsure or bool(edge and edge.label == "guess")
        about = versions.now.symbol, without_blots(misfit.reason)
        holder = self._files[path].holder(line)
        self.misfits.append(remnant(self._reader, holder, line, *about, is_unsure))


def _fields_of(file: SourceFile, owner: Definition) -> Parameters:
    """What is given a value, and no type, is a constant."""
    texts = {f.name: file.text(f) for f in file.fields if f.symbol == f"{owner.symbol}.{f.name}"}
    typed = (name for name, text in texts.items() if not re.match(rb"\w+\s*=", text))
    return Parameters([Parameter(name, "", b"=" in texts[name], False) for name in typed])


def _alike(old: Definition, now: Definition) -> bool:
    facts = ("signature", "return_type", "access", "flags")
    return all(getattr(old, each) == getattr(now, each) for each in facts)
