"""Functions, classes, constants and type aliases."""

from collections.abc import Collection
from textwrap import dedent

from codemem.code.source_file import SourceFile, innermost
from codemem.code.view import CodeView, place_of
from codemem.linker.anchor_text import Anchor
from codemem.linker.describing import describe_definition
from codemem.linker.following.sought import Sought
from codemem.linker.hidden import error_hiding
from codemem.linker.kinds.kind import Excerpt, TargetKind, as_anchored
from codemem.linker.names import dotted, find_among, find_by_name
from codemem.schema.code import CLASS, FUNCTION, Definition
from codemem.schema.memory import CHANGED, FRESH, MISSING, MOVED, Place, ResolvedLink, StoredLink
from codemem.schema.targets import Target


class DefinitionKind(TargetKind):
    def find(self, target: Target, code: CodeView) -> list[Place]:
        if target.line is not None:
            return _at_line(target.path, target.line, code)
        return find_among(code.defined_in(target.path), dotted(target.key))

    def find_by_name(self, name: str, code: CodeView) -> list[Place]:
        return find_by_name(dotted(name), code)

    def describe(self, place: Place, code: CodeView) -> Anchor:
        return describe_definition(place, code)

    def locate(self, stored: StoredLink, anchor: Anchor, code: CodeView) -> ResolvedLink | None:
        target = Target.parse(stored.at)
        if not (anchor.hash and target.symbol):
            return None
        sought = Sought(target.path, target.key, anchor)
        file = code.source_file(sought.path) if code.listed_at(sought.path) else None
        holder = sought.holder_in(file)
        if file and holder and sought.is_unchanged_as(file, holder):
            return ResolvedLink(stored, place_of(file.path, holder), FRESH)

        from codemem.linker.following.definitions import follow

        verdict = follow(sought, file, holder, code)
        # In a file that does not parse, a piece of the code can look like an heir to it.
        if not holder and verdict.path == target.path and error_hiding(target, anchor, code):
            return ResolvedLink(stored, Place(*target), MISSING)
        file = code.source_file(verdict.path) if verdict.is_found else None
        if not file or not (found := file.definition(verdict.key)):
            last_seen = Place(verdict.path, verdict.key)
            return ResolvedLink(stored, last_seen, MISSING, verdict.candidates)
        status = MOVED if sought.is_unchanged_as(file, found) else CHANGED
        return ResolvedLink(stored, place_of(file.path, found), status)

    def may_have_moved_to(
        self, paths: Collection[str], target: Target, anchor: Anchor, code: CodeView
    ) -> bool:
        from codemem.linker.following.arrivals import may_have_come

        return may_have_come(Sought(target.path, target.key, anchor), paths, code)

    def excerpts(
        self, target: Target, anchor: Anchor | None, raw: bytes, code: CodeView
    ) -> list[Excerpt]:
        if not (file := SourceFile.of(target.path, raw, code.memos)):
            return []
        overloads = sorted(file.by_symbol.get(target.symbol, ()), key=lambda d: d.key != target.key)
        return [
            Excerpt(
                as_anchored(file.whole_hashes(one), anchor),
                _shown(file, one),
                one.first_line,
                one.last_line,
            )
            for one in overloads
        ]


def _at_line(path: str, line: int, code: CodeView) -> list[Place]:
    row = code.catalog.files.get(path)
    if line < 1 or (row and row.digest and line > max(row.lines, 1)):
        return []
    definition = innermost(code.outline(path), line)
    return [place_of(path, definition) if definition else Place(path)]


def _shown(file: SourceFile, definition: Definition) -> str:
    """Return a definition's text. A class's comes without its methods' bodies, as its hash does."""
    lines = dict(enumerate(file.shown_lines, 1))
    for inner in file.definitions if definition.kind == CLASS else ():
        is_inside = definition.line < inner.line <= definition.last_line
        if is_inside and inner.kind == FUNCTION and inner.line in lines:
            indent = lines[inner.line].removesuffix(lines[inner.line].lstrip())
            for number in range(inner.line, inner.last_line + 1):
                lines.pop(number, None)
            lines[inner.line] = f"{indent}{inner.signature} …"
    numbers = range(definition.first_line, definition.last_line + 1)
    own = dedent("\n".join(lines[number] for number in numbers if number in lines))
    return file.among_modifiers(definition, own)


KIND = DefinitionKind()
