"""What `suggest` offers."""

from collections.abc import Iterator
from shlex import join

from codemem.schema.suggestions import Suggestion, Suggestions
from codemem.text.display import plural
from codemem.wording.lines import BLANK, Line, and_more, line, past_limit, styled

_MOST_DEVIATIONS = 5


def suggestions_lines(answer: Suggestions) -> Iterator[Line]:
    for each in answer.suggestions:
        yield from (*suggestion_lines(each), BLANK)
    yield from past_limit(answer.more)
    if answer.suggestions:
        advice = "Nothing is stored yet. `codemem suggest --accept ID...` or `--reject ID...`"
        yield styled(advice, "dim", for_model="None of this is reviewed. `accept` or `reject` ids.")
    elif answer.rejected:
        yield line(f"{plural(len(answer.rejected), 'suggestion')} will not be offered again.")
    elif not answer.memories:
        yield styled("There is nothing to suggest.", "dim")


def suggestion_lines(suggestion: Suggestion) -> Iterator[Line]:
    kind = "rule" if suggestion.rule else "lesson"
    yield line(styled(suggestion.id, "cyan"), "  ", styled(kind, "dim"))
    yield line("  ", suggestion.text)
    yield line("  ", styled(_as_options(suggestion), "dim"))
    yield line("  ", suggestion.evidence)
    if deviations := suggestion.deviations:
        yield styled(
            "  These break it. They may be bugs; accepting makes them exceptions:", "yellow"
        )
        yield from (line("    ", each) for each in deviations[:_MOST_DEVIATIONS])
        yield from and_more(len(deviations) - _MOST_DEVIATIONS)


def _as_options(suggestion: Suggestion) -> str:
    words = []
    for key, value in {"at": suggestion.at, **(suggestion.rule or {})}.items():
        for each in [value] if isinstance(value, str) else value:
            words += [f"--{key.replace('_', '-')}", each]
    return join(words)
