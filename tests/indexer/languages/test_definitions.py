"""Each case is a source file and the outline expected of it, a definition to a line."""

from textwrap import dedent

import pytest

from codemem.indexer.registry import dialect_of, load
from codemem.schema import code

FLAGS = ("ASYNC", "METHOD", "STATIC", "CONSTRUCTOR", "PROPERTY", "ABSTRACT", "INTERFACE", "TEST")


def extract(path, source):
    return load(dialect_of(path)).extract(dedent(source).lstrip("\n").encode())


def describe(definition):
    flags = [name.lower() for name in FLAGS if definition.flags & getattr(code, name)]
    return " ".join([definition.kind, definition.key, definition.access, *flags])


OUTLINES = {
    "a.scala": (
        """
        sealed trait Sized { def size(unit: String): Int }
        class Shape(side: Int) {
          def this() = this(1)
          private def area: Int = 1
        }
        object Shape { type Id = String }
        """,
        """
        class Sized public abstract interface
        function Sized.size public method abstract
        class Shape public
        function Shape.this public method constructor
        function Shape.area private method property
        class Shape#2 public
        type_alias Shape.Id public
        """,
    ),
    "a.ex": (
        """
        defmodule Shop.Cart do
          def total([]), do: 0
          def total([line | rest]) when line > 0, do: line + total(rest)
          defp empty?, do: true
        end
        defimpl Size, for: Shop.Cart do
          defmacro size(cart), do: cart
        end
        """,
        """
        class Shop.Cart public
        function Shop.Cart.total public method static
        function Shop.Cart.empty? private method static
        class Size.Shop.Cart public
        function Size.Shop.Cart.size public method static
        """,
    ),
    "a.lua": (
        """
        local M, data = {}, {}
        local Cart = {}
        local settings = { size = 1 }
        function Cart:add() end
        Cart.clear = function() end
        local function round() end
        local verbs = { stop = function() end }
        """,
        """
        class Cart public
        function Cart.add public method
        function Cart.clear public method static
        function round private
        class verbs public
        function verbs.stop public method static
        """,
    ),
    "a.sh": (
        """
        function log::info { :; }
        main() (inner() { :; })
        """,
        """
        function log::info public
        function main public
        function main.inner public
        """,
    ),
    "a.swift": (
        """
        public let limit = 3
        public protocol Sized { func size() -> Int }
        open class Shape: Sized {
          init(side: Int) {}
          private var area: Int { 1 }
          class func load() async {}
        }
        public extension Shape.Side { func draw() {} }
        class ShapeTests: XCTestCase { func testArea() {} }
        @Test func draws() {}
        """,
        """
        constant limit public
        class Sized public abstract interface
        function Sized.size public method abstract
        class Shape public
        function Shape.init protected method constructor
        function Shape.area private method property
        function Shape.load protected async method static
        class Shape.Side public static
        function Shape.Side.draw public method
        class ShapeTests protected
        function ShapeTests.testArea protected method test
        function draws protected test
        """,
    ),
    "a.dart": (
        """
        const limit = 3;
        typedef Id = String;
        abstract class Shape {
          Shape(this.side) : area = 1 {}
          const Shape.unit();
          factory Shape.parse(String text) => Square();
          int get area => 1;
          void draw();
          static Future<void> _load() async { void inner() {} }
        }
        extension on Shape { void spin() {} }
        """,
        """
        constant limit public
        type_alias Id public
        class Shape public abstract
        function Shape.Shape public method constructor
        function Shape.unit public method static constructor
        function Shape.parse public method static constructor
        function Shape.area public method property
        function Shape.draw public method abstract
        function Shape._load private async method static
        function Shape._load.inner public
        function spin public
        """,
    ),
    "a.ts": (
        """
        import { memo } from "react";
        export abstract class Shape<T> {
          static #count = 0;
          constructor(private side: number) {}
          get area() { return 1; }
          protected abstract draw(): void;
          private static async load() {}
          onClick = () => {};
        }
        export interface Sized { size(): number; size(unit: string): number }
        export function parse(a: string): Shape;
        export function parse(a: number): Shape;
        export function parse(a: any) { const inner = async () => 1, local = 2; }
        export const Card = memo(forwardRef((props, ref) => null)), LIMIT = 3;
        const total = items.reduce((a, b) => a + b);
        const api = { get() {}, put: function () {} };
        function later() {}
        export { later };
        export type Id = string;
        namespace Util { export function pad() {} }
        export default function () {}
        """,
        """
        class Shape public abstract
        function Shape.constructor public method constructor
        function Shape.area public method property
        function Shape.draw protected method abstract
        function Shape.load private async method static
        function Shape.onClick public method
        class Sized public abstract interface
        function Sized.size public method abstract
        function parse public
        function parse.inner public async
        function Card public
        constant LIMIT public
        constant total private
        constant api private
        function api.get public
        function api.put public
        function later public
        type_alias Id public
        function Util.pad public
        function default public
        """,
    ),
    "a.js": (
        """
        const fs = require("fs");
        function Route() {}
        Route.prototype.dispatch = function dispatch() {};
        exports.compile = () => <b />;
        module.exports = function query() {};
        """,
        """
        function Route public
        function Route.dispatch public method
        function compile public
        function query public
        """,
    ),
    "A.java": (
        """
        package shop;
        public abstract class Cart {
          static final int LIMIT = 1, FLOOR = 0;
          private int count;
          Cart() {}
          public static Cart of(int a) { return new Cart() { void clear() {} }; }
          public static Cart of(String a) { return null; }
          @Test protected abstract void clear();
          interface Line { int price(); default int tax() { return 0; } }
          enum Kind { A { void f() {} }; Kind() {} }
        }
        """,
        """
        class Cart public abstract
        constant Cart.LIMIT protected
        constant Cart.FLOOR protected
        function Cart.Cart protected method constructor
        function Cart.of public method static
        function Cart.of.clear protected
        function Cart.of#2 public method static
        function Cart.clear protected method abstract test
        class Cart.Line protected abstract interface
        function Cart.Line.price public method abstract
        function Cart.Line.tax public method
        class Cart.Kind protected
        function Cart.Kind.A.f protected
        function Cart.Kind.Kind private method constructor
        """,
    ),
    "a.go": (
        """
        package shop
        const (
          Limit = 1
          floor = 0
        )
        type Cart[T any] struct{}
        type Pricer interface { Price() int }
        type Id = string
        func (c *Cart[T]) total() int { add := func() {}; var local = 1; return 0 }
        func TestTotal(t *testing.T) {}
        """,
        """
        constant Limit public
        constant floor private
        class Cart public
        class Pricer public abstract interface
        function Pricer.Price public method abstract
        type_alias Id public
        function Cart.total private method
        function Cart.total.add private
        function TestTotal public test
        """,
    ),
    "a.rs": (
        """
        pub struct Cart<T>(T);
        pub trait Priced { fn price(&self) -> u32; fn free(&self) -> bool { true } }
        impl<T> Cart<T> { pub fn new() -> Self {} pub(crate) async fn pay(&mut self) {} }
        impl<T> Priced for &Cart<T> { fn price(&self) -> u32 { 0 } }
        const LIMIT: u8 = 1;
        mod tests { #[tokio::test] fn pays() {} }
        """,
        """
        class Cart public
        class Priced public abstract interface
        function Priced.price public method abstract
        function Priced.free public method
        function Cart.new public method static constructor
        function Cart.pay protected async method
        function Cart.price public method
        constant LIMIT private
        function tests.pays private test
        """,
    ),
    "A.cs": (
        """
        namespace Shop;
        class Cart {
          public const int Limit = 1;
          public Cart() {}
          ~Cart() {}
          public int Count { get; set; }
          public int Total => 0;
          [Fact] internal static async Task Pay() { int Local() => 1; }
          public static Cart operator +(Cart a, Cart b) => a;
        }
        public interface IPriced { int Price(); }
        """,
        """
        class Cart protected
        constant Cart.Limit public
        function Cart.Cart public method constructor
        function Cart.~Cart private method
        function Cart.Total public method property
        function Cart.Pay protected async method static test
        function Cart.Pay.Local private
        function Cart.operator+ public method static
        class IPriced public abstract interface
        function IPriced.Price public method abstract
        """,
    ),
    "a.kt": (
        """
        package shop
        const val LIMIT = 1
        sealed class Cart
        internal constructor(val id: Int) {
          val total: Int get() = 0
          private suspend fun pay() {}
          companion object {
            fun empty() = 1
          }
        }
        interface Priced {
          fun price(): Int
        }
        fun Cart.describe() = ""
        """,
        """
        constant LIMIT public
        class Cart public abstract
        function Cart.constructor protected method constructor
        function Cart.total public method property
        function Cart.pay private async method
        function Cart.empty public method static
        class Priced public abstract interface
        function Priced.price public method abstract
        function describe public
        """,
    ),
    "a.c": (
        """
        #define LIMIT 1
        #define TWICE(x) ((x) * 2)
        typedef struct { int x; } point;
        typedef struct node {
          COMMON_FIELDS
        } node;
        typedef void (*callback)(int);
        int declared(void);
        static void *CALLBACK allocate(void) {}
        API_EXPORT int run(void) {
        #ifdef FAST
          if (a) {
        #else
          if (b) {
        #endif
          }
        }
        TEST_IMPL(runs) {}
        """,
        """
        constant LIMIT public
        function TWICE public
        class point public
        class node public
        type_alias callback public
        function allocate private
        function run public
        function runs public test
        """,
    ),
    "a.cc": (
        """
        namespace shop {
        class SHOP_EXPORT Cart {
          void hidden() LOCKS_EXCLUDED(mutex) {}
         public:
          virtual int price() const = 0;
          static Cart* empty() {}
          bool operator<(const Cart& other) {}
          void declared();
        };
        template <typename T> Box<T>::Box() {}
        namespace { void local() {} }
        }
        TEST(Carts, StartEmpty) {}
        """,
        """
        class shop.Cart public abstract
        function shop.Cart.hidden private method
        function shop.Cart.price public method abstract
        function shop.Cart.empty public method static
        function shop.Cart.operator< public method
        function shop.Box.Box public method constructor
        function shop.local private
        function Carts.StartEmpty public test
        """,
    ),
    "a.rb": (
        """
        module Shop
          class Cart < Base
            LIMIT = 1
            def initialize; end
            def total; end
            private :total
            class << self
              def empty; end
            end
            protected
            def price=(cents); end
            def self.load; end
          end
        end
        """,
        """
        class Shop public
        class Shop.Cart public
        constant Shop.Cart.LIMIT public
        function Shop.Cart.initialize public method constructor
        function Shop.Cart.total private method
        function Shop.Cart.empty public method static
        function Shop.Cart.price= protected method
        function Shop.Cart.load public method static
        """,
    ),
    "a.php": (
        """
        <?php namespace Shop\\Carts;
        abstract class CartTest {
          private const LIMIT = 1;
          function __construct() {}
          abstract protected static function make();
          function testTotal() {}
        }
        function helper() {}
        """,
        """
        class CartTest public abstract
        constant CartTest.LIMIT private
        function CartTest.__construct public method constructor
        function CartTest.make protected method static abstract
        function CartTest.testTotal public method test
        function helper public
        """,
    ),
}


