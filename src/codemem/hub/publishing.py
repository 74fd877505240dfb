"""Sends a project to the hub, or withdraws it, in one transaction."""

import os
from collections.abc import Mapping
from contextlib import closing

from codemem.code.kinship import leave_signs
from codemem.hub import notes
from codemem.hub.own_project import published_as
from codemem.hub.packages import read_packaging
from codemem.hub.publication import FOLDERS, Publication
from codemem.hub.revision import is_older, read_revision, uncommitted
from codemem.schema.errors import CodememError, NotFoundError
from codemem.schema.hub import Published
from codemem.schema.reports import PublishReport
from codemem.store.hub import reading
from codemem.store.hub.connection import Connection, connect
from codemem.store.hub.tables import migrate
from codemem.store.hub.trips import Trips, run
from codemem.store.hub.writing import ProjectRows
from codemem.sync.view import View
from codemem.text.display import first_few
from codemem.text.hub_address import shown
from codemem.text.times import timestamp
from codemem.workspace.identity import HISTORY, Identity, identify
from codemem.workspace.root import Workspace


def publish(view: View, address: str, done: set[str], *, force: bool) -> PublishReport | None:
    """`done` has the projects just published from other checkouts, which this one leaves alone."""
    workspace = view.workspace
    identity, revision = identify(workspace), read_revision(workspace)
    ids = [identity.id, *identity.aliases]
    with closing(connect(address)) as connection, view.catalog.reading():
        publication = Publication(view)
        packages, dependencies, *_ = publication.packaging
        packages = [each._replace(version=each.version or revision.tag) for each in packages]
        migrate(connection)
        with connection.writing(*ids):
            before = run(connection, published_as(workspace, identity, packages))
            if before and before.id in done:
                workspace.warn(
                    f"{workspace.root} is left out: it is another checkout of {before.name}."
                )
                return None
            if before and not force and is_older(workspace, revision, before):
                raise CodememError(
                    f"The hub has {before.name} at {before.commit_hash[:10]}, which is newer than "
                    f"{revision.commit[:10]}. Pull first, or give --force to go back."
                )
            _point_out_other_hubs(connection, workspace)
            name = leave_signs(workspace, (each.package for each in packages)).name
            siblings = [] if before else run(connection, reading.projects_known_by([identity.id]))
            key, source = _key_and_source(connection, identity, before)
            now = Published(
                key,
                source,
                _with_subproject(name, workspace),
                revision.commit,
                revision.time,
                timestamp(),
            )
            rows = ProjectRows(connection, now.id)
            sent, gone = _differences(publication.digests, rows.file_digests())
            rows.replace_files(sent + gone, (row for p in sent for row in publication.rows(p)))
            digests = {key: notes.note_of(each).digest for key, each in publication.notes.items()}
            told, dropped = _differences(digests, rows.note_digests())
            entries = (publication.notes[key] for key in told)
            rows.replace_notes(told + dropped, (row for e in entries for row in notes.rows_of(e)))
            rows.replace_project(now, [*packages, *dependencies])
            rows.add_ids(ids, identity.address)
    done.add(now.id)
    for problem in publication.problems():
        workspace.warn(problem)
    if before and before.name != now.name:
        workspace.warn(f"{now.name} has replaced {before.name}, as its fork or its new name.")
    if any(each.name == now.name for each in siblings):
        workspace.warn(
            f"The hub has another {now.name} with the same first commit. If this is a fork of it, "
            "withdraw this one, and add a remote that leads there."
        )
    if changed := uncommitted(workspace, publication.digests):
        named = first_few(changed, 3)
        workspace.warn(f"{now.name} was published with changes that are not committed: {named}.")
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


def withdraw(view: View, address: str, name: str | None) -> PublishReport:
    """Remove this project, or the one that has a name or id."""
    with closing(connect(address)) as connection:
        migrate(connection)
        with connection.writing():
            found = run(connection, reading.projects_named(name) if name else _this_project(view))
            ids = run(connection, reading.ids_of(found[0].id)) if found else []
        if not found:
            raise NotFoundError(f"{name or 'This project'} is not in the hub {shown(address)}.")
        if len(found) > 1:
            keys = ", ".join(each.id for each in found)
            raise NotFoundError(f"Several projects are called {name}. Name one by its id: {keys}.")
        project = found[0]
        with connection.writing(*ids):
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


def _this_project(view: View) -> Trips[list[Published]]:
    workspace = view.workspace
    found = yield from published_as(workspace, identify(workspace), read_packaging(view).packages)
    return [found] if found else []


def _point_out_other_hubs(connection: Connection, workspace: Workspace) -> None:
    own, *others = connection.find_tables()
    if others:
        workspace.warn(
            f"You use the hub in the schema {own}, and the database has another in "
            f"{', '.join(others)}. To share one, drop the codemem tables of the rest."
        )


def _key_and_source(
    connection: Connection, identity: Identity, before: Published | None
) -> tuple[str, str]:
    if before:
        return before.id, HISTORY if before.id_source == HISTORY else identity.source
    is_a_siblings = run(connection, reading.projects([identity.id]))
    return os.urandom(8).hex() if is_a_siblings else identity.id, identity.source


def _with_subproject(name: str, workspace: Workspace) -> str:
    top = workspace.repository.top if workspace.repository else workspace.root
    return "/".join((name, *workspace.root.relative_to(top).parts))


def _differences(own: Mapping[str, str], hubs: Mapping[str, str]) -> tuple[list[str], list[str]]:
    """Return what is new or changed, and what is gone."""
    changed = [key for key, digest in own.items() if hubs.get(key) != digest]
    return changed, sorted(hubs.keys() - own.keys())
