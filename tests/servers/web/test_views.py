"""What the server tells each view."""

from codemem.views import bookmarks
from support import commit, replace, write

TOTAL = "src/shop/cart.py::Cart.total"
HARD = "def route(x):\n" + "".join(f"    if x == {n}:\n        return {n}\n" for n in range(11))


def tiles(tile):
    return {tile["key"] or tile["path"]: tile} | {
        path: inner for child in tile["parts"] for path, inner in tiles(child).items()
    }


def test_the_map_shows_hard_code_until_someone_explains_it(ask, shop, project):
    write(shop, {"src/shop/router.py": HARD})
    before = ask("map", folder="", whole=False)
    assert [(hard["key"], hard["complexity"]) for hard in before["unexplained"]] == [("route", 12)]
    assert tiles(before["tile"])["src/"]["complexity"] == 12

    project.remember("One branch for each legacy code.", at="route")
    after = ask("map", folder="src", whole=False)
    router = tiles(after["tile"])["src/shop/router.py"]
    assert (router["complexity"], router["memories"], router["lines"]) == (0, 1, 23)
    assert tiles(after["tile"])["route"]["memories"] == 1
    assert after["unexplained"] == []


def test_a_memory_counts_once_in_a_folder_and_shows_its_worst_link(ask, shop, project):
    project.remember("Totals are in cents.", at=[TOTAL, "src/shop/money.py"])
    replace(shop / "src/shop/cart.py", "def total(self", "def total(self, cents")
    found = tiles(ask("map", folder="", whole=False)["tile"])
    assert [found["src/"][name] for name in ("memories", "stale", "status")] == [1, 1, "changed"]
    assert found["src/shop/money.py"]["status"] == "fresh"
    assert {"path": "src/", "memories": 1} in ask("folder", path="")


def test_the_map_leaves_out_tests_and_what_is_too_small_to_see(ask, shop):
    write(shop, {"big.py": "x = 1\n" * 2000, "tiny/a.py": "a = 1\n", "_vendor/b.py": ""})
    assert not {"tests/", "_vendor/"} & tiles(ask("map", folder="", whole=False)["tile"]).keys()
    whole = tiles(ask("map", folder="", whole=True)["tile"])
    assert {"tests/", "_vendor/"} < whole.keys()
    assert whole["tiny/"]["parts"] == []
    assert "tiny/a.py" in tiles(ask("map", folder="tiny/", whole=False)["tile"])
    ask("map", 404, folder="nowhere/", whole=False)


def test_find_puts_the_exact_name_first(ask, shop):
    assert ask("find", text="TOTAL")[0]["target"] == TOTAL
    assert ask("find", text="shop/mon")[0]["target"] == "src/shop/money.py"
    write(shop, {"web.py": "def response(): make()\n\ndef make_response():\n    return 1\n"})
    for text in ("make response", "make_response()", "web.py:4", "web.py::make_response"):
        assert ask("find", text=text)[0]["target"] == "web.py::make_response"


def test_search_ranks_as_recall_does_and_filters(ask, project):
    project.remember("Refunds go back to the card.", tags="money")
    project.remember("Refunds of gift cards are refunds in credit.", scope="private")
    project.remember("Deploys wait for the tests.")

    def ids(query, limit=10, **filters):
        answer = ask("search", query=query, filters=filters, limit=limit)
        return [memory["id"] for memory in answer["memories"]], answer["has_more"]

    found = ids("refund")
    assert found == ([memory.id for memory in project.recall("refund")], False)
    assert len(found[0]) == 2
    assert ids("refund", limit=1) == (found[0][:1], True)
    assert sorted(ids("", tags="money")[0] + ids("refund", scope="private")[0]) == sorted(found[0])


