"""`review`: all that `check` finds in a diff, and what else its reviewer should know."""

from collections.abc import Iterable, Iterator

from codemem.api.arguments import valid_text
from codemem.api.core import Core
from codemem.api.lookups.checking import check
from codemem.api.lookups.rule_checks import RULES_NEED
from codemem.code.changes import Change
from codemem.git.diffs import default_branch
from codemem.git.running import GitError
from codemem.graph.choice.choosing import choose_tests
from codemem.graph.impact import holders
from codemem.graph.leftovers import leftovers
from codemem.graph.reach import steps_back
from codemem.graph.reader import GraphReader
from codemem.graph.stale_docs import stale_docs
from codemem.graph.unseen.doubts import doubts_about
from codemem.graph.unseen.reasons import DECORATED
from codemem.graph.unseen.telling import sentences
from codemem.review.base import Base
from codemem.review.habits import usually_changed
from codemem.review.removals import Removals
from codemem.review.routes import RouteChanges
from codemem.review.signatures import Signatures
from codemem.review.untested import Untested
from codemem.schema.answers import Code, Remnant
from codemem.schema.findings import NOTE, CheckReport
from codemem.schema.frozen import replace
from codemem.schema.memory import EPISODIC, Place
from codemem.schema.results import Memory
from codemem.schema.review import Changed, Review
from codemem.text.display import first_few

_MOST_EXAMINED, _MOST_NAMED = 50, 3


def review(core: Core, diff: str | None, fail_on: str) -> Review:
    core.workspace.require_project()
    diff = default_branch(core.workspace) if diff is None else valid_text(diff)
    report = check(core, diff, False, fail_on)
    view = core.view(RULES_NEED._replace(diff=diff))
    reader = GraphReader(view)
    changes = [
        Changed(**reader.describe(each.place), change=each.change, is_test=_is_test(reader, each))
        for each in view.changes
    ]
    changed = [each.place for each in view.changes if each.can_be_followed]
    routes, removals, signatures = RouteChanges(reader), Removals(reader), Signatures(reader)
    changed_routes = list(routes.changes())
    left = _once_each([*removals.users, *routes.stranded_requests(), *signatures.misfits])
    notes = _notes(reader, changed, report)
    choice = choose_tests(reader, changed, leftovers(reader))
    unseen = list(_blind_spots(reader, removals, signatures))
    try:
        forgotten = usually_changed(reader)
    except GitError as error:
        forgotten = []
        unseen.append(f"What usually changes too is not known, because {error}.")
    memories = {memory.id: memory for memory in (*report.memories, *notes)}
    return Review(
        **vars(replace(report, memories=list(memories.values()))),
        diff=diff,
        changes=changes,
        left_behind=left,
        routes=changed_routes,
        docs=stale_docs(reader, [node.key for _, node in routes.gone]),
        notes=[memory.id for memory in notes],
        untested=[Code(**reader.describe(place)) for place in Untested(reader).functions()],
        usually_changed=forgotten,
        tests=choice.arguments,
        test_total=choice.total,
        blind_spots=unseen,
    )


def _is_test(reader: GraphReader, change: Change) -> bool:
    flags = change.before.flags if change.before else 0
    return reader.is_in_tests(change.place) or reader.is_test_case(*change.place[:2], flags)


def _once_each(remnants: Iterable[Remnant]) -> list[Remnant]:
    by_line: dict[tuple[str, int | None, str], Remnant] = {}
    for each in sorted(remnants, key=lambda each: each.is_unsure):
        by_line.setdefault((each.path, each.line, each.name), each)
    return list(by_line.values())


def _notes(reader: GraphReader, changed: list[Place], report: CheckReport) -> list[Memory]:
    """Return those on the changed code, then on what uses it, then on what holds it.

    A rule that holds needs no reader, and what `check` lists is not listed again.
    """
    edited = [each.place for each in reader.view.changes if not each.is_inert]
    users = [step.place for step in steps_back(reader, changed)]
    around = [holder for place in edited for holder in holders(place)]
    for place in (*users, *around):
        reader.describe(place)
    listed = {each.memory_id for each in report.findings if each.level != NOTE}
    met = {each.id: each for each in (*report.memories, *reader.met())}.values() if edited else ()
    return [m for m in met if not (m.rule or m.done or m.type == EPISODIC or m.id in listed)]


def _blind_spots(reader: GraphReader, removals: Removals, signatures: Signatures) -> Iterator[str]:
    """Yield what may hide a use that is left behind."""
    kinds = {
        "Changed, and could not be wholly read": list(_newly_unread(reader)),
        "Gone, and too common a name to tell who still uses it": removals.too_common,
        "Its new parameters could not be read": signatures.unread,
    }
    yield from (
        f"{kind}: {first_few(names, _MOST_NAMED)}." for kind, names in kinds.items() if names
    )
    if signatures.narrowed:
        doubts = doubts_about(reader, signatures.narrowed, _MOST_EXAMINED)
        # A framework that calls what it decorates adapts to the parameters.
        doubts.reasons = [each for each in doubts.reasons if each.cause != DECORATED]
        yield from sentences(reader, doubts)


def _newly_unread(reader: GraphReader) -> Iterator[str]:
    """What the grammar stumbled over in the base too is not news."""
    base = reader.shared(Base)
    for row in reader.catalog.files.with_problems():
        if row.path in base.changed_paths:
            old = base.file(row.path)
            if not (old and old.problem and row.digest):
                yield f"{row.path} ({row.problem})"
