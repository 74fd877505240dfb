"""Code changes with what modifies it from outside its own tokens, and with nothing else there.

`«old¦new»` is an edit, and `«new»` an insertion. The note is on whatever is named `it`.
"""

import re

import pytest

from codemem import Project

CHANGING = {
    "private.rb": "class A\n  «private»\n  def it; 1; end\nend\n",
    "protected.rb": "class A\n  «protected¦public»\n  def it; 1; end\nend\n",
    "named.rb": "class A\n  def it; 1; end\n  «private :it»\nend\n",
    "singleton.rb": "class A\n  «class << self»\n  def it; 1; end\n  «end»\nend\n",
    "class_method.rb": "class A\n  def self.it; 1; end\n  «private_class_method :it»\nend\n",
    "module_function.rb": "module A\n  «module_function»\n  def it; 1; end\nend\n",
    "memoize.rb": "class A\n  private «memoize» def it; 1; end\nend\n",
    "memoize_named.rb": "class A\n  def it; 1; end\n  «memoize :it»\nend\n",
    "field.rb": "class A\n  «private»\n  attr_reader :it\nend\n",
    "writer.rb": "class A\n  attr_«reader¦accessor» :it\nend\n",
    "constant.rb": "class A\n  IT = 1\n  «private_constant :IT»\nend\n",
    "unless.rb": "class A\n  «if¦unless» DEBUG\n    def it; 1; end\n  end\nend\n",
    "heredoc.rb": "def it\n  <<~X\n    a:\n    «  »b: 1\n  X\nend\n",
    "margin.rb": "def it\n  <<-X\n  «  »a\n  X\nend\n",
    "below.rb": "IT = <<~X\n  a:\n  «  »b: 1\nX\n",
    "second.rb": "def it = run(<<~X, <<~Y)\n  a\nX\n  «b¦c»\nY\n",
    "section.cpp": "struct A {\n  «private:»\n  int it() { return 1; }\n};\n",
    "field.cpp": "class API A {\n  «public:»\n  int a() { return 1; }\n  int it;\n};\n",
    "unnamed.cpp": "«namespace {»\nint it() { return 1; }\n«}»\n",
    "if.c": "#if«n»def WIN\nint it() { return 1; }\n#endif\n",
    "else.c": "#if A\nint a;\n«#else»\nint it() { return 1; }\n#endif\n",
    "enum.c": "enum A {\n  ONE,\n  «TWO,»\n  IT\n};\n",
    "enum.cs": "enum A {\n  One = «1¦2»,\n  It\n}\n",
    "if.cs": "class A {\n«#if DEBUG»\n  void It() {}\n«#endif»\n}\n",
    "enum.ts": "enum A {\n  «One,»\n  It,\n}\n",
    "together.ts": "«const¦let» a = 1,\n  it = () => 2;\n",
    "if.js": "if («!»isNode) {\n  function it() {}\n}\n",
    "if.py": "if «not »DEBUG:\n    IT = 1\n",
    "else.py": "if A:\n    pass\nelif «B¦C»:\n    pass\nelse:\n    def it(): pass\n",
    "if.lua": "if «not »jit then\n  function it() end\nend\n",
    "Block.java": 'class A {\n  String it() {\n    return """\n  a:\n  «  »b\n  """;\n  }\n}\n',
    "Closing.java": 'class A {\n  String it = """\n    a\n  «  »""";\n}\n',
    "Together.java": "class A {\n  static final «int¦long» ONE = 1,\n    IT = 2;\n}\n",
    "block.kt": 'fun it() = """\n  a:\n  «  »b\n""".trimIndent()\n',
    "raw.kt": 'fun it() = """\n«  »a\n"""\n',
    "companion.kt": "class A {\n  «private »companion object {\n    fun it() = 1\n  }\n}\n",
    "heredoc.php": "<?php\nfunction it() {\n  return <<<X\n  a:\n  «  »b\n  X;\n}\n",
    "trailing.php": "<?php\nfunction it() {\n  return <<<X\n  a«  »\n  b\n  X;\n}\n",
    "together.php": "<?php\nclass A {\n  «private »const ONE = 1,\n    IT = 2;\n}\n",
    "private.swift": "«private »extension A {\n  func it() {}\n}\n",
    "where.swift": "extension A« where T: Hashable» {\n  var it: Int { 1 }\n}\n",
    "if.swift": "#if «DEBUG¦os(iOS)»\nfunc it() {}\n#endif\n",
    "decorate.ex": 'defmodule A do\n  «@decorate cached()»\n  @doc "A"\n  def it, do: 1\nend\n',
    "all.ex": "defmodule A do\n  «@decorate_all traced()»\n  def a, do: 1\n  def it, do: 1\nend\n",
    "attr.ex": "defmodule A do\n  attr :n, :«string¦atom»\n  def it(assigns), do: 1\nend\n",
    "if.ex": "defmodule A do\n  if Mix.env() == :«dev¦test» do\n    def it, do: 1\n  end\nend\n",
    "else.ex": "defmodule A do\n  if @on do\n  «else»\n    def it, do: 1\n  end\nend\n",
    "embed.go": "package a\n\n«//go:embed a.txt»\nvar it string\n",
    "nosplit.go": "package a\n\n«//go:nosplit»\n// Why.\nfunc it() {}\n",
    "export.go": "package a\n\n«//export it»\nfunc it() {}\n",
    "iota.go": "package a\n\nconst (\n\tOne = iota\n\t«Two»\n\tIt\n)\n",
    "bound.rs": "impl<T«: Copy»> A<T> {\n    fn it() {}\n}\n",
    "where.rs": "impl<T> A<T> where T: «Copy¦Clone» {\n    fn it() {}\n}\n",
    "argument.rs": "impl A<«u8¦u16»> {\n    fn it() {}\n}\n",
    "trait.rs": "impl «Debug¦Display» for A {\n    fn it() {}\n}\n",
    "cfg.rs": "«#[cfg(unix)]»\nmod a {\n    fn it() {}\n}\n",
    "field.rs": "struct A {\n    «#[serde(skip)]»\n    it: u8,\n}\n",
    "variant.rs": "enum A {\n    «#[default]»\n    It,\n}\n",
    "extension.scala": "extension (n: «Int¦Long»)\n  def it = n\n",
    "extension.dart": "extension A on «int¦num» {\n  int it() => 1;\n}\n",
    "field.dart": "class A {\n  «@ignore»\n  final int it = 1;\n}\n",
    "constant.dart": "«const¦final» it = [1];\n",
    "record.dart": "it() => f((a«,»));\n",
    "repeated.go": "package a\n\nconst (\n\tOne «int8¦int64» = 1\n\tIt\n)\n",
    "variable.go": "package a\n\n«const¦var» (\n\tOne = 1\n\tIt = 2\n)\n",
    "enum.rs": "enum A {\n    One = «1¦2»,\n    It,\n}\n",
    "extern.rs": 'extern "«C¦system»" {\n    fn it();\n}\n',
    "tuple.rs": "fn it(a: (u8«,»)) {}\n",
    "called.rs": "fn it() { «(»a.b«)»() }\n",
    "called.php": "<?php\nfunction it() { «(»$a->b«)»(); }\n",
    "route.php": '<?php\n/**\n * @Route("/a",\n *   name="«a¦b»")\n */\nfunction it() {}\n',
    "enum.swift": "enum A: Int {\n  «case one»\n  case it\n}\n",
    "chain.js": "function it() { return «(»a?.b«)».c }\n",
    "chain.cs": "class A {\n  int It() => «(»a?.b«)».c;\n}\n",
    "space.jsx": 'function it() {\n  return <p>a«{" "}»\n    <b/></p>\n}\n',
    "keyof.ts": "type It = «(»keyof A«)»[]\n",
    "super.rb": "def it(a)\n  super«()»\nend\n",
    "unpack.rb": "def it\n  a { |b«,»| b }\nend\n",
    "rescue.rb": "def it\n  a = «(»b if c«)»\nend\n",
    "if.sh": "if «! »a; then\n  it() { b; }\nfi\n",
    "oneof.proto": "message A {\n  «oneof a {»\n  int32 it = 1;\n  «}»\n}\n",
    "method.py": "class A:\n    if «not »PY2:\n        def it(self): pass\n",
    "auto.py": "class A(Enum):\n    «ONE = auto()»\n    IT = auto()\n",
    "counted.py": "class A(Enum):\n    ONE = «1¦2»\n    TWO = auto()\n    IT = auto()\n",
    "raw.cs": 'class A {\n  string It() => """\n  «  »a\n  """;\n}\n',
    "extern.cpp": '«extern "C" {»\nint a() { return 1; }\nint it() { return 1; }\n«}»\n',
}
HARMLESS = {
    "extern.cpp": '«extern "C" »int a();\nint it() { return 1; }\n',
    "comment.cpp": '«// Not extern "C".»\nint it() { return 1; }\n',
    "named.py": "class A(StrEnum):\n    «ONE = auto()»\n    IT = auto()\n",
    "raw.cs": 'class A {\n  string It() => $"""\n«  »a {b}\n«  »""";\n}\n',
    "enum.rs": "enum A {\n    «One,»\n    It,\n}\n",
    "enum.swift": "enum A: String {\n  «case one»\n  case it\n}\n",
    "space.jsx": 'function it() {\n  return <p>a« ¦\n    »b« ¦{" "}\n    »<b/>«\n  »</p>\n}\n',
    "doc.php": "<?php\n/**\n * «A»\n * @Get(«\n * »a)\n * «@return int»\n */\nfunction it() {}\n",
    "valued.go": "package a\n\nconst (\n\tOne = iota\n\t«Two»\n\tIt = 2\n)\n",
    "neighbour.dart": "«const¦final» int a = 1;\nconst it = 2;\n",
    "oneof.proto": "message A {\n  «oneof a { int32 b = 2; }»\n  int32 it = 1;\n}\n",
    "public.rb": "class A\n  «public»\n  def it; 1; end\n  «private»\nend\n",
    "inline.rb": "class A\n  «private\n  ¦private »def it; 1; end\nend\n",
    "named.rb": "class A\n  «private¦»\n  def it; 1; end\n  «private :it»\nend\n",
    "other.rb": "class A\n  def it; 1; end\n  «private :other»\nend\n",
    "class_method.rb": "class A\n  «private»\n  def self.it; 1; end\nend\n",
    "fields.rb": "class A\n  attr_reader «:other, »:it\nend\n",
    "heredoc.rb": "def it\n  <<~X\n  «  »a:\n    «  »b: 1\n  X\nend\n",
    "squish.rb": "def it\n  <<-X.squish\n  a\n  «  »b\n  X\nend\n",
    "method.rb": "class It\n  def a\n    <<~X\n    a\n    «  »b\n    X\n  end\nend\n",
    "struct.cpp": "class A {\n  «struct B { public: int b; };»\n  int it() { return 1; }\n};\n",
    "default.cpp": "class A {\n  «private:»\n  int it() { return 1; }\n};\n",
    "guard.h": "«#ifndef A_H\n#define A_H¦#pragma once»\nint it() { return 1; }\n«#endif¦»\n",
    "defined.c": "#«ifdef A¦ if defined(A) // Why.»\nint it() { return 1; }\n#endif\n",
    "closed.c": "«#if A\n#endif»\nint it() { return 1; }\n",
    "enum.c": "enum A {\n  «ZERO,»\n  ONE = 1, «// Why.»\n  IT,\n  «LAST»\n};\n",
    "renamed.cs": "enum A {\n  «One¦First»,\n  It\n}\n",
    "valued.ts": "enum A {\n  «One,»\n  It = 5,\n}\n",
    "if.py": "if «A¦(A)»:\n    IT = 1\n«else:\n    pass»\n",
    "local.js": "function a() {\n  if («b¦c») {\n    function it() {}\n  }\n}\n",
    "Block.java": 'class A {\n  String it = """\n«  »a:« »\n  «  »b\n«  »""";\n}\n',
    "block.kt": 'fun it() = """\n«  »a:\n  «  »b\n""".trimIndent()\n',
    "margin.kt": 'fun it() = """\n  |a:\n  «  »|b\n""".trimMargin()\n',
    "heredoc.php": "<?php\nfunction it() {\n  return <<<X\n«  »a:\n  «  »b\n«  »X;\n}\n",
    "extension.swift": "«struct A¦extension A: B» {\n  func it() {}\n}\n",
    "constant.ex": "defmodule A do\n  «@most 5»\n  def it, do: 1\nend\n",
    "other.ex": "defmodule A do\n  «@decorate cached()»\n  def a, do: 1\n  def it, do: 1\nend\n",
    "generate.go": "package a\n\n«//go:generate stringer\n// Why.»\nfunc it() {}\n",
    "other.go": "package a\n\n«//go:nosplit»\nfunc a() {}\n\nfunc it() {}\n",
    "where.rs": "impl<T«: B + C¦»> A<T> «where T: C + B» {\n    fn it() {}\n}\n",
    "lifetime.rs": "impl«<'a>¦» A<'«a¦_»> {\n    fn it() {}\n}\n",
    "path.rs": "impl «fmt::»Debug for A {\n    fn it() {}\n}\n",
    "lint.rs": "«#[allow(unused)]»\nimpl A {\n    fn it() {}\n}\n",
}


