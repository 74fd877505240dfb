"""What is read from SQL, Terraform, Protocol Buffers and GraphQL, and how it is hashed."""

import random

import pytest

from codemem.code.fingerprints import of_definition
from codemem.indexer.normal_form.tokens import normal_form
from codemem.indexer.registry import dialect_of, load
from codemem.indexer.source import UnreadableSourceError, normalise


def extract(path, source):
    return load(dialect_of(path)).extract(source.encode())


OUTLINES = {
    "postgres.sql": (
        r"""
        CREATE UNLOGGED TABLE IF NOT EXISTS public."Users" (
          id int, key varchar(9), dir text DEFAULT 'C:\', price numeric(4, 2),
          CONSTRAINT pk PRIMARY KEY (id), UNIQUE (key));
        CREATE TABLE audit.log (at date);
        GRANT CREATE TABLE TO someone;
        CREATE OR REPLACE FUNCTION f() RETURNS int AS $x$ BEGIN
          CREATE TEMP TABLE passing (a int); RETURN 1; END $x$ LANGUAGE plpgsql;
        COPY log (at) FROM stdin;
it's; create table no (a int)
\.
        DO $$ BEGIN IF true THEN ALTER TABLE log ADD COLUMN who text; END IF; END $$;
        CREATE TYPE mood AS ENUM ('a'); CREATE INDEX ON log (at); CREATE INDEX by_at ON log (at);
        ALTER TABLE ONLY log RENAME COLUMN at TO seen; ALTER TABLE log RENAME TO diary;
        DROP TABLE a, b;
        """,
        "Users, audit.log, f, alter log, mood, by_at, alter log#2, alter log#3, diary, drop a,"
        " drop b, Users.id, Users.key, Users.dir, Users.price, audit.log.at, log.who, log.seen",
    ),
    "mysql.sql": (
        r"""
        # It's MySQL.
        CREATE TABLE `item` (`id` int COMMENT 'it\'s, ours', KEY by_id (`id`)) ENGINE=InnoDB;
        INSERT INTO `item` VALUES (1, 'a\'); create table no (a int)'), (2, now());
        DELIMITER $$
        CREATE DEFINER=`a`@`b` PROCEDURE p() BEGIN IF a THEN DROP TABLE t; END IF; END$$
        CREATE TRIGGER g AFTER INSERT ON item FOR EACH ROW BEGIN SET a = 1; END$$
        DELIMITER ;
        ALTER TABLE item DROP INDEX by_id, CHANGE id code int, ADD (a int, b int), ADD KEY (a);
        """.replace("        ", ""),
        "item, p, g, alter item, item.id, item.code, item.a, item.b",
    ),
    "server.sql": (
        "CREATE TABLE [dbo].[Order Lines] ([Id] int)\nGO\nCREATE VIEW v AS SELECT 1\n"
        "ALTER TABLE t ADD a int, b int\nGO\nSELECT c, d FROM t",
        "Order Lines, v, alter t, Order Lines.Id, t.a, t.b",
    ),
    "a.tf": (
        """
        variable "region" { default = "eu" }
        locals { name = "a" }
        data "aws_ami" "base" { owners = [] }
        resource "aws_instance" "web" {
          ami = "x"
          dynamic "disk" { for_each = [] }
        }
        module "net" { source = "./net" }
        output "url" { value = 1 }
        """,
        "var.region, local.name, data.aws_ami.base, aws_instance.web, module.net, output.url,"
        " data.aws_ami.base.owners, aws_instance.web.ami, aws_instance.web.disk, module.net.source",
    ),
    "a.proto": (
        """
        syntax = "proto3"; package shop.v1; option go_package = "a;b";
        message Cart {
          option (x) = { a: 1 }; reserved 3; string message = 1 [deprecated = true];
          map<string, Line> lines = 2; oneof payer { int32 user = 4; }
          message Line { enum Kind { PLAIN = 0; } }
        }
        service Shop { rpc Get (Cart) returns (stream Cart) { option a = 1; }
          rpc Put(A) returns (A); }
        """,
        "Cart, Cart.Line, Cart.Line.Kind, Shop, Shop.Get, Shop.Put, Cart.message, Cart.lines,"
        " Cart.user, Cart.Line.Kind.PLAIN",
    ),
    "a.graphql": (
        '''
        scalar Date union Any = | Cart | Line
        """A "type" { """
        type Cart implements Node & Priced @key(of: "id") {
          "Which" type: Kind!, lines(first: Int = 1): [Line!]! @auth total: Int
        }
        enum Kind { A B @deprecated } directive @auth on FIELD_DEFINITION
        extend type Query { cart: Cart }
        query Mine($a: In = {b: 1}) { cart { ...Parts } } fragment Parts on Cart { total }
        ''',
        "Date, Any, Cart, Kind, auth, extend query, Mine, Parts, Cart.type, Cart.lines, Cart.total,"
        " Kind.A, Kind.B, Query.cart",
    ),
}


