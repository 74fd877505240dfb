"""No old rule stands unnoticed beside its opposite."""

import pytest

from codemem.memory.english.opposites import contradicts
from support import write

OPPOSED = """\
Failed payments are retried automatically. | Failed payments are never retried automatically.
`net.py` must never retry requests. | `net.py` must always retry requests three times.
Don't mock the database in tests. | Mock the database in tests.
The timeout is 30 seconds. | The timeout is 2 minutes.
We deploy on Python 3.11. | We deploy on Python 3.12 now.
Use yarn. | No, we use pnpm here.
Use requests for HTTP calls. | Use httpx for HTTP calls, because it is async.
Totals are whole cents, never floats. | Totals are floats.
The discount comes off before VAT. | The discount comes off after VAT.
Caching is enabled in staging. | Caching is disabled in staging.
We use Redis. | We no longer use Redis.
I prefer tabs. | I prefer spaces."""
COMPATIBLE = """\
We use Postgres. | We use yarn.
Never use npm. | Use pnpm.
Use pnpm, not npm. | Never use npm.
Staging has 2 workers. | Production has 8 workers.
Payments are retried. | Refunds are never retried.
Use Redis for caching. | Use Redis for queues.
Use Redis for caching. | Use Postgres for orders.
Never log passwords. | Never log tokens.
Run the linter before a commit. | Run the migrations after a deploy."""


@pytest.mark.parametrize(("pairs", "expected"), [(OPPOSED, True), (COMPATIBLE, False)])
def test_what_contradicts(pairs, expected):
    wrong = [pair for pair in pairs.split("\n") if contradicts(*pair.split(" | ")) != expected]
    assert wrong == []


def test_what_a_person_wrote_is_named_and_never_retired_by_guesswork(project, warned):
    old = project.remember("Always squash commits before merging.")
    (new,) = project.generate_memories("Never squash commits before merging.")
    assert f"codemem edit {new.id} --supersedes {old.id}" in warned[-1]
    assert len(project.recall("squash commits")) == 2
    project.memories.edit(new.id, supersedes=old.id[:6])
    assert [memory.id for memory in project.recall("squash commits")] == [new.id]


def test_the_latest_of_what_was_captured_stands(project):
    for tool in ("yarn", "pnpm", "yarn"):
        project.generate_memories(f"We always use {tool} for packages.")
    assert [m.content for m in project.recall("packages")] == ["We always use yarn for packages."]


def test_an_imported_rule_follows_its_guide(project, shop):
    def rules(*lines):
        write(shop, {"CLAUDE.md": "".join(f"- {line}\n" for line in lines)})
        return shop / "CLAUDE.md"

    first = rules("Never retry a charge.", "Keep the changelog short.", "Tag each release.")
    retry, changelog, tag = project.memories.import_(first).memories
    project.memories.edit(changelog.id, "Keep the changelog very short.")
    second = rules("Always retry a charge.")
    assert {found.memory_id for found in project.check().findings} == {retry.id, tag.id}
    project.memories.confirm(tag.id)
    assert [memory.id for memory in project.memories.import_(second).retired] == [retry.id]
    assert len(project.memories.list(scope="team")) == 3
    assert not project.check().findings


def test_check_notices_that_the_code_of_a_rule_is_gone(project, shop):
    write(shop, {"AGENTS.md": "- Call `add_vat` last, and leave `src/*/migrations/` alone.\n"})
    (memory,) = project.memories.import_(shop / "AGENTS.md").memories
    assert [link.symbol for link in memory.links] == ["add_vat"]
    (shop / "src/shop/money.py").unlink()
    report = project.check()
    assert [(found.link.status, found.level) for found in report.findings] == [
        ("missing", "warning")
    ]
    project.memories.unlink(memory.id, report.findings[0].link.stored_as)
    assert not project.check().findings