def versions(marked):
    edit = "«(?:([^»]*)¦)?([^»]*)»"
    return re.sub(edit, r"\1", marked), re.sub(edit, r"\2", marked)


def links_after_edits(story, cases):
    """One project holds every case."""
    story.then({path: versions(marked)[0] for path, marked in cases.items()})
    with Project(story.root) as project:
        names = {path: re.search(r"(?i)\bit\b", marked)[0] for path, marked in cases.items()}
        ids = {
            path: project.remember(f"Mind case {number}00.", at=f"{path}::{name}").id
            for number, (path, name) in enumerate(names.items())
        }
    story.edit({path: versions(marked)[1] for path, marked in cases.items()})
    with Project(story.root) as project:
        return {path: project.memories.show(id).links[0] for path, id in ids.items()}


def test_what_modifies_code_raises_an_alarm(story):
    links = links_after_edits(story, CHANGING)
    calm = [
        path for path, link in links.items() if not (link.status == "changed" and link.doubtful)
    ]
    assert calm == []


def test_other_edits_around_code_leave_it_fresh(story):
    links = links_after_edits(story, HARMLESS)
    assert [path for path, link in links.items() if link.status != "fresh"] == []


@pytest.mark.parametrize("path", ["private.rb", "field.rb", "heredoc.rb", "below.rb", "bound.rs"])
def test_the_alarm_shows_the_line_and_names_the_commit(story, path):
    old, new = versions(CHANGING[path])
    (edited,) = set(new.split("\n")) - set(old.split("\n"))
    story.begin({path: old}, f"{path}::{'IT' if 'IT' in old else 'it'}")
    story.then({path: new})
    with Project(story.root) as project:
        (finding,) = project.check().findings
    for shown in (finding.lines, finding.diff.split("\n")):
        assert [line[1:].strip() for line in shown if re.match(r"\+[^+]", line)] == [edited.strip()]
    assert finding.commit
    assert story.link(story.clone("--depth", "1")).doubtful


