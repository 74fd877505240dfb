"""The graph's agents, their conversations, and what those did with memories."""

import json
from collections.abc import Iterator, Mapping

from codemem.cypher.sink import GraphSink
from codemem.schema.graph import FROM, TO, Row
from codemem.schema.memory import EPISODIC, PROCEDURAL, PROSPECTIVE, SEMANTIC, WORKING, Record
from codemem.store.state import LocalState
from codemem.store.state_tables.conversation_rows import (
    SHOWN,
    ConversationRow,
    ConversationRows,
    Involvement,
)
from codemem.workspace.root import Workspace


def add_conversations(
    sink: GraphSink, workspace: Workspace, state: LocalState, records: Mapping[str, Record]
) -> None:
    rows = ConversationRows(state)
    conversations = rows.all()
    for agent, times in sorted(_times_by_agent(conversations, records).items()):
        sink.rows("Agent")(
            {"agent_id": agent, "name": agent, "first_used": min(times), "last_used": max(times)}
        )
    for each in conversations:
        facts = {"agent": each.agent, "worktree": each.worktree, "files": rows.edits(each.id)}
        session = {
            "session_id": each.id,
            "start_time": each.started_at,
            "end_time": each.ended_at,
            "user_id": workspace.author,
            "context": each.task,
            "status": "ended" if each.ended_at else "active",
            "metadata": json.dumps(facts, ensure_ascii=False),
        }
        sink.rows("Session")(session)
        for table, row in _edges(rows.involvements(each.id), records):
            sink.rows(table)({FROM: each.id, **row})


def _times_by_agent(
    conversations: list[ConversationRow], records: Mapping[str, Record]
) -> dict[str, list[str]]:
    """An agent that has no hooks here, or is a teammate's, is known by what it wrote."""
    times: dict[str, list[str]] = {}
    for each in conversations:
        times.setdefault(each.agent, []).extend([each.started_at, each.active_at])
    for record in records.values():
        if record.agent:
            times.setdefault(record.agent, []).append(record.updated_at or record.created_at)
    return times


def _edges(
    involvements: list[Involvement], records: Mapping[str, Record]
) -> Iterator[tuple[str, Row]]:
    episodes = 0
    for memory, role, at in involvements:
        if not (record := records.get(memory)):
            continue
        if record.type == PROCEDURAL:
            yield "USES_PROCEDURE", {TO: memory, "timestamp": at, "notes": role}
        elif role == SHOWN:
            continue
        elif record.type == SEMANTIC:
            yield (
                "CONTRIBUTES_TO_SEMANTIC",
                {TO: memory, "contribution_type": role, "timestamp": at},
            )
        elif record.type == PROSPECTIVE:
            yield "CREATES_INTENTION", {TO: memory, "timestamp": at}
        elif record.type == WORKING:
            yield "CONTAINS_WORKING", {TO: memory, "activation_level": record.importance}
        elif record.type == EPISODIC:
            episodes += 1
            yield "CONTAINS_EPISODIC", {TO: memory, "sequence_number": episodes}
