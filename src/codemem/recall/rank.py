"""Recall's plan: gather by code, match by words, score, and select."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from codemem.memory.lifetimes import has_faded
from codemem.memory.presenting import present
from codemem.recall.gather import gather, gather_neighbours
from codemem.recall.matching import Match, find_matches
from codemem.recall.scorer import Evidence, Scorer, is_commit
from codemem.recall.selection import Candidate, asks_for_history, mixed, select
from codemem.recall.upkeep import is_upkeep
from codemem.schema.memory import (
    CHORE_IMPORTANCE,
    COMMIT,
    DERIVED,
    FRESH,
    Filters,
    Place,
    Record,
    Use,
)
from codemem.schema.results import Memory
from codemem.store.catalog import Catalog
from codemem.store.catalog_tables.candidate_rows import CandidateRows, Traits
from codemem.store.catalog_tables.memory_rows import Entry
from codemem.store.catalog_tables.word_rows import WordRows
from codemem.text.times import seconds_of, timestamp

if TYPE_CHECKING:
    from codemem.history.makers import Maker

# The best commit's score. With a question it may pass a comment or a doc, and never a note.
_BEST_COMMIT, _BEST_COMMIT_FOR_QUESTION = 0.3, 0.42
_MOST_COMMITS_COMPARED = 400
_MOST_COMMITS = 3  # They are many and say little, so only who asks for history gets more.


def recall(
    catalog: Catalog,
    question: str,
    places: list[Place],
    filters: Filters,
    limit: int,
    uses: Callable[[Iterable[str]], Mapping[str, Use]] = lambda _: {},
    closeness: Mapping[int, float] | None = None,
    makers: "Sequence[Maker]" = (),
    left_out: Collection[str] = (),
) -> list[Memory]:
    """Return the relevant memories, best first.

    `closeness` is to the question's meaning. `makers` are the commits that made the definitions
    asked about, of which the catalog has only the newest. `left_out` are ids.
    """
    rows = CandidateRows(catalog.database, filters)
    ties = gather(places, rows, whole_history=bool(question))
    found = rows.traits(ties)
    near = {} if _are_plenty(found, limit) else gather_neighbours(places, catalog, rows)
    others = {*near, *(closeness or ())} - ties.keys()
    ties, known = near | ties, {*ties, *others}
    matches = find_matches(question, WordRows(catalog.database, filters), known)
    found += rows.traits(others) + _shortlist(matches, known, rows, limit)
    found = [memory for memory in found if _is_wanted(memory, left_out)]
    used = uses(memory.id for memory in found if memory.scope != DERIVED)
    now = filters.current_at or timestamp()
    scorer = Scorer(found, Evidence(places, ties, matches, closeness, used, now, bool(question)))
    relevant = [memory for memory in found if scorer.is_relevant(memory)]
    commits = [memory for memory in relevant if places and is_commit(memory)]
    ranked = [
        Candidate(scorer.score(m), m.id, _derived_kind(m), m.number, scorer.why(m))
        for m in relevant
        if not (places and is_commit(m))
    ]
    admitted = [
        maker
        for maker in makers
        if _admits(filters, maker.record) and _is_wanted(maker.record, left_out)
    ]
    if commits or admitted:
        ranked += _commits(catalog, commits, admitted, question, scorer, limit)

    is_history = asks_for_history(question, filters)
    # Who tells what happened to some code may be after any commit that changed it.
    wants_any_commit = is_history or bool(question and places)

    def is_shown(entry: Entry) -> bool:
        if _derived_kind(entry.record) == COMMIT and not wants_any_commit:
            return not is_upkeep(entry, catalog, is_about_tests=bool(places) or "test" in question)
        return not has_faded(entry.record, used.get(entry.record.id), seconds_of(now))

    commits_wanted = limit if is_history else _MOST_COMMITS
    chosen = select(mixed(ranked), catalog.memories, limit, commits_wanted, is_shown)
    return [present(entry.record, entry.links, each.score, each.why) for each, entry in chosen]


def _is_wanted(memory: Traits | Record, left_out: Collection[str]) -> bool:
    is_chore = _derived_kind(memory) == COMMIT and memory.importance <= CHORE_IMPORTANCE
    return not is_chore and memory.id not in left_out


def _derived_kind(memory: Traits | Record) -> str:
    return memory.category or "" if memory.scope == DERIVED else ""


def _commits(
    catalog: Catalog,
    known: list[Traits],
    makers: "list[Maker]",
    question: str,
    scorer: Scorer,
    limit: int,
) -> list[Candidate]:
    from codemem.recall.commits import score_commits, score_explanations

    ties, places = scorer.evidence.ties, scorer.evidence.places
    known.sort(key=lambda commit: (commit.created_at, commit.id), reverse=True)
    known = known[: max(_MOST_COMMITS_COMPARED if question else 0, 5 * limit)]
    made = {maker.record.id: maker for maker in makers}
    entries = {name: Entry(0, maker.record, maker.links) for name, maker in made.items()}
    entries |= {e.record.id: e for e in catalog.memories.entries(commit.number for commit in known)}
    tied = {commit.id: ties[commit.number] for commit in known if commit.number in ties}
    whys = {commit.id: scorer.why(commit) for commit in known}
    for name, maker in made.items():
        if not (name in tied and tied[name].is_on_definition):
            whys[name] = f"changed {maker.links[0].place.name}"
    records = [entry.record for entry in entries.values()]
    if question:
        best, shares = _BEST_COMMIT_FOR_QUESTION, score_commits(records, tied, made, question)
    else:
        best, shares = _BEST_COMMIT, score_explanations(records, made, places)
    return [Candidate(best * share, n, COMMIT, entries[n], whys[n]) for n, share in shares.items()]


def _shortlist(
    matches: Mapping[int, Match], known: set[int], rows: CandidateRows, limit: int
) -> list[Traits]:
    """Describe the best matches that pass the filters, reading on until enough are written ones."""
    by_weight: dict[float, list[int]] = {}
    for number in matches.keys() - known:
        by_weight.setdefault(matches[number].weight, []).append(number)
    found: list[Traits] = []
    waiting: list[int] = []
    for weight in sorted(by_weight, reverse=True):
        if len(waiting) + len(by_weight[weight]) < 3 * limit:
            waiting += by_weight[weight]
            continue
        found += rows.traits(waiting) + rows.best_of(by_weight[weight], 3 * limit)
        waiting = []
        if _are_plenty(found, limit):
            break
    return found + rows.traits(waiting)


def _are_plenty(found: list[Traits], limit: int) -> bool:
    """Twice the limit leaves room for near-duplicates, and for importance to change the order."""
    return sum(memory.scope != DERIVED for memory in found) >= 2 * limit


def _admits(filters: Filters, commit: Record) -> bool:
    """Do for a commit that the catalog lacks what the store does for the others."""
    wanted = (filters.types, filters.categories, filters.scopes, filters.statuses)
    own = (commit.type, commit.category, commit.scope, FRESH)
    needs_more = any((filters.tags, filters.key, filters.entity, filters.context, filters.captured))
    return (
        all(value in values for value, values in zip(own, wanted, strict=True) if values)
        and not needs_more
        and (filters.since or "") <= commit.created_at <= (filters.until or commit.created_at)
    )
