"""The words in which every front end tells a history."""

from collections.abc import Iterator

from codemem.schema.answers import Author, History
from codemem.text.display import plural
from codemem.text.times import local_day


def commit_notes(history: History) -> Iterator[str]:
    """Yield for each commit what it did besides changing the code, or ""."""
    commits = history.commits
    for commit, older in zip(commits, [*commits[1:], None], strict=False):
        if older and commit.change in ("renamed", "moved"):
            before = older.path if older.path != commit.path else older.symbol
            yield f"({commit.change} from {before})"
        else:
            yield "" if commit.change == "changed" else f"({commit.change})"


def author_facts(author: Author) -> str:
    last = local_day(author.last_date)
    share = f"{author.share:.0%}" if author.share else "under 1%"
    return f"{share}, {plural(author.commits, 'commit')}, last on {last}"


def cut_off_notice(commit: str) -> str:
    return (
        f"This clone is shallow, and ends at {commit[:10]}. `git fetch --unshallow` gets the rest."
    )
