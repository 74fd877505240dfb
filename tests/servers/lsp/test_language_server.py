"""A real server over a pipe. Starting one takes a second, so each test goes a long way."""

import asyncio
import os
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.uris import to_fs_path
from pytest_lsp import client_capabilities, make_test_lsp_client

from codemem.views.editor import Editor
from support import CODEMEM, git, replace, write

pytestmark = pytest.mark.asyncio


class Window:
    """An editor with one file open."""

    def __init__(self, client, file):
        self.client, self.uri = client, file.as_uri()
        self.document = types.TextDocumentIdentifier(self.uri)
        item = types.TextDocumentItem(self.uri, "python", 1, file.read_text(encoding="utf-8"))
        client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def type(self, text):
        self.client.text_document_did_change(
            types.DidChangeTextDocumentParams(
                types.VersionedTextDocumentIdentifier(2, self.uri),
                [types.TextDocumentContentChangeWholeDocument(text)],
            )
        )

    async def hover(self, line, column):
        params = types.HoverParams(self.document, types.Position(line, column))
        return await self.client.text_document_hover_async(params)

    async def lenses(self):
        found = await self.client.text_document_code_lens_async(types.CodeLensParams(self.document))
        return {lens.range.start.line: lens.command for lens in found}

    async def actions(self, line, last=None):
        selection = types.Range(types.Position(line, 0), types.Position(last or line, 0))
        params = types.CodeActionParams(self.document, selection, types.CodeActionContext([]))
        found = await self.client.text_document_code_action_async(params)
        return {action.title: action for action in found}

    async def run(self, command):
        params = types.ExecuteCommandParams(command.command, command.arguments)
        return await self.client.workspace_execute_command_async(params)

    def marks(self):
        return [(d.range.start.line, d.message) for d in self.client.diagnostics.get(self.uri, ())]

    async def shown_file(self):
        await until(lambda: self.client.shown_documents)
        return Path(to_fs_path(self.client.shown_documents.pop().uri))


@asynccontextmanager
async def editing(root, path):
    client = make_test_lsp_client()
    client.feature(types.WORKSPACE_CODE_LENS_REFRESH)(lambda _: None)
    await client.start_io(*CODEMEM, "lsp", env=dict(os.environ))
    capabilities = client_capabilities("visual-studio-code")
    await client.initialize_session(types.InitializeParams(capabilities, root_uri=root.as_uri()))
    try:
        yield Window(client, root / path)
    finally:
        await client.shutdown_session()
        await client.stop()
    assert client._server.returncode == 0


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.02)


async def test_positions_are_right_in_an_unsaved_buffer_after_wide_characters(shop, project):
    saved = (
        'from shop.money import add_vat\n\n\ndef größe():\n    return "🛒🛒🛒", add_vat(1, "")\n'
    )
    write(shop, {"src/shop/wide.py": saved})
    project.remember("It rounds down.", at="add_vat")
    project.remember("Sizes are metric.", at="größe")
    project.remember("Ask before renaming.", at="größe", importance=0.1)
    async with editing(shop, "src/shop/wide.py") as window:
        window.type("# \f\u2028\n" + saved)

        hover = await window.hover(5, 27)
        assert "It rounds down." in hover.contents.value
        assert (hover.range.start.character, hover.range.end.character) == (21, 28)
        assert await window.hover(5, 18) is None
        assert await window.hover(500, 0) is None
        titles = {line: command.title for line, command in (await window.lenses()).items()}
        assert titles == {4: "2 memories: Sizes are metric."}


