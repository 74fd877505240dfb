"""Storing, changing, moving and bringing back memories."""

import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from codemem import CodememError, ConflictError, NotFoundError, Project
from support import commit, git, write


def test_each_scope_has_its_place(shop, project, scratch_home, tmp_path):
    for scope in ("team", "private", "user"):
        project.remember(f"A {scope} note.", scope=scope)
    assert git(shop, "status", "--porcelain", "-uall").count("\n") == 0
    assert list((shop / ".codemem/memories").glob("a-team-note-*.md"))
    assert list((shop / ".git/codemem").rglob("a-private-note-*.md"))
    assert list((scratch_home / "data/codemem").rglob("a-user-note-*.md"))
    with Project(tmp_path / "shop" / "..", create=False) as elsewhere:
        assert [memory.scope for memory in elsewhere.memories.list()] == ["user"]


def test_worktrees_share_private_memories_but_not_working_ones(shop, project, tmp_path):
    project.remember("Mine.", scope="private")
    project.remember("In hand.", type="working")
    git(shop, "worktree", "add", "-q", tmp_path / "feature")
    with Project(tmp_path / "feature") as feature:
        assert [memory.content for memory in feature.memories.list()] == ["Mine."]


def test_private_memories_from_before_git_are_still_read_and_never_committed(tmp_path):
    with Project(tmp_path) as project:
        project.remember("Mine.", scope="private")
    git(tmp_path, "init", "-q")
    with Project(tmp_path) as project:
        assert [memory.scope for memory in project.memories.list()] == ["private"]
    assert git(tmp_path, "status", "--porcelain") == ""


def test_a_moved_project_keeps_its_memories(shop, tmp_path):
    with Project(shop) as project:
        memory = project.remember("Mine.", scope="private", at="Cart.total")
    shutil.move(shop, tmp_path / "moved")
    with Project(tmp_path / "moved") as project:
        assert project.memories.list() == [memory]


def test_a_user_memory_is_linked_in_its_own_project_only(shop, project, tmp_path):
    memory = project.remember("Hard to read.", scope="user", at="Cart.total")
    shutil.copytree(shop, tmp_path / "other", ignore=shutil.ignore_patterns(".git"))
    with Project(tmp_path / "other") as other:
        assert other.memories.show(memory.id).links == []
    assert project.memories.show(memory.id).links[0].symbol == "Cart.total"


def test_git_clean_loses_nothing(shop, project):
    team = project.remember("Not committed yet.", at="Cart.total")
    project.remember("Mine.", scope="private")
    git(shop, "clean", "-qfdx")
    assert [memory.content for memory in project.memories.list()] == ["Mine."]
    assert [memory.id for memory in project.memories.restorable()] == [team.id]
    assert project.memories.restore(team.id[:4]) == team


def test_forget_and_edit_can_be_undone(cli):
    memory = cli.json("remember", "First.", "--at", "Cart.total")
    assert cli.json("edit", memory["id"], "-", stdin=b"Second.\r\n")["content"] == "Second."
    assert cli.json("restore", memory["id"]) == memory
    cli.json("forget", memory["id"])
    assert cli.json("list") == {"memories": []}
    assert cli("show", memory["id"]).code == 2
    assert cli.json("restore", memory["id"]) == memory


def test_a_key_replaces_within_its_scope(project):
    first = project.remember("Deploy on Monday.", key="deploy")
    private = project.remember("I deploy on Sunday.", key="deploy", scope="private")
    second = project.remember("Deploy on Tuesday.", key="deploy")
    assert (second.id, second.version) == (first.id, 2)
    assert {memory.id for memory in project.memories.list(key="deploy")} == {first.id, private.id}
    assert project.memories.restore(first.id).content == "Deploy on Monday."


def test_a_memory_does_not_supersede_itself_through_its_key(project):
    first = project.remember("Deploy on Monday.", key="deploy")
    project.remember("Deploy on Tuesday.", key="deploy", supersedes=first.id)
    assert [memory.content for memory in project.recall("deploy")] == ["Deploy on Tuesday."]


def test_the_same_text_twice_is_kept_and_pointed_out(project, warned):
    first, second = (
        project.remember("Totals are in cents."),
        project.remember("totals are in cents"),
    )
    assert first.id != second.id and first.id in warned[0]
    assert len(project.memories.list()) == 2


def test_a_memory_that_is_forgotten_and_written_again_overwrites_nothing(project, warned):
    first = project.remember("Totals are in cents.", title="Money", tags="old")
    project.memories.forget(first.id)
    second = project.remember("Totals are in cents.", title="Money")
    assert project.memories.restore(first.id).tags == ["old"]
    assert {memory.id for memory in project.memories.list()} == {first.id, second.id}
    assert second.id in warned[0]


def test_a_restored_memory_leaves_its_key_to_the_one_that_has_it_now(project, warned):
    first = project.remember("Totals are in cents.", key="money")
    project.memories.forget(first.id)
    second = project.remember("Totals are decimals.", key="money")
    assert project.memories.restore(first.id).key is None and second.id in warned[0]
    assert [memory.id for memory in project.memories.list(key="money")] == [second.id]


def test_edit_changes_what_is_given_and_clears_what_is_empty(project):
    memory = project.remember("See `add_vat`.", title="Tax", tags=["a"], importance=0.8)
    edited = project.memories.edit(memory.id, "See `format_price`.", title="")
    assert (edited.title, edited.tags, edited.importance) == (None, ["a"], 0.8)
    assert [link.symbol for link in edited.links] == ["format_price"]
    with pytest.raises(ConflictError):
        project.memories.edit(memory.id, "From an old copy.", unchanged_from=memory)