@pytest.mark.parametrize(
    ("path", "source", "target"),
    [
        (
            "a.go",
            "package a\n\n//export Old\nfunc Old(n int) int { return n * fee(n) + 1 }\n",
            "Old",
        ),
        (
            "a.rs",
            "impl<T: Into<Old>> Old<T> {\n    fn total(n: u8) -> u8 { n * fee(n) }\n}\n",
            "total",
        ),
    ],
)
def test_code_may_be_renamed_where_a_modifier_names_it(story, path, source, target):
    story.begin({path: source}, target)
    story.then({path: source.replace("Old", "New")})
    assert story.link().status == "moved"


def test_code_is_followed_to_where_it_is_modified_otherwise(story):
    method = "  def total(n)\n    n * fee(n) + tax(n)\n  end\nend\n"
    story.begin({"a.rb": f"class A\n{method}"}, "total")
    story.then({"a.rb": None, "b.rb": f"class B\n  private\n{method}"})
    assert story.answer() == "changed b.rb::B.total"


def test_an_anchor_that_knows_of_no_modifiers_stays_fresh(story):
    old, new = versions(CHANGING["protected.rb"])
    story.begin({"a.rb": old}, "A.it")
    (file,) = story.root.glob(".codemem/memories/*.md")
    file.write_text(re.sub(r" mods=\w+", "", file.read_text()))
    assert story.link().status == "fresh"
    story.edit({"a.rb": new})
    assert story.link().status == "fresh"


