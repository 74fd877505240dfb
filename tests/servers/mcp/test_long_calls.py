"""What a client sees on the wire: progress, cancelling, batches, roots and the end."""

import json
import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath
from queue import Queue

import pytest

from codemem.servers.mcp import json_rpc
from codemem.servers.mcp.protocol import path_of
from codemem.servers.mcp.server import serving
from codemem.sync.need import NOTHING
from codemem.workspace.disk import locked
from support import write

ENDLESS = "UNWIND range(1, 300000) AS a UNWIND range(1, 300000) AS b RETURN sum((a + b) % 7)"
SECONDS = 45  # Less than a query may take.


def call(id, name, token=None, **arguments):
    parameters = {"name": name, "arguments": arguments, "_meta": {"progressToken": token}}
    return {"id": id, "method": "tools/call", "params": parameters}


def cancel(id):
    return {"method": "notifications/cancelled", "params": {"requestId": id}}


class Wire:
    def __init__(self, folder, version="2025-11-25", **capabilities):
        self.inbox = Queue()
        self._serving = serving(folder, lambda line: self.inbox.put(json.loads(line)))
        self._about = {"protocolVersion": version, "capabilities": capabilities}

    def __enter__(self):
        self._peer = self._serving.__enter__()
        self.ask({"id": 0, "method": "initialize", "params": self._about})
        return self

    def __exit__(self, *error):
        self._serving.__exit__(*error)

    def send(self, message):
        self._peer.receive(json.dumps(message).encode())

    def next(self):
        return self.inbox.get(timeout=SECONDS)

    def ask(self, message):
        self.send(message)
        return self.next()

    def next_reply(self):
        while "id" not in (message := self.next()):
            pass
        return message


@pytest.fixture(autouse=True)
def quick_clock(monkeypatch):
    monkeypatch.setattr(json_rpc, "_SECONDS_BETWEEN_PROGRESS", 0.05)
    monkeypatch.setattr(json_rpc, "_SECONDS_TO_FINISH", 0.05)
    monkeypatch.setattr(json_rpc, "_SECONDS_TO_STOP", SECONDS)


@pytest.fixture
def busy_catalog(project, shop):
    """Another process writes the catalog, and the next call has something to write too."""
    project.status()
    write(shop, {"new.py": "def g(): pass\n"})
    with closing(sqlite3.connect(project._core.view(NOTHING).catalog.database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield other


def test_a_call_that_waits_sends_progress_until_its_reply(shop, busy_catalog):
    with Wire(shop) as wire:
        told = [wire.ask(call(1, "status", token="t"))["params"], wire.next()["params"]]
        while told[-1]["message"] != "Waiting for another process":
            told.append(wire.next()["params"])
        busy_catalog.rollback()
        assert not wire.next_reply()["result"]["isError"]
    assert (told[0]["progressToken"], told[0]["progress"] < told[1]["progress"]) == ("t", True)
    assert wire.inbox.empty()


def test_a_cancelled_query_gets_no_reply_and_frees_the_server(shop):
    with Wire(shop) as wire:
        wire.ask(call(1, "query", cypher="RETURN 1"))
        wire.send(call(2, "query", token="t", cypher=ENDLESS))
        for _ in range(10):
            assert wire.next()["method"] == "notifications/progress"
        wire.send(cancel(2))
        wire.send(call(3, "query", cypher="RETURN 7"))
        reply = wire.next_reply()
    assert (reply["id"], "[7]" in reply["result"]["content"][0]["text"]) == (3, True)


def test_a_wait_for_a_lock_can_be_cancelled(shop, project):
    with locked(project._core.view(NOTHING).catalog.folder / "build.lock"), Wire(shop) as wire:
        wire.ask(call(1, "graph", token="t", command="callers", target="add_vat"))
        wire.send(cancel(1))
        wire.send(call(2, "memories", command="list"))
        assert wire.next_reply()["id"] == 2


def test_when_the_client_goes_a_long_read_is_dropped(shop, busy_catalog):
    with Wire(shop) as wire:
        wire.send(call(1, "status"))
    assert wire.inbox.empty()


def test_when_the_client_goes_a_write_is_finished(shop, project):
    with Wire(shop) as wire:
        wire.send(call(1, "remember", text="Totals are whole cents.", at="Cart.total"))
    assert len(project.memories.list()) == 1


def test_a_batch_gets_one_list_in_the_versions_that_have_batches(tmp_path):
    ping, notice = {"id": 1, "method": "ping"}, {"method": "notifications/initialized"}
    with Wire(tmp_path, "2025-03-26") as wire:
        wire.send([notice])
        replies = wire.ask([call(2, "status"), notice, ping, 7])
        assert [(reply["id"], "error" in reply) for reply in replies] == [
            *((2, False), (1, False), (None, True))
        ]
        assert wire.ask([])["error"]["code"] == json_rpc.NOT_A_REQUEST
    with Wire(tmp_path, "2025-06-18") as wire:
        assert wire.ask([ping])["error"]["code"] == json_rpc.NOT_A_REQUEST


def test_the_server_follows_the_clients_roots(shop, tmp_path, scratch_home):
    (other := tmp_path / "other" / ".codemem").mkdir(parents=True)

    def served(*roots):
        asked = wire.ask(call(1, "status"))
        if "method" in asked:
            listed = [{"uri": root.as_uri()} for root in roots]
            asked = wire.ask({"id": asked["id"], "result": {"roots": listed}})
        return asked["result"]["content"][0]["text"].splitlines()[0]

    with Wire(scratch_home, roots={"listChanged": True}) as wire:
        assert served(tmp_path / "gone", shop).endswith("shop")
        assert served(other.parent).endswith("shop")
        wire.send({"method": "notifications/roots/list_changed"})
        assert served(other.parent).endswith("other")
        wire.send({"method": "notifications/roots/list_changed"})
        assert "only user memories" in served()


@pytest.mark.parametrize(
    ("uri", "path"),
    [
        ("file:///c%3A/My%20Shop", r"c:\My Shop"),
        ("file:///C:/shop", r"c:\shop"),
        ("/c:/shop", r"c:\shop"),
        ("file://localhost/c:/shop", r"c:\shop"),
        ("file://files/team/shop", r"\\files\team\shop"),
    ],
)
def test_roots_as_editors_spell_them_on_windows(uri, path):
    assert PureWindowsPath(path_of(uri)) == PureWindowsPath(path)
