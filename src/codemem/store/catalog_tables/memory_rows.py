"""The catalog's memories, their files, and their text index."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from codemem.schema.memory import (
    DERIVED,
    FRESH,
    IMPORTED_FROM,
    Filters,
    Grade,
    Place,
    Record,
    ResolvedLink,
    StoredLink,
)
from codemem.schema.rules import RULE
from codemem.schema.targets import Target
from codemem.store.database import LISTED, Database, json_list, pack, prefix_bounds, unpack
from codemem.text.hashing import blake2b
from codemem.text.human_languages import indexed_forms, language_of
from codemem.text.stems import stem
from codemem.text.words import abbreviations, search_words

# `memories` is narrow so that ranking reads few pages; `bodies` holds the rest. `tally` saves
# each question from counting them.
SCHEMA = """
CREATE TABLE IF NOT EXISTS memory_files (
    path TEXT PRIMARY KEY, stamp INTEGER, digest INTEGER, claimed_id TEXT, id TEXT, problem TEXT
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS memory_files_by_claim ON memory_files (claimed_id);
CREATE INDEX IF NOT EXISTS memory_files_by_id ON memory_files (id);
CREATE INDEX IF NOT EXISTS memory_files_with_problems ON memory_files (path) WHERE problem != '';
CREATE TABLE IF NOT EXISTS memories (
    number INTEGER PRIMARY KEY, id TEXT UNIQUE, scope TEXT, type TEXT, category TEXT,
    importance REAL, created_at TEXT, touched_at TEXT, due_at TEXT, expires_at TEXT, done INTEGER,
    status TEXT, length INTEGER, doubt TEXT
);
CREATE TABLE IF NOT EXISTS tally AS SELECT 0 AS memories;
CREATE TABLE IF NOT EXISTS bodies (number INTEGER PRIMARY KEY, record BLOB, links BLOB);
CREATE TABLE IF NOT EXISTS labels (
    label TEXT, memory INTEGER, PRIMARY KEY (label, memory)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS labels_by_memory ON labels (memory);
CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5 (
    text, tokenize = "unicode61 remove_diacritics 2 categories 'L* N* M* Co'"
)
"""
# A bare date stands for that day in the reader's zone.
_WRITTEN_AT = (
    "CASE WHEN created_at LIKE '%T00:00:00Z'"
    " THEN strftime('%Y-%m-%dT%H:%M:%SZ', substr(created_at, 1, 10), 'utc') ELSE created_at END"
)
_MOST_NAMES_OF_COMMIT = 4
_MOST_RANKED = 400
LANGUAGE_LABEL, CAPITALS_LABEL = "language:", "capitals:"
_OWNED_ROWS = {
    "memories": "number",
    "bodies": "number",
    "words": "rowid",
    "labels": "memory",
    "links": "memory",
    "watches": "memory",
    "link_queue": "memory",
}


class MemoryFileRow(NamedTuple):
    path: str
    stamp: int
    digest: int = 0
    claimed_id: str = ""  # The id in the file, which a copy of the file shares.
    id: str = ""
    problem: str = ""


class Entry(NamedTuple):
    """A memory with its links. Its number means something in this catalog only."""

    number: int
    record: Record
    links: list[ResolvedLink]


class MemoryRows:
    def __init__(self, database: Database) -> None:
        self._database = database

    def file_stamps(self) -> dict[str, int]:
        return dict(self._database.run("SELECT path, stamp FROM memory_files"))

    def file(self, path: str) -> MemoryFileRow | None:
        return next(iter(self._files("path = ?", path)), None)

    def file_of(self, memory_id: str) -> str | None:
        return next((row.path for row in self._files("id = ?", memory_id)), None)

    def files_at(self, paths: Iterable[str]) -> list[MemoryFileRow]:
        return self._files(f"path IN {LISTED}", json_list(paths))

    def files_claiming(self, memory_ids: Iterable[str]) -> list[MemoryFileRow]:
        return self._files(f"claimed_id IN {LISTED}", json_list(memory_ids))

    def files_with_problems(self) -> list[MemoryFileRow]:
        return self._files("problem != ''")

    def _files(self, condition: str, *parameters: str) -> list[MemoryFileRow]:
        rows = self._database.run(f"SELECT * FROM memory_files WHERE {condition}", *parameters)
        return list(map(MemoryFileRow._make, rows))

    def put_files(self, rows: Iterable[MemoryFileRow]) -> None:
        self._database.run_many("REPLACE INTO memory_files VALUES (?, ?, ?, ?, ?, ?)", rows)

    def remove_file(self, path: str) -> None:
        self._database.run("DELETE FROM memory_files WHERE path = ?", path)

    def put(self, memories: Iterable[tuple[Record, Iterable[str]]]) -> None:
        """Store memories, each with its casefolded entities, and queue them for linking."""
        by_id = {record.id: (record, entities) for record, entities in memories}
        self.remove(by_id)
        last = self._database.value("SELECT max(number) FROM memories") or 0
        tables: dict[str, list[tuple[Any, ...]]] = {}
        for number, (record, entities) in enumerate(by_id.values(), last + 1):
            for table, row in _rows_of(number, record, entities):
                tables.setdefault(table, []).append(row)
        for table, rows in tables.items():
            marks = ", ".join("?" * len(rows[0]))
            self._database.run_many(f"INSERT INTO {table} VALUES ({marks})", rows)
        self._database.run("UPDATE tally SET memories = memories + ?", len(by_id))

    def remove(self, memory_ids: Iterable[str]) -> None:
        sql = f"SELECT number FROM memories WHERE id IN {LISTED}"
        if numbers := self._database.run(sql, json_list(memory_ids)):
            self._database.run("UPDATE tally SET memories = memories - ?", len(numbers))
            for table, column in _OWNED_ROWS.items():
                self._database.run_many(f"DELETE FROM {table} WHERE {column} = ?", numbers)

    def entries(self, numbers: Iterable[int]) -> list[Entry]:
        """Load memories, in the order asked."""
        wanted = list(numbers)
        sql = f"SELECT * FROM bodies WHERE number IN {LISTED}"
        found = {row[0]: _entry(*row) for row in self._database.run(sql, json_list(wanted))}
        return [found[number] for number in wanted if number in found]

    def all_entries(self) -> Iterator[Entry]:
        sql = "SELECT bodies.* FROM memories JOIN bodies USING (number) ORDER BY id"
        return (_entry(*row) for row in self._database.stream(sql))

    def get(self, memory_id: str) -> Entry | None:
        numbers = self._database.column("SELECT number FROM memories WHERE id = ?", memory_id)
        return next(iter(self.entries(numbers)), None)

    def starting_with(self, id_prefix: str, limit: int) -> list[Entry]:
        sql = "SELECT number FROM memories WHERE id >= ? AND id < ? ORDER BY id LIMIT ?"
        return self.entries(self._database.column(sql, *prefix_bounds(id_prefix), limit))

    def labelled(self, label: str) -> list[Entry]:
        sql = "SELECT memory FROM labels WHERE label = ? ORDER BY memory"
        return self.entries(self._database.column(sql, label))

    def sharing_keys(self, key_prefix: str) -> list[tuple[str, str]]:
        """Return each key that several memories of a scope have, with their ids."""
        sql = (
            "SELECT substr(label, 5), group_concat(id, ' ') FROM labels JOIN memories"
            " ON number = memory WHERE label >= ? AND label < ?"
            " GROUP BY label, scope HAVING count(*) > 1"
        )
        return self._database.run(sql, *prefix_bounds(f"key:{key_prefix}"))

    def written_with(self, words: Iterable[str], limit: int) -> list[Entry]:
        """Return written memories that have all of these search words."""
        sql = (
            "SELECT number FROM words CROSS JOIN memories ON number = words.rowid"
            f" WHERE words MATCH ? AND scope != '{DERIVED}' LIMIT ?"
        )
        expression = " ".join(f'"{stem(word)}"' for word in words)
        return self.entries(self._database.column(sql, expression, limit) if expression else ())

    def most_like(self, words: Iterable[str], filters: Filters, limit: int) -> list[Entry]:
        """Return the memories that best match these search words, and have one of the rarest."""
        condition, parameters = filter_sql(filters)
        sql = (
            "SELECT number FROM words CROSS JOIN memories ON number = words.rowid"
            f" WHERE words MATCH ? AND {condition} ORDER BY rank LIMIT ?"
        )
        if not (phrases := sorted({f'"{stem(word)}"' for word in words})):
            return []
        rare = self._rarest(phrases)
        either, rare_one = " OR ".join(phrases), " OR ".join(rare)
        expression = either if len(rare) == len(phrases) else f"({rare_one}) AND ({either})"
        return self.entries(self._database.column(sql, expression, *parameters, limit))

    def _rarest(self, phrases: list[str]) -> list[str]:
        """Return as many as leave few memories to rank, and at least one that some have."""
        sql = (
            "SELECT (SELECT count(*) FROM (SELECT 1 FROM words WHERE words MATCH value LIMIT ?))"
            " AS holders, value FROM json_each(?) ORDER BY 1, 2"
        )
        rare, ranked = [], 0
        for holders, phrase in self._database.run(sql, _MOST_RANKED, json_list(phrases)):
            if ranked and ranked + holders > _MOST_RANKED:
                break
            rare.append(phrase)
            ranked += holders
        return rare

    def newest(self, filters: Filters, limit: int | None = None) -> list[int]:
        condition, parameters = filter_sql(filters)
        sql = f"SELECT number FROM memories WHERE {condition} ORDER BY created_at DESC, id LIMIT ?"
        return self._database.column(sql, *parameters, -1 if limit is None else limit)

    def among(self, numbers: Iterable[int], filters: Filters) -> list[int]:
        """Return those of the memories that pass the filters, the most important first."""
        condition, parameters = filter_sql(filters)
        sql = (
            f"SELECT number FROM memories WHERE number IN {LISTED} AND {condition}"
            " ORDER BY importance DESC, created_at DESC, id"
        )
        return self._database.column(sql, json_list(numbers), *parameters)

    def count_by(self, column: str, filters: Filters) -> dict[str, int]:
        condition, parameters = filter_sql(filters)
        sql = f"SELECT {column}, count(*) FROM memories WHERE {condition} GROUP BY 1"
        return dict(self._database.run(sql, *parameters))


def filter_sql(filters: Filters) -> tuple[str, list[Any]]:
    """Return a condition on the `memories` table, with its parameters."""
    conditions: list[str] = ["1"]
    parameters: list[Any] = []
    for column, values in (
        ("type", filters.types),
        ("category", filters.categories),
        ("scope", filters.scopes),
        ("memories.status", filters.statuses),
    ):
        if values:
            conditions.append(f"{column} IN ({', '.join('?' * len(values))})")
            parameters += values
    for label in _common_labels(filters.tags, filters.key, filters.context):
        conditions.append("number IN (SELECT memory FROM labels WHERE label = ?)")
        parameters.append(label)
    if filters.entity:
        conditions.append("number IN (SELECT memory FROM labels WHERE label = ?)")
        parameters.append(f"entity:{filters.entity.casefold()}")
    for comparison, bound in ((">=", filters.since), ("<=", filters.until)):
        if bound:
            conditions.append(f"{_WRITTEN_AT} {comparison} ?")
            parameters.append(bound)
    if filters.captured:
        conditions.append("number IN (SELECT memory FROM labels WHERE label = 'captured')")
    if filters.current_at:
        conditions.append(
            "NOT done AND (expires_at IS NULL OR expires_at > ?)"
            " AND NOT EXISTS (SELECT 1 FROM labels WHERE label = 'supersedes:' || id)"
        )
        parameters.append(filters.current_at)
    return " AND ".join(conditions), parameters


def text_label(content: str) -> str:
    """Return the label shared by memories that say the same, case and spacing aside."""
    same = " ".join(content.casefold().split()).rstrip(".")
    return f"text:{blake2b(same.encode(), digest_size=8).hexdigest()}"


def title_label(title: str) -> str:
    return f"title:{title.casefold()}"


def pack_links(links: Iterable[ResolvedLink]) -> bytes:
    return pack([_builtin(link) for link in links])


def _builtin(record: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(_builtin(part) if hasattr(part, "_fields") else part for part in record)


def _rows_of(
    number: int, record: Record, entities: Iterable[str]
) -> Iterator[tuple[str, tuple[Any, ...]]]:
    """Yield a memory's rows, each with its table."""
    text = _searchable(record)
    language = language_of(text)
    words = search_words(text, language)
    narrow = (record.id, record.scope, record.type, record.category, record.importance)
    times = (record.created_at, record.touched_at, record.due_at, record.expires_at)
    yield "memories", (number, *narrow, *times, record.done, FRESH, len(words), "")
    body = tuple(record._replace(links=tuple(map(tuple, record.links))))  # type: ignore[arg-type]
    yield "bodies", (number, pack(body), None)
    yield "words (rowid, text)", (number, " ".join(indexed_forms(words, [language])))
    yield "link_queue", (number, 0)
    labels = {*_labels(record, entities), *([LANGUAGE_LABEL + language] if language else [])}
    yield from (("labels", (label, number)) for label in labels)


def _labels(record: Record, entities: Iterable[str]) -> Iterator[str]:
    yield from (f"entity:{name}" for name in entities)
    if record.captured:
        yield "captured"
    yield from _common_labels(record.tags, record.key, record.context)
    yield from (f"supersedes:{memory_id}" for memory_id in record.supersedes)
    yield text_label(record.content)
    if record.scope != DERIVED:
        yield from (CAPITALS_LABEL + word for word in abbreviations(record.titled_text))
    if IMPORTED_FROM in record.metadata:
        yield IMPORTED_FROM
    if record.rule:
        yield RULE
    if record.title:
        yield title_label(record.title)


def _common_labels(tags: Iterable[str], key: str | None, context: dict[str, str]) -> Iterator[str]:
    yield from (f"tag:{tag.strip().casefold()}" for listed in tags for tag in listed.split(","))
    yield from (f"context:{name}={value}".casefold() for name, value in context.items())
    if key:
        yield f"key:{key}"


def _searchable(record: Record) -> str:
    targets = (Target.parse(link.at) for link in record.links if not link.mention)
    names = [target.symbol or target.path for target in targets]
    if record.scope == DERIVED and len(names) > _MOST_NAMES_OF_COMMIT:
        names = []  # A sweeping commit is about none of them.
    parts = (record.title, record.key, record.content, *record.tags, *record.context.values())
    return " ".join(filter(None, (*parts, *names)))


def _entry(number: int, body: bytes, links: bytes | None) -> Entry:
    record = Record._make(unpack(body))
    resolved = [
        ResolvedLink._make(
            (StoredLink._make(stored), Place._make(at), *rest, grade and Grade._make(grade))
        )
        for stored, at, *rest, grade in (unpack(links) if links else ())
    ]
    stored_links = tuple(map(StoredLink._make, record.links))
    return Entry(number, record._replace(links=stored_links), resolved)
