import sqlite3
from contextlib import closing

import pytest

from codemem import CodememError, ConflictError, Project
from codemem.memory.lifetimes import retention
from codemem.schema.memory import Use
from codemem.store.state import LocalState
from codemem.store.state_tables.use_rows import UseRows
from codemem.text.times import DAY, seconds_of
from support import commit, git, write

WRITTEN = "2026-01-01T00:00:00Z"


def ids(memories):
    return {memory.id for memory in memories}


@pytest.mark.parametrize(
    ("text", "type", "category"),
    [
        ("Totals are in cents.", "semantic", None),
        ("We chose Postgres because of its locks.", "semantic", "decision"),
        ("I prefer dark mode", "semantic", "preference"),
        ("Always use type hints", "procedural", None),
        ("Releasing:\n1. Tag it.\n2. Push the tag.", "procedural", None),
        ("We need to drop v1 after the release", "prospective", None),
        ("Yesterday the checkout crashed under load.", "episodic", "error"),
        ("Action: raised the pool. Outcome: no change. Insight: DNS.", "episodic", "lesson"),
        ("Currently debugging the API", "semantic", None),
        ("The interface feels slow", "semantic", None),
    ],
)
def test_remember_works_out_a_type_that_lasts(project, text, type, category):
    memory = project.remember(text)
    assert (memory.type, memory.category) == (type, category)
    assert (memory.scope, memory.expires_at) == ("team", None)


def test_what_is_given_beats_what_is_worked_out(project):
    assert project.remember("Always round down.", type="semantic").type == "semantic"
    assert project.remember("Rotate the keys.", due="2w").type == "prospective"
    assert project.remember("I prefer tabs.", category="style").category == "style"


def test_the_curve_halves_steadily_and_use_flattens_it():
    start = seconds_of(WRITTEN)
    assert retention(0.5, WRITTEN, None, start + 30 * DAY) == pytest.approx(0.5)
    assert retention(0.5, WRITTEN, None, start + 60 * DAY) == pytest.approx(0.25)
    assert retention(0.5, WRITTEN, Use(1, start), start + 60 * DAY) == pytest.approx(0.5)
    assert retention(0.9, WRITTEN, None, start + 9000 * DAY) == 1


def test_lasting_notes_outlive_any_prune(project, days_pass):
    notes = [
        project.remember("Totals are in cents.", importance=0.1),
        project.remember("Totals went wrong in May.", type="episodic", scope="private"),
        project.remember("I like totals in bold.", scope="user", importance=0.1),
        project.remember("Check the totals.", type="prospective", scope="private", importance=0.1),
    ]
    days_pass(3650)
    assert project.memories.prune() == []
    assert ids(project.recall("totals")) == ids(notes)


def test_expiry_only_hides_and_prune_spares_the_team(project, days_pass):
    team = project.remember("The freeze lasts a day.", ttl="1d")
    task = project.remember("Chasing the freeze bug.", type="working")
    days_pass(2)
    assert project.recall("freeze") == []
    assert ids(project.memories.prune(dry_run=True)) == {task.id}
    assert project.status().prunable == 1
    assert ids(project.memories.prune()) == {task.id}
    assert ids(project.memories.list()) == {team.id}
    assert project.memories.restore(task.id).content == task.content


def test_captured_memories_fade_unless_used_or_reviewed(project, days_pass):
    unused, used, confirmed = project.generate_memories(
        "Always squash commits. Never rename migrations. I prefer short functions."
    )
    assert project.status().awaiting_review == 3
    project.memories.confirm(confirmed.id)
    assert ids(project.memories.list(captured=True)) == {unused.id, used.id}
    days_pass(31)
    assert project.memories.prune() == []
    assert ids(project.recall("migrations")) == {used.id}
    days_pass(80)
    assert ids(project.memories.prune()) == {unused.id}


