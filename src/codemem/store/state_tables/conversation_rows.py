"""Coding agents' conversations, in local state."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from codemem.store.database import Database
from codemem.store.state import LocalState
from codemem.text.times import timestamp

# A listener is one context window: the agent's own is "", and each subagent has another.
_SCHEMA = """
CREATE TABLE IF NOT EXISTS conversations (
    id TEXT PRIMARY KEY, agent TEXT, worktree TEXT, started_at TEXT, active_at TEXT,
    ended_at TEXT, task TEXT, last_words TEXT
);
CREATE TABLE IF NOT EXISTS conversation_prompts (conversation TEXT, text TEXT);
CREATE TABLE IF NOT EXISTS conversation_edits (
    conversation TEXT, path TEXT, UNIQUE (conversation, path)
);
CREATE TABLE IF NOT EXISTS conversation_memories (
    conversation TEXT, memory TEXT, role TEXT, at TEXT, UNIQUE (conversation, memory, role)
);
CREATE TABLE IF NOT EXISTS conversation_context (
    conversation TEXT, listener TEXT, memory TEXT, was_stale INTEGER, tokens INTEGER,
    PRIMARY KEY (conversation, listener, memory)
) WITHOUT ROWID
"""
_PARTS = ("prompts", "edits", "memories", "context")

# What a conversation did with a memory.
SHOWN = "shown"
WRITTEN = "written"
LEARNED = "learned"


class ConversationRow(NamedTuple):
    id: str
    agent: str
    worktree: str
    started_at: str
    active_at: str
    ended_at: str | None = None
    task: str = ""  # The start of its first request.
    last_words: str = ""  # The start of the agent's last answer.


class Involvement(NamedTuple):
    memory: str
    role: str
    at: str


class Told(NamedTuple):
    """A memory that is in a listener's context."""

    memory: str
    was_stale: bool
    tokens: int


class ConversationRows:
    def __init__(self, state: LocalState) -> None:
        self._state = state

    @property
    def database(self) -> Database:
        return self._state.open(_SCHEMA)

    def get(self, conversation: str) -> ConversationRow | None:
        return next(iter(self._where("id = ?", conversation)), None)

    def all(self) -> list[ConversationRow]:
        return self._where("1 ORDER BY started_at, id") if self._state.exists else []

    def last_with_edits(self, worktree: str, other_than: str) -> ConversationRow | None:
        condition = (
            "worktree = ? AND id != ? AND id IN (SELECT conversation FROM conversation_edits)"
            " ORDER BY active_at DESC, rowid DESC LIMIT 1"
        )
        return next(iter(self._where(condition, worktree, other_than)), None)

    def _where(self, condition: str, *parameters: str) -> list[ConversationRow]:
        sql = f"SELECT {', '.join(ConversationRow._fields)} FROM conversations WHERE {condition}"
        return list(map(ConversationRow._make, self.database.run(sql, *parameters)))

    def put(self, row: ConversationRow) -> None:
        columns, marks = ", ".join(row._fields), ", ".join("?" * len(row))
        self.database.run(f"REPLACE INTO conversations ({columns}) VALUES ({marks})", *row)

    def remove_older_than(self, time: str) -> None:
        for old in self._where("active_at < ?", time):
            self.database.run("DELETE FROM conversations WHERE id = ?", old.id)
            for part in _PARTS:
                self._clear(part, old.id)

    def add_prompt(self, conversation: str, text: str) -> None:
        self.database.run("INSERT INTO conversation_prompts VALUES (?, ?)", conversation, text)

    def prompts(self, conversation: str) -> list[str]:
        """Return the prompts that wait to be learned from."""
        sql = "SELECT text FROM conversation_prompts WHERE conversation = ? ORDER BY rowid"
        return self.database.column(sql, conversation)

    def remove_prompts(self, conversation: str, texts: Iterable[str]) -> None:
        sql = "DELETE FROM conversation_prompts WHERE conversation = ? AND text = ?"
        with self.database.writing():
            self.database.run_many(sql, [(conversation, text) for text in texts])

    def add_edits(self, conversation: str, paths: Iterable[str]) -> None:
        rows = [(conversation, path) for path in paths]
        self._add("INSERT OR IGNORE INTO conversation_edits VALUES (?, ?)", rows)

    def edits(self, conversation: str) -> list[str]:
        sql = "SELECT path FROM conversation_edits WHERE conversation = ? ORDER BY rowid"
        return self.database.column(sql, conversation)

    def involve(self, conversation: str, role: str, memories: Iterable[str]) -> None:
        sql = "INSERT OR IGNORE INTO conversation_memories VALUES (?, ?, ?, ?)"
        self._add(sql, [(conversation, memory, role, timestamp()) for memory in memories])

    def involvements(self, conversation: str) -> list[Involvement]:
        sql = "SELECT memory, role, at FROM conversation_memories WHERE conversation = ?"
        rows = self.database.run(f"{sql} ORDER BY rowid", conversation)
        return list(map(Involvement._make, rows))

    def tell(self, conversation: str, listener: str, told: Told) -> None:
        sql = (
            "INSERT INTO conversation_context VALUES (?, ?, ?, ?, ?)"
            " ON CONFLICT (conversation, listener, memory)"
            " DO UPDATE SET was_stale = excluded.was_stale, tokens = tokens + excluded.tokens"
        )
        self.database.run(sql, conversation, listener, *told)

    def told(self, conversation: str, listener: str) -> dict[str, Told]:
        sql = (
            "SELECT memory, was_stale, tokens FROM conversation_context"
            " WHERE conversation = ? AND listener = ?"
        )
        return {row[0]: Told._make(row) for row in self.database.run(sql, conversation, listener)}

    def clear_context(self, conversation: str) -> None:
        self._clear("context", conversation)
        self.begin_context()

    def begin_context(self) -> None:
        self._state.renew_version("context")

    def newest_context(self) -> str:
        """Return a token that changes whenever some agent's context starts afresh."""
        return self._state.version("context")

    def going_on(self, agent: str, worktree: str, since: str) -> list[str]:
        where = "agent = ? AND worktree = ? AND active_at > ? AND ended_at IS NULL"
        rows = self._state.read("conversations", "id", where, agent, worktree, since)
        return [conversation for (conversation,) in rows]

    def _add(self, sql: str, rows: Sequence[Sequence[str]]) -> None:
        """Add rows that the graph shows."""
        if rows:
            with self.database.writing():
                self.database.run_many(sql, rows)
                self._state.mark_graph_changed()

    def _clear(self, part: str, conversation: str) -> None:
        self.database.run(f"DELETE FROM conversation_{part} WHERE conversation = ?", conversation)