def test_edit_opens_the_editor(cli, monkeypatch, tmp_path):
    write(tmp_path, {"editor.py": "import sys\nopen(sys.argv[1], 'a').write('More.')"})
    monkeypatch.delenv("VISUAL", raising=False)
    monkeypatch.setenv("EDITOR", f"{sys.executable} {tmp_path / 'editor.py'}")
    memory = cli.json("remember", "First.")
    assert cli.json("edit", memory["id"])["content"] == "First.\nMore."


@pytest.mark.parametrize("editor", ["no-such-editor --wait", "'unclosed"])
def test_an_editor_that_cannot_start_is_named(cli, monkeypatch, editor):
    monkeypatch.setenv("VISUAL", editor)
    outcome = cli("edit", cli.json("remember", "First.")["id"])
    assert outcome.code == 2 and editor in outcome.err and "Set EDITOR" in outcome.err


def test_the_last_edit_is_undone_even_if_the_clock_stands_still(project, monkeypatch):
    now = time.time_ns()
    monkeypatch.setattr("codemem.memory.recovery.time", SimpleNamespace(time_ns=lambda: now))
    memory = project.remember("First.")
    for text in ("Second.", "Third."):
        project.memories.edit(memory.id, text)
    assert project.memories.restore(memory.id).content == "Second."
    kept = project._core.writer.recovery.copies()[memory.id]
    wordings = [copy.path.read_text().split()[-1] for copy in kept]
    assert list(dict.fromkeys(wordings)) == ["Second.", "Third.", "First."]


def test_link_and_unlink(shop, cli):
    memory = cli.json("remember", "Uses `add_vat`.")["id"]
    linked = cli.json("link", memory, "Cart.total", "--relevance", "0.4", "--why", "calls it")
    assert [(link["symbol"], link["relevance"]) for link in linked["links"]] == [
        ("Cart.total", 0.4),
        ("add_vat", 0.6),
    ]
    assert len(cli.json("link", memory, "src/shop/cart.py:33")["links"]) == 2
    assert len(cli.json("unlink", memory, "add_vat")["links"]) == 1
    (shop / "src/shop/cart.py").unlink()
    assert cli.json("unlink", memory, "Cart.total")["links"] == []
    assert "no link" in cli("unlink", memory, "checkout").err


def test_a_team_link_to_an_ignored_file_is_pointed_out(shop, project, warned):
    write(shop, {".gitignore": "*.local\n", "app.local": "port = 1\n"})
    project.remember("Mine.", at="app.local", scope="private")
    memory = project.remember("Ours.", at=["Dockerfile", "./"])
    assert not warned
    project.memories.link(memory.id, "app.local")
    project.remember("Ours too.", at="app.local")
    assert ["git ignores app.local" in warning for warning in warned] == [True, True]


def test_share_moves_a_memory_to_the_team(shop, project):
    memory = project.remember("Worth sharing.", scope="private", at="Cart.total")
    shared = project.memories.share(memory.id)
    assert (shared.scope, shared.links) == ("team", memory.links)
    assert project.memories.list() == [shared]
    commit(shop)
    assert memory.id in git(shop, "ls-files")


def test_filters(project):
    wanted = project.remember(
        "One.", type="preference", tags=["A", "b"], context={"person": "ada"}, at="Cart"
    )
    project.remember("Two.", type="procedural", tags=["a"])
    for given in (
        {"type": "semantic"},
        {"type": "preference"},
        {"category": "preference"},
        {"tags": ["a", "B"]},
        {"context": {"person": "Ada"}},
    ):
        assert project.memories.list(**given) == [wanted]


def test_a_superseded_memory_is_listed_but_not_recalled(project):
    old = project.remember("Prices are floats.")
    new = project.remember("Prices are integers.", supersedes=old.id[:6])
    assert [memory.id for memory in project.recall("prices", scope="team")] == [new.id]
    assert len(project.memories.list()) == 2


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"text": " \n"}, "no text"),
        ({"text": "word " * 20_001}, "100,000"),
        ({"text": "a\0b"}, "NUL"),
        ({"type": "gossip"}, "Choose from"),
        ({"scope": "derived"}, "Choose from"),
        ({"importance": float("nan")}, "from 0 to 1"),
        ({"ttl": "soon"}, "not a duration"),
        ({"due": "31/31"}, "not a date"),
        ({"metadata": {"a": object()}}, "JSON"),
        ({"at": "no_such_name"}, "Nothing in the project"),
    ],
)
def test_bad_input_is_refused_and_writes_nothing(project, given, cause):
    with pytest.raises(CodememError, match=cause):
        project.remember(**{"text": "Note."} | given)
    assert project.memories.list() == []


def test_an_id_prefix_must_be_unique(shop, project):
    write(shop, {f".codemem/memories/{n}.md": f"---\nid: ab{n}\n---\nNote {n}." for n in "12"})
    with pytest.raises(NotFoundError, match="ab1, ab2"):
        project.memories.show("ab")


def test_edits_made_at_once_all_take_effect(shop, project):
    memory = project.remember("Shared.")
    targets = ["add_vat", "format_price", "Cart.add", "Cart.total", "Item", "PaymentError"]

    def link(target):
        with Project(shop) as own:
            own.memories.link(memory.id, target)
        project.remember(f"From a thread, about {target.lower()[:3]} {len(target)}.")

    with ThreadPoolExecutor(len(targets)) as threads:
        list(threads.map(link, targets))
    assert {link.symbol for link in project.memories.show(memory.id).links} == set(targets)
    assert len(project.memories.list()) == 1 + len(targets)
