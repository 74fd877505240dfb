"""Shows the answers to questions about code, as trees and tables."""

from collections.abc import Sequence

from codemem.cli.cards import print_card
from codemem.cli.terminal import Styled, complain, join, print_json, print_table, say, style
from codemem.schema.answers import (
    PLAIN_RELATIONS,
    Affected,
    Branch,
    Calls,
    Code,
    Dependencies,
    Hierarchy,
    Hotspots,
    Impact,
    Landmark,
    Outline,
)
from codemem.schema.code import FUNCTION
from codemem.schema.memory import FILE
from codemem.schema.results import Memory, origin_of
from codemem.text.display import counted, coverage_text, plural, shortened

_HARD = 11  # The complexity at which radon's rank becomes C.
_MOST_CARDS = 10
_MOST_LISTED = 10
_LONGEST_SIGNATURE = 100


def print_outline(outline: Outline) -> None:
    say(join(label(outline.target), outline.purpose, separator="  "))
    _print_folder(outline)
    if outline.target.kind == FILE and not outline.definitions:
        say(style("No function or class was read in this file.", "dim"))
    for entry in outline.definitions:
        name = (entry.symbol or "").rpartition(".")[2]
        heading = " ".join((entry.signature or f"{entry.kind.replace('_', ' ')} {name}").split())
        heading = shortened(heading, _LONGEST_SIGNATURE)
        is_hard = (entry.complexity or 0) >= _HARD
        notes = (
            style(f"complexity {entry.complexity}" if is_hard else "", "yellow"),
            _marks(entry),
        )
        shown = heading if entry.kind == FUNCTION else style(heading, "bold")
        number = style(f"{entry.line:>5}  ", "dim")
        say(number, "  " * entry.depth, join(shown, *notes, separator="  "))
    print_met(outline.memories)


def _print_folder(outline: Outline) -> None:
    if outline.parts:
        say()
        rows: list[list[object]] = [
            [
                label(part),
                f"{part.files:,}",
                f"{part.lines:,}",
                part.purpose or style(", ".join(part.names), "dim"),
            ]
            for part in outline.parts
        ]
        print_table(["Part", "Files", "Lines", "What it is for, or its most used names"], rows)
    if outline.left_out:
        say(style(f"Files not shown: {counted(outline.left_out)}.", "dim"))
    for heading, landmarks in (
        ("Entry points", outline.entry_points),
        ("Most used", outline.most_used),
    ):
        if landmarks:
            _print_reached(heading, landmarks)


def print_calls(calls: Calls) -> None:
    say(label(calls.target))
    _print_tree(calls.calls)
    print_end(calls.omitted, [])
    _print_unseen(calls.blind_spots)
    print_met(calls.memories)


def _print_unseen(blind_spots: list[str]) -> None:
    if blind_spots:
        say("\n", style("Not seen", "bold", "yellow"))
    for sentence in blind_spots:
        say("  ", sentence)


def print_hierarchy(hierarchy: Hierarchy) -> None:
    say(label(hierarchy.target))
    is_method = hierarchy.target.kind == FUNCTION
    _print_section("Overrides" if is_method else "Bases", hierarchy.up)
    _print_section("Overridden by" if is_method else "Subclasses", hierarchy.down)
    print_end(hierarchy.omitted, hierarchy.memories)


def print_dependencies(found: Dependencies) -> None:
    if found.target.path != "./" or found.imports or found.imported_by:
        say(label(found.target))
        _print_section("Imports", found.imports)
        _print_section("Imported by", found.imported_by)
        say()
    say(style("Import cycles" if found.cycles else "No import cycles.", "bold"))
    for cycle in found.cycles:
        say("  ", " → ".join([*cycle, cycle[0]]))
    print_end(found.omitted, found.memories)


