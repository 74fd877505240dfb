"""The MCP server, through the SDK's client."""

import asyncio
import json
import os
import re
import subprocess
from contextlib import ExitStack, asynccontextmanager

import anyio
import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from mcp.shared.message import SessionMessage
from mcp.types import Implementation, ListRootsResult, Root, jsonrpc_message_adapter
from mcp_types import version

from codemem import Branch, Calls, Code
from codemem.memory.typed_words import typed_words
from codemem.recall.render import tokens
from codemem.schema.graph import CODE_TABLES, TABLES
from codemem.servers.mcp import protocol
from codemem.servers.mcp.code_answers import fitted
from codemem.servers.mcp.server import serving
from planted import SECRET, pin_and_rotate
from support import CODEMEM, REPOSITORY, git, replace, write

CART = "src/shop/cart.py"
NOTE = "Totals are whole cents."
# Users' prompts and permission rules hold these names. Add to them, and never change one.
NAMES = {
    "explain": "text budget repeat",
    "recall": "query file line at diff type category tag scope status key entity context "
    "since until limit everywhere budget",
    "remember": "text at type category tag importance scope title key ttl due supersedes "
    "attach must_use each never_use only_from changes_with query",
    "memories": "command id text target why instead_of type category tag importance title "
    "due attach detach scope status failed budget",
    "check": "diff budget all review",
    "confirm": "id",
    "suggest": "folder accept reject",
    "search": "text within source limit everywhere budget",
    "history": "target limit budget",
    "graph": "command target depth limit everywhere from budget",
    "impact": "target diff depth limit everywhere tests budget",
    "query": "cypher param budget",
    "status": "",
}


class Model:
    def __init__(self, portal, client):
        self._portal, self.client = portal, client

    def tools(self):
        return self._portal.call(self.client.list_tools).tools

    def call(self, tool, **arguments):
        return self._call(tool, arguments, is_error=False)

    def error(self, tool, **arguments):
        return self._call(tool, arguments, is_error=True)

    def remember(self, text=NOTE, **arguments):
        return re.search(r"\(\w+ (\w{10})\b", self.call("remember", text=text, **arguments))[1]

    def _call(self, tool, arguments, is_error):
        result = self._portal.call(self.client.call_tool, tool, arguments)
        (content,) = result.content
        assert bool(result.is_error) == is_error, content.text
        assert result.structured_content is None
        return content.text


@asynccontextmanager
async def in_process(folder):
    to_client, from_server = anyio.create_memory_object_stream(100)
    to_server, from_client = anyio.create_memory_object_stream(100)
    loop = asyncio.get_running_loop()

    def write(line):
        message = SessionMessage(jsonrpc_message_adapter.validate_json(line))
        loop.call_soon_threadsafe(to_client.send_nowait, message)

    async def read():
        async for sent in from_client:
            peer.receive(sent.message.model_dump_json(by_alias=True, exclude_unset=True).encode())

    with to_client, from_server, to_server, from_client, serving(folder, write) as peer:
        reading = asyncio.create_task(read())
        yield from_server, to_server
        reading.cancel()


@pytest.fixture
def connect():
    """Connects to a server in this process for a folder, or to one that is started."""
    with start_blocking_portal() as portal, ExitStack() as stack:

        def connect(server, **options):
            if not isinstance(server, StdioServerParameters):
                server = in_process(server)
            me = Implementation(name="codex-mcp-client", version="1")
            client = portal.wrap_async_context_manager(Client(server, client_info=me, **options))
            return Model(portal, stack.enter_context(client))

        yield connect


@pytest.fixture
def model(connect, shop):
    return connect(shop)


def test_over_a_pipe_it_shakes_hands_first_and_then_sees_every_write(connect, shop, project):
    command, *arguments = [*CODEMEM, "-C", str(shop), "mcp"]
    model = connect(StdioServerParameters(command=command, args=arguments, env=dict(os.environ)))
    assert len(model.tools()) == len(NAMES)
    assert not (shop / ".codemem").exists()

    written = project.memories.show(model.remember(at="Cart.total"))
    assert (written.scope, written.agent) == ("private", "codex")
    assert git(shop, "status", "--porcelain") == ""

    project.remember("Quantities are positive.", at="Cart.add")
    replace(shop / CART, "sum(item.cents *", "sum(item.cents / 100 *")
    answer = model.call("recall", file=CART)
    assert "Quantities" in answer
    assert "May be stale" in answer


