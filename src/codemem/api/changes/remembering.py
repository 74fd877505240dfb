"""Makes a new memory: checks it, links it, and stores it."""

import time
from collections.abc import Mapping
from typing import Any

from codemem.api.arguments import find_entry
from codemem.api.changes import lifecycle, writing
from codemem.api.changes.contradictions import settled
from codemem.api.core import Core
from codemem.linker.links import new_link, with_mentions
from codemem.linker.mentions import code_words
from codemem.linker.names import dotted, find_in_file
from codemem.memory.fields import check_content, check_fields
from codemem.memory.ids import new_id
from codemem.memory.kinds import with_kind
from codemem.memory.lifetimes import default_expiry, default_scope
from codemem.schema.errors import CodememError
from codemem.schema.memory import (
    LINEAGE,
    TEAM,
    USER,
    WORKING,
    WRITTEN_SCOPES,
    Place,
    Record,
)
from codemem.schema.results import Memory
from codemem.schema.targets import Target
from codemem.store.catalog_tables.memory_rows import Entry, text_label, title_label
from codemem.sync.need import ALL_CODE, LINKED_CODE, MEMORY_FILES, NOTHING, Need
from codemem.sync.view import View
from codemem.text.display import choose
from codemem.text.secret_guard import refuse_secrets
from codemem.text.times import parse_deadline, parse_duration, timestamp


def checked(text: str | None, given: Mapping[str, Any]) -> dict[str, Any]:
    """Return a Record's fields for a caller's options, leaving out those not given."""
    options = dict(given)
    allow_secrets = options.pop("allow_secrets", False)
    if ttl := options.pop("ttl", None):
        options["expires_at"] = timestamp(time.time() + parse_duration(str(ttl)))
    if due := options.pop("due", None):
        options["due_at"] = parse_deadline(str(due))
    try:
        fields = check_fields(options) | ({} if text is None else {"content": check_content(text)})
    except CodememError as error:
        raise CodememError(f"The memory cannot be stored: {error}".rstrip(".") + ".") from None
    if not allow_secrets:
        refuse_secrets(fields)
    return fields


def draft(core: Core, text: str, scope: str | None, options: Mapping[str, Any]) -> Record:
    """Return a record with its defaults filled in, and no links yet."""
    record = Record(new_id(), **with_kind(checked(text or "", options)), agent=core.agent)
    lineage: dict[str, Any] = {
        how: tuple(find_entry(core, other).record.id for other in getattr(record, how))
        for how in LINEAGE
    }
    usual = USER if core.agent and not core.workspace.is_project else default_scope(record)
    record = record._replace(
        scope=choose("scope", scope or usual, WRITTEN_SCOPES),
        author=core.workspace.author,
        created_at=timestamp(),
        **lineage,
    )
    if record.scope != USER:
        core.workspace.require_project()
    return record._replace(expires_at=record.expires_at or default_expiry(record))


def linked(core: Core, record: Record, targets: tuple[str, ...]) -> Record:
    """Add links for targets, for the code that the metadata names, and for mentions."""
    # A name in the text is unique only among all the files.
    extent = ALL_CODE if code_words(record.titled_text) else LINKED_CODE
    view = core.view(Need(extent, targets=[*targets, *_metadata_targets(core, record.metadata)]))
    places, code = view.places, view.code
    point_out_ignored(view, record, places)
    record = record._replace(links=tuple(new_link(place, code) for place in places))
    return with_mentions(in_this_project(core, record), places, code)


def in_this_project(core: Core, record: Record) -> Record:
    """Say which project a user memory's links are in, since every project recalls it."""
    if record.scope != USER or not record.links:
        return record._replace(project=None, project_id=None, project_signs=())
    from codemem.linker.own_project import in_project

    return in_project(record, core.workspace)


