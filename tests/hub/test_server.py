"""What only PostgreSQL has: roles, passwords, replicas and a server that does not answer."""

import socket
import time
from contextlib import closing

import pytest

from codemem import CodememError
from codemem.store.hub.connection import connect
from postgres import Server

pytestmark = pytest.mark.parametrize("hub", ["postgres"], indirect=True)


def crosses(app):
    return any(each.repository for each in app.graph.callees("ping", everywhere=True).calls)


def test_a_reader_needs_no_right_to_write(published, hub, sql, app, monkeypatch):
    sql("CREATE ROLE reader LOGIN; GRANT SELECT ON ALL TABLES IN SCHEMA public TO reader")
    monkeypatch.setenv("CODEMEM_HUB", hub.replace("postgres@", "reader@"))
    assert crosses(app)
    with pytest.raises(CodememError, match="permission denied"):
        app.publish()


def test_a_publisher_needs_no_right_to_change_the_tables(published, hub, sql, wire, monkeypatch):
    rights = "SELECT, INSERT, DELETE ON ALL TABLES IN SCHEMA public"
    sql(f"CREATE ROLE publisher LOGIN; GRANT {rights} TO publisher")
    monkeypatch.setenv("CODEMEM_HUB", hub.replace("postgres@", "publisher@"))
    assert wire.withdraw().files_changed == wire.publish()[0].files_changed == 2


def test_a_streaming_replica_answers(hub, server, wire, app, monkeypatch):
    with closing(Server(primary=server)) as replica:
        wire.publish()
        monkeypatch.setenv("CODEMEM_HUB", hub.replace(str(server.folder), str(replica.folder)))
        assert any(crosses(app) or time.sleep(0.1) for _ in range(200))
        with pytest.raises(CodememError, match="read-only"):
            app.publish()


def test_a_password_is_never_shown_or_stored(hub, sql, wire, app, warned, tmp_path, monkeypatch):
    sql("CREATE ROLE guarded LOGIN SUPERUSER PASSWORD 'hunter2'")
    monkeypatch.setenv("CODEMEM_HUB", hub.replace("postgres@", "guarded:hunter2@"))
    said = [str(wire.publish())]
    assert crosses(app)
    wrong = [hub.replace("postgres@", f"guarded:{p}@") for p in ("hunter3", "hunter%", "a@hunter")]
    for address in (*wrong, hub.replace("postgres@", "guarded@") + "&password=hunter3"):
        monkeypatch.setenv("CODEMEM_HUB", address)
        assert not crosses(app)
        with pytest.raises(CodememError) as error:
            app.publish()
        said.append(str(error.value))
    assert "authentication failed" in said[1] and "hunter" not in str([said, warned])
    assert not any(b"hunter" in file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())


def test_a_hub_that_is_locked_silent_or_down_is_left_out(
    published, hub, server, app, warned, monkeypatch
):
    with closing(connect(hub)) as other, other.writing():
        other.run("LOCK TABLE codemem_scopes")
        assert not crosses(app)
    monkeypatch.setenv("CODEMEM_HUB", f"{hub}&port=1")
    with socket.socket(socket.AF_UNIX) as silent:
        silent.bind(f"{server.folder}/.s.PGSQL.1")
        silent.listen()
        assert not crosses(app) and "in time" in warned[-1]
    assert app.graph.callers("Client.get", everywhere=True).target.symbol == "Client.get"
    assert len(warned) == 3 and all("Other repositories are left out" in each for each in warned)
