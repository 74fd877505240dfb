"""What `search` found."""

from collections.abc import Iterator

from codemem.schema.answers import Found, SearchResults
from codemem.wording.lines import BLANK, Line, label, line, styled


def search_lines(found: SearchResults) -> Iterator[Line]:
    if not found.results:
        yield styled("No code matches. Try other words, or a name.", "dim")
    for position, result in enumerate(found.results):
        if position:
            yield BLANK
        yield from result_lines(result, source_of(result) or matches_of(result))


def result_lines(result: Found, shown: dict[int, str]) -> Iterator[Line]:
    extent = styled(" ", for_model=f" (to line {result.end_line})")
    yield line(label(result), extent, " ", styled(result.why, "dim"))
    for number, text in shown.items():
        yield line(styled(f"{number:>6}  ", "dim", for_model=f"{number}: "), text)


def matches_of(result: Found) -> dict[int, str]:
    return {match.line: match.text for match in result.matches}


def source_of(result: Found) -> dict[int, str]:
    if result.source is None:
        return {}
    return dict(enumerate(result.source.split("\n"), result.source_line or 1))
