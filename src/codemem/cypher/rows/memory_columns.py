"""The columns of the five memory tables. One that nothing tells us stays null."""

import json
from typing import Any

from codemem.memory import parts
from codemem.memory.presenting import present
from codemem.schema.graph import Row
from codemem.schema.memory import EPISODIC, PROCEDURAL, PROSPECTIVE, SEMANTIC, WORKING, Record, Use
from codemem.schema.results import plain
from codemem.store.catalog_tables.memory_rows import Entry
from codemem.text.times import seconds_of, timestamp

_LONGEST_HEADLINE = 80
_WITHOUT_A_COLUMN = (
    "key",
    "context",
    "source",
    "captured",
    "supersedes",
    "derives_from",
    "builds_on",
)


def columns_of(entry: Entry, use: Use) -> Row:
    record, memory = entry.record, present(entry.record, entry.links)
    more = {name: getattr(record, name) for name in _WITHOUT_A_COLUMN}
    more["lesson"] = parts.lesson(record)
    return _OWN_COLUMNS[record.type](record, use) | {
        "memory_id": record.id,
        "title": record.title,
        "content": record.content,
        "tags": _json(record.tags),
        "metadata": _json({name: value for name, value in more.items() if value} | record.metadata),
        "importance_score": record.importance,
        "scope": record.scope,
        "agent_id": record.agent,
        "created_at": record.created_at,
        "accessed_at": timestamp(use.used_at) if use.used_at else None,
        "expires_at": record.expires_at,
        "link_status": memory.status,
        "links": _json(plain(memory.links)),
    }


def _semantic(record: Record, use: Use) -> Row:
    return {
        "concept": _headline(record),
        "category": record.category,
        "last_updated": record.updated_at or record.created_at,
        "version": record.version,
    }


def _procedural(record: Record, use: Use) -> Row:
    labelled, runs = parts.labelled_parts(record.content), use.successes + use.failures
    return {
        "procedure_name": _headline(record),
        "description": record.content,
        "steps": _json(parts.steps(record.content)),
        "preconditions": labelled.get("requires"),
        "postconditions": labelled.get("result"),
        "success_rate": use.successes / runs if runs else None,
        "usage_count": runs,
        "last_used": timestamp(use.run_at) if use.run_at else None,
    }


def _prospective(record: Record, use: Use) -> Row:
    importance = record.importance
    return {
        "intention": record.content,
        "trigger_condition": parts.trigger(record.content),
        "priority": "high" if importance >= 0.7 else "medium" if importance >= 0.3 else "low",
        "due_date": record.due_at,
        "status": "completed" if record.done else "pending",
        "completion_criteria": parts.labelled_parts(record.content).get("done when"),
    }


def _episodic(record: Record, use: Use) -> Row:
    source = record.source and record.source.partition(":")[0]
    return {"timestamp": record.created_at, "event_type": record.category or source}


def _working(record: Record, use: Use) -> Row:
    start = seconds_of(record.updated_at or record.created_at)
    return {
        "memory_type": record.category,
        "priority": round(record.importance * 10),
        "ttl_seconds": record.expires_at and max(int(seconds_of(record.expires_at) - start), 0),
    }


_OWN_COLUMNS = {
    SEMANTIC: _semantic,
    PROCEDURAL: _procedural,
    PROSPECTIVE: _prospective,
    EPISODIC: _episodic,
    WORKING: _working,
}


def _headline(record: Record) -> str:
    return record.title or record.content.strip().partition("\n")[0][:_LONGEST_HEADLINE]


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
