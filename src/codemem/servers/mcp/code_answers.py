"""Answers about code as a model reads them. Each place is written so that it is also a target."""

import json
from collections.abc import Iterable, Iterator
from functools import singledispatch
from typing import Any

from codemem.recall.render import tokens
from codemem.schema.answers import (
    PLAIN_RELATIONS,
    Affected,
    Branch,
    Calls,
    Code,
    Dependencies,
    Hierarchy,
    History,
    Hotspots,
    Impact,
    Outline,
)
from codemem.schema.code import FUNCTION
from codemem.schema.reports import Status
from codemem.schema.results import Memory, origin_of
from codemem.servers.mcp.budget import fit
from codemem.servers.mcp.memory_answers import listing
from codemem.text.display import counted, coverage_text, first_few, plural
from codemem.text.history import author_facts, commit_notes, cut_off_notice
from codemem.text.times import local_day

_MOST_LISTED = 10
_LONGEST_SIGNATURE = 160
_MOST_ROWS = 20_000  # More than the largest budget holds.


def with_memories(answer: Iterable[str], memories: list[Memory], budget: int) -> str:
    met = met_memories(memories, budget)
    return fit(answer, budget - tokens(met)) + met


def met_memories(memories: list[Memory], budget: int) -> str:
    """Memories get up to a third of the budget."""
    return f"\nMemories:\n{listing(memories, budget // 3)}" if memories else ""


@singledispatch
def lines(answer: object) -> Iterator[str]:
    raise TypeError(f"{type(answer).__name__} is not an answer about code.")


@lines.register
def _outline(outline: Outline) -> Iterator[str]:
    yield " ".join(filter(None, (label(outline.target), outline.purpose)))
    for part in outline.parts:
        about = part.purpose or ", ".join(part.names)
        yield f"  {label(part)} ({plural(part.lines, 'line')}) {about}".rstrip()
    if outline.left_out:
        yield f"Files not shown: {counted(outline.left_out)}."
    for heading, landmarks in (
        ("Entry points:", outline.entry_points),
        ("Most used:", outline.most_used),
    ):
        yield from [heading] * bool(landmarks)
        yield from (f"  {label(each)}: {each.why}" for each in landmarks)
    for entry in outline.definitions:
        name = (entry.symbol or "").rpartition(".")[2]
        heading = " ".join((entry.signature or f"{entry.kind} {name}").split())[:_LONGEST_SIGNATURE]
        yield f"{'  ' * entry.depth}{entry.line}-{entry.end_line} {heading}{_marks(entry)}"


@lines.register
def _calls(calls: Calls) -> Iterator[str]:
    yield from _unseen(calls.blind_spots)
    yield from _section(label(calls.target), calls.calls)
    yield from _rest(calls.omitted)


@lines.register
def _hierarchy(hierarchy: Hierarchy) -> Iterator[str]:
    is_method = hierarchy.target.kind == FUNCTION
    yield label(hierarchy.target)
    yield from _section("Overrides:" if is_method else "Bases:", hierarchy.up)
    yield from _section("Overridden by:" if is_method else "Subclasses:", hierarchy.down)
    yield from _rest(hierarchy.omitted)


@lines.register
def _dependencies(found: Dependencies) -> Iterator[str]:
    if found.target.path != "./" or found.imports or found.imported_by:
        yield from _section(f"{found.target.path} imports:", found.imports)
        yield from _section("Imported by:", found.imported_by)
        yield from _rest(found.omitted)
    yield "Import cycles:" if found.cycles else "No import cycles."
    yield from ("  " + " -> ".join([*cycle, cycle[0]]) for cycle in found.cycles)


@lines.register
def _impact(impact: Impact) -> Iterator[str]:
    if not impact.changed:
        yield "Nothing has changed."
        return
    at_least = "" if impact.complete else "at least "
    yield f"Changes: {_some([label(code) for code in impact.changed])}"
    for each in impact.coverage[:_MOST_LISTED]:
        yield f"Coverage of {each.symbol}: {coverage_text(each.coverage, each.coverage_is_old)}"
    yield from _unseen(impact.blind_spots)
    if impact.test_files:
        yield f"Test files that reach it, nearest first: {_some(impact.test_files)}"
    yield from _reached(f"Can affect ({at_least}{impact.affected_count:,})", impact.affected)
    yield from _reached(f"Tests ({at_least}{impact.test_count:,})", impact.tests)


