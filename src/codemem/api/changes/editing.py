"""Changes to a memory's text, fields, links and scope."""

from collections.abc import Mapping, Sequence
from typing import Any

from codemem.api.arguments import find_entry, ids_of, valid_text
from codemem.api.changes import attaching, lifecycle, writing
from codemem.api.changes.remembering import (
    checked,
    in_this_project,
    key_holder,
    point_out_duplicates,
    point_out_ignored,
)
from codemem.api.core import Core
from codemem.linker.anchors import locate
from codemem.linker.links import new_link, with_mentions
from codemem.linker.mentions import find_mentions
from codemem.linker.own_project import is_linked_elsewhere
from codemem.linker.targets import candidates
from codemem.memory.entities import Relation, relations_in
from codemem.memory.fields import check_link
from codemem.memory.lifetimes import default_expiry, reviewed
from codemem.memory.markdown import stored_values
from codemem.memory.presenting import present
from codemem.schema.errors import CodememError, ConflictError, NotFoundError
from codemem.schema.memory import MISSING, TEAM, WORKING, Attached, Place, Record, ResolvedLink
from codemem.schema.results import Memory
from codemem.schema.targets import Target
from codemem.sync.need import ALL_CODE, Need
from codemem.sync.view import View
from codemem.text.secret_guard import refuse_secrets
from codemem.text.times import local_time, timestamp

_FIELD_OF_OPTION = {"ttl": "expires_at", "due": "due_at"}
_EDITABLE = (
    *("content", "type", "category", "title", "key", "tags", "importance", "context"),
    *("due_at", "expires_at", "supersedes"),
)


def was_edited(seen: Memory, now: Memory) -> bool:
    return any(getattr(seen, name) != getattr(now, name) for name in _EDITABLE)


def edit(
    core: Core,
    memory_id: str,
    text: str | None,
    options: Mapping[str, Any],
    seen: Memory | None,
    rule: Mapping[str, Any],
    attach: Sequence[Attached] = (),
    detach: Sequence[str] = (),
) -> Memory:
    view = core.view(Need(ALL_CODE, memory_ids=ids_of(memory_id)))
    (entry,) = view.entries
    cleared = (_FIELD_OF_OPTION.get(name, name) for name, value in options.items() if value == "")
    fields = {name: Record._field_defaults[name] for name in cleared} | checked(text, options)

    if "supersedes" in fields:
        others = (find_entry(core, other).record.id for other in fields["supersedes"])
        fields["supersedes"] = tuple(other for other in others if other != entry.record.id)

    def change(old: Record) -> Record:
        now = present(old, [])
        if seen and (was_edited(seen, now) or (rule and seen.rule != now.rule)):
            raise ConflictError(
                f"Memory {old.id} was changed meanwhile, so this edit was not applied. "
                "Read it again, and repeat the edit."
            )
        new = attaching.with_attachments(core, old._replace(**fields), attach, detach)
        if rule:
            from codemem.api.changes.ruling import with_rule

            new = with_rule(core, new, rule)
        if new == old:
            return old
        new = new._replace(updated_at=timestamp(), version=old.version + 1)
        if new.key != old.key:
            _require_free_key(view, new)
        if (new.content, new.title) != (old.content, old.title):
            point_out_duplicates(view, new)
        if old.relation and new.content != old.content:
            new = _with_relation_if_stated(core, new)
        if new.type != old.type and "expires_at" not in fields:
            new = _with_expiry_of_type(core, old, new)
        linked = [link.place for link in entry.links if link.explicit and link.status != MISSING]
        return with_mentions(new, linked, view.code)

    memory = writing.rewrite(core, entry, change)
    if memory.type == WORKING:
        lifecycle.make_room(core)
    return memory


def _with_relation_if_stated(core: Core, record: Record) -> Record:
    relation = Relation(*record.relation)
    if relation.is_stated_in(record.content):
        return record
    if relation not in relations_in(record.content):
        core.warn(f"The text no longer states this relation, so it is gone: {relation.sentence}")
    return record._replace(relation=())


def _with_expiry_of_type(core: Core, old: Record, new: Record) -> Record:
    """An expiry that came with the old type goes with it. One that somebody chose stays."""
    if old.expires_at and old.expires_at > (default_expiry(old) or ""):
        return new
    if expires_at := default_expiry(new):
        core.warn(f"As a {new.type} memory, it expires on {local_time(expires_at)}.")
    return new._replace(expires_at=expires_at)


