"""The answers to questions about the graph, as trees and tables."""

from collections.abc import Iterator, Sequence

from codemem.schema.answers import (
    NO_EDGE_LEADS,
    PLAIN_RELATIONS,
    Affected,
    Branch,
    Calls,
    Dependencies,
    Hierarchy,
    Hotspot,
    Hotspots,
    Impact,
    Landmark,
    Outline,
    OutlineEntry,
    Part,
    Unused,
)
from codemem.schema.code import FUNCTION
from codemem.schema.memory import FILE
from codemem.text.display import counted, coverage_text, first_few, plural, shortened
from codemem.wording.lines import (
    BLANK,
    MOST_LISTED,
    Line,
    and_more,
    caveat,
    explained,
    label,
    line,
    memory_marks,
    past_limit,
    section,
    styled,
    table,
)

STALE_DOCS = "Docs that name what is gone"
_HARD = 11  # The complexity at which radon's rank becomes C.
_LONGEST_SIGNATURE = 120


def outline_lines(outline: Outline) -> Iterator[Line]:
    yield line(label(outline.target), outline.purpose, separator="  ")
    if outline.parts:
        yield BLANK
        headings = ["Part", "Files", "Lines", "What it is for, or its most used names"]
        yield from table(headings, map(_part_row, outline.parts))
    if outline.left_out:
        yield styled(f"Files not shown: {counted(outline.left_out)}.", "dim")
    yield from section("Entry points", _reached(outline.entry_points))
    yield from section("Most used", _reached(outline.most_used))
    if outline.target.kind == FILE and not outline.definitions:
        yield styled("No function or class was read in this file.", "dim")
    yield from map(_definition, outline.definitions)
    yield from not_seen(outline.blind_spots)


def _part_row(part: Part) -> list[Line | str]:
    about = part.purpose or styled(", ".join(part.names), "dim")
    return [label(part), f"{part.files:,}", f"{part.lines:,}", about]


def _definition(entry: OutlineEntry) -> Line:
    name = (entry.symbol or "").rpartition(".")[2]
    heading = " ".join((entry.signature or f"{entry.kind.replace('_', ' ')} {name}").split())
    heading = shortened(heading, _LONGEST_SIGNATURE)
    is_hard = (entry.complexity or 0) >= _HARD
    described = line(
        heading if entry.kind == FUNCTION else styled(heading, "bold"),
        styled(f"complexity {entry.complexity}" if is_hard else "", "yellow"),
        memory_marks(entry),
        separator="  ",
    )
    number = styled(f"{entry.line:>5}  ", "dim", for_model=f"{entry.line}-{entry.end_line} ")
    return line(number, "  " * entry.depth, described)


def calls_lines(calls: Calls) -> Iterator[Line]:
    yield from _tree(label(calls.target), calls.calls)
    yield from past_limit(calls.omitted)
    yield from _unseen(calls)


def hierarchy_lines(hierarchy: Hierarchy) -> Iterator[Line]:
    is_method = hierarchy.target.kind == FUNCTION
    yield label(hierarchy.target)
    yield from _tree_section("Overrides" if is_method else "Bases", hierarchy.up)
    yield from _tree_section("Overridden by" if is_method else "Subclasses", hierarchy.down)
    yield from past_limit(hierarchy.omitted)
    yield from not_seen(hierarchy.blind_spots)


def dependencies_lines(found: Dependencies) -> Iterator[Line]:
    if found.target.path != "./" or found.imports or found.imported_by:
        yield label(found.target)
        yield from _tree_section("Imports", found.imports)
        yield from _tree_section("Imported by", found.imported_by)
        yield BLANK
    yield styled("Import cycles" if found.cycles else "No import cycles.", "bold")
    for cycle in found.cycles:
        yield line("  ", " → ".join([*cycle, cycle[0]]))
    yield from past_limit(found.omitted)
    yield from not_seen(found.blind_spots)


def impact_lines(impact: Impact) -> Iterator[Line]:
    if not impact.changed:
        yield styled("Nothing has changed.", "dim")
        return
    covered = {
        (each.path, each.line): f"coverage {coverage_text(each.coverage, each.coverage_is_old)}"
        for each in impact.coverage
    }
    yield styled("Changes", "bold")
    for changed in impact.changed[:MOST_LISTED]:
        yield line("  ", explained(changed, covered.get((changed.path, changed.line), "")))
    yield from and_more(len(impact.changed) - MOST_LISTED)
    at_least = "" if impact.complete else "at least "
    places, tests = plural(impact.affected_count, "place"), plural(impact.test_count, "test")
    yield from _nearest(f"Can affect {at_least}{places}", impact.affected, impact.affected_count)
    files = impact.test_files
    if impact.tests:
        yield from _nearest(f"Reached by {at_least}{tests}", impact.tests, impact.test_count)
    elif not files:
        yield from (BLANK, styled("No test is seen to reach it", "bold"))
    if len(files) > len({test.path for test in impact.tests}):
        opening = "In " if impact.tests else f"Reached by {at_least}"
        heading = f"{opening}{plural(len(files), 'test file')}, nearest first"
        yield from section(heading, map(line, files[:MOST_LISTED]))
        yield from and_more(len(files) - MOST_LISTED)
    yield from section(
        STALE_DOCS, (explained(each, each.text) for each in impact.docs[:MOST_LISTED])
    )
    yield from and_more(len(impact.docs) - MOST_LISTED)
    yield from _unseen(impact)


