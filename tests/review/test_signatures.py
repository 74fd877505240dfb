"""In each language a function gets new parameters. Comments mark the lines that no longer fit."""

import re

import pytest

from codemem import Project
from support import commit, git, replace, write

# The files, of which the last uses the one before it; then each edit of that one, as OLD|NEW.
CASES = {
    "python": (
        {
            "fees.py": """
                def fee(grams): return grams
                def tax(net, rate=1): return net
                def ship(to, weight): return to
                def fetch(url): return url
                def label(text): return text
                class Box:
                    def pack(self, item): return item
                    def width(self): return 1
                    @property
                    def depth(self): return 1
                class Tin:
                    size = 1
                @dataclass
                class Parcel:
                    grams: int
                    note: str = ''
                @dataclass
                class Size:
                    width: int
            """,
            "cart.py": """
                from fees import Box, Parcel, Size, Tin, fee as cost, fetch, label, ship, tax
                class Crate(Box):
                    def pack(self, item): return item  # perhaps
                def total(box: Box, given):
                    cost(5)  # left
                    cost(*given)  # perhaps
                    tax(1)
                    tax(1, rate=2)  # left
                    ship("a", 2)  # left
                    ship(*given)
                    ship(to="a", weight=2)
                    box.pack(  # left
                        1,
                    )
                    box.width()  # left
                    box.depth  # left
                    fetch("u")  # left
                    label("a")
                    Tin()  # left
                    Parcel(5)  # left
                    Parcel(**given)
                    Size(1)
            """,
        },
        "fee(grams)|fee(grams, zone)",
        "rate=1|*, percent=1",
        "to, weight|weight, to",
        "grams: int|grams: int\n    zone: str",
        "width: int|MOST = 9\n    width: int",
        "@property|",
        "def width|@property\n    def width",
        "def fetch|async def fetch",
        "label(text)|label(words, *more, bold=False, **style)",
        "self, item|self, item, count",
        "size = 1|def __init__(self, size): self.size = size",
    ),
    "typescript": (
        {
            "fees.ts": """
                export function fee(grams: number) { return 1 }
                export const tax = (net: number) => 1
                export const round = x => 1
                export function label(text: string) { return 1 }
                export class Box { constructor(size: number) {} }
            """,
            "cart.ts": """
                import { Box, fee, label, round, tax } from './fees'
                export function total() {
                  fee(5) // left
                  tax(5)
                  round(5) // left
                  label('a') // perhaps
                  return new Box(1) // left
                }
            """,
        },
        "grams: number|grams: number, zones: Map<string, number>",
        "net: number|net: number | string, rate?: number, by = 2, ...rest: number[]",
        "x =>|(x, digits) =>",
        "text: string|text: Date",
        "size: number|size: number, private lid: boolean",
    ),
    "go": (
        {
            "go.mod": "module shop\n",
            "fees.go": """
                package shop
                type Box struct{}
                type Packer interface { Pack(item int) }
                func Fee(grams int) int { return 1 }
                func Tax(net int) int { return 1 }
                func Find(id int) bool { return true }
                func (b *Box) Seal(tape int) {}
            """,
            "cart.go": """
                package shop
                type Tin struct{}
                func (t Tin) Pack(item int) {} // perhaps
                func Total(b *Box) {
                    Fee(5) // left
                    Tax(5)
                    found := Find(1) // perhaps
                    Find(2)
                    b.Seal(1) // left
                }
            """,
        },
        "grams int|grams, zone int",
        "net int|net int, rates ...int",
        "bool {|(bool, error) {",
        "tape int|",
        "item int|item int, count int",
    ),
    "java": (
        {
            "Fees.java": """
                class Fees {
                    Fees(int base) {}
                    int fee(int grams) { return 1; }
                    int tax(int net) { return 1; }
                    int tax(int net, int rate) { return 2; }
                    int label(String text) { return 1; }
                    public int audit() { return 1; }
                }
                class Tin { int size; }
                record Box(int width) {}
            """,
            "Cart.java": """
                class Cart {
                    void total(Fees fees) {
                        new Fees(1); // left
                        fees.fee(5); // left
                        fees.tax(5); // left
                        fees.tax(5, 2);
                        fees.label("a");
                        fees.audit(); // left
                        new Tin();
                        new Box(1); // left
                    }
                }
            """,
        },
        "int size;|int size; int lid;",
        "int width|int width, int depth",
        "int base|int base, int top",
        "int grams|int grams, Map<String, Integer> zones",
        "int tax(int net) { return 1; }|",
        "String text|String text, String... more",
        "public int|private int",
    ),
    "kotlin": (
        {
            "Fees.kt": """
                fun fee(grams: Int): Int { return 1 }
                fun tax(net: Int): Int { return 1 }
                class Box(val size: Int) { fun open(key: Int) {} }
                fun each(step: Int, work: () -> Unit) { work() }
            """,
            "Cart.kt": """
                fun total() {
                    fee(5) // left
                    tax(net = 5)
                    Box(1) // left
                    each(1) { println() }
                }
            """,
        },
        "grams: Int|grams: Int, zone: Int",
        "net: Int|net: Int, rate: Int = 2, vararg more: Int",
        "val size: Int|val size: Int, val lid: Int",
        "step: Int|stride: Int",
    ),
    "csharp": (
        {
            "Fees.cs": """
                class Fees {
                    public int Fee(int grams) { return 1; }
                    public int Tax(int net) { return 1; }
                }
                static class Texts {
                    public static int Weigh(this Fees fees, int scale) { return 1; }
                    public static int Pad(this Fees fees, int width) { return 1; }
                }
            """,
            "Cart.cs": """
                class Cart {
                    void Total(Fees fees) {
                        fees.Fee(grams: 5); // left
                        fees.Tax(5);
                        fees.Weigh(1); // left
                        fees.Pad(1);
                    }
                }
            """,
        },
        "int grams|int weight",
        "int net|int net, int rate = 2, params int[] more",
        "int scale|int scale, int tare",
        "int width|int width, int fill = 0",
    ),
    "rust": (
        {
            "Cargo.toml": '[package]\nname = "shop"\n',
            "src/lib.rs": "mod cart;\nmod fees;\n",
            "src/fees.rs": """
                pub struct Tin;
                pub fn fee(grams: u32) -> u32 { 1 }
                impl Tin {
                    pub fn seal(&self, tape: u32) {}
                    pub fn open(&self, key: u32) {}
                }
            """,
            "src/cart.rs": """
                use crate::fees::{self, Tin};
                pub fn total(tin: &Tin) {
                    fees::fee(5); // left
                    tin.seal(1); // left
                    tin.open(1);
                }
            """,
        },
        "grams: u32|grams: u32, zone: u32",
        "tape: u32|tape: u32, turns: u32",
        "&self, key|&mut self, mut code",
    ),
    "ruby": (
        {
            "fees.rb": """
                class Fees
                  def initialize(base)
                  end
                  def fee(grams)
                  end
                  def tax(net)
                  end
                  def total
                  end
                end
            """,
            "cart.rb": """
                require_relative "fees"
                def checkout
                  fees = Fees.new(1) # left
                  fees.fee 5 # left
                  fees.tax(5)
                  fees.total # perhaps
                end
            """,
        },
        "(base)|(base, top)",
        "(grams)|(grams, zone:)",
        "(net)|(net, rate = 2, *more, by: 1, &block)",
        "def total|def total(currency)",
    ),
    "php": (
        {
            "fees.php": """
                <?php
                class Fees {
                    function fee($grams) {}
                    function tax($net) {}
                }
            """,
            "cart.php": """
                <?php
                function total(Fees $fees) {
                    $fees->fee(5); // left
                    $fees->tax(net: 5);
                }
            """,
        },
        "$grams|$grams, int $zone",
        "$net|$net, $rate = 2, ...$more",
    ),
    "swift": (
        {
            "Fees.swift": """
                func fee(grams: Int, _ zone: Int) -> Int { return 1 }
                func tax(for net: Int) -> Int { return 1 }
                func now() -> Int { return 1 }
            """,
            "Cart.swift": """
                func total() {
                    fee(grams: 5, 1) // left
                    tax(for: 2)
                    now() // left
                }
            """,
        },
        "grams: Int|weight: Int",
        "net: Int|gross: Int, rate: Int = 2",
        "now()|now(_ zone: Int)",
    ),
    "dart": (
        {
            "fees.dart": """
                int fee(int grams) { return 1; }
                class Box {
                  int tax(int net) { return 1; }
                  int seal(int tape) { return 1; }
                }
            """,
            "cart.dart": """
                import 'fees.dart';
                void total(Box box) {
                  fee(5); // left
                  box.tax(5);
                  box.seal(5); // left
                }
            """,
        },
        "int grams|int grams, int zone",
        "int net|int net, {int rate = 1, int? by}",
        "int tape|int tape, {required int turns}",
    ),
    "cpp": (
        {
            "fees.hpp": "int pack(int grams, int lid = 0);\nint ship(int to, int zone);\n",
            "fees.cpp": """
                #include "fees.hpp"
                int pack(int grams) { return 1; }
                int ship(int to) { return 1; }
            """,
            "cart.cpp": """
                #include "fees.hpp"
                void total() {
                    pack(1);
                    ship(1); // left
                }
            """,
        },
        "int grams|int grams, int lid",
        "int to|int to, int zone",
    ),
    "scala": (
        {
            "Fees.scala": "object Fees {\ndef fee(grams: Int) = 1\ndef tax(net: Int) = 1\n}\n",
            "Cart.scala": "object Cart { def total() = {\nFees.fee(5) // left\nFees.tax(5)\n} }\n",
        },
        "grams: Int|grams: Int, zone: Int",
        "net: Int|net: Int, rate: Int = 2, more: Int*",
    ),
    "lua": (
        {
            "fees.lua": "local M = {} function M.fee(grams) end function M.tax(net) end return M",
            "cart.lua": 'local fees = require("fees")\nfees.fee(1) -- left\nfees.tax(1)\n',
        },
        "grams|grams, zone",
        "net|net, ...",
    ),
    "c": (
        {
            "fees.c": "int fee(int grams) { return 1; }\nint now(void) { return 1; }\n",
            "cart.c": """
                int total(void) {
                    fee(5); // left
                    return now();
                }
            """,
        },
        "int grams|int grams, const char *zone",
        "now(void)|now()",
    ),
}


@pytest.mark.parametrize("language", CASES)
def test_only_the_calls_that_no_longer_fit_are_left_behind(tmp_path, language):
    files, *edits = CASES[language]
    root = tmp_path / "shop"
    write(root, files)
    git(root, "init", "-q")
    commit(root)
    *_, defining, using = files
    for edit in edits:
        replace(root / defining, *edit.split("|", 1))
    marks = (re.search("(left|perhaps)$", line) for line in (root / using).read_text().split("\n"))
    expected = {(using, line): mark[1] for line, mark in enumerate(marks, 1) if mark}
    with Project(root) as project:
        left = project.review("HEAD").left_behind
    found = {(each.path, each.line): "perhaps" if each.is_unsure else "left" for each in left}
    assert found == expected
