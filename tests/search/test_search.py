import shutil

import pytest

from codemem import CodememError, Project
from codemem.sync import term_batches
from codemem.sync.freshness import Freshness
from codemem.text import masking
from codemem.workspace.text_files import text_of
from support import commit, replace, write

FILES = {
    "app/pins.py": """
        def get_pin_and_cookie_name(app):
            # The machine id keeps the pin the same across reloads.
            return digest(machine_id(), app.name)


        def machine_id():
            raise LookupError("no boot identifier could be read")


        def render_page(template):
            return template.format()
    """,
    "web/Panel.ts": """
        export class Panel {
          renderPage(): string {
            return this.title.toUpperCase();
          }
        }
    """,
    "tests/test_pins.py": "def test_pin_is_the_same_across_reloads():\n    assert machine_id()\n",
    "app/client.gen.ts": "export function pinAcrossReloads() { return machineId(); }\n",
}


@pytest.fixture(autouse=True)
def files(shop):
    write(shop, FILES)
    commit(shop)


def found(project, text, **options):
    return [each.symbol or each.path for each in project.search(text, **options).results]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("render_page", "render_page"),
        ("renderPage", "Panel.renderPage"),
        ("panel.render_page()", "Panel.renderPage"),
        ("GET PIN AND COOKIE NAME", "get_pin_and_cookie_name"),
        ("app/pins.py:7", "machine_id"),
        ("app/pins.py::machine_id", "machine_id"),
        ("get_pin_and_coo", "get_pin_and_cookie_name"),
        ("no boot identifier could be read", "machine_id"),
    ],
)
def test_a_name_in_any_spelling_comes_first(project, text, first):
    assert found(project, text)[0] == first


def test_a_question_gets_the_line_that_answers_it_and_the_notes(project, cli):
    note = project.remember("Never log it.", at="get_pin_and_cookie_name")
    answer = cli.json("search", "why is the pin the same across reloads?", "--source")
    best = answer["results"][0]
    assert (best["symbol"], best["line"], best["end_line"]) == ("get_pin_and_cookie_name", 1, 3)
    assert best["matches"][0]["line"] == 2
    assert best["source"].endswith("app.name)")
    assert '"reloads"' in best["why"]
    assert best["memory_ids"] == [note.id] == [memory["id"] for memory in answer["memories"]]
    assert "source" not in cli.json("search", "machine_id")["results"][0]


def test_tests_and_generated_code_rank_lower_unless_asked_about(project):
    assert found(project, "reloads and the pin")[0] == "get_pin_and_cookie_name"
    assert found(project, "test for pin across reloads")[0].startswith("test_pin")
    assert found(project, "pin across reloads", within="tests/")[0].startswith("test_pin")
    assert "generated code" in project.search("pinAcrossReloads").results[0].why


@pytest.mark.parametrize(
    ("frame", "symbol"),
    [
        ('File "/srv/x/site-packages/app/pins.py", line 90, in render_page', "render_page"),
        ("at Panel.renderPage (C:\\work\\web\\Panel.ts:3:12)", "Panel.renderPage"),
    ],
)
def test_a_traceback_points_to_its_frames(cli, frame, symbol):
    report = f"It crashes on Tuesdays\n\n<!-- machine id -->\nTraceback:\n  {frame}\nBoom"
    best = cli.json("search", "-", stdin=report.encode())["results"][0]
    assert best["symbol"] == symbol
    assert "traceback" in best["why"]


def test_a_note_leads_to_code_that_shares_no_word(project):
    assert found(project, "fingerprint hardware") == []
    note = project.remember("This is our fingerprint of the hardware.", at="machine_id")
    [result] = project.search("fingerprint hardware").results
    assert (result.symbol, note.id in result.why) == ("machine_id", True)


def test_it_follows_edits_and_equals_a_cold_index(project, shop):
    assert found(project, "machine_id")[0] == "machine_id"
    replace(shop / "app/pins.py", "machine_id", "host_token")
    (shop / "web/Panel.ts").unlink()
    assert found(project, "host token")[0] == "host_token"
    assert found(project, "renderPage") == ["render_page"]
    warm = project.search("pin host reloads cart total")
    project.close()
    shutil.rmtree(shop / ".codemem/cache")
    assert project.search("pin host reloads cart total") == warm


