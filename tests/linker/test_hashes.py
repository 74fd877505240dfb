"""Hashes live in users' files. If a golden value here must change, the scheme must change too."""

import pytest

from codemem import Project
from codemem.code.fingerprints import of_definition
from codemem.indexer.normal_form.tokens import normal_form
from codemem.indexer.registry import DIALECTS, dialect_of, load


def hash_of(suffix, text):
    dialect, source = dialect_of(f"a.{suffix}"), f"{text}\n".encode()
    outline = load(dialect).extract(source).definitions
    return of_definition(normal_form(dialect, source, outline[0], outline))


# A definition, the same as a formatter might leave it, and their hash. `a + b` is edited below.
SPELLINGS = {
    "sql": (
        "create view f as select (a + b) * 2, 'x'",
        "CREATE VIEW \"f\" AS -- Why\nSELECT (a + b) * 2,\n  'x';",
        "f32da67d045b",
    ),
    "tf": ("locals { f = (a + b) * 2 }", "locals {\n  f = (a+b)*2 # Why\n}", "2516fa051189"),
    "proto": (
        'message F { string a = 1 [default = "(a + b)"]; }',
        "message F {\n  string a=1 [default='(a + b)'];\n}",
        "fd8c91de6e08",
    ),
    "graphql": (
        'type F { a(b: String = "(a + b)"): Int }',
        'type F {\n  "Why"\n  a(b: String = "(a + b)",): Int\n}',
        "ecb59ba10dfa",
    ),
    "scala": (
        'def f(a: Int) = { val s = g("""x\n |y"""); val t = (a + b) * 2; t }',
        'def f(\n  a: Int,\n) = {\n  // Done.\n  val s = g("""x\n      |y""")\n  val t =\n'
        "    (a + b) * 2\n  t\n}",
        "6bf1878f3e2d",
    ),
    "ex": (
        'def f(a) do g a, """\n x\n """; (a + b) * 1000 end',
        'def f(a) do\n  # Done.\n  g(a, """\n  x\n  """)\n  (a + b) * 1_000\nend',
        "febb48e0716f",
    ),
    "lua": (
        "function f(a) g'it\\'s'; if (a) then h{1} end return (a + b) * 2 end",
        'function f(a)\n  -- Done.\n  g("it\'s")\n  if a then\n    h({ 1, })\n  end\n'
        "  return (a + b) * 2\nend",
        "b2b61903b739",
    ),
    "sh": (
        "function f { if g; then h >out; fi; echo $(( (a + b) * 2 )); }",
        "f() {\n  # Done.\n  if g\n  then\n    h \\\n      > out\n  fi\n  echo $(((a + b) * 2))\n}",
        "9f762b3cac75",
    ),
    "swift": (
        'func f(a: Int) -> Int { g(0xFF, """\n x\n  y\n """); return (a + b) * 2 }',
        'func f(\n  a: Int\n) -> Int {\n  // Done.\n  g(\n    0xff,\n    """\n    x\n     y\n'
        '    """\n  )\n  return (a + b) * 2\n}',
        "9f76bb61e342",
    ),
    "dart": (
        "int f(int a) { g('x', 'y' 'z', [1]); return (a + b) * 2; }",
        "int f(\n  int a,\n) {\n  // Done.\n  g(\n    \"x\",\n    'y'\n    'z',\n    [1,],\n  );\n"
        "  return (a + b) * 2;\n}",
        "94f4741cebe0",
    ),
    "py": (
        "def f(a, b):\n  '''Doc.'''\n  for (x, y) in a: g(u'it\\'s' \"x\", .5, 0XFF); h[(1, 2)]\n"
        "  return (a + b) * 2, lambda: (yield), f'{a!r:>{b}}'",
        'def f(\n    a,\n    b,\n):\n    for x, y in a:  # Each.\n        g("it\'sx", 0.50, 0xff)\n'
        '        h[1, 2]\n    return ((a + b) * (2), lambda: (yield), f"{a!r:>{b}}")',
        "a52dd77b876f",
    ),
    "ts": (
        "function f(o: {a: 1, b: | 'x' | 'y'}) { const g = x => new Set; "
        "return {'k': (a + b) * 2, t: `${ a }`} }",
        'function f(o: { a: 1; b: "x" | "y" }) {\n  const g = (x) => new Set();\n  // Done.\n'
        "  return {\n    k: (a + b) * (2),\n    t: `${a}`,\n  };\n}",
        "de379c88851e",
    ),
    "jsx": (
        "const F = () => <p id='x'>Sum of <b>{(a + b) * 2}</b></p>",
        'const F = () => (\n  <p id="x">\n    Sum\n    of{" "}\n'
        "    <b>{(a + b) * 2}</b>\n  </p>\n);",
        "e302f6db6a11",
    ),
    "go": (
        "package p\nfunc f(a, b int) (int) { if (a > 0XF) { g(a); }; return (a + b) * 2 }",
        "package p\n// F.\nfunc f(a, b int) int {\n\tif a > 0xF {\n\t\tg(\n\t\t\ta,\n\t\t)\n\t}\n"
        "\treturn (a + b) * 2\n}",
        "a05f5e00127e",
    ),
    "rs": (
        "fn f() -> u8 { assert!(ok); match a { 0 => { g(a) } _ => { return 1 } }; (a + b) * 2 }",
        "/// F.\nfn f() -> u8 {\n    assert!(ok,);\n    match a {\n        0 => g(a),\n"
        "        _ => {\n            return 1;\n        }\n    };\n    (a + b) * 2\n}",
        "a9bf13abc7f0",
    ),
    "java": (
        "class A { int[] n = {1, (a + b) * 2,}; void f() {} void g() {} }",
        "class A {\n  /** N. */\n  int[] n = {1, ((a + b) * 2)};\n"
        "  void g() { h(); }\n  void f() {}\n}",
        "211fcb4aca44",
    ),
    "kt": (
        "fun f(a: Int, b: Int): Int { g(a); return (a + b) * 2; }",
        "fun f(\n    a: Int,\n    b: Int,\n): Int {\n    g(a) // G.\n    return ((a + b) * 2)\n}",
        "b0fd85a73511",
    ),
    "cs": (
        "class A { int[] N = {1, (a + b) * 2,}; int F() => 1; }",
        "class A\n{\n    int[] N = { 1, ((a + b) * 2) };\n    /// F.\n    int F() => 2;\n}",
        "6e52f759b7d8",
    ),
    "c": (
        'int f(int *a) { g("one two"); return((a + b) * 2); }',
        'int\nf (int* a)\n{\n  g ("one "\n     "two"); /* G. */\n  return (a + b) * 2;\n}',
        "c2c2785d2541",
    ),
    "cpp": (
        "struct A { int n = (a + b) * 2; V<V<int> > v; A() : n(1) {} };",
        "struct A {\n  int n = (a + b) * 2;  // N.\n  V<V<int>> v;\n  A() : n(2) { g(); }\n};",
        "ab2908373fb3",
    ),
    "rb": (
        "def f a, b; g 'x'; a.each { |x| h x }; (a + b) * 2; end",
        'def f(a, b)\n  g("x") # G.\n  a.each do |x|\n    h(x)\n  end\n  ((a + b) * 2)\nend',
        "0698006846cf",
    ),
    "php": (
        "<?php function f($a) { return ['x', (a + b) * 2]; }",
        '<?php\nfunction f($a)\n{\n    return [\n        "x", // X.\n'
        "        ((a + b) * 2),\n    ];\n}",
        "881f6e008a41",
    ),
}


