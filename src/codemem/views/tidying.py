"""The viewer's changes that take one click. Each returns the name by which `undo` takes it back.

`seen` is a memory as the page showed it. Nothing is done to one that has changed since.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from codemem.api.arguments import find_entry, ids_of
from codemem.api.changes import writing
from codemem.api.changes.attaching import refuse_secret_file
from codemem.api.changes.editing import edit, was_edited
from codemem.api.changes.ruling import with_exceptions, without_exception
from codemem.api.changes.suggesting import decide, unsettled
from codemem.api.core import Operations, operation
from codemem.api.memories import Memories
from codemem.memory.interchange import attached_from, attached_values
from codemem.schema.errors import ConflictError
from codemem.schema.findings import Breach
from codemem.schema.memory import Record
from codemem.schema.results import Memory
from codemem.schema.suggestions import Suggestion
from codemem.store.state_tables import rejections
from codemem.sync.need import ALL_CODE, MEMORY_FILES, Need
from codemem.views.memories_in_view import shown
from codemem.views.undoing import Actions

_OUT_OF_DATE = "Nothing was done, because the {} after it was shown. Read it as it is now."


class Tidying(Operations):
    def __init__(self, owner: Operations) -> None:
        super().__init__(owner)
        self._memories = Memories(self)
        self._actions = Actions(self._core)

    @operation
    def confirm(self, seen: list[Memory]) -> str:
        ids = [name for memory in seen for name in _with_fingerprints(memory)]
        return self._as_seen(seen, lambda: self._memories.confirm(*ids))

    @operation
    def forget(self, seen: Memory) -> str:
        return self._as_seen([seen], lambda: self._memories.forget(seen.id))

    @operation
    def done(self, seen: Memory) -> str:
        return self._as_seen([seen], lambda: self._memories.done(seen.id))

    @operation
    def share(self, seen: Memory) -> None:
        self._require_unchanged([seen])
        self._memories.share(seen.id)

    @operation
    def supersede(self, seen: Memory, successor: str) -> str:
        def retire() -> None:
            self._require_unchanged([seen])
            earlier = self._memories.show(successor).supersedes
            self._memories.edit(successor, supersedes=[*earlier, seen.id])

        return self._actions.perform([successor], retire)

    @operation
    def link(self, id: str, target: str, instead_of: str = "") -> str:
        """Link to a target that was typed."""
        link = partial(self._memories.link, id, target, instead_of=instead_of)
        return self._actions.perform([id], link)

    @operation
    def unlink(self, seen: Memory, target: str) -> str:
        return self._as_seen([seen], lambda: self._memories.unlink(seen.id, target))

    @operation
    def relink(self, seen: Memory, old: str, target: str) -> str:
        """Move the link that is stored as `old` to one of its candidates."""
        return self._as_seen([seen], lambda: self._memories.link(seen.id, target, instead_of=old))

    @operation
    def restore(self, id: str) -> None:
        """Bring back a forgotten memory. To one that is back, the library would undo a change."""
        if not self._core.view(MEMORY_FILES).catalog.memories.get(id):
            self._memories.restore(id)

    @operation
    def attachment(self, id: str, name: str) -> dict[str, Any]:
        return attached_values(self._memories.attachment(id, name))

    @operation
    def attach(self, id: str, files: list[dict[str, str]], allow_secrets: bool = False) -> str:
        """Each file has a `name`, and its content as `base64`."""
        core, attached = self._core, list(map(attached_from, files))
        for file in () if allow_secrets else attached:
            refuse_secret_file(core, file)
        return self._actions.perform([id], lambda: edit(core, id, None, {}, None, {}, attached))

    @operation
    def detach(self, id: str, name: str) -> str:
        return self._actions.perform([id], lambda: self._memories.edit(id, detach=name))

    @operation
    def add_exception(self, id: str, breaches: list[Breach], why: str, base: str | None) -> str:
        """`base` is the revision that the page compared with, if any."""
        return self._rewrite(id, lambda old: with_exceptions(self._core, old, breaches, why, base))

    @operation
    def drop_exception(self, id: str, exception: dict[str, Any]) -> str:
        return self._rewrite(id, lambda old: without_exception(old, exception))

    @operation
    def accept(self, suggestion: Suggestion) -> str:
        if not unsettled(self._core, self._core.view(MEMORY_FILES), [suggestion]):
            raise ConflictError("That suggestion was accepted or rejected meanwhile.")
        (memory,) = decide(self._core, [suggestion], (), None).memories
        return self._actions.created(memory.id)

    @operation
    def reject(self, suggestion: Suggestion) -> str:
        decide(self._core, (), [suggestion], None)
        return self._actions.undone_by(
            partial(rejections.reconsider, self._core.state, suggestion.id)
        )

    @operation
    def undo(self, action: str) -> None:
        self._actions.undo(action)

    def _rewrite(self, id: str, change: Callable[[Record], Record]) -> str:
        entry = find_entry(self._core, id)
        return self._actions.perform([id], lambda: writing.rewrite(self._core, entry, change))

    def _as_seen(self, seen: list[Memory], action: Callable[[], object]) -> str:
        def checked() -> None:
            self._require_unchanged(seen)
            action()

        return self._actions.perform([memory.id for memory in seen], checked)

    def _require_unchanged(self, seen: list[Memory]) -> None:
        need = Need(ALL_CODE, memory_ids=ids_of(*(memory.id for memory in seen)))
        for then, now in zip(seen, map(shown, self._core.view(need).entries), strict=True):
            if was_edited(then, now):
                raise ConflictError(_OUT_OF_DATE.format("memory was edited"))
            if _state_of_code(then) != _state_of_code(now):
                raise ConflictError(_OUT_OF_DATE.format("memory's code changed"))


def _state_of_code(memory: Memory) -> list[object]:
    links = (link for link in memory.links if link.explicit)
    return [(link.stored_as, link.status, link.fingerprint, link.candidates) for link in links]


def _with_fingerprints(memory: Memory) -> list[str]:
    """Name a memory's changed code as it was shown, so that no later change is vouched for."""
    changed = [f"{memory.id}@{link.fingerprint}" for link in memory.links if link.fingerprint]
    return changed or [memory.id]
