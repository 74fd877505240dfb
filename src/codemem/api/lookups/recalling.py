"""`recall`: brings up to date what the question needs, then ranks."""

from codemem.api.arguments import positive, valid_text
from codemem.api.core import Core
from codemem.api.lookups.semantic_model import meanings
from codemem.linker.extents import with_overlapping
from codemem.memory.ids import derived_id
from codemem.recall import rank
from codemem.recall.overview import overview
from codemem.recall.render import within_budget
from codemem.schema.errors import CodememError
from codemem.schema.memory import COMMIT, DERIVED, Filters
from codemem.schema.results import Memory
from codemem.sync.need import ALL_CODE, CURRENT, MAY_LAG, NOT_READ, Need
from codemem.sync.view import View
from codemem.text.times import timestamp


def recall(
    core: Core,
    question: str | None,
    file: str | None,
    line: int | None,
    targets: tuple[str, ...],
    filters: Filters,
    limit: int,
    budget: int | None = None,
    diff: str | None = None,
    *,
    counts_as_use: bool = True,
    everywhere: bool = False,
) -> list[Memory]:
    if line is not None and not file:
        raise CodememError("A line needs its file: give --file as well.")
    if file:
        targets = (file if line is None else f"{file}:{positive('line', line)}", *targets)
    need = Need(
        targets=targets,
        overloads=True,
        diff=diff and valid_text(diff),
        derived=MAY_LAG,
        edges=MAY_LAG if targets or diff else NOT_READ,
        early=not (diff or filters.statuses or everywhere),
    )
    if everywhere and (targets or diff):
        need = need._replace(code=ALL_CODE, edges=CURRENT, borders=True)
    view = core.view(need)
    places, catalog = [*view.places, *(each.place for each in view.changes)], view.catalog
    filters = filters._replace(current_at=timestamp())
    question, limit = valid_text(question or "").strip(), positive("limit", limit)
    makers = view.makers(places) if places and view.derives_commits else []
    own = _commits_of_branch(view)
    places = with_overlapping(places, view.code)

    def best() -> list[Memory]:
        with catalog.reading():
            if not (question or places or diff is not None):
                return overview(catalog, filters, limit)
            known = meanings(core, view) if question else None
            closeness = known.closeness(question) if known else None
            return rank.recall(
                catalog, question, places, filters, limit, core.uses.of, closeness, makers, own
            )

    found = best()
    while unlinked := view.not_yet_linked(memory.id for memory in found):
        core.view(Need(memories=False, memory_ids=unlinked))
        found = best()
    if everywhere and (question or places):
        from codemem.hub.recalling import with_outside_notes

        found = with_outside_notes(view, found, question, places, filters, limit)
    if budget is not None:
        found = within_budget(found, positive("budget", budget))
    if counts_as_use:
        core.uses.record(m.id for m in found if m.scope != DERIVED and not m.repository)
    return found


def _commits_of_branch(view: View) -> set[str]:
    """Return their ids. Whoever asks about a diff knows the commits that made it."""
    if not (view.diff_base and view.derives_commits):
        return set()
    from codemem.git.commits import hashes_since

    return {derived_id(COMMIT, name) for name in hashes_since(view.workspace, view.diff_base)}
