"""Lets through only Cypher that reads the graph. A read-only Kuzu still reads and writes files."""

import re

from codemem.cypher.query_text import QUOTED_OR_COMMENT
from codemem.schema.errors import CodememError

LONGEST_QUERY = 100_000
_READING = ("MATCH", "OPTIONAL", "WITH", "UNWIND", "RETURN", "CALL", "EXPLAIN", "PROFILE")
_PROCEDURES = ("show_tables", "table_info", "show_connection", "show_functions", "db_version")
_WRITING = re.compile(r"(?<![\w.$:])(?<!AS )(CREATE|MERGE|SET|DELETE|REMOVE|DROP|ALTER)\b(?! ?:)")
_FILES = re.compile(r"LOAD\W*(?:FROM|WITH\W*HEADERS)")
_STATEMENT = re.compile(r"\s*(?:(?:EXPLAIN|PROFILE)\s+(?:LOGICAL\s+)?)?([A-Z]*)")
# A property or parameter may be named `call`; anything else that follows it is a procedure.
_CALL = re.compile(r"(?<![A-Z_$])(?<![A-Z_]\.)CALL[^\w`(:,).]+(`|\w+)(?=\W*?[(=])")


def check_read_only(cypher: str) -> str:
    """Return the query to run. Comments are gone from it, so Kuzu reads it as the guard did."""
    if len(cypher) > LONGEST_QUERY:
        raise CodememError(f"The query is longer than {LONGEST_QUERY:,} characters. Use --param.")
    if re.search("[\0\ud800-\udfff]", cypher):
        raise CodememError("The query holds a NUL or bytes that are not Unicode.")
    runnable = QUOTED_OR_COMMENT.sub(_without_comment, cypher).strip().rstrip("; \t\r\n")
    bare = QUOTED_OR_COMMENT.sub(lambda quoted: quoted[0][0] * 2, runnable)
    bare = " ".join(bare.upper().split())
    if not bare:
        raise CodememError("The query is empty. Try: MATCH (f:Function) RETURN count(f)")
    if ";" in bare:
        raise CodememError("Give one Cypher statement at a time.")
    if found := _WRITING.search(bare):
        raise CodememError(
            f"Queries only read, so {found[1]} is refused. The graph is built from code and "
            "memory files: use `codemem remember`, `edit`, `link` or `forget`."
        )
    opening = _STATEMENT.match(bare)
    assert opening
    if opening[1] not in _READING or _FILES.search(bare):
        raise CodememError(
            "A query starts with MATCH, WITH, UNWIND or RETURN, and cannot touch files or "
            "extensions. To move data, use `codemem export` and `codemem import`."
        )
    called = [name.lower() for name in _CALL.findall(bare)]
    if any(name not in _PROCEDURES for name in called) or (opening[1] == "CALL" and not called):
        raise CodememError(f"CALL is limited to {', '.join(_PROCEDURES)}.")
    return runnable


def _without_comment(found: re.Match[str]) -> str:
    if found["unclosed"]:
        raise CodememError(f"The query has a {found[0]} that is never closed.")
    return " " if found["comment"] else found[0]
