"""The graph's tables. Users write Cypher against these names, so they are public."""

from collections.abc import Callable
from itertools import product
from operator import itemgetter
from typing import Any, NamedTuple

from codemem.schema.code import CLASS, CONSTANT, FIELD, FUNCTION, ROUTE, TYPE_ALIAS
from codemem.schema.memory import FILE, TYPES

Row = dict[str, Any]  # Values by column. A column that is left out is null.
FROM, TO = "from", "to"  # An edge's row holds the keys of its two ends under these names.

# The node table of each kind of code. A kind that has none is stood for by its file.
TABLE_OF = {FILE: "CodeFile", CLASS: "Class", FUNCTION: "Function", ROUTE: "Route"}
TABLE_OF |= dict.fromkeys((CONSTANT, TYPE_ALIAS, FIELD), "Variable")
CODE_TABLES = tuple(dict.fromkeys(TABLE_OF.values()))


class Table(NamedTuple):
    """A node table, whose first column is its key, or an edge table, which has `ends`."""

    name: str
    columns: dict[str, str]
    ends: tuple[tuple[str, str], ...] = ()

    @property
    def key(self) -> str:
        return next(iter(self.columns))

    @property
    def fields(self) -> dict[str, str]:
        """The type of each value of a row, in the order in which they are loaded."""
        return {FROM: "STRING", TO: "STRING"} | self.columns if self.ends else self.columns

    def in_order(self) -> Callable[[Row], tuple[Any, ...]]:
        """Return the function that lists a row's values, and refuses a column that is not here."""
        nulls = dict.fromkeys(self.fields)
        pick = itemgetter(*nulls)

        def values(row: Row) -> tuple[Any, ...]:
            if len(row) != len(nulls) and len(row := nulls | row) != len(nulls):
                raise KeyError(f"{self.name} has no column {row.keys() - nulls.keys()}")
            return tuple(pick(row))

        return values


def _table(name: str, columns: str, *ends: tuple[str, str]) -> Table:
    """Read `name` and `name:TYPE` columns; the first kind are strings."""
    typed = (column.partition(":") for column in columns.split())
    return Table(name, {column: kind or "STRING" for column, _, kind in typed}, ends)


MEMORY_TABLE = {kind: f"{kind.title()}Memory" for kind in TYPES}
_EPISODIC, _SEMANTIC, _PROCEDURAL, _PROSPECTIVE, _WORKING = MEMORY_TABLE.values()
_MEMORY = """memory_id title content tags metadata importance_score:DOUBLE scope agent_id
    created_at:TIMESTAMP accessed_at:TIMESTAMP expires_at:TIMESTAMP link_status links """


def link_table(code_table: str, memory_type: str) -> str:
    return f"RELATES_TO_{code_table.removeprefix('Code')}_{memory_type}".upper()


_NODES = (
    _table(
        "CodeFile",
        """file_id file_path language size_bytes:INT64 line_count:INT64 last_modified:TIMESTAMP
        git_hash module_name is_test:BOOL metadata""",
    ),
    _table(
        "Class",
        """class_id class_name fully_qualified_name line_start:INT64 line_end:INT64 docstring
        is_abstract:BOOL is_interface:BOOL access_modifier decorators metadata""",
    ),
    _table(
        "Function",
        """function_id function_name fully_qualified_name line_start:INT64 line_end:INT64 docstring
        signature return_type is_async:BOOL is_method:BOOL is_static:BOOL access_modifier
        decorators complexity_score:DOUBLE metadata coverage:DOUBLE coverage_is_old:BOOL""",
    ),
    _table(
        "Variable",
        "variable_id variable_name fully_qualified_name kind line_start:INT64 line_end:INT64",
    ),
    _table("Route", "route_id method path line_start:INT64 line_end:INT64"),
    _table(
        _SEMANTIC,
        _MEMORY + "concept category confidence_score:DOUBLE last_updated:TIMESTAMP version:INT64",
    ),
    _table(
        _PROCEDURAL,
        _MEMORY
        + """procedure_name description steps preconditions postconditions success_rate:DOUBLE
        usage_count:INT64 last_used:TIMESTAMP""",
    ),
    _table(
        _PROSPECTIVE,
        _MEMORY
        + "intention trigger_condition priority due_date:TIMESTAMP status completion_criteria",
    ),
    _table(_EPISODIC, _MEMORY + "timestamp:TIMESTAMP event_type emotional_valence:DOUBLE"),
    _table(_WORKING, _MEMORY + "memory_type priority:INT64 ttl_seconds:INT64"),
    _table(
        "Session",
        "session_id start_time:TIMESTAMP end_time:TIMESTAMP user_id context status metadata",
    ),
    _table("Agent", "agent_id name first_used:TIMESTAMP last_used:TIMESTAMP"),
    _table("Entity", "entity_id name kind"),
)

