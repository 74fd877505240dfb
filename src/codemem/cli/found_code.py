"""Shows what `search` and `history` found."""

from codemem.cli.answers import label, print_end, print_met
from codemem.cli.terminal import join, say, style
from codemem.schema.answers import Found, History, SearchResults
from codemem.text.display import plural
from codemem.text.history import author_facts, commit_notes, cut_off_notice
from codemem.text.times import local_day


def print_results(found: SearchResults) -> None:
    for position, result in enumerate(found.results):
        say("\n" * bool(position), label(result), "  ", style(result.why, "dim"))
        for number, line in _lines(result):
            say(style(f"{number:>6}  ", "dim"), line)
    if not found.results:
        say(style("No code matches.", "dim"))
    print_met(found.memories)


def _lines(result: Found) -> list[tuple[int, str]]:
    if result.source is None:
        return [(match.line, match.text) for match in result.matches]
    return list(enumerate(result.source.split("\n"), result.source_line or 1))


def print_history(history: History) -> None:
    say(label(history.target))
    for commit, note in zip(history.commits, commit_notes(history), strict=True):
        who = style(f"{local_day(commit.date)} {commit.author}", "dim")
        parts = (style(commit.hash[:10], "cyan"), who, commit.subject, style(note, "yellow"))
        say("  ", join(*parts, separator="  "))
    if not history.commits:
        say(style("  No commit here has changed it.", "dim"))
    print_end(history.omitted, [])
    if history.cut_off_at:
        say(style(cut_off_notice(history.cut_off_at), "yellow"))
    if history.authors:
        say("\n", style("Who knows it", "bold"))
    for author in history.authors:
        say("  ", author.name, "  ", style(author_facts(author), "dim"))
    if history.changes_with:
        say("\n", style("Changes with it", "bold"))
    for other in history.changes_with:
        often = f"in {plural(other.commits, 'commit')}, {other.share:.0%} of its recent ones"
        say("  ", label(other), "  ", style(often, "dim"))
    print_met(history.memories)
