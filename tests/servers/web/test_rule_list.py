"""What the server tells of rules, and what the page can do about them."""

import pytest

from codemem.views.tidying import Tidying
from support import commit, replace, write

CLOCK = "import time\n\n\ndef stamp():\n    return time.time()\n"
SECOND = "\n\ndef late():\n    return time.time() > 9\n"
THIRD = "\n\ndef early():\n    return time.time() < 9\n"


@pytest.fixture
def rule(project, shop):
    """It has one exception, `stamp`."""
    write(shop, {"billing/clock.py": CLOCK})
    memory = project.remember("Ask the clock.", at="billing/", never_use="time.time")
    commit(shop, "Add a rule")
    return memory


def allow(ask, listed, breaches, why="", status=200, base=None):
    memory_id = listed["memory"]["id"]
    return ask("add_exception", status, id=memory_id, breaches=breaches, why=why, base=base)


def test_rules_come_broken_first_with_their_breaches_and_exceptions(ask, shop, project, rule):
    holding = project.remember("No dice.", at="billing/", never_use="random")
    project.remember("No rule.")
    write(shop, {"billing/clock.py": CLOCK + SECOND})
    broken, other = ask("rules")
    assert (other["memory"]["id"], other["standing"]) == (holding.id, "holds")
    assert (broken["standing"], broken["options"]) == ("broken", {"never_use": ["time.time"]})
    assert [(each["line"], each["text"]) for each in broken["breaches"]] == [
        (9, "return time.time() > 9")
    ]
    (exception,) = broken["exceptions"]
    assert (exception["place"]["key"], exception["is_mended"]) == ("stamp", False)
    assert ask("summary")["rules"] == 2


def test_an_exception_follows_its_code_and_says_when_it_is_mended(ask, shop, rule):
    replace(shop / "billing/clock.py", "def stamp", "def stamped")
    assert ask("rules")[0]["exceptions"][0]["place"]["key"] == "stamped"
    write(shop, {"billing/clock.py": CLOCK.replace("time.time()", "time.monotonic()")})
    assert ask("rules")[0]["exceptions"][0]["is_mended"]


def test_a_rule_that_has_lost_its_code_does_not_hold(ask, shop, project):
    write(shop, {"a.py": "def guard():\n    pass\n", "b.py": "def act():\n    pass\n"})
    project.remember("Guarded.", at="b.py::act", must_use="a.py::guard")
    project.remember("No dice.", at="a.py", never_use="random")
    (shop / "a.py").unlink()
    assert [each["standing"] for each in ask("rules")] == ["matches nothing"] * 2


def test_one_breach_is_allowed_with_its_reason_and_that_is_undone(ask, shop, project, rule):
    write(shop, {"billing/clock.py": CLOCK + SECOND + THIRD})
    (listed,) = ask("rules")
    action = allow(ask, listed, listed["breaches"][:1], "It only logs.")
    assert [each.symbol for each in project.check().breaches] == ["early"]
    exceptions = project.memories.show(rule.id).rule["exceptions"]
    assert [each.get("why") for each in exceptions] == [None, "It only logs."]
    ask("undo", action=action)
    assert project.memories.show(rule.id).rule == rule.rule


def test_one_more_use_widens_the_exception_that_is_there(ask, shop, project, rule):
    replace(shop / "billing/clock.py", "    return", "    time.time()\n    return")
    (listed,) = ask("rules")
    allow(ask, listed, listed["breaches"])
    (exception,) = project.memories.show(rule.id).rule["exceptions"]
    assert (exception["times"], project.check().breaches) == (2, [])


def test_nothing_is_allowed_that_was_not_shown(ask, shop, project, rule):
    write(shop, {"billing/clock.py": CLOCK + SECOND})
    (listed,) = ask("rules")
    replace(shop / "billing/clock.py", "> 9", "> 99")
    assert (
        "no longer as it was shown" in allow(ask, listed, listed["breaches"], status=409)["error"]
    )
    assert project.memories.show(rule.id).rule == rule.rule


def test_a_reason_passes_the_guard_for_secrets(ask, shop, project, rule):
    write(shop, {"billing/clock.py": CLOCK + SECOND})
    (listed,) = ask("rules")
    allow(ask, listed, listed["breaches"], "ghp_" + "a1B2c3D4e5F6" * 3, status=400)
    assert project.memories.show(rule.id).rule == rule.rule


def test_allowing_one_kind_of_breach_leaves_the_other(ask, shop, project, rule):
    write(shop, {"twin.py": "A = 1\n"})
    commit(shop, "Add a twin")
    project.memories.edit(rule.id, changes_with="twin.py")
    commit(shop, "Tie them")
    write(shop, {"billing/clock.py": CLOCK + SECOND})
    (listed,) = ask("rules")
    use, apart = listed["breaches"]
    allow(ask, listed, [use])
    assert [each.reason for each in project.check().breaches] == [apart["reason"]]

    commit(shop, "Change one of them")
    Tidying(project).add_exception(rule.id, project.check("HEAD~1").breaches, "", "HEAD~1")
    assert project.check("HEAD~1").breaches == []


def test_confirming_a_rule_in_review_allows_no_breach(ask, shop, project):
    write(shop, {"clock.py": "def limit():\n    return 20\n"})
    project.remember("The limit is 20.", at="clock.py::limit", never_use="time.time")
    write(shop, {"clock.py": "import time\n\n\ndef limit():\n    return time.time()\n"})
    ask("confirm", seen=ask("stale"))
    assert (ask("stale"), ask("rules")[0]["standing"]) == ([], "broken")


def test_a_dropped_exception_is_a_breach(ask, project, rule):
    (exception,) = ask("rules")[0]["exceptions"]
    ask("drop_exception", id=rule.id, exception=exception["stored"])
    assert [each.symbol for each in project.check().breaches] == ["stamp"]
    ask("drop_exception", 409, id=rule.id, exception=exception["stored"])


def test_a_rule_is_in_words_wherever_its_memory_is_and_outlasts_an_edit(ask, project, shop):
    write(shop, {"clock.py": CLOCK})
    rule = project.remember("Ask the clock.", at="clock.py", never_use="time.time")
    shown = ask("show", id=rule.id)
    (in_margin,) = ask("file", path="clock.py")["memories"]
    words = ["never use time.time (outside the project)"]
    assert shown["rule"]["demands"] == in_margin["rule"]["demands"] == words
    ask("edit", id=rule.id, text="Tests set the clock.", type="procedural", unchanged_from=shown)
    assert project.memories.show(rule.id).rule == rule.rule