def print_impact(impact: Impact) -> None:
    if not impact.changed:
        say(style("Nothing has changed.", "dim"))
        return
    say(style("Changes", "bold"))
    covered = {
        (each.path, each.line): f"coverage {coverage_text(each.coverage, each.coverage_is_old)}"
        for each in impact.coverage
    }
    for changed in impact.changed[:_MOST_LISTED]:
        coverage = style(covered.get((changed.path, changed.line), ""), "dim")
        say("  ", join(label(changed), coverage, separator="  "))
    _print_rest(len(impact.changed) - _MOST_LISTED)
    at_least = "" if impact.complete else "at least "
    _print_reached(
        f"Can affect {at_least}{plural(impact.affected_count, 'place')}", impact.affected
    )
    _print_rest(impact.affected_count - len(impact.affected))
    _print_reached(f"Reached by {at_least}{plural(impact.test_count, 'test')}", impact.tests)
    _print_rest(impact.test_count - len(impact.tests))
    if len(impact.test_files) > len({test.path for test in impact.tests}):
        say("\n", style(f"In {plural(len(impact.test_files), 'test file')}, nearest first", "bold"))
        for path in impact.test_files[:_MOST_LISTED]:
            say("  ", path)
        _print_rest(len(impact.test_files) - _MOST_LISTED)
    _print_unseen(impact.blind_spots)
    print_met(impact.memories, "Read first")


def print_tests(tests: list[str], as_json: bool) -> None:
    if not tests:
        complain("warning", "No test is chosen. Most runners take no arguments to mean all tests.")
    if as_json:
        print_json({"tests": tests})
    for test in () if as_json else tests:
        say(test)


def print_hotspots(found: Hotspots) -> None:
    if not found.hotspots:
        say(style("No function here has a branch.", "dim"))
        return
    has_coverage = any(spot.coverage is not None for spot in found.hotspots)
    rows: list[list[object]] = [
        [
            f"{spot.score:.0f}",
            f"{spot.complexity} {spot.rank}",
            spot.callers,
            spot.changes,
            "" if spot.maintainability is None else f"{spot.maintainability:.0f}",
            *[coverage_text(spot.coverage, spot.coverage_is_old)] * has_coverage,
            len(spot.memory_ids) or style("0", *["yellow"] * (spot.complexity >= _HARD)),
            join(style(spot.symbol, "bold"), " ", style(f"{spot.path}:{spot.line}", "dim")),
        ]
        for spot in found.hotspots
    ]
    headings = ["Score", "Complexity", "Callers", "Changes", "MI", *["Coverage"] * has_coverage]
    print_table([*headings, "Memories", "Function"], rows)
    say(
        style(
            "Changes are among the last 500 commits. MI (maintainability index) is the file's.",
            "dim",
        )
    )
    print_met(found.memories)


def _print_section(heading: str, branches: list[Branch]) -> None:
    say("\n", style(heading, "bold"))
    _print_tree(branches)


def _print_tree(branches: list[Branch], indent: str = "") -> None:
    if not branches and not indent:
        say(style("  none in this project", "dim"))
    for branch in branches:
        is_last = branch is branches[-1]
        lines = ", ".join(map(str, branch.lines[:_MOST_LISTED]))
        notes = join(
            f"{'line' if len(branch.lines) == 1 else 'lines'} {lines}" if lines else "",
            f"({branch.relation.replace('_', ' ')})"
            if branch.relation not in PLAIN_RELATIONS
            else "",
            separator=" ",
        )
        line = join(label(branch), style(notes, "dim"), separator="  ")
        say(style(indent + ("└─ " if is_last else "├─ "), "dim"), line)
        _print_tree(branch.children, indent + ("   " if is_last else "│  "))


def _print_reached(heading: str, reached: Sequence[Affected | Landmark]) -> None:
    say("\n", style(heading, "bold"))
    for found in reached:
        say("  ", label(found), "  ", style(found.why, "dim"))


def _print_rest(count: int) -> None:
    if count > 0:
        say(style(f"  … and {count:,} more", "dim"))


def print_end(omitted: int, memories: list[Memory]) -> None:
    if omitted:
        say(style(f"… and {omitted:,} more; raise --limit to see them", "dim"))
    print_met(memories)


def print_met(memories: list[Memory], heading: str = "Memories") -> None:
    if memories:
        say("\n", style(heading, "bold"))
    for memory in memories[:_MOST_CARDS]:
        print_card(memory)
    _print_rest(len(memories) - _MOST_CARDS)


def label(code: Code) -> Styled:
    where = style(f"{code.path}:{code.line}", "dim") if code.line else code.path
    origin = style(f"in {origin_of(code)}" if code.repository else "", "magenta")
    doubt = style(f"({code.version_note})" if code.version_note else "", "yellow")
    return join(style(code.symbol or "", "bold"), where, origin, doubt, _marks(code), separator=" ")


def _marks(code: Code) -> Styled:
    count = len(code.memory_ids)
    return style(f"◆ {plural(count, 'memory', 'memories')}" if count else "", "cyan")