for component in ("vue", "svelte"):  # A function keeps its hash when it is moved into one.
    *scripts, golden = SPELLINGS["ts"]
    SPELLINGS[component] = (*(f"<p>a</p>\n<script>{code}</script>" for code in scripts), golden)


def test_every_language_has_a_golden_hash():
    without_definitions = {"template", "erb", "haml", "slim"}
    covered = {dialect_of(f"a.{suffix}").language for suffix in SPELLINGS}
    assert covered == {dialect.language for dialect in DIALECTS} - without_definitions


@pytest.mark.parametrize("suffix", SPELLINGS)
def test_layout_does_not_change_a_hash_and_meaning_does(suffix):
    terse, spread, golden = SPELLINGS[suffix]
    assert hash_of(suffix, terse) == hash_of(suffix, spread) == golden
    for edit in ("a + b", "(a - b)", "(b + a)"):
        assert hash_of(suffix, terse.replace("(a + b)", edit)) != golden


@pytest.mark.parametrize(
    "suffix, before, after",
    [
        ("py", "def f():\n  if a:\n    g()\n    h()", "def f():\n  if a:\n    g()\n  h()"),
        ("py", "def f(): return (a,)", "def f(): return (a)"),
        ("py", "def f(): return a[1,]", "def f(): return a[1]"),
        ("py", "def f(): g((a, b))", "def f(): g(a, b)"),
        ("py", "def f(): g('a b')", "def f(): g('a  b')"),
        ("py", "def f(): g('a')", "def f(): g(b'a')"),
        ("py", "def f(): g('\\n')", "def f(): g(r'\\n')"),
        ("py", "def f(): g('{a}')", "def f(): g(f'{a}')"),
        ("py", "def f(): g('a', 'b')", "def f(): g('a' 'b')"),
        ("py", "def f(): return 1", "def f(): return 1.0"),
        ("py", "def f(): return (await a).b", "def f(): return await a.b"),
        ("py", "class A:\n  def f(self): pass", "class A:\n  def f(self, a): pass"),
        ("py", "class A:\n  def f(self): pass", "class A:\n  @x\n  def f(self): pass"),
        ("py", "class A(B): n = 1", "class A(C): n = 1"),
        ("ts", "function f() { return a }", "function f() { return\na }"),
        ("ts", "type T = (A | B)[]", "type T = A | B[]"),
        ("ts", "function f() { if (a) g(); h() }", "function f() { if (a) { g(); h() } }"),
        ("swift", "func f() { try? g() }", "func f() { try! g() }"),
        ("swift", 'func f() { g("""\n  a\n  """) }', 'func f() { g("""\n   a\n  """) }'),
        ("dart", "f() { g('a b'); }", "f() { g('a  b'); }"),
        ("dart", "f() { g('$a'); }", "f() { g(r'$a'); }"),
        ("scala", "def f =\n  if a then\n    g()\n    h()", "def f =\n  if a then\n    g()\n  h()"),
        ("ex", "def f, do: g('a')", 'def f, do: g("a")'),
        ("ex", 'def f, do: g("a b")', 'def f, do: g(" a b")'),
        ("lua", "function f() return g() end", "function f() return (g()) end"),
        ("lua", "function f() g([[ a]]) end", "function f() g([[a]]) end"),
        ("sh", 'f() { g "$a"; }', "f() { g $a; }"),
        ("sh", "f() { g a$b; }", "f() { g a $b; }"),
        ("sh", "f() { g; h; }", "f() { g h; }"),
        ("sh", "f() { g; h; }", "f() { g & h; }"),
        ("sh", "f() { g 2>a; }", "f() { g 2 >a; }"),
        ("sh", "f() { g <<E\n a\nE\n}", "f() { g <<E\n  a\nE\n}"),
        ("rs", "fn f() { g() }", "fn f() { g(); }"),
        ("php", "<?php function f() { g('$a'); }", '<?php function f() { g("$a"); }'),
        ("rb", "def f() g('#{a}') end", 'def f() g("#{a}") end'),
        (
            "c",
            "void f() {\n#if A\ng();\n#else\nh(1);\n#endif\n}",
            "void f() {\n#if A\ng();\n#endif\n}",
        ),
    ],
)
def test_a_small_edit_is_seen(suffix, before, after):
    assert hash_of(suffix, before) != hash_of(suffix, after)


def test_the_golden_anchor(tmp_path):
    (tmp_path / "a.py").write_text(
        "def first(): pass\n\ndef total(items):\n    return sum(item.cents for item in items)\n"
    )
    with Project(tmp_path) as project:
        project.remember("In cents.", at="total")
    (file,) = (tmp_path / ".codemem/memories").iterdir()
    assert file.read_text().split("anchor: ")[1].split("\n")[0] == (
        "v1 function hash=f5fbe792c0fe "
        "sketch=17.IQABAkAAQBgAAAAAAACAAAAEgQAAAGAA between=V+AA unlike=r9 mods=0"
    )