def test_a_captured_episode_lasts_30_days_unless_shared(project, days_pass):
    _, shared = project.generate_memories(
        "Yesterday the checkout crashed under load. Last week the nightly import failed."
    )
    assert not project.memories.share(shared.id).captured
    days_pass(31)
    assert ids(project.recall(type="episodic", scope=["team", "private"])) == {shared.id}


def test_an_agent_cannot_review_what_was_captured(project, shop):
    (memory,) = project.generate_memories("Always squash commits.")
    with Project(shop, agent="bot") as agent:
        assert agent.memories.confirm(memory.id)[0].captured


def test_a_setting_prunes_without_being_asked(project, shop, days_pass):
    project.remember("Chasing a bug.", type="working")
    days_pass(2)
    project.remember("Totals are in cents.")
    assert len(project.memories.list(type="working")) == 1
    write(shop, {".codemem/config.toml": "auto_prune = true"})
    project.remember("Prices include tax.")
    assert project.memories.list(type="working") == []


def test_the_tenth_working_memory_hides_the_least_important(project, warned):
    tasks = [
        project.remember(
            f"Task {n}", type="working", key=f"k{n}", importance=0.2 if n == 4 else 0.5
        )
        for n in range(9)
    ]
    project.remember("Task 0, renewed", type="working", key="k0")
    assert warned == []
    tenth = project.remember("Task 9", type="working")
    assert ids(project.recall(type="working", limit=20)) == ids([*tasks, tenth]) - {tasks[4].id}
    assert tasks[4].id in warned[0]
    assert project.memories.edit(tasks[4].id, type="semantic").expires_at is None


def test_done_closes_an_intention(cli):
    id = cli.json("remember", "Drop the flat fee.", "--at", "Cart.total", "--due", "1d")["id"]
    assert cli("done", id, "--failed").code == 2
    assert id in cli("recall", "--at", "Cart.total").out
    assert cli.json("done", id)["done"]
    assert id not in cli("recall", "--at", "Cart.total").out


def test_a_fact_cannot_be_done(project):
    with pytest.raises(CodememError, match="is semantic"):
        project.memories.done(project.remember("Totals are in cents.").id)


def test_uses_and_runs_leave_git_clean(cli, shop):
    id = cli.json("remember", "To release, run make dist.")["id"]
    commit(shop)
    cli("recall", "release")
    cli("done", id)
    cli("done", id)
    assert "worked 2 of 3 times" in cli("done", id, "--failed").out
    assert cli.json("show", id)["failures"] == 1
    assert git(shop, "status", "--porcelain") == ""


def test_counting_a_use_neither_waits_nor_fails(tmp_path):
    with closing(LocalState(tmp_path, lambda _: None, print, longest_wait=None)) as state:
        uses = UseRows(state)
        uses.record(["a"])
        uses.record(["a"])
        with closing(sqlite3.connect(state.path)) as other:
            other.execute("BEGIN IMMEDIATE")
            uses.record(["b"])
        assert {id: use.times for id, use in uses.all().items()} == {"a": 1}
        state.close()
        state.path.write_bytes(b"not a database" * 100)
        uses.record(["a"])
        assert uses.of(["a"]) == {}


def test_an_edit_points_out_a_duplicate_and_takes_no_key(project, warned):
    first = project.remember("Totals are in cents.", key="money")
    second = project.remember("Prices include tax.")
    with pytest.raises(ConflictError, match=first.id):
        project.memories.edit(second.id, key="money")
    project.memories.edit(second.id, "totals are in cents")
    assert f"duplicate: memory {first.id}" in warned[0]


def test_recall_does_not_wait_for_a_writer_of_local_state(project, shop):
    memory = project.remember("Totals are in cents.", at="Cart.total")
    state = LocalState(shop / ".git/codemem/root", lambda _: None, print, longest_wait=None)
    with closing(state), state.open("CREATE TABLE other (a)").writing():
        assert project.recall("totals", at="Cart.total")[0].id == memory.id
