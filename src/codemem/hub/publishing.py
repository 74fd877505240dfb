"""Sends a project to the hub, or withdraws it, in one transaction."""

from collections.abc import Mapping
from contextlib import closing

from codemem.hub import notes
from codemem.hub.publication import FOLDERS, Publication
from codemem.hub.revision import Revision, is_older, read_revision
from codemem.schema.errors import CodememError, NotFoundError
from codemem.schema.hub import Published
from codemem.schema.reports import PublishReport
from codemem.store.hub import reading
from codemem.store.hub.connection import Connection, connect
from codemem.store.hub.tables import migrate
from codemem.store.hub.trips import run
from codemem.store.hub.writing import ProjectRows
from codemem.sync.view import View
from codemem.text.hub_address import shown
from codemem.text.times import timestamp
from codemem.workspace.identity import HISTORY, SETTING, Identity, identify
from codemem.workspace.root import Workspace


def publish(view: View, address: str, *, force: bool) -> PublishReport:
    workspace = view.workspace
    identity, revision = identify(workspace), read_revision(workspace)
    ids = (identity.id, *identity.aliases)
    with closing(connect(address)) as connection, view.catalog.reading():
        publication = Publication(view)
        packages, dependencies, problems = publication.packaging
        packages = [each._replace(version=each.version or revision.tag) for each in packages]
        migrate(connection)
        with connection.writing(*ids):
            before = _published_as(connection, identity)
            if before and not force and is_older(workspace, revision, before):
                raise CodememError(
                    f"The hub has {before.name} at {before.commit_hash[:10]}, which is newer than "
                    f"{revision.commit[:10]}. Pull first, or give --force to go back."
                )
            _point_out_other_hubs(connection, workspace)
            now = _as_published(identity, revision, before)
            rows = ProjectRows(connection, now.id)
            sent, gone = _differences(publication.digests, rows.file_digests())
            rows.replace_files(sent + gone, (row for p in sent for row in publication.rows(p)))
            digests = {key: notes.note_of(each).digest for key, each in publication.notes.items()}
            told, dropped = _differences(digests, rows.note_digests())
            entries = (publication.notes[key] for key in told)
            rows.replace_notes(told + dropped, (row for e in entries for row in notes.rows_of(e)))
            rows.replace_project(now, ids, [*packages, *dependencies])
    for problem in problems:
        workspace.warn(problem)
    if revision.is_dirty:
        workspace.warn(f"{now.name} was published with changes that are not committed.")
    return PublishReport(
        hub=shown(address),
        repository=now.name,
        commit=now.commit_hash or None,
        packages=[f"{each.package} {each.version}".strip() for each in packages],
        files=len(publication.digests) - 1,
        memories=len(digests),
        files_changed=len({*sent, *gone} - {FOLDERS}),
        memories_changed=len(told + dropped),
    )


def withdraw(workspace: Workspace, address: str, name: str | None) -> PublishReport:
    """Remove this project, or the one that has a name or id."""
    identity = None if name else identify(workspace)
    with closing(connect(address)) as connection:
        migrate(connection)
        with connection.writing():
            found = (
                [_published_as(connection, identity)]
                if identity
                else run(connection, reading.projects_named(name or ""))
            )
            ids_ = run(connection, reading.ids_of(found[0].id)) if found and found[0] else []
        if not found or found[0] is None:
            raise NotFoundError(f"{name or 'This project'} is not in the hub {shown(address)}.")
        if len(found) > 1:
            ids = ", ".join(each.id for each in found if each)
            raise NotFoundError(f"Several projects are called {name}. Name one by its id: {ids}.")
        project = found[0]
        with connection.writing(*ids_):
            rows = ProjectRows(connection, project.id)
            files, memories = rows.file_digests().keys() - {FOLDERS}, rows.note_digests()
            rows.withdraw()
    return PublishReport(
        hub=shown(address),
        repository=project.name,
        commit=project.commit_hash or None,
        files_changed=len(files),
        memories_changed=len(memories),
    )


def _published_as(connection: Connection, identity: Identity) -> Published | None:
    """Two histories that differ are two projects, even if they were at the same address."""
    by_alias = (
        each
        for each in run(connection, reading.projects_known_by(identity.aliases))
        if identity.source != HISTORY or each.id_source not in (HISTORY, SETTING)
    )
    return next(iter(run(connection, reading.projects_known_by([identity.id]))), None) or next(
        by_alias, None
    )


def _point_out_other_hubs(connection: Connection, workspace: Workspace) -> None:
    own, *others = connection.find_tables()
    if others:
        workspace.warn(
            f"You use the hub in the schema {own}, and the database has another in "
            f"{', '.join(others)}. To share one, drop the codemem tables of the rest."
        )


def _as_published(identity: Identity, revision: Revision, before: Published | None) -> Published:
    source = HISTORY if before and before.id_source == HISTORY else identity.source
    key = before.id if before else identity.id
    return Published(key, source, revision.name, revision.commit, revision.time, timestamp())


def _differences(own: Mapping[str, str], hubs: Mapping[str, str]) -> tuple[list[str], list[str]]:
    """Return what is new or changed, and what is gone."""
    changed = [key for key, digest in own.items() if hubs.get(key) != digest]
    return changed, sorted(hubs.keys() - own.keys())