@lines.register
def _hotspots(found: Hotspots) -> Iterator[str]:
    yield "Riskiest first:" if found.hotspots else "No function here has a branch."
    for spot in found.hotspots:
        facts = f"complexity {spot.complexity}, callers {spot.callers}, commits {spot.changes}"
        coverage = coverage_text(spot.coverage, spot.coverage_is_old)
        yield f"  {label(spot)}: {facts}" + (coverage and f", coverage {coverage}")


@lines.register
def _history(history: History) -> Iterator[str]:
    yield label(history.target)
    if history.cut_off_at:
        yield cut_off_notice(history.cut_off_at)
    if history.authors:
        yield "Who knows it: " + "; ".join(f"{a.name} ({author_facts(a)})" for a in history.authors)
    yield from ["Changes with it:"] * bool(history.changes_with)
    yield from (f"  {label(each)}: in {each.commits} commits" for each in history.changes_with)
    yield "Commits, newest first:" if history.commits else "No commit here has changed it."
    for commit, note in zip(history.commits, commit_notes(history), strict=True):
        day = local_day(commit.date)
        yield f"  {commit.hash[:10]} {day} {commit.author}: {commit.subject} {note}".rstrip()
    yield from _rest(history.omitted)


def table(rows: list[dict[str, Any]], budget: int) -> str:
    """A line of column names, and a JSON array for each row."""
    if not rows:
        return "No rows."
    values = (json.dumps(list(row.values()), ensure_ascii=False) for row in rows[:_MOST_ROWS])
    return fit([f"Rows: {len(rows):,}. Columns: {', '.join(rows[0])}", *values], budget)


def status(found: Status) -> str:
    facts = {
        "Project": found.root
        or "none, so only user memories work (`codemem -C DIR mcp` names one)",
        "Code": found.root
        and counted({"files": found.files, "classes": found.classes, "functions": found.functions}),
        "Languages": counted(found.languages),
        "Skipped": _some([f"{each.path} ({each.reason})" for each in found.skipped]),
        "Memories": counted(found.by_scope) or "none",
        "Types": counted(found.by_type),
        "Links": counted(found.by_status),
    }
    return "\n".join(f"{label}: {fact}" for label, fact in facts.items() if fact)


def _section(heading: str, branches: list[Branch]) -> Iterator[str]:
    yield heading
    yield from _tree(branches, "  ") if branches else ["  none in this project"]


def _tree(branches: list[Branch], indent: str) -> Iterator[str]:
    for branch in branches:
        at = f" via line {_some(list(map(str, branch.lines)))}" if branch.lines else ""
        doubt = f" ({branch.relation})" if branch.relation not in PLAIN_RELATIONS else ""
        yield f"{indent}{label(branch)}{at}{doubt}"
        yield from _tree(branch.children, indent + "  ")


def _reached(heading: str, reached: list[Affected]) -> Iterator[str]:
    yield f"{heading}, nearest first:" if reached else heading
    yield from (f"  {label(each)}: {each.why}" for each in reached)


def _unseen(blind_spots: list[str]) -> Iterator[str]:
    """They come before the lists, which a budget may cut short."""
    return (f"Not seen: {sentence}" for sentence in blind_spots)


def _rest(count: int) -> Iterator[str]:
    if count:
        yield f"({count:,} more. Raise `limit` to see them.)"


def label(code: Code) -> str:
    where = f"{code.path}:{code.line}" if code.line else code.path
    origin = code.repository and f"in the repository {origin_of(code)}"
    doubt = code.version_note and f"({code.version_note})"
    return " ".join(filter(None, (where, code.symbol, origin, doubt))) + _marks(code)


def _marks(code: Code) -> str:
    return f" [memory {_some(code.memory_ids)}]" if code.memory_ids else ""


def _some(names: list[str]) -> str:
    return first_few(names, _MOST_LISTED)