def test_the_anchored_version_is_found_where_only_a_distant_modifier_differs(story):
    source = "class A\n  {}\n  def a; end\n  def it; 1; end\nend\n"
    story.then({"a.rb": source.format("")})
    story.edit({"a.rb": source.format("protected")})
    with Project(story.root) as project:
        project.remember("Mind the rounding.", at="A.it")
        story.then({})
        story.then({"a.rb": source.format("private")})
        assert project.check().findings[0].lines == ["-protected", "+private"]


def test_confirming_makes_an_early_anchor_watch_modifiers(story):
    story.begin({"a.rb": versions(CHANGING["private.rb"])[0]}, "A.it")
    (file,) = story.root.glob(".codemem/memories/*.md")
    file.write_text(file.read_text().replace(" mods=0", ""))
    with Project(story.root) as project:
        project.memories.confirm(story.id)
    assert "mods=0" in file.read_text()


def test_a_raw_string_of_csharp_keeps_the_hash_that_1_1_stored(story):
    story.begin({"a.cs": 'class A {\n  string It() => """\n    a\n    """;\n}\n'}, "A.It")
    (file,) = story.root.glob(".codemem/memories/*.md")
    file.write_text(re.sub("anchor: .*", "anchor: v1 function hash=8d65dff9e60c", file.read_text()))
    assert story.link().status == "fresh"
