"""`index` and `status`: the operations on the whole project."""

from codemem.api.changes.lifecycle import prunable, prune_if_due
from codemem.api.core import Core
from codemem.api.lookups.semantic_model import meanings
from codemem.graph.reader import GraphReader
from codemem.graph.understanding import count_unread, routes_without_handler, share_resolved
from codemem.schema.code import CLASS, FUNCTION
from codemem.schema.errors import CodememError, Progress, no_progress
from codemem.schema.memory import DERIVED, TEAM, WRITTEN_SCOPES, Filters
from codemem.schema.reports import FileProblem, IndexReport, Status
from codemem.sync.need import CURRENT, EVERY_FILE, NOTHING
from codemem.sync.view import View
from codemem.text.times import timestamp
from codemem.workspace.disk import folder_size

_WRITTEN = Filters(scopes=WRITTEN_SCOPES)


def index(core: Core, *, full: bool, history: int | None, progress: Progress | None) -> IndexReport:
    core.workspace.require_project()
    if history is not None and history < 0:
        raise CodememError(f"history must be 0 or more, not {history}.")
    if full:
        core.freshness.discard_cache()
    view = core.view(EVERY_FILE._replace(derived=CURRENT, commits=history, edges=CURRENT), progress)
    prune_if_due(core)
    if model := meanings(core, view, progress):
        from codemem.search.corpus import Corpus
        from codemem.search.meaning import encode_code

        view = core.view(NOTHING._replace(terms=True), progress)
        with view.catalog.reading():
            encode_code(Corpus(view.code), model.encoder, progress or no_progress)
    # The snapshot comes last, so that it lacks what was pruned.
    view = core.view(NOTHING._replace(edges=CURRENT), progress)
    core.cypher.refresh(view, progress)
    core.freshness.remove_other_builds()
    files = view.catalog.files
    kinds = files.count_by_kind()
    by_scope = view.catalog.memories.count_by("scope", Filters())
    return IndexReport(
        files=sum(files.count_by_language().values()),
        parsed=view.files_parsed,
        classes=kinds.get(CLASS, 0),
        functions=kinds.get(FUNCTION, 0),
        memories=sum(by_scope.get(scope, 0) for scope in WRITTEN_SCOPES),
        derived=by_scope.get(DERIVED, 0),
        skipped=_skipped(view),
        partly_read=[
            FileProblem(path=row.path, reason=row.problem)
            for row in files.with_problems()
            if row.digest
        ],
    )


def status(core: Core) -> Status:
    workspace, view = core.workspace, core.view(EVERY_FILE._replace(edges=CURRENT))
    reader = GraphReader(view)
    memories, files = view.catalog.memories, view.catalog.files
    languages, kinds = files.count_by_language(), files.count_by_kind()
    by_type = memories.count_by("type", _WRITTEN)
    folders = {"user": workspace.user_folder, "cache": view.catalog.folder.parent}
    if workspace.is_project:
        folders = {TEAM: workspace.team_folder, "private": workspace.private_folder} | folders
    return Status(
        root=str(workspace.root) if workspace.is_project else None,
        files=sum(languages.values()),
        classes=kinds.get(CLASS, 0),
        functions=kinds.get(FUNCTION, 0),
        languages=languages,
        resolved=share_resolved(reader),
        routes=len(view.catalog.routes.places()),
        routes_without_handler=len(routes_without_handler(reader)),
        unread=count_unread(reader),
        skipped=_skipped(view),
        memories=sum(by_type.values()),
        by_scope=memories.count_by("scope", Filters()),
        by_type=by_type,
        by_status=memories.count_by("status", _WRITTEN),
        awaiting_review=len(memories.newest(Filters(captured=True, current_at=timestamp()))),
        prunable=len(prunable(core, view)),
        unreadable=[
            FileProblem(path=row.path, reason=row.problem) for row in memories.files_with_problems()
        ],
        graph_is_current=core.cypher.current(view) is not None,
        folders={name: str(folder) for name, folder in folders.items()},
        folder_bytes={name: folder_size(folder) for name, folder in folders.items()},
        cache_bytes=folder_size(view.catalog.folder),
    )


def _skipped(view: View) -> list[FileProblem]:
    unread = (row for row in view.catalog.files.with_problems() if not row.digest)
    reasons = view.left_out() | {row.path: row.problem for row in unread}
    return [FileProblem(path=path, reason=reasons[path]) for path in sorted(reasons)]
