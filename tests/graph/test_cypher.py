import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codemem import CodememError
from codemem.cypher import snapshots
from codemem.cypher.guard import check_read_only
from codemem.schema.graph import TABLES
from support import REPOSITORY

PAGE = (REPOSITORY / "docs/graph.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("cypher", re.findall(r"```cypher\n(.*?)```", PAGE, re.DOTALL))
def test_each_documented_query_finds_something(built, cypher):
    given = {"path": "src/shop/cart.py", "name": "total", "class": "CardGateway"}
    assert built.query(cypher, {name: given[name] for name in re.findall(r"\$(\w+)", cypher)})


def test_the_graph_and_its_page_have_every_table_and_column(built):
    assert {row["name"] for row in built.query("CALL show_tables() RETURN *")} == set(TABLES)
    documented = set(re.findall(r"\w+", PAGE))
    for name, table in TABLES.items():
        assert name in documented or name.startswith("RELATES_TO_")
        assert documented >= set(table.columns)


def test_columns_hold_true_values(built):
    (row,) = built.query(
        "MATCH (c:Class)<-[m:METHOD_OF]-(f:Function {function_name: 'is_empty'})"
        "-[:DEFINED_IN]->(file:CodeFile) RETURN f.fully_qualified_name, f.line_start, f.line_end,"
        " f.decorators, f.return_type, m.is_property, c.class_name, file.module_name,"
        " file.line_count, file.is_test"
    )
    assert list(row.values()) == [
        *("shop.cart.Cart.is_empty", 22, 23, '["property"]', "bool", True),
        *("Cart", "shop.cart", 37, False),
    ]


def test_text_reaches_the_graph_unharmed(built):
    rows = built.query(
        "MATCH (m:SemanticMemory {scope: 'team'}) RETURN m.content AS c, m.title AS t"
    )
    assert {"c": 'Say "no",\n\\N, null\n\n寿司', "t": None} in rows


@pytest.mark.parametrize("path", ["src/shop/cart.py", "src/shop/money.py", "Dockerfile"])
def test_direct_hits_of_recall_equal_the_traversal(built, path):
    rows = built.query(
        "MATCH (m)-[r]->(code)-[:DEFINED_IN*0..1]->(:CodeFile {file_path: $path})"
        " WHERE label(r) STARTS WITH 'RELATES_TO' AND m.scope = 'team' RETURN m.memory_id AS id",
        {"path": path},
    )
    recalled = built.recall(file=path, scope="team")
    direct = {m.id for m in recalled if any(link.path == path for link in m.links)}
    assert direct and direct == {row["id"] for row in rows}


@pytest.mark.parametrize(
    ("cypher", "pointer"),
    [
        ("CREATE (:Entity {entity_id: 'x'})", "codemem remember"),
        ("MATCH (f:Function) set f.docstring = ''", "codemem remember"),
        ("MATCH (f) DETACH DELETE f", "codemem remember"),
        ("COPY (MATCH (f) RETURN f) TO 'out.csv'", "codemem export"),
        ("/* ' */ EXPORT DATABASE 'out' // '", "codemem export"),
        ("EXPLAIN COPY Entity FROM 'in.csv'", "codemem export"),
        ("WITH 1 AS a LOAD/**/FROM 'in.csv' RETURN *", "codemem export"),
        ("load with headers (a STRING) from 'in.csv' return *", "codemem export"),
        ("ATTACH 'other' AS o (dbtype kuzu)", "codemem export"),
        ("INSTALL json", "codemem export"),
        ("RETURN 1; COPY Entity FROM 'in.csv'", "one Cypher statement"),
        ("CALL threads=1", "CALL is limited"),
        ("WITH 1 AS a CALL `read_csv_serial`('in.csv') RETURN *", "CALL is limited"),
        ("WITH 1 AS a LIMIT 1 CALL file_info('x') RETURN *", "CALL is limited"),
        ("RETURN 'open", "never closed"),
        (" // nothing", "empty"),
    ],
)
def test_writes_and_files_are_refused(cypher, pointer):
    with pytest.raises(CodememError, match=pointer):
        check_read_only(cypher)


def test_keywords_inside_text_and_names_are_fine(built):
    cypher = (
        "MATCH (a)-[call:CALLS]->(:Function {function_name: 'add_vat'}) // DELETE\n"
        "WHERE call.call_count = 1 RETURN 'SET; LOAD FROM \\' //' AS `create`;"
    )
    assert built.query(cypher) == [{"create": "SET; LOAD FROM ' //"}]


NOISE = st.sampled_from([" ", "\n", "/* ' */", "/* * **/", '// "\n', "\t", "\u3000", "/**/"])


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(
    st.sampled_from(["", "WITH '\\'' AS a", 'UNWIND ["`"] AS `"`', "PROFILE"]),
    st.sampled_from(["LOAD FROM 'f' RETURN *", "CALL read_npy ('f') RETURN *"]),
    st.lists(NOISE, min_size=1, max_size=3).map("".join),
)
def test_no_spacing_or_comment_hides_a_file_read(before, reading, gap):
    with pytest.raises(CodememError):
        check_read_only(gap.join([before, *reading.split()]))


def test_a_mistake_or_too_many_rows_is_an_error_and_the_next_query_works(built, monkeypatch):
    with pytest.raises(CodememError, match="Nothing"):
        built.query("MATCH (n:Nothing) RETURN n")
    monkeypatch.setattr(snapshots, "MOST_ROWS", 3)
    with pytest.raises(CodememError, match="LIMIT"):
        built.query("UNWIND range(1, 4) AS n RETURN n")
    assert len(built.query("UNWIND range(1, 3) AS n RETURN n")) == 3


def test_an_unknown_table_or_column_is_answered_with_those_that_exist(built):
    with pytest.raises(CodememError, match="The tables are: CodeFile, Class, Function"):
        built.query("MATCH (n:Method) RETURN n")
    with pytest.raises(CodememError, match="Class has: class_id, class_name"):
        built.query("MATCH (c:Class) RETURN c.name")


def test_a_missing_parameter_is_an_error_and_a_spare_one_is_not(built):
    with pytest.raises(CodememError, match="--param path=VALUE"):
        built.query("MATCH (f:CodeFile {file_path: $path}) RETURN f", {"name": "a"})
    assert built.query("RETURN $a AS a, '$b' AS b // $c", {"a": 1, "d": 2}) == [{"a": 1, "b": "$b"}]


@pytest.mark.parametrize(
    ("returned", "names"),
    [
        ("a.class_name, length(p)", ["a.class_name", "length(p)"]),
        ("DISTINCT label(a), count(*) AS n ORDER BY n, label(a) LIMIT 1", ["label(a)", "n"]),
        ("collect({a: 1,\n b: 'x) AS y'}), 1 as `a, b`", ["collect({a: 1, b: 'x) AS y'})", "a, b"]),
        ("label(a) UNION RETURN 'b'", ["label(a)"]),
        ("*, 1 AS n", ["c", "a", "p", "n"]),
    ],
)
def test_a_column_is_named_as_it_was_typed(built, returned, names):
    rows = built.query(f"MATCH p = (c:Class)-[:INHERITS*1..3]->(a:Class) RETURN {returned}")
    assert sorted(rows[0]) == sorted(names)
