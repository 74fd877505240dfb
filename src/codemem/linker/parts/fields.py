"""The fields, attributes and enum members of a source file, as `Check.n_pings`."""

from textwrap import dedent

from codemem.code import fingerprints
from codemem.code.source_file import UNMODIFIED, SourceFile
from codemem.code.view import CodeView
from codemem.indexer.source import masked_source
from codemem.linker.anchor_text import Anchor
from codemem.linker.bearing import uses_mark
from codemem.linker.bearing.used_code import used_at
from codemem.linker.kinds.parts import PartKind
from codemem.linker.names import dotted, find_among, find_field
from codemem.linker.nearness import files_around, nearest
from codemem.linker.parts.part import Part, PartFile, UnreadableError
from codemem.schema.code import FIELD
from codemem.schema.memory import Place
from codemem.schema.targets import Target

_FILES_AROUND = 6


class FieldFile(PartFile):
    kind = FIELD
    telling_size = 7

    def __init__(self, path: str, raw: bytes, code: CodeView) -> None:
        super().__init__(path, raw, code)
        if not (file := SourceFile.of(path, raw, code.memos)):
            raise UnreadableError("it is not source code")
        self._file = file
        self._fields = {field.key: field for field in file.fields}
        self.parts = [
            Part(f.key, f.name, f.symbol.rpartition(".")[0], f.symbol, f.line, f.last_line)
            for f in self._fields.values()
        ]

    @staticmethod
    def reads(path: str) -> bool:
        return True  # Even a script without a suffix may.

    @classmethod
    def files_near(cls, path: str, name: str, most: int, code: CodeView) -> list[str]:
        named = {place.path for place in code.fields_named(name)}
        paths = [*nearest(path, named, most), *files_around(path, code, _FILES_AROUND)]
        return [other for other in dict.fromkeys(paths) if other != path][:most]

    def content(self, part: Part) -> str:
        field = self._fields[part.key]
        forms = self._file.normal_forms(field)
        tokens = forms[0 if self.reading else -1][0]
        words = [token.decode(errors="replace") for token in tokens]
        return " ".join("_" if word.lstrip("$@:") == part.name else word for word in words)

    def hash(self, part: Part) -> str:
        mark = self._file.modifiers_mark(self._fields[part.key]) if self.reading else UNMODIFIED
        return fingerprints.of_text(self.content(part) + ("" if mark == UNMODIFIED else mark))

    def shown(self, part: Part) -> str:
        """Leave out what shares its lines, as an enum's other members may, unless it counts."""
        field, source = self._fields[part.key], self._file.source
        if self._file.modifiers(field):
            lines = self._file.shown_lines[field.first_line - 1 : field.last_line]
            return self._file.among_modifiers(field, dedent("\n".join(lines)))
        before = source[source.rfind(b"\n", 0, field.start_byte) + 1 : field.start_byte]
        text = (before if before.isspace() else b"") + self._file.text(field)
        return masked_source(self._file.dialect, dedent(text.decode(errors="replace")))


class FirstFieldFile(FieldFile):
    reading = ""


class FieldKind(PartKind):
    def find(self, target: Target, code: CodeView) -> list[Place]:
        return find_among(code.fields_in(target.path), _plain(target.key)) if target.symbol else []

    def describe(self, place: Place, code: CodeView) -> Anchor:
        return super().describe(place, code)._replace(uses=uses_mark.written(used_at(place, code)))

    def find_by_name(self, name: str, code: CodeView) -> list[Place]:
        return find_field(_plain(name), code)


def _plain(name: str) -> str:
    """Drop the sign of PHP's `Cart::$items` and Ruby's `Cart.@items`."""
    return dotted(name).replace(".$", ".").replace(".@", ".")


KIND = FieldKind(FieldFile, FirstFieldFile)
