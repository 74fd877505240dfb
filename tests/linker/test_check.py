import json
import shutil

import pytest

from codemem import CodememError, Project
from support import commit, git, replace

CART = "src/shop/cart.py"
MONEY = "src/shop/money.py"


@pytest.fixture
def memory(project, shop):
    memory = project.remember("Totals are in cents.", at="Cart.total", type="semantic")
    commit(shop)
    return memory


def file_of(shop, memory):
    return next((shop / ".codemem/memories").glob(f"*{memory.id}.md"))


def edit_total(shop, new="max("):
    replace(shop / CART, "net = sum(", f"net = {new}")


def test_a_change_stays_stale_until_it_is_confirmed_or_reverted(project, shop, memory):
    replace(shop / CART, "Return the amount", "Give the sum")
    assert project.check().memories == []
    replace(shop / CART, "    def total", "    @cache\n    def total")
    assert project.check(fix=True).memories[0].status == "changed"
    shutil.rmtree(shop / ".codemem/cache")
    assert project.memories.show(memory.id).status == "changed"
    git(shop, "checkout", CART)
    assert project.memories.show(memory.id).status == "fresh"

    edit_total(shop)
    with Project(shop, agent="codex") as agent:
        (confirmed,) = agent.memories.confirm(memory.id[:5])
    assert (confirmed.status, confirmed.confirmed_by) == ("fresh", "tester via codex")
    assert confirmed.confirmed_at


def test_check_shows_the_diff_and_the_command_and_writes_nothing(cli, shop, memory):
    edit_total(shop)
    commit(shop)
    outcome = cli("check")
    assert outcome.code == 0
    assert "-    net = sum(" in outcome.out and "+    net = max(" in outcome.out
    assert f"codemem confirm {memory.id}" in outcome.out
    assert cli("check", "--fail-on", "changed").code == 1
    assert f"codemem show {memory.id}" in cli("recall", "cents").out
    assert "+    net = max(" in cli("show", memory.id).out
    assert git(shop, "status", "--short") == ""


def test_only_explicit_links_of_lasting_team_memories_fail(cli, project, shop):
    project.remember("format_price() shows euros.", type="semantic")
    project.remember("We fixed the prices.", at="format_price", type="episodic")
    private = project.remember("Mine alone.", at="format_price", scope="private", type="semantic")
    (shop / MONEY).write_text("")
    assert [memory["id"] for memory in cli.json("check")["memories"]] == [private.id]
    for format in ("github", "sarif"):
        assert "Mine" not in cli("check", "--format", format).out

    git(shop, "checkout", MONEY)
    team = project.remember("Prices show in euros.", at="format_price", type="semantic")
    (shop / MONEY).write_text("")
    assert cli("check").code == 1
    refused = cli("confirm", team.id)
    assert refused.code == 2 and f"codemem unlink {team.id}" in refused.err
    assert cli(*project.check().findings[0].command.split()[1:]).code == 0
    assert cli("check").code == 0


def test_fix_records_a_move(project, shop, memory):
    replace(shop / CART, "def total", "def amount_due")
    assert project.check().moved == [memory.id]
    assert project.check(fix=True).fixed == [memory.id]
    assert f"at: {CART}::Cart.amount_due" in file_of(shop, memory).read_text()
    fixed = project.memories.show(memory.id)
    assert (fixed.status, fixed.confirmed_at) == ("fresh", None)


def test_diff_keeps_to_what_the_branch_did(cli, project, shop, memory):
    gone, later = (project.remember(f"On {name}", at=name) for name in ("Cart.add", "is_empty"))
    edit_total(shop)
    replace(shop / CART, "def add(", "if False:  # (")
    commit(shop)
    git(shop, "switch", "-qc", "topic")
    replace(shop / CART, "return not self.items", "return len(self.items) == 0")
    assert {found.id for found in project.check().memories} == {memory.id, gone.id, later.id}
    assert [found.id for found in project.check(diff="main").memories] == [later.id]
    (shop / CART).unlink()
    assert {found.id for found in project.check(diff="main").memories} == {memory.id, later.id}

    unknown = cli("check", "--diff", "origin/trunk")
    assert unknown.code == 2 and "git fetch origin trunk" in unknown.err


@pytest.mark.parametrize("merged_code, status", [("min(", "fresh"), ("len(", "changed")])
@pytest.mark.parametrize("style", ["merge", "diff3"])
def test_fix_settles_two_confirmations(project, shop, memory, merged_code, status, style):
    original = (shop / CART).read_text()
    for branch, code in (("theirs", "min("), ("ours", "max(")):
        git(shop, "switch", "-qc", branch, "main")
        edit_total(shop, code)
        project.memories.confirm(memory.id)
        commit(shop)
    with pytest.raises(AssertionError):
        git(shop, "-c", f"merge.conflictStyle={style}", "merge", "theirs")
    (shop / CART).write_text(original)
    edit_total(shop, merged_code)
    assert "<<<<<<<" in file_of(shop, memory).read_text()
    assert project.check(fix=True).fixed == [memory.id]
    assert project.memories.show(memory.id).status == status


