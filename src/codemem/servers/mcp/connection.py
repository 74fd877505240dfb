"""The project that a client is served, and what every tool call goes through."""

import re
from collections.abc import Callable
from functools import wraps
from inspect import signature
from pathlib import Path

from codemem.project import Project
from codemem.schema.errors import CodememError
from codemem.schema.hook_events import HOOK_EVENTS
from codemem.servers.mcp.tool import ToolError
from codemem.text.display import inert
from codemem.text.secret_guard import OVERRIDE_ADVICE
from codemem.workspace.root import Workspace
from codemem.workspace.task import Cancelled

_COMMAND_OR_OPTION = r"`[^`]*`|(?<= )--([\w-]+)"
_MOST_WARNINGS = 3
_LONGEST_MESSAGE = 3000


class Connection:
    def __init__(self, folder: Path) -> None:
        self._folder = self._started_in = folder
        self._agent = "mcp"
        self._project: Project | None = None
        self._found_project = False
        self._warnings: list[str] = []

    def introduce(self, client_name: str) -> None:
        """Sign with the name that the client's hooks use, or else with the one that it gives."""
        name = "-".join(re.findall(r"[a-z0-9.]+", client_name.lower()))[:40]
        known = (client for client in HOOK_EVENTS if client in name)
        self._agent = next(known, name or self._agent)

    @property
    def is_lost(self) -> bool:
        return not (
            self._found_project or Workspace(self._folder, self._warnings.append).is_project
        )

    @property
    def has_moved(self) -> bool:
        return self._folder != self._started_in

    def move_to(self, folder: Path | None) -> None:
        """Serve a folder that the client has open, or else the one that we started in."""
        if (folder := folder or self._started_in) != self._folder:
            self._folder, self._found_project = folder, False

    @property
    def project(self) -> Project:
        """Opened on first use, so that the handshake waits for nothing."""
        if not (self._project and self._found_project):  # The folder may have become one since.
            self.close()
            self._found_project = Workspace(self._folder, self._warnings.append).is_project
            self._project = Project(
                self._folder, create=False, agent=self._agent, on_warning=self._warnings.append
            )
        return self._project

    def serving(self, tool: Callable[..., str]) -> Callable[..., str]:
        """Add a call's warnings to its answer, and turn failures into advice for the model."""

        @wraps(tool)
        def call(**arguments: object) -> str:
            self._warnings.clear()
            try:
                answer = tool(**arguments)
            except Cancelled:
                self.close()  # What it held in memory may be half done. It opens again when used.
                raise
            except CodememError as error:
                raise ToolError(_for_model(str(error), tool)) from None
            warnings = (f"Warning: {_for_model(w, tool)}" for w in self._warnings[:_MOST_WARNINGS])
            return "\n".join([inert(answer).rstrip(), *warnings])

        return call

    def close(self) -> None:
        if self._project:
            self._project.close()


def _for_model(message: str, tool: Callable[..., str]) -> str:
    """Speak of the tool's arguments where a message speaks of the command's options."""
    names = signature(tool).parameters

    def reworded(found: re.Match[str]) -> str:
        return f"`{found[1]}`" if found[1] in names else found[0]

    # A model must not be able to wave a secret through.
    message = message.replace(OVERRIDE_ADVICE, "")[:_LONGEST_MESSAGE]
    return inert(re.sub(_COMMAND_OR_OPTION, reworded, message))
