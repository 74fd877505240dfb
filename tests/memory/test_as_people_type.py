"""Durations, tags, dates and front matter, as people and other tools write them."""

import json
import time

import pytest

from codemem import CodememError
from codemem.text.times import DAY, seconds_of
from support import write

NOTE = """\
---
title: Queue retries
type: note
author: [Ops, Billing]
tags: [queue]
permalink: notes/queue-retries
---
A failed job is retried three times.
"""


@pytest.fixture
def west_coast(monkeypatch):
    monkeypatch.setenv("TZ", "AAA+8")
    time.tzset()
    yield
    monkeypatch.undo()
    time.tzset()


def written_at(project, *times):
    lines = [json.dumps({"content": f"Seen at {each}.", "created_at": each}) for each in times]
    project.memories.import_(text="\n".join(lines))


def test_a_capital_m_is_refused_and_mo_means_months(project):
    with pytest.raises(CodememError, match="6mo for months"):
        project.remember("For a while.", ttl="6M")
    expiry = seconds_of(project.remember("For a while.", ttl="6mo").expires_at)
    assert round((expiry - time.time()) / DAY) == 180


def test_commas_part_tags(cli):
    memory = cli.json("remember", "No gaps.", "--tag", "billing, legal", "--tag", "eu")
    assert memory["tags"] == ["billing", "legal", "eu"]
    assert len(cli.json("list", "--tag", "eu,legal")["memories"]) == 1
    assert cli.json("edit", memory["id"], "--tag", "a,b")["tags"] == ["a", "b"]


def test_a_stored_tag_with_a_comma_is_kept_and_found_by_its_parts(project, shop):
    write(shop, {".codemem/memories/a.md": "---\nformat: 1\ntags: ['a,b']\n---\nOld.\n"})
    assert [memory.tags for memory in project.memories.list(tags="b")] == [["a,b"]]


def test_days_are_local_and_a_bare_date_reads_back(west_coast, cli, project):
    written_at(project, "2026-03-10T18:30:00-08:00")
    cli("remember", "Renew the certificate.", "--due", "2031-03-31")
    assert "· 2026-03-10" in cli("list").out and "due 2031-03-31" in cli("list").out


def test_a_period_takes_in_both_of_its_local_days(west_coast, project):
    inside = ["2026-03-11T23:30:00-08:00", "2026-03-10T00:10:00-08:00", "2026-03-10"]
    written_at(project, *inside, "2026-03-09T23:30:00-08:00", "2026-03-12")
    period = {"since": "2026-03-10", "until": "2026-03-11"}
    expected = {f"Seen at {each}." for each in inside}
    assert {memory.content for memory in project.memories.list(**period)} == expected
    assert {memory.content for memory in project.recall("seen", **period)} == expected
    project.remember("Just now.")
    assert [memory.content for memory in project.memories.list(since="1h")] == ["Just now."]
    with pytest.raises(CodememError, match="not a date"):
        project.memories.list(until="soon")


def test_another_tools_note_is_read_and_survives_an_edit(project, shop):
    write(shop, {".codemem/memories/note.md": NOTE})
    (memory,) = project.memories.list(tags="queue")
    edited = project.memories.edit(memory.id, "Now four times.")
    assert (edited.category, edited.metadata) == ("note", {"author": ["Ops", "Billing"]})
    assert "permalink: notes/queue-retries" in (shop / ".codemem/memories/note.md").read_text()


def test_an_imported_note_keeps_its_title_and_tags(project):
    (memory,) = project.memories.import_(text=NOTE).memories
    assert (memory.title, memory.tags, memory.category) == ("Queue retries", ["queue"], "note")