def test_nothing_and_bad_input(project, cli, tmp_path):
    assert found(project, "recipe for chocolate cake") == found(project, '"*(: AND') == []
    assert "codemem search" in cli("recall", "where is the boot identifier read?").out
    for text, options in ((" ", {}), ("pin", {"within": "nowhere/"}), ("pin", {"limit": 0})):
        with pytest.raises(CodememError):
            project.search(text, **options)
    (tmp_path / "empty").mkdir()
    with Project(tmp_path / "empty") as empty:
        assert found(empty, "anything") == []


def test_the_colours_of_a_pasted_log_are_no_part_of_its_words(project, shop):
    write(shop, FILES)
    assert project.search("\x1b[1;31mmachine_id\x1b[0m").results[0].symbol == "machine_id"


@pytest.mark.parametrize("text", ["rounding of a price", "the rounding of a price is wrong"])
def test_the_limit_changes_only_how_many_are_shown(project, shop, text):
    steps = (f"def step_{n}(price):\n    return {'rounding, ' * (n % 7)}price\n" for n in range(90))
    write(shop, {f"app/part_{n}.py": step for n, step in enumerate(steps)})
    write(shop, {"notes.txt": "The rounding of a price."})
    every = project.search(text, limit=200).results
    assert every[-1].path == "notes.txt"
    assert [each.score for each in every] == sorted((each.score for each in every), reverse=True)
    for limit in (1, 10, 70):
        assert project.search(text, limit=limit).results == every[:limit]


def test_a_text_is_read_as_it_was_saved_and_a_binary_file_is_not(project, shop):
    (shop / "saved.txt").write_bytes("\r\nThe walrus waits.\r\n".encode("utf-16"))
    (shop / "picture.dat").write_bytes(b"The walrus waits.\n\0\1")
    [result] = project.search("walrus").results
    assert (result.path, result.matches[0].line) == ("saved.txt", 2)


def test_only_a_search_for_a_route_waits_for_calls_to_be_resolved(project, monkeypatch):
    resolved = []
    monkeypatch.setattr(Freshness, "_update_edges", lambda *_, **__: resolved.append(True))
    linking = "It fails\n\nSee https://example.org/issues/3"
    for text in ("machine_id", "reloads", "pin / cookie", "/srv/app/pins.py:3", linking):
        project.search(text)
    assert not resolved
    project.search("/pins/3")
    assert resolved


def test_words_far_apart_in_one_long_line_are_not_together(project, shop):
    write(shop, {"data.json": "walrus " + "filler " * 200 + "oyster carpenter"})
    assert found(project, "walrus oyster") == []
    assert found(project, "oyster carpenter") == ["data.json"]


def test_equal_scores_come_by_path_whatever_was_indexed_first(project, shop):
    for path in ("c.py", "a.py", "b.py"):
        write(shop, {path: "def walrus(): ...\n"})
        paths = [each.path for each in project.search("walrus").results]
    assert paths == ["a.py", "b.py", "c.py"]


@pytest.mark.parametrize("text", ["`walrus` eats. Feed walrus", "Feed walrus. `walrus` eats"])
def test_a_word_that_is_once_written_as_code_is_a_name(project, shop, text):
    write(shop, {"sea.py": "def walrus(): ...\n"})
    assert "is named" in project.search(text).results[0].why


@pytest.mark.parametrize("ask", [Project.search, Project.explain])
def test_other_texts_are_indexed_only_once_source_does_not_answer(project, shop, monkeypatch, ask):
    write(shop, {"deploy.txt": "Restart the zeppelin after each release.\n"})
    read = []
    monkeypatch.setattr(term_batches, "text_of", lambda *a: read.append(a[1]) or text_of(*a))

    assert found(project, "machine_id", limit=1) == ["machine_id"]
    assert read == []
    assert "deploy.txt" in str(ask(project, "zeppelin").to_dict())

    write(shop, {"deploy.txt": "Restart the airship.\n"})
    assert found(project, "airship") == ["deploy.txt"]


@pytest.mark.parametrize(
    ("line", "is_masked"),
    [("size = 1", False), ('password = "hunter2-Zx81"', True), ('size = "größer"', True)],
)
def test_plain_source_is_searched_for_secrets_only_once(
    project, shop, monkeypatch, line, is_masked
):
    write(shop, {"app/airship.py": f"def zeppelin():\n    {line}\n"})
    project.status()
    searched, spans = [], masking.secret_spans
    monkeypatch.setattr(masking, "secret_spans", lambda t, **o: searched.append(t) or spans(t, **o))

    assert "hunter2" not in project.search("zeppelin", source=True, limit=1).results[0].source
    assert "hunter2" not in str(project.explain("app/airship.py::zeppelin").to_dict())

    assert any("def zeppelin" in text for text in searched) == is_masked
