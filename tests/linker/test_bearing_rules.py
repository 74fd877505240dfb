"""The finer rules of bearing: what counts as used, what is no edit, and what an alarm shows."""

import re

import pytest

from codemem import Project
from codemem.linker.bearing import earlier, used_code
from codemem.sync.need import EVERY_FILE
from support import commit, git, replace, write

FETCH = {"net.py": "TRIES = 3\n\n\ndef fetch():\n    return repeat(TRIES)\n"}


@pytest.fixture
def net(tmp_path):
    git(tmp_path, "init", "-q")
    with Project(tmp_path) as project:
        yield project


def pin(project, files, note="It tries 3 times.", at="fetch"):
    write(project.root, files)
    start = commit(project.root)
    project.remember(note, at=at, type="semantic", scope="team")
    return start


def finding_after(project, path, old, new):
    replace(project.root / path, old, new)
    [finding] = project.check().findings
    return finding


def forget_uses(project):
    """Leave anchors as the first release wrote them."""
    [file] = (project.root / ".codemem/memories").rglob("*.md")
    text, count = re.subn(r" uses=[^\s\"']+", "", file.read_text())
    assert count == 1
    file.write_text(text)


OWN_MEMBER = {
    "self.py": "class Net:\n    tries = 3\n    def fetch(self):\n        go(self.tries)\n",
    "cls.py": "class Net:\n    tries = 3\n    def fetch(cls):\n        go(cls.tries)\n",
    "this.ts": "class Net {\n  tries = 3\n  fetch() { go(this.tries) }\n}\n",
    "static.php": "<?php class Net {\n const tries = 3;\n function fetch() { static::tries; }\n}",
}


@pytest.mark.parametrize("path", OWN_MEMBER)
def test_a_member_is_used_through_any_word_for_the_own_instance(net, path):
    pin(net, {path: OWN_MEMBER[path]})
    assert "went from 3 to 5" in finding_after(net, path, "3", "5").reason


def test_a_method_is_inherited_only_from_a_class_that_the_file_names(net):
    method = "class {}:\n    def tries(self):\n        return 3\n"
    user = "class Net(Base):\n    def fetch(self):\n        go(self.tries())\n"
    pin(net, {"net.py": user, "a.py": method.format("Base"), "b.py": method.format("Other")})
    replace(net.root / "b.py", "3", "5")
    assert not net.check().findings
    assert "`tries`" in finding_after(net, "a.py", "3", "5").reason


LOCALS = {
    "as.py": "def fetch():\n    with open_it() as jar:\n        send(jar)\n",
    "for.go": "package net\nfunc fetch() { for jar, n := range every() { send(jar, n) } }\n",
    "in.js": "function fetch() { for (jar in every()) send(jar) }\n",
    "let.js": "function fetch() { let jar; send(jar) }\n",
    "var.js": "function fetch() { var jar; send(jar) }\n",
    "const.js": "function fetch() { for (const jar of every()) send(jar) }\n",
    "val.kt": "fun fetch() {\n    val jar: Jar = load()\n    send(jar)\n}\n",
    "mut.rs": "fn fetch() { let mut jar: Jar = load(); send(jar); }\n",
    "short.go": "package net\nfunc fetch() { jar := load(); send(jar) }\n",
    "pair.py": "def fetch():\n    for n, jar, m in every():\n        send(jar, n, m)\n",
    "last.py": "def fetch():\n    for n, jar in every():\n        send(jar, n)\n",
    "unpacked.py": "def fetch():\n    jar, n = load()\n    send(jar, n)\n",
    "pair.go": "package net\nfunc fetch() {\n\tjar, err := load()\n\tsend(jar, err)\n}\n",
    "pair.js": "function fetch() { const [jar, n] = load(); send(jar, n) }\n",
    "pair.rb": "def fetch\n  every.each { |jar, n| send(jar, n) }\nend\n",
    "sigil.php": "<?php function fetch() { fill($jar); send($jar); }\n",
}


@pytest.mark.parametrize("path", LOCALS)
def test_a_local_may_be_renamed_however_it_is_declared(net, path):
    pin(net, {path: LOCALS[path]}, "Ask the network team first.")
    assert "the names of locals" in finding_after(net, path, "jar", "box").reason


