"""The graph's tables, in few enough words for a model."""

from collections.abc import Iterable

from codemem.schema.graph import CODE_TABLES, MEMORY_TABLE, TABLES, Table


def tables_in_brief() -> str:
    memories = [TABLES[name] for name in MEMORY_TABLE.values()]
    shared = [name for name in memories[0].columns if all(name in m.columns for m in memories)]
    code_edges = (
        table for table in TABLES.values() if table.ends and table.ends[0][0] in CODE_TABLES
    )
    linked = "|".join(name.removeprefix("Code") for name in CODE_TABLES)
    return "\n".join(
        [
            *(_with_columns(name, TABLES[name].columns) for name in CODE_TABLES),
            _with_columns("|".join(MEMORY_TABLE.values()), shared),
            *map(_edge, code_edges),
            f"From a memory to code: RELATES_TO_<{linked.upper()}>_<"
            f"{'|'.join(MEMORY_TABLE).upper()}>",
            "For the rest: CALL show_tables() RETURN *, or CALL table_info('Name') RETURN *",
        ]
    )


def _edge(table: Table) -> str:
    in_code = (ends for ends in table.ends if ends[0] in CODE_TABLES)
    sources, targets = (_either(names) for names in zip(*in_code, strict=True))
    return f"({sources})-[:{_with_columns(table.name, table.columns)}]->({targets})"


def _either(tables: Iterable[str]) -> str:
    names = dict.fromkeys(tables)
    return "" if len(names) == len(CODE_TABLES) else "|".join(names)


def _with_columns(name: str, columns: Iterable[str]) -> str:
    return f"{name} {{{', '.join(columns)}}}".removesuffix(" {}")
