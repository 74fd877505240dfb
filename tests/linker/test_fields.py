"""Fields, attributes and enum members as targets."""

import pytest

from support import commit, replace, write

SOURCES = {
    "a.py": (
        "class A:\n    x: int\n    y = 1\n    def f(self): self.z = 0\n"
        "    def __init__(self, o):\n        self.z, self.w = 1, 2\n"
        "        o.no = self.f = no = 3\nv = A()\n",
        "A.x A.y A.z A.w v",
    ),
    "a.ts": (
        "class A { x = 1; #y; f = () => { this.u = 1 }; "
        "constructor(private z: T, no) { this.w = 1 } }"
        "\ninterface I { a: { no: 1 } }\ntype T = { b: 1 }\nenum E { C, D = 2 }\n",
        "A.x A.#y A.u A.z A.w I.a T.b E.C E.D",
    ),
    "a.go": ("package a\ntype A struct {\n x, y int\n z struct { no int }\n}\n", "A.x A.y A.z"),
    "a.rs": ("struct A { x: u8 }\nenum E { B, C { no: u8 } }\n", "A.x E.B E.C"),
    "A.java": (
        "class A { static final int K = 1; int x, y; int x() { int no; } }\n"
        "record R(int z) {}\nenum E { B, C { void f() {} } }\n",
        "A.x#2 A.y R.z E.B E.C",
    ),
    "a.kt": (
        "class A(val x: Int, no: Int) {\n  var y = 1\n  fun f() {\n    val no = 1\n  }\n}\n"
        "enum class E { B, C }\n",
        "A.x A.y E.B E.C",
    ),
    "a.cs": (
        "class A { int x; public int Y { get; set; } int No => 1; }\n"
        "record R(int Z);\nenum E { B }",
        "A.x A.Y R.Z E.B",
    ),
    "a.cpp": (
        "struct A { int *x; void no(); int (*y)(int); int z = 0; };\nenum E { B };\nenum { C };\n",
        "A.x A.y A.z E.B C",
    ),
    "a.c": ("typedef struct { int x; } A;\n", "A.x"),
    "a.rb": ("class A\n  attr_reader :x\n  def f\n    @x = @y = 1\n  end\nend\n", "A.x A.y"),
    "a.php": (
        "<?php class A { public $x; function __construct(private int $y) {} }\nenum E { case B; }",
        "A.x A.y E.B",
    ),
}


def test_every_language_has_fields_in_the_graph_and_as_targets(project, shop):
    write(shop, {f"all/{path}": source for path, (source, _) in SOURCES.items()})
    targets = [f"all/{path}::{key}" for path, (_, keys) in SOURCES.items() for key in keys.split()]
    memory = project.remember("Mind these.", at=targets)
    assert {link.status for link in memory.links} == {"fresh"}
    rows = project.query(
        "MATCH (v:Variable {kind: 'field'})-[:DEFINED_IN]->(f) WHERE f.file_path STARTS WITH 'all/'"
        " OPTIONAL MATCH (m)-[:RELATES_TO_VARIABLE_SEMANTIC]->(v) RETURN m.memory_id AS id"
    )
    assert [row["id"] for row in rows] == [memory.id] * len(targets)


MODELS = """\
class Check:
    name = CharField(max_length=100)
    n_pings = IntegerField(default=0)
    n_flips = IntegerField(default=0)


class Channel:
    n_pings = IntegerField(default=0)
"""
PINGS = "    n_pings = IntegerField(default=0)\n    n_flips"


@pytest.mark.parametrize("is_committed", [True, False])
@pytest.mark.parametrize(
    ("old", "new", "status", "symbol"),
    [
        ("max_length=100", "max_length=200", "fresh", "Check.n_pings"),
        (PINGS, PINGS.replace("=0", "=1"), "changed", "Check.n_pings"),
        (PINGS, PINGS.replace("n_pings", "ping_count"), "moved", "Check.ping_count"),
        ("class Check", "class Monitor", "moved", "Monitor.n_pings"),
        (PINGS, "    n_flips", "missing", "Check.n_pings"),
    ],
)
def test_a_field_is_followed_and_changes_only_with_itself(
    project, shop, is_committed, old, new, status, symbol
):
    write(shop, {"models.py": MODELS})
    if is_committed:
        commit(shop)
    memory = project.remember("It is never reset.", at=["Check.n_pings"])
    replace(shop / "models.py", old, new)
    (link,) = project.memories.show(memory.id).links
    assert (link.status, link.symbol) == (status, symbol)


def test_a_field_is_mentioned_and_leaves_a_function_its_name(project, shop):
    write(shop, {"models.py": MODELS + "    pay_now = 1\n\ndef pay_now(): ...\n"})
    memory = project.remember("`n_flips` is set by pay_now(), and `name` is not.")
    assert [link.symbol for link in memory.links] == ["Check.n_flips", "pay_now"]


def test_a_string_under_a_secret_name_is_not_shown(project, shop):
    write(shop, {"keys.py": 'class Keys:\n    api_token = "swordfish"\n'})
    commit(shop)
    project.remember("It is rotated yearly.", at="Keys.api_token")
    replace(shop / "keys.py", "swordfish", "starfish")
    (finding,) = project.check().findings
    assert finding.level == "warning" and "fish" not in str(finding)
