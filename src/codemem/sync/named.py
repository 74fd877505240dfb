"""Finds the code and the memories that a need names."""

from collections.abc import Iterable, Sequence

from codemem.code.view import CodeView
from codemem.schema.errors import NotFoundError
from codemem.schema.memory import Place
from codemem.schema.targets import Target
from codemem.store.catalog import Catalog
from codemem.store.catalog_tables.memory_rows import Entry
from codemem.sync.engine import Sync

_MOST_IDS_SHOWN = 6


def files_named(sync: Sync, targets: Sequence[str]) -> tuple[set[str], bool]:
    """Return the paths that targets may mean, and whether each is a file that is known.

    Any other target is a name, which is unique only among all the files.
    """
    if not targets:
        return set(), True
    from codemem.linker.targets import paths_meant

    meant = [set(paths_meant(Target.parse(target).path, sync.workspace)) for target in targets]
    return set().union(*meant), all(map(sync.catalog.files.stamps, meant))


def places_named(targets: Iterable[str], code: CodeView, *, overloads: bool) -> list[Place]:
    from codemem.linker.targets import resolve, resolve_overloads

    places: list[Place] = []
    for target in targets:
        places += resolve_overloads(target, code) if overloads else [resolve(target, code)]
    return list(dict.fromkeys(places))


def entry_named(memory_id: str, catalog: Catalog) -> Entry:
    """Return the memory with this id, or with this unique start of one."""
    prefix = memory_id.strip().lower()
    found = catalog.memories.starting_with(prefix, _MOST_IDS_SHOWN) if prefix else []
    if not found:
        raise NotFoundError(
            f"No memory has the id {memory_id!r}. `codemem list` shows them all, "
            "and `codemem restore` those that were forgotten."
        )
    if len(found) > 1 and found[0].record.id != prefix:
        ids = ", ".join(entry.record.id for entry in found)
        raise NotFoundError(f"Several ids start with {prefix!r}: {ids}. Give more of one.")
    return found[0]