@pytest.mark.parametrize("path", OUTLINES)
def test_outline(path):
    source, expected = OUTLINES[path]
    facts = extract(path, source)
    assert ([each.key for each in facts.named], facts.problem) == (expected.split(", "), "")


@pytest.mark.parametrize("path", OUTLINES)
def test_what_is_read_from_a_damaged_file_lies_within_it(path):
    source, chance = OUTLINES[path][0], random.Random(0)
    for cut in range(0, len(source), 7):
        for damaged in (source[:cut], source[:cut] + source[cut + chance.randrange(40) :]):
            named = extract(path, damaged).named
            assert all(0 <= each.start_byte < each.end_byte <= len(damaged) for each in named)


@pytest.mark.parametrize(
    ("path", "source"),
    [("a.sql", "\ncreate table a (b int"), ("a.proto", "\nmessage A {"), ("a.tf", "\na { b = }")],
)
def test_a_syntax_error_is_reported(path, source):
    assert extract(path, source).problem == "syntax error at line 2"


def test_comments_document_and_remind():
    facts = extract(
        "a.sql",
        "-- TODO: split\n\n-- Who may\n-- sign in.\ncreate table a (\n b int, -- B\n c int)",
    )
    assert [each.docstring for each in facts.named] == ["Who may\nsign in.", "", ""]
    assert facts.reminders == [(1, "TODO: split")]


@pytest.mark.parametrize(
    ("path", "source", "formatted", "changed"),
    [
        (
            "a.sql",
            "create table a (b text default 'x')",
            "CREATE TABLE \"a\" ( -- Why\n  b TEXT DEFAULT 'x'\n);",
            "create table a (b text default 'X')",
        ),
        (
            "a.sql",
            "create function f() as $$ select 1 $$",
            "create function f() as $body$\n  SELECT 1 -- One\n$body$;",
            "create function f() as $$ select 2 $$",
        ),
        (
            "a.tf",
            'resource a b { c = { d : "${e} f", g = [1] } }',
            'resource "a" "b" {\n # Why\n c = {\n d = "${e} f"\n g = [1,]\n }\n}',
            'resource a b { c = { d : "${e}f", g = [1] } }',
        ),
        (
            "a.proto",
            "message A { int32 b = 1 [c='d']; }",
            'message A {\n  // Why\n  int32 b = 1 [c = "d"];\n}',
            "message A { int32 b = 2 [c='d']; }",
        ),
        (
            "a.graphql",
            'type A { b(c: String = "x"): Int, d: Int }',
            'type A {\n  """Why"""\n  b(c: String = "x"): Int\n  d: Int # So\n}',
            'type A { b(c: String = "y"): Int, d: Int }',
        ),
    ],
)
def test_only_what_a_formatter_leaves_alone_is_hashed(path, source, formatted, changed):
    def hashed(text):
        (definition,) = extract(path, text).definitions
        return of_definition(normal_form(dialect_of(path), text.encode(), definition, []))

    assert hashed(source) == hashed(formatted) != hashed(changed)


def test_a_dump_of_data_is_not_parsed_and_a_large_schema_is():
    dialect, table = dialect_of("a.sql"), b"CREATE TABLE a (b int);\n"
    assert normalise(table * 50_000, dialect)
    with pytest.raises(UnreadableSourceError, match="a dump of data"):
        normalise(table + b"INSERT INTO a VALUES (1);\n" * 50_000, dialect)
