"""SQL, in the dialects of PostgreSQL, MySQL, SQLite and SQL Server."""

from codemem.indexer.family import Dialect, schema_family

FAMILY = schema_family(
    __name__,
    Dialect(
        "sql",
        "reading:LANGUAGE",
        (".sql", ".ddl", ".psql", ".pgsql"),
        is_masked_as_text=True,
        strings=("$$",),
        unwrapper="lexicon:unless_a_dump",
    ),
)
