"""What `explain` says. It is as compact for a person as for a model, since a budget holds both."""

from collections.abc import Iterable, Iterator

from codemem.recall.render import markdown
from codemem.schema.answers import NO_EDGE_LEADS, Code, Unresolved
from codemem.schema.explanations import MOST_STARTS, CallingLine, Explanation, Piece, Way
from codemem.text.display import first_few, plural
from codemem.wording.code import not_seen
from codemem.wording.lines import BLANK, Line, line, section, styled


def explanation_lines(answer: Explanation) -> Iterator[Line]:
    if not (answer.code or answer.memories or answer.told_before or answer.left_out):
        yield styled("No code matches. Try other words, or a name.", "dim")
    for piece in answer.code:
        yield from _piece(piece)
    yield from section("Used by", _lines((each.why, each) for each in answer.callers))
    unresolved = ((f"may mean {each.may_mean}", each) for each in answer.unresolved)
    yield from section(NO_EDGE_LEADS, _lines(unresolved))
    yield from section("Ways", map(_way, answer.ways))
    yield from section("Nearest tests", _tests(answer.tests))
    if answer.memories:
        yield from (BLANK, styled("Notes and commits", "bold"))
        yield from map(line, markdown(answer.memories).splitlines())
    yield from not_seen(answer.blind_spots)
    yield BLANK
    if answer.told_before:
        told = _counts(answer.told_before, answer.told_code)
        yield styled(f"Told before (`repeat` tells it again): {told}.", "dim")
    yield styled(f"Left out: {_counts(answer.left_out, answer.more_code) or 'nothing'}.", "dim")


def _piece(piece: Piece) -> Iterator[Line]:
    extent = f"{piece.path}:{min(piece.line or 1, piece.lines[0].line)}-{piece.end_line}"
    yield line(styled(piece.symbol or "", "bold"), styled(extent, "bold"), separator=" ")
    last = piece.lines[0].line - 1
    for each in piece.lines:
        if each.line != last + 1:
            yield styled("…", "dim")
        yield line(styled(f"{each.line}: ", "dim"), each.text)
        last = each.line
    if last < piece.end_line:
        yield styled("…", "dim")


def _lines(lines: Iterable[tuple[str, CallingLine | Unresolved]]) -> Iterator[Line]:
    for why, each in lines:
        where = styled(f"{each.path}:{each.line}", "dim")
        yield line(styled(each.symbol or "", "bold"), where, f"{why}:", each.text, separator=" ")


def _way(way: Way) -> Line:
    names = [first_few(way.starts, MOST_STARTS), *way.through]
    return line(" → ".join(names), styled(" (unsure)" if way.is_unsure else "", "yellow"))


def _tests(tests: list[Code]) -> Iterator[Line]:
    paths = list(dict.fromkeys(test.path for test in tests))
    for path in paths:
        yield line(f"{path}: ", ", ".join(t.symbol or "" for t in tests if t.path == path))


def _counts(counts: dict[str, int], places: list[str]) -> str:
    """Places are named, so that the next call can ask for them."""
    said = {what: plural(count, what.removesuffix("s")) for what, count in counts.items()}
    if places:
        more = counts["places"] - len(places)
        said["places"] = ", ".join(places) + (f" and {more:,} more" if more else "")
    return "; ".join(said.values())
