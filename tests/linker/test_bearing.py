"""Whether a change bears on a note, as `check` grades it."""

import pytest

from codemem import Project
from codemem.recall.render import markdown
from support import commit, git, replace, write

FILES = {
    "limits.py": "DEFAULT_TIMEOUT = 5\n",
    "net.py": """\
        from limits import DEFAULT_TIMEOUT

        def fetch(url, proxies=None):
            session = open_session(proxies)
            log("fetching %s" % url)
            cookies = load_cookies(session)
            return session.get(clean(url), cookies, timeout=DEFAULT_TIMEOUT)

        def clean(url):
            return url.lower()
        """,
    "Pool.java": """\
        class Pool {
            static final int MOST = 8;
            boolean isFull(int open) { return open >= MOST; }
        }
        """,
}
TIMEOUT = "It gives up after five seconds."


@pytest.fixture
def pin(project, shop):
    write(shop, FILES)
    commit(shop)
    return lambda note, at="fetch": project.remember(note, at=at, type="semantic")


@pytest.mark.parametrize(
    ("note", "edit", "level", "reason"),
    [
        (
            "Pass `proxies`.",
            ("net.py", "proxies", "proxy"),
            "warning",
            "`proxies`, which was removed",
        ),
        (TIMEOUT, ("net.py", "(url, p", "(url: str, p"), "note", "only type hints"),
        (TIMEOUT, ("net.py", '"fetching %s" % url', 'f"fetching {url}"'), "note", "way of writing"),
        ("Pass `proxies`.", ("net.py", "load_cookies(", "read_cookies("), "note", "apart from"),
        (TIMEOUT, ("limits.py", "5", "30"), "warning", "which this reads, went from 5 to 30"),
        (
            "The URL is lower-cased.",
            ("net.py", ".lower()", ""),
            "warning",
            "`clean`, which this calls",
        ),
        ("Pass `proxies`.", ("net.py", ".lower()", ""), None, ""),
        ("Pass `proxies`.", ("limits.py", "5", "30"), None, ""),
    ],
)
def test_a_change_is_graded_against_the_note(project, shop, pin, note, edit, level, reason):
    pin(note)
    path, old, new = edit
    (shop / path).write_text((shop / path).read_text().replace(old, new))
    findings = project.check().findings
    assert [finding.level for finding in findings] == ([level] if level else [])
    assert all(reason in finding.reason for finding in findings)


def test_a_doubt_from_elsewhere_reaches_recall_and_lasts_until_it_is_confirmed(project, shop, pin):
    memory = pin("No more than 8 are open.", "isFull")
    replace(shop / "Pool.java", "= 8", "= 16")
    assert project.check(diff="HEAD", fail_on="doubtful").failed
    assert "went from 8 to 16" in markdown(project.recall("How many are open?"))
    (shop / "src/Pool.java").write_text((shop / "Pool.java").read_text())
    (shop / "Pool.java").unlink()
    project.check(fix=True)
    assert [finding.link.status for finding in project.check().findings] == ["moved"]
    project.memories.confirm(memory.id)
    assert not project.check().findings


def test_minor_changes_are_counted_listed_and_confirmed_together(cli, shop, pin):
    minor, major = pin("Pass `proxies`."), pin("It reads `load_cookies`.")
    replace(shop / "net.py", "load_cookies(", "read_cookies(")
    shown = cli("check").out
    assert major.id in shown and minor.id not in shown and "1 minor change" in shown
    assert minor.id in cli("check", "--all").out
    assert [memory["id"] for memory in cli.json("confirm", "--minor")["memories"]] == [minor.id]
    assert [found["memory_id"] for found in cli.json("check")["findings"]] == [major.id]


def test_only_fail_on_changed_fails_for_a_minor_change(project, shop, pin):
    pin(TIMEOUT)
    replace(shop / "net.py", "(url, p", "(url: str, p")
    assert [project.check(fail_on=each).failed for each in ("doubtful", "changed")] == [False, True]


def test_without_history_the_anchor_still_raises_the_alarm(shop, pin, tmp_path):
    pin(TIMEOUT)
    replace(shop / "limits.py", "5", "30")
    commit(shop)
    git(tmp_path, "clone", "-q", "--depth=1", shop.as_uri(), "shallow")
    with Project(tmp_path / "shallow") as clone:
        (finding,) = clone.check().findings
    assert finding.level == "warning" and "`DEFAULT_TIMEOUT`" in finding.reason


def test_the_line_above_a_deleted_one_is_not_shown_as_added(project, shop):
    source = "def due(t):\n    if t:\n        t = local(t)\n        t = utc(t)\n    return t\n"
    write(shop, {"zone.py": source})
    commit(shop)
    project.remember("It must be in UTC.", at="due")
    replace(shop / "zone.py", "        t = utc(t)\n", "")
    assert [line.strip() for line in project.check().findings[0].lines] == ["-        t = utc(t)"]
