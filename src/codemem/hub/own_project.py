"""Finds which of the hub's projects a checkout is."""

from collections.abc import Iterable

from codemem.code.kinship import ENOUGH, Signs, addresses_of, agreement
from codemem.schema.hub import Package, Published
from codemem.store.hub import reading
from codemem.store.hub.trips import Trips, together
from codemem.workspace.identity import HISTORY, SETTING, Identity
from codemem.workspace.root import Workspace

_ANOTHER_ADDRESS = "(elsewhere)"


def published_as(
    workspace: Workspace, identity: Identity, packages: Iterable[Package]
) -> Trips[Published | None]:
    addresses = addresses_of(workspace)
    by_id, by_alias, at_a_remote, offered = yield from together(
        reading.projects_known_by([identity.id]),
        reading.projects_known_by(identity.aliases),
        reading.projects_known_by(addresses),
        reading.packages_known_by([identity.id, *identity.aliases]),
    )
    if identity.source == HISTORY:  # Two histories are two projects, even at one address.
        by_alias = [each for each in by_alias if each.id_source not in (HISTORY, SETTING)]
    own = [each.package for each in packages]

    def signs_shared(other: Published) -> int:
        if other.id_source == SETTING:
            return ENOUGH
        theirs = tuple(each.package for project, each in offered if project == other.id)
        repository = other.name.partition("/")[0]
        address = "" if other in at_a_remote else _ANOTHER_ADDRESS
        return agreement(workspace, own, Signs(repository, other.commit_hash, theirs, address))

    shared = {each: signs_shared(each) for each in (*by_id, *by_alias)}
    return max(
        (each for each in shared if shared[each] >= ENOUGH), key=shared.__getitem__, default=None
    )