def _nearest(heading: str, nearest: list[Affected], count: int) -> Iterator[Line]:
    yield from (BLANK, styled(heading, "bold"))
    yield from (line("  ", each) for each in _reached(nearest))
    yield from and_more(count - len(nearest))


def unused_lines(found: Unused) -> Iterator[Line]:
    if not found.unused:
        yield styled("Nothing is seen to be unused.", "dim")
    yield from (explained(each, each.kind.replace("_", " ")) for each in found.unused)
    yield from section("Used only by tests", map(label, found.only_tests))
    yield from not_seen(found.blind_spots)


def hotspots_lines(found: Hotspots) -> Iterator[Line]:
    if not found.hotspots:
        yield styled("No function here has a branch.", "dim")
        return
    rows = [_hotspot_row(spot) for spot in found.hotspots]
    headings = [heading for heading in rows[0] if any(row[heading] for row in rows)]
    yield from table(headings, ([row[heading] for heading in headings] for row in rows))
    on_index = " MI (maintainability index) is the file's." if "MI" in headings else ""
    yield styled(f"Changes are among the last 500 commits.{on_index}", "dim")


def _hotspot_row(spot: Hotspot) -> dict[str, Line | str]:
    memories = str(len(spot.memory_ids))
    needs_a_note = spot.complexity >= _HARD and not spot.memory_ids
    return {
        "Score": f"{spot.score:.0f}",
        "Complexity": f"{spot.complexity} {spot.rank}",
        "Callers": str(spot.callers),
        "Changes": str(spot.changes),
        "MI": "" if spot.maintainability is None else f"{spot.maintainability:.0f}",
        "Coverage": coverage_text(spot.coverage, spot.coverage_is_old),
        "Memories": styled(memories, "yellow") if needs_a_note else memories,
        "Function": label(spot),
    }


def _unseen(answer: Calls | Impact) -> Iterator[Line]:
    if answer.unresolved:
        heading = f"{NO_EDGE_LEADS}, on {plural(answer.unresolved_count, 'line')}"
        yield from (BLANK, caveat(styled(heading, "bold", "yellow")))
        yield from (line("  ", explained(each, each.text)) for each in answer.unresolved)
        yield from past_limit(answer.unresolved_count - len(answer.unresolved))
    yield from not_seen([each for each in answer.blind_spots if not each.startswith(NO_EDGE_LEADS)])


def not_seen(sentences: list[str]) -> Iterator[Line]:
    if sentences:
        yield from (BLANK, caveat(styled("Not seen", "bold", "yellow")))
        yield from (caveat("  ", sentence) for sentence in sentences)


def _reached(reached: Sequence[Affected | Landmark]) -> Iterator[Line]:
    for found in reached:
        is_unsure = isinstance(found, Affected) and found.is_unsure
        yield explained(found, f"{found.why} (unsure)" if is_unsure else found.why)


def _tree_section(heading: str, branches: list[Branch]) -> Iterator[Line]:
    yield BLANK
    yield from _tree(styled(heading, "bold"), branches)


def _tree(root: Line, branches: list[Branch]) -> Iterator[Line]:
    yield root
    if not branches:
        yield styled("  none in this project", "dim")
    yield from _branches(branches, BLANK)


def _branches(branches: list[Branch], indent: Line) -> Iterator[Line]:
    for branch in branches:
        fork, below = ("└─ ", "   ") if branch is branches[-1] else ("├─ ", "│  ")
        yield line(indent, styled(fork, "dim", for_model="  "), explained(branch, _how(branch)))
        yield from _branches(branch.children, line(indent, styled(below, "dim", for_model="  ")))


def _how(branch: Branch) -> str:
    notes = []
    if numbers := [str(number) for number in branch.lines]:
        notes += ["line" if len(numbers) == 1 else "lines", first_few(numbers, MOST_LISTED)]
    if branch.relation not in PLAIN_RELATIONS:
        notes.append(f"({branch.relation.replace('_', ' ')})")
    return " ".join(notes)
