"""The sections of Markdown files."""

from urllib.parse import unquote

from codemem.code.view import CodeView
from codemem.linker.kinds.parts import PartKind
from codemem.linker.parts.sections import FirstSectionFile, SectionFile, slug_of
from codemem.schema.memory import Place
from codemem.schema.targets import Target


class SectionKind(PartKind):
    def find(self, target: Target, code: CodeView) -> list[Place]:
        if not (file := SectionFile.on_disk(target.path, code) if target.symbol else None):
            return []
        slug = "#" + slug_of(unquote(target.key))
        name, _, repeat = slug.rpartition("-")  # GitHub calls the second "Setup" `#setup-1`.
        is_repeat = repeat.isdecimal() and len(repeat) < 9
        keys = [target.key, slug, *([f"{name}#{int(repeat) + 1}"] if is_repeat else [])]
        return [file.place(file.by_key[key]) for key in keys if key in file.by_key][:1]


KIND = SectionKind(SectionFile, FirstSectionFile)