async def test_a_cursor_or_a_selection_names_a_field_a_key_or_lines(shop, project):
    settings, model = "[server]\nworkers = 4\n", "class A:\n    x = 1\n    y = 2\n    z = 3\n"
    write(shop, {"app.toml": settings, "a.py": model})
    editor = Editor(project)
    asked = [
        ("app.toml", settings, 2),
        ("a.py", model, 2),
        ("a.py", model, 2, 3),
        ("a.py", model, 1, 4),
    ]
    targets = [editor.place_at(*each).target for each in asked]
    assert targets == ["app.toml::server.workers", "a.py::A.x", "a.py:2-3", "a.py::A"]
    project.remember("The pool is small.", at=targets)
    assert [pin.span.line for pin in editor.pins("app.toml", f"\n{settings}")] == [3]
    assert [pin.span.line for pin in editor.pins("a.py", model)] == [1, 2, 2]
    assert editor.pins_under_cursor("app.toml", settings, 2, 1)


async def test_stale_memories_are_marked_until_they_are_confirmed(shop, project):
    cart = shop / "src/shop/cart.py"
    memory = project.remember("Discounts round down.", at="Cart.total")
    project.remember("Used by the app.", at="Cart.is_empty")
    async with editing(shop, cart) as window:
        await until(lambda: window.uri in window.client.diagnostics)
        assert window.marks() == []

        replace(cart, "// 100", "/ 100")
        replace(cart, "@property\n    def is_empty(self) -> bool:\n        return not", "\n\n#")
        window.type(cart.read_text())
        why = 'the lines that changed concern the note\'s "Discounts"'
        gone = (0, "Cart.is_empty is gone: Used by the app.")
        changed = (
            31,
            f"Cart.total has changed since this was written ({why}): Discounts round down.",
        )
        await until(lambda: window.marks() == [gone, changed])

        actions = await window.actions(33)
        await window.run(actions["Open memory: Discounts round down."])
        assert memory.id in (await window.shown_file()).name
        confirm = actions["Confirm that it still holds: Discounts round down."]
        window.type(cart.read_text().replace("/ 100", "/ 10"))
        await window.run(confirm)
        assert "Save the file first" in window.client.messages[-1].message
        replace(cart, "net = ", "net = 2 * ")
        window.type(cart.read_text())
        await window.run(confirm)
        assert "no longer as it was shown" in window.client.messages[-1].message
        replace(cart, "net = 2 * ", "net = ")
        window.type(cart.read_text())
        await window.run(confirm)
        await until(lambda: window.marks() == [gone])
        assert project.memories.show(memory.id).status == "fresh"


async def test_memories_are_written_from_a_comment_and_from_a_draft(shop, project, tmp_path):
    replace(
        shop / "src/shop/cart.py",
        "        net = ",
        "        # Never\n        # cache.\n        net = ",
    )
    async with editing(shop, "src/shop/cart.py") as window:
        actions = await window.actions(33, 35)
        stored = await window.run(actions["Remember this comment"])
        assert (stored["content"], stored["links"][0]["symbol"]) == ("Never cache.", "Cart.total")

        await window.run(actions["Remember something about Cart.total"])
        draft = await window.shown_file()
        hint = draft.read_text()
        draft.write_text("VAT is" + hint)
        await until(lambda: len(project.memories.list()) == 2)
        draft.write_text("VAT is included." + hint)

        write(tmp_path, {"other/x.py": "def f(): pass\n"})
        git(tmp_path / "other", "init", "-q")
        assert await Window(window.client, tmp_path / "other/x.py").lenses() == {}

    assert {m.content for m in project.memories.list()} == {"Never cache.", "VAT is included."}
    assert not draft.exists()
    assert not (tmp_path / "other/.codemem").exists()


async def test_a_breach_is_marked_once_it_is_saved(shop, project):
    project.remember("Nothing is evaluated.", at="src/", never_use="eval")
    write(shop, {"src/shop/sums.py": "def total(text):\n    return 0\n"})
    async with editing(shop, "src/shop/sums.py") as window:
        replace(shop / "src/shop/sums.py", "0", "eval(text)")
        window.type((shop / "src/shop/sums.py").read_text())
        await until(window.marks)
        assert window.marks() == [(1, "`total` uses `eval`. Nothing is evaluated.")]
