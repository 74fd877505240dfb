"""The commands behind lenses and code actions. Each takes one object, which names a document."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lsprotocol import types

from codemem.schema.errors import CodememError
from codemem.servers.lsp import features, wording
from codemem.servers.lsp.drafts import Draft
from codemem.servers.lsp.session import Session


@dataclass
class Request:
    uri: str
    line: int = 0
    last_line: int = -1
    text: str | None = None
    id: str = ""
    fingerprint: str | None = None
    ids: list[str] | None = None


async def remember(session: Session, request: Request) -> dict[str, Any] | None:
    document = session.documents.require(request.uri)
    editor, project = document.editor, document.project
    lines = request.line + 1, request.last_line + 1
    place = await session.work(editor.place_at, document.path, document.text, *lines)
    target = await session.work(editor.saved_target, place, document.text)
    if (text := request.text) is None:
        session.drafts.append(draft := Draft(project, target, place.name))
        _show(session, draft.file)
        return None
    memory = await session.work(lambda: project.remember(text, at=target))
    session.tell_remembered(memory)
    return memory.to_dict()


async def confirm(session: Session, request: Request) -> None:
    document = session.documents.require(request.uri)
    if await session.work(document.editor.is_edited, document.path, document.text):
        raise CodememError("A memory is confirmed against saved code. Save the file first.")
    await session.work(
        document.project.memories.confirm, f"{request.id}@{request.fingerprint or ''}"
    )


async def open_memory(session: Session, request: Request) -> None:
    document = session.documents.require(request.uri)
    ids = request.ids or [request.id]
    if len(ids) > 1:
        memories = [await session.work(document.project.memories.show, id) for id in ids]
        titles = {f"{wording.summary(memory)} ({memory.id})": memory.id for memory in memories}
        choices = [types.MessageActionItem(title) for title in titles]
        chosen = await session.window_show_message_request_async(
            types.ShowMessageRequestParams(types.MessageType.Info, "Open which memory?", choices)
        )
        ids = [titles[chosen.title]] if chosen else []
    for memory_id in ids:
        _show(session, await session.work(document.editor.file_of, memory_id))


async def list_memories(session: Session, request: Request) -> list[dict[str, Any]]:
    return await session.answer(request.uri, features.listing) or []


def _show(session: Session, file: Path) -> None:
    if session.can("window.show_document.support"):
        session.window_show_document(types.ShowDocumentParams(file.as_uri(), take_focus=True))
    else:
        session.tell(f"Open {file}")