def store(core: Core, record: Record) -> Memory:
    """Write a new memory, or replace the one that has its key."""
    memory = _write(core, record)
    if record.type == WORKING:
        # Left to the operation, a damaged cache would have the memory written a second time.
        core.freshness.retrying(lambda: lifecycle.make_room(core))
    lifecycle.prune_if_due(core)
    return memory


def _write(core: Core, record: Record) -> Memory:
    if not record.key:
        view = core.view(NOTHING)
        point_out_duplicates(view, record)
        return writing.create(core, settled(view, record))
    with core.writer.lock(record.scope):
        view = core.view(MEMORY_FILES)
        if not (holder := key_holder(view, record)):
            point_out_duplicates(view, record)
            return writing.create(core, settled(view, record))
        point_out_shared_keys(view, record.key)
        return writing.rewrite(core, holder, lambda old: _replacing(old, record))


def key_holder(view: View, record: Record) -> Entry | None:
    """Return the other memory in a record's scope that has its key."""
    holders = view.catalog.memories.labelled(f"key:{record.key}") if record.key else []
    others = (entry for entry in holders if entry.record.id != record.id)
    return next((entry for entry in others if entry.record.scope == record.scope), None)


def point_out_shared_keys(view: View, only: str | None = None) -> None:
    """Two branches may each have given out a key."""
    for key, ids in view.catalog.memories.sharing_keys(only or ""):
        if only in (None, key):
            view.workspace.warn(
                f"Memories {' and '.join(sorted(ids.split()))} share the key {key!r}. "
                "Forget all but one, or give them other keys with `codemem edit ID --key`."
            )


def yielding_key(view: View, record: Record) -> Record:
    """Return a record that comes from elsewhere, without its key if another memory has that."""
    if not (holder := key_holder(view, record)):
        return record
    view.workspace.warn(
        f"Memory {record.id} comes without its key, which {holder.record.id} holds."
    )
    return record._replace(key=None)


def _replacing(old: Record, new: Record) -> Record:
    # It takes the old one's id, and a memory that superseded itself would never be recalled.
    lineage: dict[str, Any] = {
        how: tuple(other for other in getattr(new, how) if other != old.id) for how in LINEAGE
    }
    return new._replace(**lineage)._replace(
        id=old.id, created_at=old.created_at, updated_at=new.created_at, version=old.version + 1
    )


def point_out_duplicates(view: View, record: Record) -> None:
    labels = {"says the same": text_label(record.content)}
    if record.title and not record.captured:
        labels["has the same title"] = title_label(record.title)
    for likeness, label in labels.items():
        twins = (entry.record for entry in view.catalog.memories.labelled(label))
        if twin := next(
            (twin for twin in twins if twin.id not in (record.id, *record.supersedes)), None
        ):
            view.workspace.warn(
                f"Possible duplicate: memory {twin.id} {likeness}. "
                f"Both are kept; `codemem forget {record.id}` drops this one."
            )
            return


def point_out_ignored(view: View, record: Record, places: list[Place]) -> None:
    """A link to what is never committed fails `check` in every other checkout."""
    repository, code = view.workspace.repository, view.code
    if record.scope != TEAM or not repository:
        return
    for path in (place.path for place in places if not code.listed_at(place.path)):
        if repository.ignores(view.workspace.root / path):
            view.workspace.warn(
                f"git ignores {path}, so the team will see this link as missing. "
                "A private memory suits it better."
            )


def _metadata_targets(core: Core, metadata: Mapping[str, Any]) -> list[str]:
    file, line = metadata.get("code_file"), metadata.get("line_number")
    name = ".".join(
        str(metadata[part]) for part in ("class_name", "function_name") if metadata.get(part)
    )
    if not file:
        return [name] if name else []
    at_line = f"{file}:{line}" if line else str(file)
    if not name:
        return [at_line]
    view = core.view(Need(targets=[str(file)]))
    named = find_in_file(view.places[0].path, dotted(name), view.code)
    if len(named) > 1 and line:
        return [at_line]
    return [str(Target(str(file), name))]