def test_the_folder_is_the_one_given_then_the_clients_then_the_current(cli, shop, monkeypatch):
    served = []
    monkeypatch.setattr("codemem.servers.mcp.server.serve", served.append)

    for named, options in (("${UNSET}", ()), (shop / "docs", ()), (shop / "docs", ("-C", "src"))):
        monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(named))
        cli(*options, "mcp")

    assert served == [shop, shop / "docs", shop / "src"]


def test_the_names_are_frozen_and_documented(model):
    tools = model.tools()
    manual = (REPOSITORY / "docs/agents.md").read_text(encoding="utf-8")

    assert {tool.name: " ".join(tool.input_schema["properties"]) for tool in tools} == NAMES
    for tool in tools:
        assert f"| `{tool.name}` |" in manual
        assert 0 < len(tool.description) < 2000
        assert "anyOf" not in str(tool.input_schema)


def test_explain_comes_first_and_all_schemas_are_small(model):
    listed = [tool.model_dump(by_alias=True, exclude_none=True) for tool in model.tools()]

    assert listed[0]["name"] == "explain"
    assert len(json.dumps(listed)) < 9000


def test_explain_says_nothing_twice_unless_it_is_asked_to(model):
    model.remember(at="Cart.total")
    first = model.call("explain", text="Cart.total")
    again = model.call("explain", text="Cart.total")

    assert all(said in first and said not in again for said in ("sum(item.cents", NOTE, "calls"))
    assert f"{CART}::Cart.total" in again.partition("Told before")[2]
    assert model.call("explain", text="Cart.total", repeat=True) == first


def test_the_procedures_are_prompts_that_name_real_tools(model):
    listed = model._portal.call(model.client.list_prompts).prompts
    assert [each.name for each in listed] == ["first-notes", "settle-alarms", "record-lesson"]
    words = {*NAMES, *" ".join(NAMES.values()).split()}
    for each in listed:
        (message,) = model._portal.call(model.client.get_prompt, each.name).messages
        assert "stays private" in message.content.text
        assert words.issuperset(re.findall(r"`(\w+)`", message.content.text))
        assert not typed_words(message.content.text).strip()


def test_what_an_agent_changes_or_confirms_bears_its_name(model, project, shop):
    theirs = project.remember(NOTE, at="Cart.total").id
    replace(shop / CART, "sum(item.cents *", "sum(item.cents / 100 *")

    report = model.call("check", diff="HEAD")
    assert f"codemem confirm {theirs}" in report
    assert re.search(r"\+.*cents / 100", report)
    model.call("confirm", id=theirs)
    confirmed = project.memories.show(theirs)
    assert (confirmed.confirmed_by, confirmed.agent) == ("tester via codex", None)
    assert "Nothing needs attention" in model.call("check")

    model.call("memories", command="link", id=theirs, target="Cart.add")
    assert project.memories.show(theirs).agent == "codex"


def test_memories_are_managed(model, project):
    id = model.remember("Drop the old prices.", type="prospective", at=CART, tag="debt")

    model.call("memories", command="edit", id=id, text="Drop the oldest prices.")
    model.call("memories", command="unlink", id=id, target=CART)
    model.call("memories", command="share", id=id)
    model.call("memories", command="done", id=id)
    model.call("memories", command="forget", id=id)
    assert model.call("memories", command="list") == "There are none."
    model.call("memories", command="restore", id=id)

    memory = project.memories.show(id)
    assert (memory.scope, memory.done, memory.links) == ("team", True, [])
    assert "oldest" in model.call("memories", command="list", tag="debt")
    assert "by: tester via codex" in model.call("memories", command="show", id=id)