def _require_free_key(view: View, record: Record) -> None:
    if holder := key_holder(view, record):
        raise ConflictError(
            f"Memory {holder.record.id} has the key {record.key!r} among the {record.scope} "
            "memories. Edit or forget that one, or choose another key."
        )


def link(
    core: Core, memory_id: str, target: str, relevance: float | None, why: str, instead_of: str
) -> Memory:
    refuse_secrets({"link": why}, overridable=False)
    view = core.view(Need(targets=[valid_text(target)], memory_ids=ids_of(memory_id)))
    (place,), (entry,), code = view.places, view.entries, view.code
    replaced = next((stored for stored in entry.record.links if stored.at == instead_of), None)
    if instead_of and not replaced:
        raise NotFoundError(f"Memory {entry.record.id} has no link that is stored as {instead_of}.")
    if replaced:
        relevance = replaced.relevance if relevance is None else relevance
        why = why or replaced.why
    given = check_link({"at": place.target, "relevance": relevance, "why": why})
    point_out_ignored(view, entry.record, [place])
    added = new_link(place, code, given.relevance, given.why)
    added = added._replace(files=replaced.files) if replaced else added

    def change(old: Record) -> Record:
        if is_linked_elsewhere(old, core.workspace):
            raise CodememError(f"Memory {old.id} is linked to code in {old.project}.")
        links = [stored for stored in old.links if stored.at != instead_of]
        for position, stored in enumerate(links):
            now = locate(stored, code)
            may_be_there = now.status == MISSING and place.target in now.candidates
            if stored.at == place.target or may_be_there or _is_at(now, [place]):
                links[position] = added._replace(
                    relevance=stored.relevance if relevance is None else added.relevance,
                    why=added.why or stored.why,
                    files=stored.files,
                    unknown=stored.unknown,
                )
                break
        else:
            links.append(added)
        return in_this_project(core, old._replace(links=tuple(links)))

    return writing.rewrite(core, entry, change)


def unlink(core: Core, memory_id: str, target: str) -> Memory:
    view = core.view(Need(memory_ids=ids_of(memory_id)))
    (entry,), code = view.entries, view.code
    target = valid_text(target).strip()
    places = candidates(target, code)
    dropped = [link for link in entry.links if _is_at(link, places) or _was_at(link, target)]
    if not dropped:
        lines = [f"Memory {entry.record.id} has no link to {target!r}. Its links:"]
        lines += [link.place.target for link in entry.links] or ["none"]
        raise NotFoundError("\n  ".join(lines))
    targets = {link.stored.at for link in dropped}

    def change(old: Record) -> Record:
        # The text still names the code, and would otherwise link it again.
        mentions = find_mentions(old.titled_text, code, [d.place for d in dropped])
        words = [
            word for word, place in mentions.items() if any(_is_at(d, [place]) for d in dropped)
        ]
        words += [link.stored.mention for link in dropped if link.stored.mention]
        kept = tuple(link for link in old.links if link.at not in targets)
        return old._replace(links=kept, unlinked=tuple(dict.fromkeys([*old.unlinked, *words])))

    return writing.rewrite(core, entry, change)


def share(core: Core, memory_id: str, *, allow_secrets: bool = False) -> Memory:
    view = core.view(Need(memory_ids=ids_of(memory_id)))
    (entry,) = view.entries

    def change(old: Record) -> Record:
        if not allow_secrets and old.scope != TEAM:
            refuse_secrets(stored_values(old) | {"content": old.content})
            attaching.refuse_sharing_secrets(core, old)
        if old.scope != TEAM:
            _require_free_key(view, old._replace(scope=TEAM))
        links = () if is_linked_elsewhere(old, core.workspace) else old.links
        return reviewed(old)._replace(scope=TEAM, project=None, links=links)

    return writing.rewrite(core, entry, change)


def _is_at(link: ResolvedLink, places: list[Place]) -> bool:
    return link.status != MISSING and any(link.place[:2] == place[:2] for place in places)


def _was_at(link: ResolvedLink, target: str) -> bool:
    """Match by text, since the code that a link names may be gone."""
    symbol = Target.parse(link.stored.at).key
    is_named = target in (link.stored.at, link.place.target, link.stored.mention)
    return bool(target) and (is_named or f".{symbol}".endswith(f".{target}"))
