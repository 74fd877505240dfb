"""Writes memory files. Whatever a write replaces or removes is copied first."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from codemem.memory import markdown
from codemem.memory.attachment_writer import AttachmentWriter
from codemem.memory.folders import LARGEST_FILE, MemoryFolders
from codemem.memory.ids import file_name
from codemem.memory.recovery import FORGOTTEN, REPLACED, WRITTEN, Recovery
from codemem.schema.errors import CodememError, NotFoundError
from codemem.schema.memory import USER, Record
from codemem.workspace.disk import locked, remove_file, write_whole
from codemem.workspace.root import Workspace


class MemoryWriter:
    def __init__(self, workspace: Workspace, folders: MemoryFolders) -> None:
        self._workspace = workspace
        self._folders = folders
        self._held: set[Path] = set()
        self.recovery = Recovery(workspace)
        self.attachments = AttachmentWriter(workspace, folders, self.recovery)

    @contextmanager
    def lock(self, scope: str) -> Iterator[None]:
        """Keep other processes from rewriting a scope's files. It may be taken again inside."""
        workspace = self._workspace
        home = workspace.user_folder if scope == USER else workspace.private_folder
        with ExitStack() as held:
            if home not in self._held:
                workspace.prepare(home)
                held.enter_context(locked(home / "write.lock"))
                self._held.add(home)
                held.callback(self._held.discard, home)
            yield

    def create(self, record: Record, previous: str = "", moved: Record | None = None) -> str:
        """Write a new file, and return its path. `previous` brings keys that we do not know."""
        folder = self._folders.folder_for(record)
        path = folder / file_name(record.title or record.content, record.id)
        while os.path.lexists(path):
            path = path.with_name("copy-" + path.name)
        self._write(path, record, checked_text(record, previous), moved)
        return str(path)

    def rewrite(
        self, path: str, memory_id: str, change: Callable[[Record], Record]
    ) -> tuple[Record, str]:
        """Apply a change to the file as it is now. Return the result, and where it now is."""
        with self.lock(self._folders.scope_of(path)):
            before, old_text = self.read(path, memory_id)
            after = change(before)
            if after == before:
                return after, path
            text = checked_text(after, old_text)
            self.recovery.keep(before, old_text, REPLACED)
            if self._folders.folder_for(after) == self._folders.folder_for(before):
                self._write(Path(path), after, text, before)
                self.attachments.release(before, still_used=after.attachments.values())
                return after, path
            moved_to = self.create(after, old_text, moved=before)
            self.discard(path, before)
            return after, moved_to

    def replace_unreadable(self, path: str, old_text: str, record: Record, previous: str) -> None:
        """Write over a file that holds a merge conflict, while its scope's lock is held."""
        text = checked_text(record, previous)
        self.recovery.keep(record, old_text, REPLACED)
        self._write(Path(path), record, text, record)

    def remove(self, path: str, memory_id: str) -> None:
        with self.lock(self._folders.scope_of(path)):
            record, text = self.read(path, memory_id)
            self.recovery.keep(record, text, FORGOTTEN)
            self.discard(path, record)

    def discard(self, path: str, record: Record) -> None:
        """Remove a file whose text has been copied, and its attachments."""
        remove_file(path)
        self.attachments.release(record._replace(attached_in=self._folders.attached_folder(path)))

    def read(self, path: str, memory_id: str) -> tuple[Record, str]:
        try:
            text = self._folders.read_text(path)
            record = self._folders.parse(path, text)
        except FileNotFoundError:
            raise NotFoundError(f"Memory {memory_id} has just been moved or removed.") from None
        except CodememError as error:
            raise CodememError(f"{path} was left as it is, because {error}") from None
        return record._replace(id=memory_id), text

    def _write(self, path: Path, record: Record, text: str, before: Record | None) -> None:
        self._workspace.prepare(path.parent)
        with self.attachments.placed(record, str(path), before):
            write_whole(path, text.encode())
        try:
            self.recovery.keep(record, text, WRITTEN)
        except (OSError, CodememError) as error:
            self._workspace.warn(f"The memory is stored, but has no recovery copy: {error}")


def checked_text(record: Record, previous: str) -> str:
    """Render a file, and make sure that it will be read back."""
    text = markdown.render(record, previous)
    try:
        if len(text.encode()) > LARGEST_FILE:
            raise CodememError(f"its file would be larger than {LARGEST_FILE // 10**6} MB")
        markdown.parse(text, record.scope, record.id, record.created_at)
    except CodememError as error:
        raise CodememError(f"The memory cannot be stored, because {error}.") from None
    return text