@pytest.mark.parametrize("path", OUTLINES)
def test_outline(path):
    source, expected = OUTLINES[path]
    facts = extract(path, source)
    assert [describe(d) for d in facts.definitions] == dedent(expected).strip().split("\n")
    assert facts.problem == ""


# Every sample has one loop, one `if` and one `&&`, so its complexity is 4.
BODY = "{ while (a) { if (b && c) { d(); } } }"
FUNCTIONS = [
    (
        "a.swift",
        "\n/// Adds.\n/// Twice.\n@log(1)\nfunc add(a: A) -> B { while a { if b && c {} } }",
        "func add(a: A) -> B",
    ),
    ("a.dart", f"\n/// Adds.\n/// Twice.\n@log(1)\nB add(A a) {BODY}", "B add(A a)"),
    (
        "a.ts",
        f"class A {{\n/** Adds.\n * Twice. */\n@log(1)\nadd(a: A): B {BODY} }}",
        "add(a: A): B",
    ),
    ("A.java", f"class A {{\n/** Adds.\n * Twice. */\n@log(1)\nB add(A a) {BODY} }}", "B add(A a)"),
    ("A.cs", f"class A {{\n/// Adds.\n/// Twice.\n[log(1)]\nB add(A a) {BODY} }}", "B add(A a)"),
    ("a.rs", f"\n/// Adds.\n/// Twice.\n#[log(1)]\nfn add(a: A) -> B {BODY}", "fn add(a: A) -> B"),
    (
        "a.kt",
        f"package p\n/** Adds.\n * Twice. */\n@log(1)\nfun add(a: A): B {BODY}\n",
        "fun add(a: A): B",
    ),
    (
        "a.cc",
        f"int x; // Not this.\n// Adds.\n// Twice.\n[[log(1)]]\nB add(A a) {BODY}",
        "B add(A a)",
    ),
    (
        "a.php",
        f"<?php\n/** Adds.\n * Twice. */\n#[log(1)]\nfunction add(): B {BODY}",
        "function add(): B",
    ),
]


