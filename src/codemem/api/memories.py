"""`project.memories`: managing the memories that exist."""

import builtins
import os
from collections.abc import Mapping
from typing import TYPE_CHECKING

from codemem.api.arguments import (
    OneOrMore,
    find_entry,
    ids_of,
    make_filters,
    positive,
    rule_options,
    several,
    tag_list,
)
from codemem.api.changes import lifecycle, writing
from codemem.api.core import Operations, operation
from codemem.memory.presenting import present
from codemem.schema.memory import DERIVED, WRITTEN_SCOPES, Attached
from codemem.schema.results import Memory
from codemem.sync.need import ALL_CODE, MAY_LAG, NOT_READ, Need
from codemem.text.times import timestamp

if TYPE_CHECKING:
    from codemem.schema.findings import Finding
    from codemem.schema.reports import ImportReport


class Memories(Operations):
    """Reached as `project.memories`. An id may be shortened to a unique prefix."""

    @operation
    def list(
        self,
        *,
        type: OneOrMore = None,
        category: OneOrMore = None,
        tags: OneOrMore = None,
        scope: OneOrMore = None,
        status: OneOrMore = None,
        key: str | None = None,
        entity: str | None = None,
        context: Mapping[str, str] | None = None,
        since: str | None = None,
        until: str | None = None,
        captured: bool = False,
        limit: int | None = None,
    ) -> builtins.list[Memory]:
        """Return the written memories, newest first. Derived ones need `scope="derived"`.

        With `captured`, return only those that await review.
        """
        scopes = scope or WRITTEN_SCOPES
        filters = make_filters(
            type, category, tags, scopes, status, key, entity, context, since, until
        )
        if captured:
            filters = filters._replace(captured=True, current_at=timestamp())
        derived = MAY_LAG if DERIVED in filters.scopes else NOT_READ
        rows = self._core.view(Need(ALL_CODE, derived=derived)).catalog.memories
        numbers = rows.newest(filters, None if limit is None else positive("limit", limit))
        found = [present(entry.record, entry.links) for entry in rows.entries(numbers)]
        return lifecycle.with_runs(self._core, found)

    @operation
    def show(self, id: str) -> Memory:
        (entry,) = self._core.view(Need(memory_ids=ids_of(id), early=True)).entries
        return lifecycle.with_runs(self._core, [present(entry.record, entry.links)])[0]

    @operation
    def edit(
        self,
        id: str,
        text: str | None = None,
        *,
        type: str | None = None,
        category: str | None = None,
        tags: OneOrMore = None,
        importance: float | None = None,
        title: str | None = None,
        key: str | None = None,
        ttl: str | None = None,
        due: str | None = None,
        context: Mapping[str, str] | None = None,
        supersedes: OneOrMore = None,
        must_use: OneOrMore = None,
        each: str | None = None,
        never_use: OneOrMore = None,
        only_from: OneOrMore = None,
        changes_with: OneOrMore = None,
        query: str | None = None,
        attach: OneOrMore = None,
        detach: OneOrMore = None,
        unchanged_from: Memory | None = None,
        allow_secrets: bool = False,
    ) -> Memory:
        """Change what is given; an empty value clears a field.

        With `unchanged_from`, the memory as it was read, a ConflictError is raised if someone
        has edited it since. `attach` adds files, and `detach` takes attachments off by name.
        """
        from codemem.api.changes.attaching import read_files
        from codemem.api.changes.editing import edit

        options = {
            "type": type,
            "category": category,
            "tags": None if tags is None else tag_list(tags),
            "importance": importance,
            "title": title,
            "key": key,
            "ttl": ttl,
            "due": due,
            "context": context,
            "supersedes": supersedes and several(supersedes),
            "allow_secrets": allow_secrets,
        }
        rule = rule_options(must_use, each, never_use, only_from, changes_with, query)
        files = read_files(self._core, attach, allow_secrets=allow_secrets)
        return edit(self._core, id, text, options, unchanged_from, rule, files, several(detach))

    @operation
    def attachment(self, id: str, name: str) -> Attached:
        """Return what an attachment holds. In text, whatever seems to be a secret is masked."""
        from codemem.api.changes.attaching import shown_attachment
        from codemem.memory.attached_files import read_attached

        return shown_attachment(self._core, read_attached(find_entry(self._core, id).record, name))

    @operation
    def link(
        self,
        id: str,
        target: str,
        *,
        relevance: float | None = None,
        why: str = "",
        instead_of: str = "",
    ) -> Memory:
        """Link a memory to code, or renew the link that it has there.

        `instead_of` is a link to replace, as it is stored.
        """
        from codemem.api.changes.editing import link

        return link(self._core, id, target, relevance, why, instead_of)

    @operation
    def unlink(self, id: str, target: str) -> Memory:
        from codemem.api.changes.editing import unlink

        return unlink(self._core, id, target)

    @operation
    def share(self, id: str, *, allow_secrets: bool = False) -> Memory:
        """Move a private or user memory to the team."""
        from codemem.api.changes.editing import share

        return share(self._core, id, allow_secrets=allow_secrets)

    @operation
    def done(self, id: str, *, failed: bool = False) -> Memory:
        """Close an intention or a working memory, or record one run of a procedure."""
        return lifecycle.done(self._core, find_entry(self._core, id), failed=failed)

    @operation
    def relate(
        self,
        subject: str,
        relation: str,
        object: str,
        *,
        scope: str | None = None,
        allow_secrets: bool = False,
    ) -> Memory:
        """State a relation between two entities, such as `relate("Alice", "works_at", "Acme")`."""
        from codemem.api.changes.relating import relate

        return relate(self._core, subject, relation, object, scope, allow_secrets=allow_secrets)

    @operation
    def prune(self, *, dry_run: bool = False) -> builtins.list[Memory]:
        """Remove the private memories that have expired or faded, and return them."""
        return lifecycle.prune(self._core, dry_run=dry_run)

    @operation
    def export(
        self,
        *,
        format: str = "jsonl",
        output: str | os.PathLike[str] | None = None,
        scope: OneOrMore = None,
    ) -> str:
        """Return the written memories as `jsonl`, `json` or `markdown`, and write any `output`."""
        from codemem.api.transfer.memory_export import export

        return export(self._core, format, make_filters(scope=scope or WRITTEN_SCOPES), output)

    @operation
    def import_(
        self,
        file: str | os.PathLike[str] | None = None,
        *,
        text: str | None = None,
        scope: str | None = None,
        allow_secrets: bool = False,
    ) -> "ImportReport":
        """Add the memories of an export or a guide, given as a file or as its text: all or none.

        `scope` overrides each memory's own.
        """
        from codemem.api.transfer.memory_import import import_

        return import_(self._core, file, text, scope, allow_secrets)

    @operation
    def confirm(self, *ids: str, minor: bool = False) -> builtins.list[Memory]:
        """Say that memories still hold, and anchor them to their code as it is now.

        `ID@FINGERPRINT` vouches for one link alone, and is refused if its code is no longer as it
        was shown. `minor` adds every memory whose changes do not seem to bear on it.
        A bare id also makes what breaks its rule an exception.
        """
        from codemem.api.changes.reanchoring import confirm, with_minor_changes

        unread = with_minor_changes(self._core) if minor else []
        return confirm(self._core, ids, unread) if ids or unread or not minor else []

    @operation
    def changes(self, id: str) -> "builtins.list[Finding]":
        """Return a memory's changed and missing links, with diffs where history has them."""
        from codemem.api.lookups.checking import changes

        return changes(self._core, id)

    @operation
    def forget(self, id: str) -> Memory:
        """Remove a memory, and return it. `restore` can bring it back."""
        return writing.remove(self._core, find_entry(self._core, id))

    @operation
    def restorable(self) -> builtins.list[Memory]:
        """Return the memories that are gone and can be restored, the last to go first."""
        from codemem.api.changes.restoring import restorable

        return restorable(self._core)

    @operation
    def restore(self, id: str) -> Memory:
        """Bring back a memory that is gone, or undo the last change to one that is not."""
        from codemem.api.changes.restoring import restore

        return restore(self._core, id)
