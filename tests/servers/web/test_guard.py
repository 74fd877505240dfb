import pytest

from support import commit, git, write


@pytest.mark.parametrize("query", ["", "?token=", "?token=wrong", "?token=é", "?ticket="])
def test_nothing_is_read_or_written_without_the_token(client, project, query):
    assert client.get(f"/{query}").status_code == 403
    assert client.post(f"/api/summary{query}", json={}).status_code == 403
    assert client.post(f"/api/remember{query}", json={"text": "Planted."}).status_code == 403
    assert project.memories.list() == []


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Origin": "http://127.0.0.1:7420"}, 200),
        ({"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
        ({"Host": "site.example"}, 403),
        ({"Host": "localhost.site.example:7420"}, 403),
        ({"Host": "localhost:1@site.example"}, 403),
        ({"Origin": "http://site.example"}, 403),
        ({"Origin": "http://127.0.0.1:8000"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_host_and_origin_are_checked_even_with_the_token(client, keys, headers, status):
    assert client.get(f"/?token={keys.token}", headers=headers).status_code == status


def test_the_ticket_gives_the_token_once(client, keys):
    address = f"/?ticket={keys.ticket}"
    assert client.get(address).headers["location"] == f"/?token={keys.token}"
    assert client.get(address).status_code == 403


def test_the_page_may_not_be_framed_or_load_anything_from_elsewhere(client, keys):
    headers = client.get(f"/?token={keys.token}").headers
    assert "default-src 'none'" in headers["content-security-policy"]
    assert "frame-ancestors 'none'" in headers["content-security-policy"]
    assert "set-cookie" not in headers


def test_static_files_do_not_lead_out_of_their_folder(client):
    assert client.get("/static/app/main.js").status_code == 200
    assert client.get("/static/%2e%2e/guard.py").status_code == 404


def test_only_indexed_source_is_served(ask, shop):
    secret = "PASSWORD = 'hunter2'\n"
    write(shop, {".gitignore": "local.py\n", "local.py": secret, ".env": secret})
    write(shop.parent, {"outside.py": secret})
    (shop / "inside.py").symlink_to(shop.parent / "outside.py")
    outside = ("../outside.py", str(shop.parent / "outside.py"), "inside.py")
    for path in ("local.py", ".env", ".git/config", "src/../local.py", "a\0.py", *outside):
        assert "not an indexed source file" in ask("file", 404, path=path)["error"]


def test_linking_a_memory_to_a_file_does_not_open_it(ask, shop):
    write(shop, {".gitignore": "local.py\n", "local.py": "PASSWORD = 'hunter2'\n"})
    ask("remember", text="Each developer has their own.", at="local.py")
    file = ask("file", path="local.py")
    assert (file["text"], file["definitions"], len(file["memories"])) == (None, [], 1)


def test_a_review_does_not_show_a_file_that_is_now_ignored(ask, shop):
    write(shop, {".env": "PASSWORD=\n", "limits.txt": "1\n"})
    commit(shop)
    memory = ask("remember", text="Keep these in step.", at=[".env", "limits.txt"])
    git(shop, "rm", "-q", "--cached", ".env")
    write(shop, {".gitignore": ".env\n", ".env": "PASSWORD=hunter2\n", "limits.txt": "20\n"})
    findings = ask("changes", id=memory["id"])["findings"]
    diffs = {found["link"]["path"]: found["diff"] for found in findings}
    assert diffs[".env"] is None
    assert "+20" in diffs["limits.txt"]


def test_cypher_cannot_write_or_touch_files(ask, tmp_path):
    copy = tmp_path / "copy.csv"
    for cypher in ("MATCH (f:Function) DELETE f", f"COPY (RETURN 1) TO '{copy.as_posix()}'"):
        assert ask("query", 400, cypher=cypher)["error"]
    assert not copy.exists()


@pytest.mark.parametrize(
    "body", [b"", b"[]", b"{", b'{"path": 3}', b'{"path": "a", "b": 1}', b"{}"]
)
def test_a_malformed_call_is_explained(client, keys, body):
    response = client.post(f"/api/file?token={keys.token}", content=body)
    assert response.status_code == 400
    assert response.json()["error"]


def test_only_listed_calls_can_be_made(ask):
    assert "no call named" in ask("close", 404)["error"]