def test_an_edit_to_a_memory_that_changed_is_refused(ask, project):
    seen = ask("remember", text="Totals are in cents.")
    project.memories.edit(seen["id"], "Totals are in pence.")
    ask("edit", 409, id=seen["id"], text="Mine.", unchanged_from=seen)
    now = ask("show", id=seen["id"])
    assert now["content"] == "Totals are in pence."
    assert ask("edit", id=seen["id"], text="Mine.", unchanged_from=now)["content"] == "Mine."


def test_the_review_queue_is_what_check_reports(ask, shop, project):
    fact = project.remember("Totals are in cents.", at=TOTAL, type="semantic")
    project.remember("Totals overflowed in March.", at=TOTAL, type="episodic")
    replace(shop / "src/shop/cart.py", "def total(self", "def total(self, cents")
    assert [memory["id"] for memory in ask("stale")] == [fact.id]
    assert [memory.id for memory in project.check().memories] == [fact.id]
    assert ask("summary")["stale"] == 1


def test_undo_takes_back_its_own_action_or_nothing(ask, shop, project):
    memory = project.remember("Totals are in cents.", at=TOTAL)
    replace(shop / "src/shop/cart.py", "def total(self", "def total(self, cents")
    ask("confirm", 409, seen=[memory.to_dict()])
    action = ask("confirm", seen=ask("stale"))
    assert ask("stale") == []
    ask("undo", action=action)
    assert ask("show", id=memory.id)["status"] == "changed"
    ask("undo", 404, action=action)

    action = ask("confirm", seen=ask("stale"))
    project.memories.edit(memory.id, "Totals are in pence.")
    assert "has changed since" in ask("undo", 409, action=action)["error"]
    assert project.memories.show(memory.id).content == "Totals are in pence."


def test_an_edit_keeps_the_relation_and_the_expiry_that_it_did_not_touch(project, warned):
    memories = project.memories
    related = memories.relate("billing service", "calls_into", "Ledger")
    memories.edit(related.id, f"{related.content} Ask first. Ada owns Ledger.")
    assert len(project.query("MATCH ()-[r:RELATED]->() RETURN r")) == 2
    memories.edit(related.id, "The billing service no longer calls into Ledger.")
    assert project.query("MATCH ()-[r:RELATED]->() RETURN r") == []
    assert "so it is gone" in warned[-1]

    dated = project.remember("The freeze holds.", ttl="30d")
    assert memories.edit(dated.id, type="working").expires_at == dated.expires_at
    assert memories.edit(dated.id, type="episodic").expires_at == dated.expires_at
    assert memories.edit(related.id, type="working").expires_at
    assert "it expires on" in warned[-1]


def test_errors_name_no_option_of_the_command_line(ask):
    assert "--" not in ask("query", 400, cypher="RETURN $name")["error"]


def test_other_text_is_served_if_git_tracks_it(ask, shop):
    write(shop, {"app.toml": "port = 1\n", "logo.png": "\0", ".gitignore": "keys.txt\n"})
    write(shop, {"keys.txt": "hunter2"})
    (shop / "alias.txt").symlink_to("keys.txt")
    commit(shop)
    write(shop, {"loose.txt": "hunter2"})
    assert ask("file", path="app.toml")["text"] == "port = 1\n"
    assert ask("file", path="logo.png")["text"] is None
    assert ask("find", text="app.toml")[0]["path"] == "app.toml"
    assert not {"loose.txt", "keys.txt"} & {entry["path"] for entry in ask("folder", path="")}
    assert ask("find", text="./loose.txt") == []
    ask("file", 404, path="alias.txt")


def test_a_query_gives_its_first_rows_and_their_count(ask):
    answer = ask("query", cypher="UNWIND range(1, 600) AS n RETURN n, 0.0 / 0.0 AS odd")
    assert (len(answer["rows"]), answer["count"]) == (500, 600)


