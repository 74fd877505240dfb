"""One editor's connection: its documents and drafts, and keeping what it shows current."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from codemem.project import Project
from codemem.schema.errors import CodememError
from codemem.schema.findings import Breach
from codemem.schema.results import Memory
from codemem.schema.version import __version__
from codemem.servers.lsp import features
from codemem.servers.lsp.documents import Document, Documents
from codemem.servers.lsp.drafts import Draft
from codemem.views.editor import Editor

Answer = TypeVar("Answer")

_SECONDS_BETWEEN_LOOKS = 1.6
_TYPING_PAUSE = 0.15


class Session(LanguageServer):
    def __init__(self) -> None:
        # Whole texts, because pygls applies edits to the wrong line after a form feed.
        super().__init__("codemem", __version__, types.TextDocumentSyncKind.Full)
        self.documents = Documents(self, self._warn_from_worker)
        self.drafts: list[Draft] = []
        # Indexing can take seconds, and the protocol must not wait for it.
        self._worker = ThreadPoolExecutor(1)
        self._woken = asyncio.Event()
        self._shown: dict[str, tuple[str, str]] = {}  # The revision and text, by document.
        self._breaches: dict[Project, tuple[str, list[Breach]]] = {}  # With their revision.
        self._said: set[str] = set()
        self._keeper: asyncio.Task[None] | None = None

    def begin(self) -> None:
        self._keeper = asyncio.create_task(self._keep_current())

    def end(self) -> None:
        self._worker.shutdown(cancel_futures=True)
        for draft in self.drafts:
            with suppress(CodememError):
                draft.store_if_saved()
            draft.discard()
        self.documents.close()

    def wake(self) -> None:
        self._woken.set()

    def forget(self, uri: str) -> None:
        if self._shown.pop(uri, None):
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def can(self, capability: str) -> Any:
        found: Any = self.client_capabilities
        for name in capability.split("."):
            found = getattr(found, name, None)
        return found

    async def work(self, job: Callable[..., Answer], *arguments: Any) -> Answer:
        return await asyncio.get_running_loop().run_in_executor(self._worker, job, *arguments)

    async def answer(self, uri: str, job: Callable[..., Answer], *arguments: Any) -> Answer | None:
        """Answer a question that the editor asked by itself. A failure is told only once."""
        try:
            document = self.documents.find(uri)
            return await self.work(job, document, *arguments) if document else None
        except (CodememError, OSError) as error:
            self._warn(str(error))
            return None

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        self.window_show_message(types.ShowMessageParams(kind, f"codemem: {message}"))

    def tell_remembered(self, memory: Memory) -> None:
        self.tell(
            f"Remembered as {memory.id}, at {memory.links[0].symbol or memory.links[0].path}."
        )

    async def _keep_current(self) -> None:
        """Other processes write memories and change code, and nothing tells the editor."""
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._woken.wait(), _SECONDS_BETWEEN_LOOKS)
                await asyncio.sleep(_TYPING_PAUSE)
            self._woken.clear()
            try:
                await self._store_drafts()
                await self._publish(self.documents.open())
            except Exception as error:
                self._warn(str(error))

    async def _store_drafts(self) -> None:
        for draft in list(self.drafts):
            try:
                if memory := await self.work(draft.store_if_saved):
                    self.tell_remembered(memory)
            except CodememError as error:
                self.tell(f"{error} The text is in {draft.file}.", types.MessageType.Error)

    async def _publish(self, documents: list[Document]) -> None:
        for project in {document.project for document in documents}:
            own = [document for document in documents if document.project is project]
            revision = await self.work(Editor(project).revision, [d.path for d in own])
            before = [self._shown.get(document.uri, ("", ""))[0] for document in own]
            if self._breaches.get(project, ("", []))[0] != revision:
                self._breaches[project] = revision, await self.work(Editor(project).breaches)
            for document in own:
                if self._shown.get(document.uri) != (revision, document.text):
                    await self._publish_diagnostics(document, revision)
            if set(before) != {revision} and self.can("workspace.code_lens.refresh_support"):
                self.workspace_code_lens_refresh(None)

    async def _publish_diagnostics(self, document: Document, revision: str) -> None:
        found = await self.work(features.diagnostics, document, self._breaches[document.project][1])
        if self.workspace.get_text_document(document.uri).version is not None:  # Still open.
            self._shown[document.uri] = (revision, document.text)
            params = types.PublishDiagnosticsParams(document.uri, found)
            self.text_document_publish_diagnostics(params)

    def _warn_from_worker(self, message: str) -> None:
        if self._keeper:
            self._keeper.get_loop().call_soon_threadsafe(self._warn, message)

    def _warn(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            self.tell(message, types.MessageType.Warning)