def test_fix_leaves_a_conflict_that_is_not_about_anchors(project, shop, memory, warned):
    file = file_of(shop, memory)
    replace(file, "type: semantic", "<<<<<<< a\ntype: semantic\n=======\ntype: episodic\n>>>>>>> b")
    before = file.read_text()
    assert project.check(fix=True).fixed == []
    assert file.read_text() == before and "merge conflict" in warned[0]


@pytest.mark.parametrize("anchor", ["v2 function hash=0123456789ab", "v1", "v1 function hash=!"])
def test_an_anchor_that_cannot_be_read_is_unverified_until_confirmed(project, shop, anchor):
    (shop / ".codemem/memories").mkdir(parents=True)
    front = f"id: byhand\nlinks:\n- at: {CART}::Cart.total\n  anchor: {anchor}\n"
    (shop / ".codemem/memories/note.md").write_text(f"---\n{front}---\nIn cents.\n")
    assert project.memories.show("byhand").status == "unverified"
    assert project.memories.confirm("byhand")[0].status == "fresh"


def test_ci_formats_place_each_finding_and_keep_text_as_text(cli, project, shop):
    changed = project.remember("50% off\n::error::forged [a](b)", at="Cart.total", type="semantic")
    missing = project.remember("In euros.", at="format_price", type="semantic")
    edit_total(shop)
    (shop / MONEY).unlink()
    memory_file = file_of(shop, missing).relative_to(shop).as_posix()

    error, warning, _ = cli("check", "--format", "github").out.splitlines()
    assert error.startswith(f"::error file={memory_file},line=1,title=")
    assert warning.startswith(f"::warning file={CART},line={changed.links[0].line},title=")
    assert "50%25 off%0A::error::forged" in warning

    outcome = cli("check", "--format", "sarif")
    (run,) = json.loads(outcome.out)["runs"]
    rules = {rule["id"] for rule in run["tool"]["driver"]["rules"]}
    found = {result["ruleId"] for result in run["results"]}
    assert outcome.code == 1 and found == {"codemem/changed", "codemem/missing"} <= rules
    places = [result["locations"][0]["physicalLocation"] for result in run["results"]]
    assert [place["artifactLocation"]["uri"] for place in places] == [memory_file, CART]


def test_bad_options_are_refused(project):
    with pytest.raises(CodememError, match="missing, doubtful, changed"):
        project.check(fail_on="moved")
    with pytest.raises(CodememError, match="Name the memories"):
        project.memories.confirm()


def test_a_confirmation_is_refused_once_the_code_is_not_as_it_was_shown(cli, project, shop, memory):
    edit_total(shop)
    (shown,) = project.check().findings
    replace(shop / CART, "net = max(", "net = min(")
    refused = cli(*shown.command.split()[1:])
    assert refused.code == 2 and "no longer as it was shown" in refused.err
    assert project.memories.show(memory.id).confirmed_at is None
    assert cli(*project.check().findings[0].command.split()[1:]).code == 0
    assert project.check().findings == []


def test_a_confirmation_covers_neither_another_link_nor_a_later_change_elsewhere(project, shop):
    limits = shop / "limits.py"
    limits.write_text("LIMIT = 5\n\ndef wait():\n    return LIMIT\n")
    memory = project.remember("The limit is 5 cents.", at=["Cart.total", "limits.py::wait"])
    commit(shop)
    edit_total(shop)
    replace(limits, "5", "6")
    wait, total = (f"{memory.id}@{link.fingerprint}" for link in links_by_path(project))
    project.memories.confirm(total)
    assert [link.symbol for link in links_by_path(project)] == ["wait"]
    replace(limits, "6", "7")
    with pytest.raises(CodememError, match="no longer as it was shown"):
        project.memories.confirm(wait)


def links_by_path(project):
    return sorted((found.link for found in project.check().findings), key=lambda link: link.path)


def test_a_link_takes_the_place_of_another_and_keeps_its_reason(project):
    memory = project.remember("Totals are in cents.")
    project.memories.link(memory.id, "Cart.total", why="it sums them", relevance=0.5)
    (link,) = project.memories.link(memory.id, MONEY, instead_of=f"{CART}::Cart.total").links
    assert (link.path, link.why, link.relevance) == (MONEY, "it sums them", 0.5)
    with pytest.raises(CodememError, match="no link that is stored as"):
        project.memories.link(memory.id, CART, instead_of="gone.py")