_CODE_EDGES = (
    _table(
        "DEFINED_IN",
        "line_offset:INT64",
        ("Class", "CodeFile"),
        ("Function", "CodeFile"),
        ("Variable", "CodeFile"),
        ("Route", "CodeFile"),
    ),
    _table("METHOD_OF", "is_constructor:BOOL is_property:BOOL", ("Function", "Class")),
    _table(
        "CALLS",
        "call_count:INT64 line_numbers resolution",
        ("Function", "Function"),
        ("CodeFile", "Function"),
    ),
    _table("USES", "use_type line_numbers", *product(CODE_TABLES, CODE_TABLES)),
    _table("INHERITS", "inheritance_order:INT64", ("Class", "Class")),
    _table("OVERRIDES", "", ("Function", "Function")),
    _table("IMPORTS", "import_type imported_symbols", ("CodeFile", "CodeFile")),
    _table(
        "REFERENCES",
        "reference_type line_numbers context",
        ("Function", "Class"),
        (_PROCEDURAL, _SEMANTIC),
    ),
    _table("CONTAINS", "relationship_type", ("CodeFile", "CodeFile")),
)

_MEMORY_EDGES = (
    *(
        _table(link_table(code, kind), "relevance_score:DOUBLE context status", (table, code))
        for code in CODE_TABLES
        for kind, table in MEMORY_TABLE.items()
    ),
    _table("CONTAINS_EPISODIC", "sequence_number:INT64", ("Session", _EPISODIC)),
    _table("CONTAINS_WORKING", "activation_level:DOUBLE", ("Session", _WORKING)),
    _table(
        "CONTRIBUTES_TO_SEMANTIC",
        "contribution_type timestamp:TIMESTAMP delta",
        ("Session", _SEMANTIC),
    ),
    _table("USES_PROCEDURE", "timestamp:TIMESTAMP success:BOOL notes", ("Session", _PROCEDURAL)),
    _table("CREATES_INTENTION", "timestamp:TIMESTAMP", ("Session", _PROSPECTIVE)),
    _table("DERIVES_FROM", "extraction_method confidence:DOUBLE", (_SEMANTIC, _EPISODIC)),
    _table("TRIGGERS", "trigger_time:TIMESTAMP condition_met:BOOL", (_PROSPECTIVE, _WORKING)),
    _table("ACTIVATES", "activation_strength:DOUBLE timestamp:TIMESTAMP", (_WORKING, _SEMANTIC)),
    _table("RECALLS", "similarity_score:DOUBLE recall_reason", (_EPISODIC, _EPISODIC)),
    _table("BUILDS_ON", "relationship_type", (_PROCEDURAL, _PROCEDURAL)),
    _table("MENTIONS", "role", *((table, "Entity") for table in MEMORY_TABLE.values())),
    _table("RELATED", "relation_type memory_id", ("Entity", "Entity")),
)

TABLES = {table.name: table for table in (*_NODES, *_CODE_EDGES, *_MEMORY_EDGES)}