def test_relinking_keeps_the_reason_and_a_bad_target_changes_nothing(ask, project):
    memory = project.remember("Amounts are whole numbers.")
    project.memories.link(memory.id, TOTAL, why="it adds them")
    ask("link", 404, id=memory.id, instead_of=TOTAL, target="nowhere.py")
    assert project.memories.show(memory.id).links[0].stored_as == TOTAL
    ask("relink", seen=ask("show", id=memory.id), old=TOTAL, target="src/shop/money.py")
    (link,) = ask("show", id=memory.id)["links"]
    assert (link["path"], link["why"]) == ("src/shop/money.py", "it adds them")


def test_the_overview_counts_this_weeks_work(ask, project):
    project.remember("Totals are in cents.", at=TOTAL, type="semantic")
    project.memories.edit(project.remember("Drop coupons.", type="prospective").id, "Drop them.")
    overview = ask("overview")
    assert overview["by_type"] == {"semantic": 1, "prospective": 1}
    assert overview["files_with_memories"] == 1
    assert (overview["activity"][-1]["written"], overview["activity"][-1]["tended"]) == (2, 1)


def arrows(answer):
    labels = {node["id"]: node["label"] for node in [answer["centre"], *answer["nodes"]]}
    return {(labels[edge["from"]], edge["label"], labels[edge["to"]]) for edge in answer["edges"]}


def test_the_graph_gives_one_step_and_counts_the_rest(ask, shop, project):
    source = "def leaf(): ...\ndef hub(): leaf()\ndef a(): hub()\ndef b(): hub()\ndef c(): hub()\n"
    write(shop, {"hub.py": f"{source}class Base: ...\nclass Child(Base): ...\n"})
    memory = project.remember("Keep it thin.", at="hub.py::hub")
    assert arrows(ask("neighbours", node="code:hub.py::hub", limit=2)) == {
        ("a", "calls", "hub"),
        ("b", "calls", "hub"),
        ("callers: 1 more", "", "hub"),
        ("hub", "calls", "leaf"),
        ("Keep it thin.", "about", "hub"),
    }
    assert arrows(ask("neighbours", node="code:Child", limit=2)) == {("Child", "inherits", "Base")}
    from_memory = ask("neighbours", node=f"memory:{memory.id}", limit=2)
    assert arrows(from_memory) == {("Keep it thin.", "about", "hub")}


def test_entities_have_the_same_graph(ask, project):
    project.memories.relate("Billing", "depends_on", "Ledger")
    project.memories.relate("Storefront", "uses", "billing")
    project.remember("On Sundays Billing is slow.")
    assert [entity["memories"] for entity in ask("entities", text="")] == [3, 1, 1]
    found = arrows(ask("neighbours", node="entity:BILLING", limit=5))
    assert {tuple(map(str.lower, arrow)) for arrow in found} == {
        ("billing", "depends on", "ledger"),
        ("storefront", "uses", "billing"),
        ("on sundays billing is slow.", "about", "billing"),
    }
    ask("neighbours", 404, node="entity:Nobody", limit=5)


def test_a_key_is_offered_though_many_files_spell_its_last_word(ask, shop):
    write(shop, {f"a{number}.yml": "image: node\n" for number in range(9)})
    write(shop, {"package.json": '{"engines": {"node": "20"}}'})
    commit(shop)
    found = ask("find", text="engines.node", by_words=False)
    assert [each["target"] for each in found] == ["package.json::engines.node"]


def test_a_node_is_followed_though_its_file_moves_in_the_middle_of_a_call(ask, shop, monkeypatch):
    def candidates(*arguments, original=bookmarks.candidates, **options):
        found = original(*arguments, **options)
        if old.exists():
            old.rename(shop / "roads.py")
        return found

    old = shop / "ways.py"
    write(shop, {"ways.py": HARD})
    ask("neighbours", node="code:ways.py::route", limit=6)
    monkeypatch.setattr(bookmarks, "candidates", candidates)
    for _ in range(2):
        found = ask("neighbours", node="code:ways.py::route", limit=6)
    assert found["centre"]["id"] == "code:roads.py::route"