@pytest.mark.parametrize("use", ["sent[jar, n] = 1", "if (jar, n) in sent: stop()"])
def test_names_that_only_stand_together_are_not_locals(net, use):
    pin(net, {"net.py": f"def fetch():\n    {use}\n    send(jar)\n"}, "Ask the network team first.")
    assert "the names of locals" not in finding_after(net, "net.py", "jar", "box").reason


@pytest.mark.parametrize("hint", ["Asked", "Given", "Bound"])
def test_parameters_results_and_type_parameters_all_have_hints(net, hint):
    source = "function fetch<T extends Bound>(url: Asked): Given { return get(url) }\n"
    pin(net, {"net.ts": source}, "Ask the network team first.")
    assert "only type hints" in finding_after(net, "net.ts", hint, "Other").reason


def test_an_anchor_without_uses_takes_them_from_its_commit(net):
    pin(net, FETCH)
    forget_uses(net)
    assert "went from 3 to 5" in finding_after(net, "net.py", "3", "5").reason


def test_but_not_if_its_code_was_not_committed_yet(net):
    write(net.root, {"net.py": "TRIES = 2\n"})
    commit(net.root)
    write(net.root, FETCH)
    net.remember("It tries 3 times.", at="fetch", type="semantic", scope="team")
    forget_uses(net)
    assert not net.check().findings


def test_a_doubt_tells_since_when_and_its_old_code_is_searched_for_once(net, monkeypatch):
    start = pin(net, FETCH)
    assert finding_after(net, "net.py", "3", "5").since == start[:10]
    commit(net.root)
    monkeypatch.delattr(earlier, "_matching")
    assert "went from 3 to 7" in finding_after(net, "net.py", "5", "7").reason


def test_a_fingerprint_follows_its_own_overload_alone(net):
    source = "class Net {\n  void fetch(int n) { stop(n, 8); }\n  void fetch() { go(3); }\n}\n"
    pin(net, {"Net.java": source}, at="Net.java:3")
    first = finding_after(net, "Net.java", "3", "5").command
    assert finding_after(net, "Net.java", "8", "9").command == first
    assert finding_after(net, "Net.java", "5", "7").command != first


def test_a_shown_line_loses_the_margin_and_none_of_its_text(net):
    source = "class Net:\n    def fetch(self):\n        go(1,\n  3)\n"
    pin(net, {"net.py": source})
    assert list(finding_after(net, "net.py", "3", "5").lines) == ["-3)", "+5)"]
    assert "+    go(2," in finding_after(net, "net.py", "1", "2").lines


@pytest.mark.parametrize(("shared", "start"), [(120, "+    go("), (121, "+…")])
def test_a_long_line_loses_its_start_only_if_it_differs_far_from_it(net, shared, start):
    line = "    go(".ljust(shared - 2, "a") + ", 3, " + "b" * 60 + ")"
    pin(net, {"net.py": f"def fetch():\n    {line.lstrip()}\n"})
    added = finding_after(net, "net.py", "3", "5").lines[-1]
    assert added.startswith(start) and ", 5, " in added


APART = {
    "net.py": "from limits import TRIES, WAIT\n\n\ndef fetch():\n    return go(TRIES, WAIT)\n",
    "limits.py": "TRIES = 3\n",
}


def used_by_fetch(root):
    with Project(root) as project:
        view = project._core.view(EVERY_FILE._replace(targets=["fetch"]))
        return [used.definition.name for used in used_code.used_at(view.places[0], view.code)]


def test_an_edit_of_used_code_does_not_read_the_names_in_its_users_again(net, monkeypatch):
    pin(net, APART)
    read, references = [], used_code._references
    monkeypatch.setattr(
        used_code, "_references", lambda *a: read.append(a[0].path) or references(*a)
    )

    with Project(net.root) as later:
        assert "TRIES" in finding_after(later, "limits.py", "3", "5").reason

    assert set(read) == {"limits.py"}


def test_what_a_definition_uses_follows_new_names_and_its_own_edits(net):
    pin(net, APART)
    write(net.root, {"limits.py": "TRIES = 3\nWAIT = 1\n"})
    assert used_by_fetch(net.root) == ["TRIES", "WAIT"]

    replace(net.root / "net.py", "go(TRIES, WAIT)", "go(WAIT)")
    assert used_by_fetch(net.root) == ["WAIT"]
