"""Watches a conversation for signs of a lesson, and asks once that it be written down."""

import zlib
from collections.abc import Collection, Iterable
from contextlib import suppress

from codemem.api.core import Core
from codemem.store.state_tables.lesson_rows import LessonRows
from codemem.text.display import first_few, inert

_LARGEST_FILE = 2_000_000
_MOST_SIGNS = 3


class Lessons:
    def __init__(self, core: Core, conversation: str) -> None:
        self._workspace = core.workspace
        self._rows = LessonRows(core.state, conversation)

    def tidy(self) -> None:
        self._rows.remove_those_of_old_conversations()

    def look_at(self, paths: Iterable[str], edited: Collection[str] = ()) -> None:
        """An edited file that is again as it once was shows that an edit was taken back."""
        for path in paths:
            with suppress(OSError):
                digest = zlib.crc32(self._workspace.read(path, _LARGEST_FILE))
                earlier = self._rows.versions(path)
                if earlier[-1:] != [digest]:
                    self._rows.add_version(path, digest)
                    if digest in earlier and path in edited:
                        self._taken_back(path)

    def note_replacement(self, path: str, old: str, new: str) -> None:
        """One edit may be taken back while others to the same file stay."""
        if old != new:
            if self._rows.has_replacement(path, zlib.crc32(f"{new}\0{old}".encode())):
                self._taken_back(path)
            self._rows.add_replacement(path, zlib.crc32(f"{old}\0{new}".encode()))

    def note_breach(self, memory_id: str) -> None:
        self._rows.add_sign(f"rule {memory_id} was broken")

    def note_written(self) -> None:
        """An agent that writes a note by itself need not be asked for one."""
        self._rows.clear_signs()

    def request(self) -> str:
        """Return the request if it is due. It is due once at most."""
        settings = self._workspace.settings
        if not (settings.hook_budget and settings.hook_capture):
            return ""
        if not (signs := self._rows.take_signs()):
            return ""
        from codemem.agent.procedures import RECORD_LESSON

        seen = inert(first_few(signs, _MOST_SIGNS))
        occasion = f"In this conversation {seen}, so codemem asks once, for when the task is done:"
        return RECORD_LESSON.request(f"{occasion}\n")

    def _taken_back(self, path: str) -> None:
        self._rows.add_sign(f"an edit to {path} was taken back")
