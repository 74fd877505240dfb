"""What only PostgreSQL has: roles, passwords, replicas and a server that does not answer."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from psycopg.conninfo import conninfo_to_dict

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


def test_keywords_name_a_server_and_hide_its_password(hub, server, wire, monkeypatch):
    place = f"host={server.folder} dbname={conninfo_to_dict(hub)['dbname']}"
    monkeypatch.setenv("CODEMEM_HUB", f"user=postgres password = 'a host=hunter2' {place}")
    assert wire.publish()[0].hub == place
    monkeypatch.setenv("CODEMEM_HUB", hub)
    assert wire.publish()[0].files_changed == 0


def test_roles_with_schemas_of_their_own_share_a_hub(hub, sql, wire, app, warned, monkeypatch):
    def become(role, options=""):
        monkeypatch.setenv("CODEMEM_HUB", hub.replace("postgres@", f"{role}@") + options)

    for role in ("ada", "bob"):
        sql(f"CREATE ROLE {role} LOGIN; CREATE SCHEMA AUTHORIZATION {role}")
    become("ada")
    wire.publish()
    become("bob")
    with pytest.raises(CodememError, match="in the schema ada"):
        app.publish()
    assert not crosses(app) and "in the schema ada" in warned.pop()
    sql("GRANT USAGE ON SCHEMA ada TO bob; GRANT ALL ON ALL TABLES IN SCHEMA ada TO bob")
    app.publish()
    assert crosses(app) and len(sql("SELECT * FROM ada.codemem_projects")) == 2
    become("bob", "&options=-csearch_path%3Dbob")
    app.publish()
    assert not crosses(app) and not warned
    become("bob")
    app.publish()
    assert "has another in ada" in warned[-1]


def test_publishers_take_turns_whatever_the_default_isolation(hub, sql, wire, repository):
    database = conninfo_to_dict(hub)["dbname"]
    sql(f"ALTER DATABASE {database} SET default_transaction_isolation = 'repeatable read'")
    clone = repository("clone", wire)
    wire.publish()
    with ThreadPoolExecutor() as pool, closing(connect(hub)) as other:
        with other.writing():
            other.run("LOCK codemem_packages IN EXCLUSIVE MODE")
            waiting = [pool.submit(project.publish) for project in (wire, clone)]
            while len(sql("SELECT 1 FROM pg_locks WHERE NOT granted")) < 2:
                assert not any(each.done() for each in waiting)
                time.sleep(0.05)
        assert all(each.result() for each in waiting)
