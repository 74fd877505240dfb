"""What `history` found."""

from collections.abc import Iterator

from codemem.schema.answers import Author, Companion, History
from codemem.text.display import plural
from codemem.text.times import local_day
from codemem.wording.lines import Line, caveat, explained, label, line, past_limit, section, styled


def history_lines(history: History) -> Iterator[Line]:
    yield label(history.target)
    for commit, note in zip(history.commits, commit_notes(history), strict=True):
        who = styled(f"{local_day(commit.date)} {commit.author}", "dim")
        parts = (styled(commit.hash[:10], "cyan"), who, commit.subject, styled(note, "yellow"))
        yield line("  ", line(*parts, separator="  "))
    if not history.commits:
        yield styled("  No commit here has changed it.", "dim")
    yield from past_limit(history.omitted)
    if history.cut_off_at:
        notice = f"This clone is shallow, and ends at {history.cut_off_at[:10]}."
        yield caveat(styled(f"{notice} `git fetch --unshallow` gets the rest.", "yellow"))
    yield from section("Who knows it", map(_author, history.authors))
    yield from section("Changes with it", map(_companion, history.changes_with))


def commit_notes(history: History) -> Iterator[str]:
    """Yield for each commit what it did besides changing the code, or ""."""
    commits = history.commits
    for commit, older in zip(commits, [*commits[1:], None], strict=False):
        if older and commit.change in ("renamed", "moved"):
            before = older.path if older.path != commit.path else older.symbol
            yield f"({commit.change} from {before})"
        else:
            yield "" if commit.change == "changed" else f"({commit.change})"


def _author(author: Author) -> Line:
    share = f"{author.share:.0%}" if author.share else "under 1%"
    facts = f"{share}, {plural(author.commits, 'commit')}, last on {local_day(author.last_date)}"
    return line(author.name, "  ", styled(facts, "dim"))


def _companion(other: Companion) -> Line:
    often = f"in {plural(other.commits, 'commit')}, {other.share:.0%} of its recent ones"
    return explained(other, often)
