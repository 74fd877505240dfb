"""The protocol cannot prompt for text, so a new memory is written in a file, like a commit's."""

import re
import shutil
import tempfile
from pathlib import Path

from codemem.project import Project
from codemem.schema.results import Memory
from codemem.text.decoding import decode

_HINT = re.compile(r"<!-- codemem:.{0,1000}?-->", re.DOTALL)


class Draft:
    """Its first save stores a memory, and each later one edits that memory."""

    def __init__(self, project: Project, target: str, name: str) -> None:
        self._project = project
        self._target = target
        self._memory_id: str | None = None
        self._last_tried = self._last_stored = ""
        self.file = Path(tempfile.mkdtemp(prefix="codemem-"), "new-memory.md")
        hint = f"<!-- codemem: Write what to remember about {name} above, and save. -->"
        self.file.write_text(f"\n\n{hint}\n", encoding="utf-8")

    def store_if_saved(self) -> Memory | None:
        text = self._text()
        if not text or text == self._last_tried:
            return None
        self._last_tried = text
        if self._memory_id:
            memory = self._project.memories.edit(self._memory_id, text)
        else:
            memory = self._project.remember(text, at=self._target)
        self._memory_id, self._last_stored = memory.id, text
        return memory

    def discard(self) -> None:
        """Remove the file, unless it holds words that could not be stored."""
        if self._text() in ("", self._last_stored):
            shutil.rmtree(self.file.parent, ignore_errors=True)

    def _text(self) -> str:
        try:
            return _HINT.sub("", decode(self.file.read_bytes())).strip()
        except OSError:
            return ""
