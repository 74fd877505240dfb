"""The viewer's changes that take one click. Each returns the name by which `undo` takes it back."""

from codemem.api.arguments import find_entry, ids_of
from codemem.api.changes.editing import link
from codemem.api.core import Operations, operation
from codemem.api.memories import Memories
from codemem.memory.review import needs_review
from codemem.schema.errors import ConflictError
from codemem.schema.memory import StoredLink
from codemem.sync.need import EVERY_FILE
from codemem.views.undoing import Actions


class Tidying(Operations):
    def __init__(self, owner: Operations) -> None:
        super().__init__(owner)
        self._memories = Memories(self)
        self._actions = Actions(self._core)

    @operation
    def confirm(self, ids: list[str], as_minor: bool = False) -> str:
        """`as_minor` says that their changes were not read one by one."""
        for entry in self._core.view(EVERY_FILE._replace(memory_ids=ids_of(*ids))).entries:
            if as_minor and any(needs_review(entry.record, link) for link in entry.links):
                raise ConflictError(
                    f"Nothing was confirmed: a newer change bears on memory {entry.record.id}."
                )
        return self._actions.perform(ids, lambda: self._memories.confirm(*ids))

    @operation
    def forget(self, id: str) -> str:
        return self._actions.perform([id], lambda: self._memories.forget(id))

    @operation
    def done(self, id: str) -> str:
        return self._actions.perform([id], lambda: self._memories.done(id))

    @operation
    def link(self, id: str, target: str) -> str:
        return self._actions.perform([id], lambda: self._memories.link(id, target))

    @operation
    def unlink(self, id: str, target: str) -> str:
        return self._actions.perform([id], lambda: self._memories.unlink(id, target))

    @operation
    def relink(self, id: str, old: str, target: str) -> str:
        """Move the link that is stored as `old` to a target, in one write."""
        links = find_entry(self._core, id).record.links
        was = next((stored for stored in links if stored.at == old), StoredLink(old))
        return self._actions.perform(
            [id], lambda: link(self._core, id, target, was.relevance, was.why, instead_of=old)
        )

    @operation
    def undo(self, action: str) -> None:
        self._actions.undo(action)
