"""What is kept in a hub. Each record is a row of the table of its name, less the project."""

from typing import NamedTuple

from codemem.schema.errors import CodememError


class HubError(CodememError):
    """The hub cannot be reached or used."""


class Published(NamedTuple):
    """A project, as it was last published."""

    id: str
    id_source: str
    name: str
    commit_hash: str
    committed_at: int  # Unix time.
    published_at: str


class Package(NamedTuple):
    package: str  # With its registry: `pypi:httpcore`.
    version: str


class Dependency(NamedTuple):
    package: str
    wanted: str  # The manifest's range, or a lock file's version.
    is_for_development: int  # Then the project's own users do not get it.


class File(NamedTuple):
    path: str
    digest: str  # Of all the rows that have this path.
    is_test: int


class Defined(NamedTuple):
    path: str
    symbol_key: str
    kind: str
    line: int
    last_line: int
    terms: str  # What `search` finds it by. Empty for tests and what is private.


class Scope(NamedTuple):
    path: str
    owner: str
    names: str  # `trails.Names`, as JSON.


class Alias(NamedTuple):
    """Another name at the end of a trail that may lead to what is called `original`."""

    path: str
    original: str
    name: str


class Use(NamedTuple):
    path: str
    source: str
    name: str  # The trail's last.
    how: str
    trail: str  # JSON.
    lines: str  # JSON.


class Route(NamedTuple):
    path: str
    symbol_key: str
    bucket: str


class Request(NamedTuple):
    path: str
    source: str
    request: str
    line: int
    bucket: str  # A request and a route that match share one.


class Note(NamedTuple):
    note: str  # The memory's id.
    digest: str
    body: str  # JSON.


class NoteLink(NamedTuple):
    note: str
    path: str
    symbol_key: str


class NoteTerm(NamedTuple):
    note: str
    term: str


FileRows = File | Defined | Scope | Alias | Use | Route | Request
NoteRows = Note | NoteLink | NoteTerm
