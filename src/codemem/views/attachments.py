"""Pictures and logs in the viewer. A page sends and gets what they hold, and never names a path."""

from typing import Any

from codemem.api.changes.attaching import refuse_secret_file
from codemem.api.changes.editing import edit
from codemem.api.core import operation
from codemem.memory.interchange import attached_from, attached_values
from codemem.views.tidying import Tidying


class TidyingWithAttachments(Tidying):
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