@pytest.mark.parametrize(("path", "source", "signature"), FUNCTIONS, ids=[f[0] for f in FUNCTIONS])
def test_columns_of_a_function(path, source, signature):
    add = load(dialect_of(path)).extract(source.encode()).definitions[-1]
    assert (add.signature, add.return_type, add.complexity) == (signature, "B", 4)
    assert (add.docstring, add.decorators) == ("Adds.\nTwice.", ("log(1)",))
    assert (add.first_line, add.line, add.last_line) == (4, 5, 5)


@pytest.mark.parametrize(
    ("path", "source", "last_line"),
    [
        ("a.ex", '@doc """\n  Adds.\n  """\n@spec f(a) :: a\ndef f(0), do: 0\ndef f(a), do: a', 6),
        ("a.ex", 'defmodule A do\n  @moduledoc "Adds."\nend', 3),
        ("a.lua", "--- Adds.\nlocal function f() end", 2),
        ("a.sh", "#!/bin/sh\n# Adds.\nf() {\n  :\n}", 5),
    ],
)
def test_documentation_in_other_forms(path, source, last_line):
    (definition,) = extract(path, source).definitions
    assert (definition.docstring, definition.last_line) == ("Adds.", last_line)


def test_a_named_inner_function_keeps_its_own_branches_and_a_lambda_does_not():
    source = "function f() { const g = () => a ? b : c; xs.map(x => x || y || z); }"
    assert [d.complexity for d in extract("a.js", source).definitions] == [3, 2]


