"""What every operation shares: the project's open stores, and one lock."""

import threading
import warnings
from collections.abc import Callable, Hashable
from functools import cached_property, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from codemem.memory.folders import MemoryFolders
from codemem.schema.errors import CodememError, CodememWarning, Warn
from codemem.store.state import LocalState
from codemem.store.state_tables.use_rows import UseRows
from codemem.sync.freshness import Freshness
from codemem.workspace.root import Workspace

if TYPE_CHECKING:
    from codemem.cypher.graph import Graph
    from codemem.memory.writer import MemoryWriter
    from codemem.recall.meaning import Meanings

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")
Self = TypeVar("Self", bound="Operations")

_SHARING_VIOLATION = 32  # Windows' error for removing a file that another process has open.


class Core:
    """One project, opened lazily. `longest_wait` is for hooks: see Freshness."""

    def __init__(
        self,
        path: Path,
        *,
        create: bool = False,
        agent: str | None = None,
        on_warning: Warn | None = None,
        longest_wait: float | None = None,
    ) -> None:
        self.agent = agent
        self._on_warning = on_warning or _python_warning
        self._warned: set[str] = set()
        self._lock = threading.RLock()
        self._is_running = False
        self.workspace = workspace = Workspace(path, self.warn, create=create)
        self.state = LocalState(workspace.state_folder, workspace.prepare, self.warn, longest_wait)
        self.freshness = Freshness(workspace, self.state, longest_wait)
        self.view = self.freshness.view
        self.meanings: Meanings | None = None
        self.told: set[Hashable] = set()  # What `explain` has said.
        self.uses = UseRows(self.state)

    @cached_property
    def folders(self) -> MemoryFolders:
        return MemoryFolders(self.workspace)

    @cached_property
    def writer(self) -> "MemoryWriter":
        from codemem.memory.writer import MemoryWriter

        return MemoryWriter(self.workspace, self.folders)

    @cached_property
    def cypher(self) -> "Graph":
        from codemem.cypher.graph import Graph

        return Graph(self.freshness, self.state)

    def warn(self, message: str) -> None:
        """Pass on a warning, once in an operation."""
        if message not in self._warned:
            self._warned.add(message)
            self._on_warning(message)

    def run(self, work: Callable[[], Returned]) -> Returned:
        """Do one operation. If it meets a damaged cache, it is done again on a new one."""
        with self._lock:
            if self._is_running:
                return work()
            self._is_running = True
            self._warned.clear()
            try:
                self.freshness.begin_operation()
                return self.freshness.retrying(work)
            except OSError as error:
                raise _explained(error) from error
            except MemoryError:
                raise CodememError(
                    "There is not enough memory. Free some, and try again."
                ) from None
            finally:
                self._is_running = False

    def close(self) -> None:
        with self._lock:
            self.freshness.close()
            self.state.close()


class Operations:
    """A group of operations on a project. A group made from another shares its core."""

    def __init__(self, owner: "Core | Operations") -> None:
        self._core: Core = owner._core if isinstance(owner, Operations) else owner


def operation(
    method: Callable[Concatenate[Self, Arguments], Returned],
) -> Callable[Concatenate[Self, Arguments], Returned]:
    """Run a method under the project's lock, with every failure a CodememError."""

    @wraps(method)
    def run(self: Self, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Returned:
        return self._core.run(lambda: method(self, *args, **kwargs))

    return run


def _python_warning(message: str) -> None:
    warnings.warn(message, CodememWarning, stacklevel=2)


def _explained(error: OSError) -> CodememError:
    where = f"{error.filename}: " if error.filename else ""
    is_in_use = getattr(error, "winerror", None) == _SHARING_VIOLATION
    advice = "Stop what else runs codemem" if is_in_use else "Check the free space and permissions"
    return CodememError(f"{where}{error.strerror or error}. {advice}, and try again.")