def test_questions_about_code(model):
    id = model.remember(at="Cart.total")

    def ask(command, target=""):
        return model.call("graph", command=command, target=target)

    assert "src/shop/checkout.py:" in ask("callers", "Cart.total")
    assert f"Cart.total {CART}:32 [memory {id}]" in ask("callees", "src/shop/checkout.py::checkout")
    assert NOTE in ask("outline", CART)
    assert "Subclasses\n  CardGateway src/shop/payments.py" in ask("hierarchy", "Gateway")
    assert "Imports\n  src/shop/money.py" in ask("deps", CART)
    assert "Complexity | Callers" in ask("hotspots")
    assert "tests/test_checkout.py" in model.call("impact", target="Cart.total")

    named = "MATCH (c:Class {class_name: $name}) RETURN c.class_name AS name"
    assert model.call("query", cypher=named, param={"name": "Cart"}).endswith('name\n["Cart"]')
    many = model.call("query", cypher="UNWIND range(1, 5000) AS n RETURN n", budget=100)
    assert tokens(many) <= 100
    assert "raise `budget`" in many
    assert "class_name" in model.error("query", cypher="MATCH (c:Class) RETURN c.name")
    assert "CodeFile" in model.error("query", cypher="MATCH (f:File) RETURN f")
    model.error("query", cypher="MATCH (c:Class) DETACH DELETE c")


def test_the_model_is_told_of_every_table_and_column_of_code(model):
    description = model.call("query")
    for table in TABLES.values():
        if table.name in CODE_TABLES or (table.ends and table.ends[0][0] in CODE_TABLES):
            assert all(word in description for word in (table.name, *table.columns))


def test_a_budget_does_not_cut_what_was_not_seen():
    place = {"path": "a.py", "symbol": "f", "kind": "function", "line": 1, "memory_ids": []}
    callers = [Branch(**place, relation="exact", lines=[n], is_test=False) for n in range(99)]
    unseen = ["Its name is in a string."]
    calls = Calls(target=Code(**place), calls=callers, omitted=0, memories=[], blind_spots=unseen)

    answer = fitted(calls, budget=100)

    assert unseen[0] in answer
    assert "did not fit" in answer


def test_an_answer_keeps_to_its_budget_and_says_what_is_left_out(model, project):
    for number in range(6):
        project.remember(f"Fact {number}. " + f"word{number} " * 300, at=CART)

    answer = model.call("recall", file=CART, budget=300)

    assert tokens(answer) <= 300
    assert re.search(r"\d more memories", answer)


def test_errors_say_how_to_correct_the_call(model):
    assert "Did you mean tag?" in model.error("remember", text=NOTE, tags=["x"])
    assert "There are: explain" in model.error("grep")
    assert "`text`: Field required" in model.error("remember")
    assert "'procedural'" in model.error("remember", text=NOTE, type="howto")
    assert "cart.py::Cart.total" in model.error("remember", text=NOTE, at="Cart.totl")
    assert "give `file` as well" in model.error("recall", line=3)
    assert "link needs target" in model.error("memories", command="link", id="x")
    assert "does not take text" in model.error("memories", command="forget", id="x", text="y")
    assert "needs a target" in model.error("graph", command="callers")
    refusal = model.error("remember", text="The token is ghp_" + "a1B2" * 9)
    assert "secret" in refusal
    assert "allow" not in refusal


def test_a_null_is_an_argument_left_out_and_json_in_a_text_stays_text(model, project):
    id = model.remember('["a", null]', title="null", at=None, type="")

    memory = project.memories.show(id)
    assert (memory.content, memory.title) == ('["a", null]', "null")


def test_a_warning_reaches_the_model_once(model):
    first = model.remember()

    assert f"Warning: Possible duplicate: memory {first}" in model.call("remember", text=NOTE)
    assert "Warning" not in model.call("status")


def test_without_a_project_user_memories_work_until_there_is_one(connect, tmp_path):
    model = connect(tmp_path)

    model.remember("I prefer tabs to spaces.")

    assert re.search(r"tabs.*; user", model.call("recall", query="tabs"), re.DOTALL)
    assert "not in a project" in model.error("graph", command="hotspots")
    assert list(tmp_path.iterdir()) == []
    git(tmp_path, "init", "-q")
    assert f"Project: {tmp_path.resolve()}" in model.call("status")


