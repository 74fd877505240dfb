"""Joins the editor's open documents to the projects that they are in."""

from pathlib import Path
from typing import NamedTuple

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path
from pygls.workspace import PositionCodec

from codemem.project import Project
from codemem.schema.errors import CodememError, Warn
from codemem.text.decoding import decode
from codemem.views.buffer import Span, split_lines
from codemem.views.editor import Editor, Pin
from codemem.workspace.root import DATA_FOLDER, Workspace


class Document(NamedTuple):
    """A file of a project, with the text that the editor had at one moment."""

    uri: str
    project: Project
    path: str
    text: str
    codec: PositionCodec

    @property
    def editor(self) -> Editor:
        return Editor(self.project)

    def pins(self) -> list[Pin]:
        return self.editor.pins(self.path, self.text)

    def line_and_column(self, position: types.Position) -> tuple[int, int]:
        found = self.codec.position_from_client_units(split_lines(self.text), position)
        return position.line + 1, found.character

    def range_of(self, span: Span | None) -> types.Range:
        """Return a span in the editor's units. Without one, the first line stands for the file."""
        lines = split_lines(self.text)
        line, *columns = span or Span(1, 0, len(lines[0]))
        units = (self.codec.client_num_units(lines[line - 1][:column]) for column in columns)
        return types.Range(*(types.Position(line - 1, count) for count in units))

    def text_in(self, selection: types.Range) -> str:
        (first, start), (last, end) = map(self.line_and_column, (selection.start, selection.end))
        lines = [*split_lines(self.text), ""][first - 1 : last] or [""]
        lines[-1] = lines[-1][:end]
        return "\n".join(lines)[start:]


class Documents:
    def __init__(self, server: LanguageServer, warn: Warn) -> None:
        self._server = server
        self._warn = warn
        self._projects: dict[Path, Project] = {}

    def open(self) -> list[Document]:
        found = (self.find(held.uri) for held in self._server.workspace.text_documents.values())
        return [document for document in found if document]

    def find(self, uri: str) -> Document | None:
        if not (file := _file_at(uri)) or not (project := self._project_in(file.parent)):
            return None
        workspace = self._server.workspace
        held = workspace.get_text_document(uri)
        text = held.source if held.version is not None else decode(file.read_bytes())
        path = file.relative_to(project.root).as_posix()
        return Document(uri, project, path, text, workspace.position_codec)

    def require(self, uri: str) -> Document:
        if document := self.find(uri):
            return document
        raise CodememError(
            "This file is in no project. Save it in one, or run `codemem index .` in its folder."
        )

    def close(self) -> None:
        for project in self._projects.values():
            project.close()

    def _project_in(self, folder: Path) -> Project | None:
        if not folder.is_dir():
            return None
        found = Workspace(folder, self._warn)
        if found.root not in self._projects and found.is_project and self._is_wanted(found.root):
            self._projects[found.root] = Project(found.root, create=False, on_warning=self._warn)
        return self._projects.get(found.root)

    def _is_wanted(self, root: Path) -> bool:
        """Jumping to a definition in someone else's checkout must not index it."""
        workspace = self._server.workspace
        uris = [*workspace.folders, workspace.root_uri or Path.cwd().as_uri()]
        opened = [folder for uri in uris if (folder := _file_at(uri))]
        return (root / DATA_FOLDER).is_dir() or any(f.is_relative_to(root) for f in opened)


def _file_at(uri: str) -> Path | None:
    path = to_fs_path(uri)
    return Path(path).resolve() if path else None
