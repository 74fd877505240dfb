"""The keys of settings files."""

from codemem.code.view import CodeView
from codemem.linker.kinds.parts import PartKind
from codemem.linker.names import find_among
from codemem.linker.parts.keys import FirstKeyFile, KeyFile
from codemem.schema.memory import Place
from codemem.schema.targets import Target


class KeyKind(PartKind):
    def find(self, target: Target, code: CodeView) -> list[Place]:
        file = KeyFile.on_disk(target.path, code) if target.symbol else None
        return find_among(list(map(file.place, file.parts)), target.key) if file else []


KIND = KeyKind(KeyFile, FirstKeyFile)
