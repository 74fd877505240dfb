"""`make test` runs these on SQLite. `make test-hub` runs them on PostgreSQL as well."""

import os
from contextlib import ExitStack, closing
from itertools import count

import pytest

from codemem import Project
from codemem.store.hub.connection import connect
from postgres import Server
from support import commit, git, write

WITH_POSTGRES = bool(os.environ.get("TEST_POSTGRES"))
collect_ignore = [] if WITH_POSTGRES else ["test_server.py"]
_numbers = count()

WIRE = {
    "pyproject.toml": '[project]\nname = "wire-kit"\nversion = "1.2.0"\n',
    "src/wire/__init__.py": "from ._pool import LIMIT, Pool, connect as dial\n",
    "src/wire/_pool.py": """
        LIMIT = 10

        class Reply:
            def read(self):
                return "a body of code"

            @property
            def status(self):
                return 200

        class Pool:
            def __init__(self):
                self.size = 0

            def __enter__(self):
                return self

            def send(self) -> Reply:
                return _exchange()

            def close(self):
                pass

        def _exchange():
            return Reply()

        def connect():
            return Pool()
    """,
}
APP = {
    "pyproject.toml": '[project]\nname = "app"\ndependencies = ["Wire_Kit>=1,<2"]\n',
    "app/__init__.py": "",
    "app/compat.py": "from wire import Pool, dial\n",
    "app/client.py": """
        from .compat import Pool, dial

        class Client:
            def __init__(self):
                self._pool = Pool()

            def get(self):
                return self._pool.send().read()

        def ping():
            with dial() as pool:
                return pool.send().status

        def unrelated(file):
            file.close()
    """,
}


@pytest.fixture(scope="session")
def server():
    with closing(Server()) as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"] if WITH_POSTGRES else ["sqlite"])
def hub(request, tmp_path, monkeypatch):
    """The address of an empty hub, which CODEMEM_HUB names."""
    address = str(tmp_path / "hub.db")
    if request.param == "postgres":
        server, name = request.getfixturevalue("server"), f"hub{next(_numbers)}"
        with closing(connect(server.url())) as connection:
            connection.run(f"CREATE DATABASE {name}")
        address = server.url(name)
    monkeypatch.setenv("CODEMEM_HUB", address)
    return address


@pytest.fixture
def sql(hub):
    with closing(connect(hub)) as connection:
        yield connection.run


@pytest.fixture
def repository(tmp_path, warned):
    """Commits files to a new repository, or clones a project, and opens it."""

    def make(name, files):
        root = tmp_path / "code" / name
        if isinstance(files, Project):
            git(tmp_path, "clone", "-q", files.root, root)
        else:
            write(root, files)
            git(root, "init", "-q")
            commit(root, f"Start {name}")
        return stack.enter_context(Project(root, on_warning=warned.append))

    with ExitStack() as stack:
        yield make


@pytest.fixture
def wire(repository):
    """A library, with a note on `Pool.send`."""
    project = repository("wire", WIRE)
    project.remember("A pool never retries: sending twice is the caller's job.", at="Pool.send")
    commit(project.root)
    return project


@pytest.fixture
def app(repository):
    """A user of `wire`."""
    return repository("app", APP)


@pytest.fixture
def published(hub, wire, app):
    app.publish()
    wire.publish()
