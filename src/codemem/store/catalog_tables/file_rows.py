"""The catalog's files, their facts by content, and their definitions and fields by name."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from codemem.schema.code import TEST, Definition, FileFacts, spans_of
from codemem.schema.errors import DamagedCacheError
from codemem.schema.memory import Place
from codemem.store.database import LISTED, PAIRS, Database, json_list, pack, prefix_bounds, unpack

SCHEMA = """
CREATE TABLE IF NOT EXISTS files (
    path TEXT PRIMARY KEY, stamp INTEGER, digest TEXT, language TEXT, size INTEGER,
    lines INTEGER, modified REAL, namespace TEXT, problem TEXT, is_test INTEGER, name TEXT
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS files_by_name ON files (name);
CREATE INDEX IF NOT EXISTS files_by_digest ON files (digest);
CREATE TABLE IF NOT EXISTS facts (digest TEXT PRIMARY KEY, outline BLOB, code BLOB);
CREATE TABLE IF NOT EXISTS definitions (
    path TEXT, key TEXT, kind TEXT, line INTEGER, name TEXT, flags INTEGER,
    PRIMARY KEY (path, key)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS definitions_by_name ON definitions (name);
CREATE TABLE IF NOT EXISTS fields (
    path TEXT, key TEXT, kind TEXT, line INTEGER, name TEXT, flags INTEGER,
    PRIMARY KEY (path, key)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS fields_by_name ON fields (name)
"""
# Fields are kept apart, so that a function's bare name stays its own.
_NAMED_TABLES = ("definitions", "fields", "routes")


class FileRow(NamedTuple):
    """A file of the project. Only indexed source files have a digest."""

    path: str
    stamp: int
    digest: str = ""
    language: str = ""
    size: int = 0
    lines: int = 0
    modified: float = 0
    namespace: str = ""
    problem: str = ""  # Why it was skipped or, with a digest, only partly read.
    is_test: bool = False


_COLUMNS = ", ".join(FileRow._fields)
PackedFacts = tuple[bytes, bytes]


def pack_facts(facts: FileFacts) -> PackedFacts:
    """Pack the outline apart from the resolver's input, which is larger and seldom needed."""
    definitions = [tuple(definition) for definition in facts.definitions]
    fields = [tuple(field) for field in facts.fields]
    outline = (definitions, fields, facts.reminders, facts.namespace, facts.problem)
    rest = (facts.variables, facts.may_hold_secrets)
    return pack((*outline, *rest)), pack((facts.code, spans_of(facts)))


def unpack_code(packed: bytes, namespace: str) -> FileFacts:
    code, spans = unpack(packed)
    return FileFacts([], [], namespace, "", code, spans=spans)


def unpack_outline(outline: bytes) -> FileFacts:
    definitions, fields, reminders, namespace, problem, *rest = unpack(outline)
    definitions, fields = (list(map(Definition._make, rows)) for rows in (definitions, fields))
    return FileFacts(definitions, reminders, namespace, problem, None, fields, (), *rest)


class FileRows:
    def __init__(self, database: Database) -> None:
        self._database = database
        # Linking one memory asks for the same file several times.
        self.outline = lru_cache(maxsize=32)(self._read_outline)

    def stamps(self, paths: Iterable[str] | None = None) -> dict[str, int]:
        if paths is None:
            return dict(self._database.run("SELECT path, stamp FROM files"))
        sql = f"SELECT path, stamp FROM files WHERE path IN {LISTED}"
        return dict(self._database.run(sql, json_list(paths)))

    def sum_of_stamps(self) -> int:
        """Return a number that changes with any of them."""
        return int(self._database.value("SELECT total(stamp % 4294967291) FROM files"))

    def digests(self, paths: Iterable[str]) -> dict[str, str]:
        sql = f"SELECT path, digest FROM files WHERE path IN {LISTED}"
        return dict(self._database.run(sql, json_list(paths)))

    def get(self, path: str) -> FileRow | None:
        return next(iter(self._rows("path = ?", path)), None)

    def sources(self) -> list[FileRow]:
        """Return the indexed source files, in path order."""
        return self._rows("+digest != ''")

    def sources_under(self, folder: str) -> list[FileRow]:
        return self._rows("+digest != '' AND path > ? AND path < ?", *prefix_bounds(folder))

    def paths_not_read(self) -> list[str]:
        return self._database.column("SELECT path FROM files WHERE +digest = '' ORDER BY path")

    def with_problems(self) -> list[FileRow]:
        return self._rows("problem != ''")

    def _rows(self, condition: str, *parameters: str) -> list[FileRow]:
        sql = f"SELECT {_COLUMNS} FROM files WHERE {condition} ORDER BY path"
        return list(map(FileRow._make, self._database.run(sql, *parameters)))

    def paths_matching(self, name_pattern: str) -> list[str]:
        """Return the paths whose last part matches a glob pattern."""
        sql = "SELECT path FROM files WHERE name GLOB ? ORDER BY path"
        return self._database.column(sql, name_pattern)

    def paths_named(self, name: str) -> list[str]:
        return self._database.column("SELECT path FROM files WHERE name = ? ORDER BY path", name)

    def paths_under(self, folder: str, limit: int = -1) -> list[str]:
        sql = "SELECT path FROM files WHERE path > ? AND path < ? ORDER BY path LIMIT ?"
        return self._database.column(sql, *prefix_bounds(folder), limit)

    def first_sources_under(self, folder: str, limit: int) -> list[str]:
        sql = "SELECT path FROM files WHERE path > ? AND path < ? AND +digest != '' LIMIT ?"
        return self._database.column(sql, *prefix_bounds(folder), limit)

    def paths_through(self, folder_name: str) -> list[str]:
        sql = "SELECT path FROM files WHERE instr('/' || path, ?)"
        return self._database.column(sql, f"/{folder_name}/")

    def named(self, name: str, under: str = "", holding: str = "", limit: int = -1) -> list[Place]:
        """Their path starts with `under`, and it or their key has `holding` in it."""
        sql = (
            "SELECT path, key, kind, line FROM definitions WHERE name = ?1 AND path >= ?2"
            " AND path < ?3 AND (instr(path, ?4) OR instr(key, ?4)) ORDER BY path, line LIMIT ?5"
        )
        rows = self._database.run(sql, name, *prefix_bounds(under), holding, limit)
        return list(map(Place._make, rows))

    def defines(self, name: str) -> bool:
        return bool(self._database.value("SELECT 1 FROM definitions WHERE name = ? LIMIT 1", name))

    def defines_several(self, name: str) -> bool:
        sql = "SELECT 1 FROM definitions WHERE name = ? LIMIT 1 OFFSET 1"
        return bool(self._database.value(sql, name))

    def fields_named(self, name: str) -> list[Place]:
        sql = "SELECT path, key, kind, line FROM fields WHERE name = ? ORDER BY path, line"
        return list(map(Place._make, self._database.run(sql, name)))

    def fields_in(self, path: str) -> list[Place]:
        sql = "SELECT path, key, kind, line FROM fields WHERE path = ? ORDER BY line, key"
        return list(map(Place._make, self._database.run(sql, path)))

    def containing(self, text: str) -> list[Place]:
        """Return the sources and definitions whose path or key holds some lower-case text."""
        sql = "SELECT path FROM files WHERE instr(lower(path), ?) AND +digest != ''"
        paths = self._database.column(sql, text)
        sql = "SELECT path, key, kind, line FROM definitions WHERE instr(lower(key), ?)"
        return [*map(Place, paths), *map(Place._make, self._database.run(sql, text))]

    def defined_in(self, path: str) -> list[Place]:
        sql = "SELECT path, key, kind, line FROM definitions WHERE path = ? ORDER BY line, key"
        return list(map(Place._make, self._database.run(sql, path)))

    def flags_of(self, keys: Iterable[tuple[str, str]]) -> dict[Place, int]:
        """Return the definitions and fields at these paths and keys, with their flags."""
        pairs = json_list(keys)
        return {
            Place._make(row[:4]): row[4]
            for table in _NAMED_TABLES
            for row in self._database.run(
                f"SELECT path, key, kind, line, flags FROM {table} WHERE (path, key) IN {PAIRS}",
                pairs,
            )
        }

    def has_test_case(self, path: str) -> bool:
        sql = f"SELECT 1 FROM definitions WHERE path = ? AND flags & {TEST} LIMIT 1"
        return bool(self._database.value(sql, path))

    def are_tests(self, paths: Iterable[str]) -> dict[str, bool]:
        """Answer for those of the paths that are indexed source files."""
        sql = f"SELECT path, is_test FROM files WHERE path IN {LISTED} AND +digest != ''"
        return {path: bool(is_test) for path, is_test in self._database.run(sql, json_list(paths))}

    def definition(self, path: str, key: str) -> Place | None:
        """Return the definition or field with a key."""
        sql = "SELECT path, key, kind, line FROM {} WHERE path = ?1 AND key = ?2"
        rows = self._database.run(" UNION ALL ".join(map(sql.format, _NAMED_TABLES)), path, key)
        return next(map(Place._make, list(rows)), None)

    def names(self) -> list[str]:
        return self._database.column("SELECT DISTINCT name FROM definitions")

    def count(self) -> int:
        return int(self._database.value("SELECT count(*) FROM files"))

    def count_by_kind(self) -> dict[str, int]:
        return dict(self._database.run("SELECT kind, count(*) FROM definitions GROUP BY 1"))

    def count_by_language(self) -> dict[str, int]:
        sql = "SELECT language, count(*) FROM files WHERE +digest != '' GROUP BY 1 ORDER BY 2 DESC"
        return dict(self._database.run(sql))

    def has_facts(self, digest: str) -> bool:
        return bool(self._database.value("SELECT 1 FROM facts WHERE digest = ?", digest))

    def _read_outline(self, digest: str) -> FileFacts:
        """Return a content's facts without `code`."""
        return unpack_outline(self.packed_outline(digest))

    def packed_outline(self, digest: str) -> bytes:
        return self._fact("outline", digest)

    def packed_code(self, digest: str) -> bytes:
        return self._fact("code", digest)

    def _fact(self, column: str, digest: str) -> bytes:
        blob = self._database.value(f"SELECT {column} FROM facts WHERE digest = ?", digest)
        if blob is None:
            raise DamagedCacheError("The catalog lacks a file's facts. Run `codemem index --full`.")
        return bytes(blob)

    def put_facts(self, digest: str, packed: PackedFacts) -> None:
        self._database.run("REPLACE INTO facts VALUES (?, ?, ?)", digest, *packed)

    def drop_unused_facts(self, digests: Iterable[str]) -> None:
        self._database.run(
            f"DELETE FROM facts WHERE digest IN {LISTED}"
            " AND NOT EXISTS (SELECT 1 FROM files WHERE files.digest = facts.digest)",
            json_list(digests),
        )

    def put(self, *rows: FileRow) -> None:
        sql = "REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        self._database.run_many(sql, [(*row, row.path.rpartition("/")[2]) for row in rows])

    def remove(self, path: str) -> None:
        self._database.run("DELETE FROM files WHERE path = ?", path)

    def set_definitions(self, path: str, facts: FileFacts | None) -> set[str]:
        """Replace a file's definitions and fields, and return the names that came or went."""
        names = self._replace("definitions", path, facts.definitions if facts else ())
        return names | self._replace("fields", path, facts.fields if facts else ())

    def _replace(self, table: str, path: str, definitions: Sequence[Definition]) -> set[str]:
        before = set(
            self._database.run(f"SELECT key, kind, name FROM {table} WHERE path = ?", path)
        )
        if before:
            self._database.run(f"DELETE FROM {table} WHERE path = ?", path)
        self._database.run_many(
            f"REPLACE INTO {table} VALUES (?, ?, ?, ?, ?, ?)",
            [(path, d.key, d.kind, d.line, d.name, d.flags) for d in definitions],
        )
        return {name for _, _, name in before ^ {(d.key, d.kind, d.name) for d in definitions}}