def test_a_detached_comment_or_a_directive_is_not_documentation():
    facts = extract(
        "a.go", "package p\n// Apart.\n\n//go:noinline\nfunc F() {}\n// Near.\nfunc G() {}"
    )
    assert [d.docstring for d in facts.definitions] == ["", "Near."]


def test_reminders_come_from_comments_only():
    facts = extract("a.rb", 'x = "TODO no"\n# TODO: cache\n# the totals\ndef f; end')
    assert facts.reminders == [(2, "TODO: cache the totals")]


def test_a_syntax_error_is_reported_and_the_rest_is_read():
    facts = extract("A.java", "class A {\n void f() { int = ; }\n void g() {}\n}")
    assert [d.key for d in facts.definitions] == ["A", "A.f", "A.g"]
    assert facts.problem == "syntax error at line 2"


def test_a_syntax_error_is_not_put_on_the_whole_statements_before_it():
    source = "const a = 1;\nconst b = 2;\n\nconst f = async (x, y => {{\n  return x;\n};\n"
    source += "\nconst g = async (id) => {\n  return id;\n};\n" * 3
    assert extract("a.js", source).problem == "syntax error at line 4"


def test_several_namespaces_in_a_file_become_part_of_the_names():
    facts = extract("A.cs", "namespace A { class X {} } namespace B { class X {} }")
    assert (facts.namespace, [d.key for d in facts.definitions]) == ("", ["A.X", "B.X"])


@pytest.mark.parametrize(
    ("test", "other"),
    [
        ("src/cart.spec.tsx", "src/inspect.ts"),
        ("cart_test.go", "contest.go"),
        ("app/src/test/java/Fixtures.java", "src/main/java/Latest.java"),
        ("src/commonTest/Util.kt", "src/commonMain/Util.kt"),
        ("tests/cli.rs", "src/contest.rs"),
        ("Shop.Tests/Support.cs", "Shop/Latest.cs"),
        ("db/log_test.cc", "db/latest.cc"),
        ("spec/cart_spec.rb", "lib/inspect.rb"),
        ("CartTest.php", "Latest.php"),
    ],
)
def test_test_files_follow_each_languages_habits(test, other):
    language = load(dialect_of(test))
    assert (language.is_test(test), language.is_test(other)) == (True, False)


def test_a_function_in_a_macro_takes_no_key_from_one_outside():
    source = b"on_windows! {\n    /// Waits.\n    fn run() {} // TODO: wait\n}\nfn run() {}\n"
    facts = load(dialect_of("lib.rs")).extract(source)
    found = [(each.key, each.line, each.docstring) for each in facts.definitions]
    assert found == [("run#2", 3, "Waits."), ("run", 5, "")]
    assert len(facts.reminders) == 1
