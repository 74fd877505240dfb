"""The code that is being traced, as it stood at one time."""

from dataclasses import dataclass, replace

from codemem.code.memos import Memos
from codemem.code.source_file import SourceFile
from codemem.schema.code import Definition


@dataclass(frozen=True, slots=True)
class Version:
    """A whole file, a span of lines in it, or a definition. Lines count from 0."""

    path: str
    blob: str
    lines: list[bytes]  # Of the whole file.
    span: range | None = None
    symbol: str = ""
    # For a definition, the lines that name what holds it, and last the one that names it.
    name_lines: tuple[int, ...] = ()

    @property
    def text(self) -> list[bytes]:
        return self.lines if self.span is None else self.lines[self.span.start : self.span.stop]

    @property
    def name(self) -> str:
        return self.symbol.rpartition(".")[2]

    def is_same_as(self, other: "Version") -> bool:
        return (self.path, self.symbol, self.text) == (other.path, other.symbol, other.text)

    def parsed(self, memos: Memos) -> SourceFile | None:
        return SourceFile.of(self.path, b"\n".join([*self.lines, b""]), memos)

    def narrowed_to(self, definition: Definition, among: list[Definition]) -> "Version":
        named = [definition]
        while named[0].parent >= 0:
            named.insert(0, among[named[0].parent])
        return replace(
            self,
            span=range(definition.first_line - 1, definition.last_line),
            symbol=definition.symbol,
            name_lines=tuple(each.line - 1 for each in named),
        )