@pytest.mark.parametrize("mode", ["legacy", "auto"])
def test_outside_any_project_it_serves_the_clients_open_folder(connect, shop, scratch_home, mode):
    async def roots(_):
        return ListRootsResult(roots=[Root(uri=shop.as_uri())])

    model = connect(scratch_home, mode=mode, list_roots_callback=roots)
    assert str(shop) in model.call("status")


def test_a_list_sent_as_json_in_a_string_is_a_list(model, project):
    assert project.memories.show(model.remember(tag='["a", "b"]')).tags == ["a", "b"]


def test_it_speaks_every_protocol_version_that_the_sdk_does():
    assert protocol.HANDSHAKE_VERSIONS == version.HANDSHAKE_PROTOCOL_VERSIONS
    assert protocol.STATELESS_VERSIONS == version.MODERN_PROTOCOL_VERSIONS


def test_bad_messages_get_errors_and_the_sdk_is_never_loaded(shop):
    future = {"_meta": {"io.modelcontextprotocol/protocolVersion": "2999-01-01"}}
    requests = [
        {"id": 1, "method": "initialize", "params": {"protocolVersion": "2025-03-26"}},
        {"id": 2, "method": "tools/list", "params": future},
        {"id": 3, "method": "tools/dance"},
        {"id": 4, "method": "tools/call", "params": {"name": 5}},
        {
            "id": 5,
            "method": "tools/call",
            "params": {"name": "remember", "arguments": {"text": NOTE}},
        },
    ]
    done = subprocess.run(
        [*CODEMEM, "-C", str(shop), "mcp"],
        input="\n".join(["{", "7", "", *map(json.dumps, requests)]),
        env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"},
        capture_output=True,
        text=True,
        check=True,
    )

    answers = [json.loads(line) for line in done.stdout.splitlines()]
    codes = [answer.get("error", {}).get("code") for answer in answers]
    assert codes == [-32700, -32600, None, -32022, -32601, -32602, None]
    assert "Stored" in done.stdout
    assert "pydantic" in done.stderr
    assert "mcp_types" not in done.stderr


def test_search_gives_source_within_its_budget(model, shop):
    write(shop, {"long.py": "def sift():\n" + "    step = 1\n" * 400 + "    return nuggets\n"})
    assert "def add_vat(" in model.call("search", text="add vat")
    answer = model.call("search", text="nuggets", budget=400)
    assert len(answer) <= 1600
    assert "401:     step = 1\n402:     return nuggets" in answer
    assert "init  (added)" in model.call("history", target="add_vat")


def test_no_tool_shows_a_secret(model, project, shop):
    memory = pin_and_rotate(project, shop)
    answers = [
        model.call("check", all=True, budget=20_000),
        model.call("memories", command="show", id=memory.id, budget=20_000),
        model.call("search", text="password", source=True),
        model.call("graph", command="outline", target="settings.py"),
    ]
    assert "[redacted]" in answers[0] and SECRET not in "".join(answers)


def test_an_agent_asks_for_ways_and_for_unused_code(model, shop):
    (shop / "chain.py").write_text("def _a(): ...\ndef _b(): _a()\ndef _c(): _a()\n")
    ways = model.call("graph", command="callers", target="_a", **{"from": "_b"})
    assert ("_b" in ways, "_c" in ways) == (True, False)
    assert "_c chain.py:3" in model.call("graph", command="unused")
    assert "only with callers" in model.error("graph", command="deps", **{"from": "_b"})


def test_an_agent_writes_a_rule_and_is_told_what_breaks_it(model, shop):
    stored = model.call("remember", text="No tax here.", at=CART, never_use="add_vat")
    assert "1 exception" in stored and "Cart.total" in stored
    replace(shop / CART, "return not", "return add_vat(0, '') or not")
    assert "`Cart.is_empty` uses `add_vat`" in model.call("check")
    assert "nothing to suggest" in model.call("suggest")


def test_a_model_attaches_a_log_and_reads_it_back(model, project, shop):
    (shop / "run.log").write_text("It failed at the till.\n")
    stored = model.call("remember", text="The total was a cent off.", attach="run.log")
    (memory,) = project.memories.list()
    assert memory.attachments[0].path in stored
    assert "It failed at the till." in model.call("memories", command="show", id=memory.id)
    assert "attached" not in model.call("memories", command="edit", id=memory.id, detach="run.log")
