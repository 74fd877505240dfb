"""The viewer's changes that take one click. Each returns the name by which `undo` takes it back."""

from codemem.api.arguments import ids_of
from codemem.api.core import Operations, operation
from codemem.api.memories import Memories
from codemem.views.undoing import Actions


class Tidying(Operations):
    def __init__(self, owner: Operations) -> None:
        super().__init__(owner)
        self._memories = Memories(self)
        self._actions = Actions(self._core)

    @operation
    def confirm(self, ids: list[str]) -> str:
        """Each may end in the fingerprint of what the page showed."""
        bare = list({name.partition("@")[0] for name in ids_of(*ids)})
        return self._actions.perform(bare, lambda: self._memories.confirm(*ids))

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
        return self._actions.perform([id], lambda: self._memories.link(id, target, instead_of=old))

    @operation
    def undo(self, action: str) -> None:
        self._actions.undo(action)
