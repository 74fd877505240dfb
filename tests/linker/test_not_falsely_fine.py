"""`check` says what it could not see, and does not take hidden code for deleted code."""

import json

import pytest

from codemem import Project
from support import commit, git, replace, write

CONFLICT = "<<<<<<< HEAD\nIn pence.\n=======\nIn euros.\n>>>>>>> other"


def test_an_unreadable_team_memory_fails_the_check_in_every_format(cli, shop):
    write(shop, {".codemem/memories/a.md": CONFLICT})
    for format in ("text", "json", "github", "markdown", "sarif"):
        outcome = cli("check", "--format", format)
        assert outcome.code == 1 and "memories/a.md" in outcome.out + outcome.err
    assert "::error file=.codemem/memories/a.md" in cli("check", "--format", "github").out


def test_an_unreadable_private_memory_only_warns(cli, shop):
    cli("remember", "In cents.", "--scope", "private")
    replace(next(shop.glob(".git/codemem/root/memories/*")), "In cents.", CONFLICT)
    assert cli("check").code == 0 and "conflict markers" in cli("check").err


def test_code_outside_a_sparse_checkout_is_not_missing(project, shop):
    write(shop, {"lib/a.py": "def fee(): pass\n", "lib/b.toml": "a = 1\n"})
    ids = {project.remember("Mind it.", at=at).id for at in ("fee", "lib/b.toml", "lib/")}
    commit(shop)
    git(shop, "sparse-checkout", "set", "src", ".codemem")
    report = project.check()
    assert (report.findings, set(report.not_checked_out)) == ([], ids)
    git(shop, "sparse-checkout", "disable")
    assert project.check().not_checked_out == []
    (shop / "lib/a.py").unlink()
    assert project.check().failed


def test_code_in_an_empty_submodule_is_not_missing(cli, shop, tmp_path):
    write(tmp_path / "lib", {"a.py": "def fee(): pass\n"})
    git(tmp_path / "lib", "init", "-q")
    commit(tmp_path / "lib")
    git(shop, "-c", "protocol.file.allow=always", "submodule", "add", tmp_path / "lib", "lib")
    cli("remember", "Mind it.", "--at", "fee")
    commit(shop)
    git(shop, "submodule", "deinit", "-f", "lib")
    outcome = cli("check")
    assert outcome.code == 0 and "1 memory is not checked out" in outcome.out


def test_a_key_that_two_branches_gave_out_is_pointed_out(cli, shop):
    for name in "ab":
        write(shop, {f".codemem/memories/{name}.md": f"---\nid: {name}1\nkey: db\n---\n{name}"})
    assert "a1 and b1 share the key 'db'" in cli("check").err
    assert "share the key" in cli("remember", "Use SQLite.", "--key", "db").err
    cli("forget", "b1")
    assert cli("check").err == ""


def test_ci_formats_hold_what_github_needs_and_every_finding(cli, shop):
    names = [f"step_{number}" for number in range(12)]
    write(shop, {"steps.py": "".join(f"def {name}(): return {name!r}\n" for name in names)})
    for name in names:
        cli("remember", f"Takes {{a}} <b>{name}</b>.", "--at", name)
    (shop / "steps.py").unlink()
    listed = cli("check", "--format", "markdown").out
    assert listed.count("- **error**") == 12 and " <b>" not in listed
    sarif = json.loads(cli("check", "--format", "sarif").out)
    result = sarif["runs"][0]["results"][0]
    assert sarif["$schema"] and result["partialFingerprints"]["primaryLocationLineHash"]
    assert len(result["locations"][0]["physicalLocation"]["region"]) == 4
    assert "{{a}}" in result["message"]["text"]


def test_a_diff_can_be_checked_before_the_first_commit(story):
    story.edit({"a.py": "def fee(): pass\n"})
    with Project(story.root) as project:
        project.remember("Mind it.", at="fee")
        story.edit({"a.py": ""})
        assert project.check(diff="HEAD").failed


@pytest.mark.parametrize(
    ("before", "after", "status"),
    [
        ("0.12345678901234567891", "0.12345678901234567892", "changed"),
        ("1e400", "1e500", "changed"),
        ("0.12345678901234567891", "1.23456789012345678910e-1", "fresh"),
        ("0.5", "5.0e-1", "fresh"),
    ],
)
def test_a_number_in_json_counts_with_all_its_digits(story, before, after, status):
    story.begin({"a.json": f'{{"rate": {before}}}'}, "a.json::rate")
    story.edit({"a.json": f'{{"rate": {after}}}'})
    assert story.link().status == status


def test_a_large_file_changes_with_its_end(story, monkeypatch):
    monkeypatch.setattr("codemem.code.fingerprints.MOST_BYTES", 10)
    story.begin({"rates.csv": "year,rate\n2025,19\n2026,19\n"}, "rates.csv")
    assert story.link().status == "fresh"
    story.edit({"rates.csv": "year,rate\n2025,19\n2026,21\n"})
    assert story.link().status == "changed"


@pytest.mark.parametrize(
    ("opening", "target"),
    [("SQL = <<~TEXT.squish", "SQL"), ("def due = run(<<~TEXT)", "due"), ("@sql = <<~TEXT", "sql")],
)
def test_ruby_changes_with_the_heredoc_below_it(story, opening, target):
    source = f"class Cart\n  {opening}\n    select 1\n  TEXT\n  OTHER = 5\nend\n"
    story.begin({"a.rb": source}, f"Cart.{target}")
    story.edit({"a.rb": source.replace("5", "6")})
    assert story.link().status == "fresh"
    story.edit({"a.rb": source.replace("1", "2")})
    assert (story.link().status, story.link().doubtful) == ("changed", True)


FUNCTIONS = (
    "function a(x) {\n  if (x) {\n return 1;\n }\n}\n\nfunction b(z) {\n  return z * 30;\n}\n"
)


def test_no_link_is_followed_into_the_wreckage_of_a_syntax_error(project, shop):
    write(shop, {"a.js": FUNCTIONS})
    commit(shop)
    memory = project.remember("Mind it.", at="a.js::b")
    replace(shop / "a.js", "return 1;\n }", "return `1;\n")  # It makes `b` seem to be inside `a`.
    (link,) = project.memories.show(memory.id).links
    assert (link.symbol, link.status) == ("b", "missing")
    assert "syntax error at line 3" in link.reason


def test_an_error_older_than_the_anchor_does_not_stop_a_rename_being_followed(project, shop):
    write(shop, {"a.js": f"{FUNCTIONS}// b is slow.\nlet = = 1;\n"})
    commit(shop)
    memory = project.remember("Mind it.", at="a.js::b")
    replace(shop / "a.js", "function b", "function scaled")
    assert project.memories.show(memory.id).links[0].symbol == "scaled"
