"""Commands walk the catalog, and Cypher reads a snapshot of it. Both must see one graph."""

from collections import defaultdict

import pytest

EDGES = """
MATCH (af:CodeFile)<-[:DEFINED_IN]-(a:{0})-[:{1}]->(b:{0})-[:DEFINED_IN]->(bf:CodeFile)
RETURN af.file_path AS p, a.line_start AS a_line, bf.file_path AS q, b.line_start AS b_line
"""
PLACES = """
MATCH (d:{})-[:DEFINED_IN]->(f:CodeFile) RETURN f.file_path AS path, d.line_start AS line
"""


def places(project, table):
    return [(row["path"], row["line"]) for row in project.query(PLACES.format(table))]


def edges(project, table, edge):
    rows = project.query(EDGES.format(table, edge))
    return {((row["p"], row["a_line"]), (row["q"], row["b_line"])) for row in rows}


def at(branches, kind):
    return [(branch.path, branch.line) for branch in branches if branch.kind == kind]


def test_callers_are_the_calls_and_uses_of_cypher(built):
    told = {
        (caller, callee)
        for callee in places(built, "Function")
        for caller in at(built.graph.callers("{}:{}".format(*callee)).calls, "function")
    }
    assert told and told == edges(built, "Function", "CALLS|USES")


@pytest.mark.parametrize(("table", "edge"), [("Class", "INHERITS"), ("Function", "OVERRIDES")])
def test_a_hierarchy_is_that_of_cypher(built, table, edge):
    told = {
        (below, above)
        for below in places(built, table)
        for above in at(built.graph.hierarchy("{}:{}".format(*below)).up, table.lower())
    }
    assert told and told == edges(built, table, edge)


def test_deps_are_the_imports_of_cypher(built):
    imported = defaultdict(set)
    for row in built.query("MATCH (a)-[:IMPORTS]->(b) RETURN a.file_path AS a, b.file_path AS b"):
        imported[row["a"]].add(row["b"])
    assert imported
    for row in built.query("MATCH (f:CodeFile {language: 'python'}) RETURN f.file_path AS path"):
        told = {branch.path for branch in built.graph.deps(row["path"]).imports}
        assert told == imported[row["path"]]


def test_status_counts_the_nodes_of_cypher(built):
    status = built.status()
    assert status.classes == len(places(built, "Class"))
    assert status.functions == len(places(built, "Function"))


def test_a_snapshot_whose_memories_were_replaced_equals_a_cold_one(project, shop):
    def everything():
        nodes = project.query("MATCH (n) RETURN label(n), n.memory_id, n.file_path, n.links")
        joined = project.query(
            "MATCH (a)-[e]->(b) RETURN label(e), a.memory_id, a.function_id, b.memory_id, b.file_id"
        )
        return sorted(map(str, nodes + joined))

    def size():
        (snapshot,) = (shop / ".codemem/cache").rglob("*.kuzu")
        return snapshot.stat().st_size

    gone = project.remember(
        "Mind the extras.", at=["pyproject.toml", "Dockerfile"], type="semantic"
    )
    fact = project.remember("Totals are cents.", at="Cart.total", type="semantic")
    project.index()
    cold_size = size()
    project.memories.forget(gone.id)
    project.index()
    project.remember("Build it.", at="Dockerfile", type="procedural", builds_on=fact.id)
    replaced = everything()
    assert project.query("MATCH (:ProceduralMemory)-[:REFERENCES]->(fact) RETURN fact.memory_id")
    assert size() < 1.2 * cold_size
    project.index(full=True)
    assert replaced == everything()
