import pytest

from codemem.servers.web.app import build_app
from codemem.servers.web.calls import PageCalls
from codemem.servers.web.guard import Keys

collect_ignore = ["browser"]  # They need Chromium: `make test-web` names their folder.


@pytest.fixture
def keys():
    return Keys()


@pytest.fixture
def app(project, keys):
    with PageCalls(project.root) as calls:
        yield build_app("shop", calls.by_name(), keys)


@pytest.fixture
def client(app):
    """Makes requests in this process, with no token."""
    from starlette.testclient import TestClient

    return TestClient(app, base_url="http://127.0.0.1:7420", follow_redirects=False)


@pytest.fixture
def ask(client, keys):
    """Makes a call as the page does, expects a status, and returns the answer."""

    def ask(name, status=200, /, **arguments):
        headers = {"Authorization": f"Bearer {keys.token}"}
        response = client.post(f"/api/{name}", json=arguments, headers=headers)
        assert response.status_code == status, response.text
        return response.json()["answer"] if response.is_success else response.json()

    return ask
