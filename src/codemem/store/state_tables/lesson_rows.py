"""The signs that a conversation has taught something, and the digests that they are seen by."""

from codemem.store.database import Database
from codemem.store.state import LocalState

_SCHEMA = """
CREATE TABLE IF NOT EXISTS lesson_traces (conversation TEXT, kind TEXT, text TEXT, digest INTEGER);
CREATE INDEX IF NOT EXISTS lesson_traces_by_text ON lesson_traces (conversation, kind, text)
"""
_VERSION, _REPLACEMENT = "version", "replacement"  # Their text is a path.
_SIGN, _ASKED = "sign", "asked"


class LessonRows:
    def __init__(self, state: LocalState, conversation: str) -> None:
        self._state, self._conversation = state, conversation

    def versions(self, path: str) -> list[int]:
        """Return the digests that a file has had, the oldest first."""
        return self._digests(_VERSION, path)

    def add_version(self, path: str, digest: int) -> None:
        self._add(_VERSION, path, digest)

    def has_replacement(self, path: str, digest: int) -> bool:
        return digest in self._digests(_REPLACEMENT, path)

    def add_replacement(self, path: str, digest: int) -> None:
        self._add(_REPLACEMENT, path, digest)

    def add_sign(self, sign: str) -> None:
        self._add(_SIGN, sign)

    def clear_signs(self) -> None:
        sql = "DELETE FROM lesson_traces WHERE conversation = ? AND kind = ?"
        self._database.run(sql, self._conversation, _SIGN)

    def take_signs(self) -> list[str]:
        """Return them to only one caller in the whole conversation."""
        sql = "SELECT DISTINCT text FROM lesson_traces WHERE conversation = ? AND kind = ?"
        with self._database.writing():
            signs = self._database.column(sql, self._conversation, _SIGN)
            if not signs or self._digests(_ASKED, ""):
                return []
            self._add(_ASKED, "")
        return signs

    def remove_those_of_old_conversations(self) -> None:
        kept = "SELECT id FROM conversations"
        self._database.run(f"DELETE FROM lesson_traces WHERE conversation NOT IN ({kept})")

    @property
    def _database(self) -> Database:
        return self._state.open(_SCHEMA)

    def _digests(self, kind: str, text: str) -> list[int]:
        sql = "SELECT digest FROM lesson_traces WHERE conversation = ? AND kind = ? AND text = ?"
        return self._database.column(f"{sql} ORDER BY rowid", self._conversation, kind, text)

    def _add(self, kind: str, text: str, digest: int = 0) -> None:
        sql = "INSERT INTO lesson_traces VALUES (?, ?, ?, ?)"
        self._database.run(sql, self._conversation, kind, text, digest)
