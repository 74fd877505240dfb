"""Plants secrets in every kind of file, and reads all that is shown or stored."""

import re

from codemem.indexer.registry import DIALECTS
from codemem.indexer.source import content_digest
from codemem.servers.web.calls import PageCalls
from codemem.views.editor import Editor
from planted import FILES, PARTS, SECRET, pin_and_rotate, plant
from support import commit, write

COMMANDS = [
    "check --all",
    "review --diff HEAD~1 --all",
    "review --diff HEAD~1 --all --format markdown",
    "list",
    "suggest",
    "recall connect",
    "recall --at settings.py",
    "search password --source",
    "search connect --source",
    "search token",
    "search DB_PASSWORD --source",
    "search stringData --source",
    "explain settings.py hook HOOK_SECRET",
    "explain DB_PASSWORD stringData token",
    "outline .",
    "outline settings.py",
    "callers hook",
    "callees hook",
    "callers settings.py::connect",
    "impact HOOK_SECRET",
    "impact --diff HEAD~1",
    "history settings.py::connect",
    "export",
]


def leaks(outputs):
    assert all(outputs.values())
    found = {name: re.search(f".{{0,60}}{SECRET}", str(text)) for name, text in outputs.items()}
    return {name: leak[0] for name, leak in found.items() if leak}


def test_no_output_holds_a_secret(project, cli, shop, tmp_path, monkeypatch):
    memory = pin_and_rotate(project, shop)
    assert cli("edit", memory.id, "--attach", "settings.py").code
    attach = [shop / path for path in FILES if path != "secrets/db"][:20]  # Only its folder tells.
    carrier = project.remember("Look.", attach=attach, scope="private", allow_secrets=True)
    shown = [cli("show", carrier.id).out]
    shown += (project.memories.attachment(carrier.id, it.name) for it in carrier.attachments)
    project.memories.forget(carrier.id)
    monkeypatch.setenv("CODEMEM_HUB", str(tmp_path / "out/hub.db"))
    (tmp_path / "out").mkdir()
    writing = ["index", "publish", "export -o ../out/page.html", "export --graph -o ../out/graph"]
    assert [cli(*command.split())[0] for command in writing] == [0] * len(writing)
    outputs = {
        f"{command} {option}": cli(*f"{command} {option}".split()).out
        for command in (*COMMANDS, f"show {memory.id}")
        for option in ("", "--json")
    }
    page, editor = PageCalls(shop).by_name(), Editor(project)
    outputs |= {f"viewer: {path}": page["file"](path) for path in FILES}
    outputs |= {"viewer: changes": page["changes"](memory.id), "find": page["find"]("connect")}
    outputs["attachments"] = shown
    project.remember("Read no settings.", never_use="os")
    write(shop, {"late.py": f'import os\n\nos.putenv("TOKEN", "ghp_{SECRET}{"a1B2c3" * 5}")\n'})
    outputs |= {name: page[name]() for name in ("rules", "suggestions", "unused")}
    outputs |= {"branch": page["branch"]("HEAD~1")}
    outputs |= {"neighbours": page["neighbours"]("code:settings.py::connect", 6)}
    assert "putenv" in str(outputs["rules"])
    outputs["keys"] = [page["find"](f"{path}::", by_words=False) for path in FILES]
    outputs |= {f"editor: {path}": editor.pins(path, (shop / path).read_text()) for path in FILES}
    for folder in (tmp_path / "out", shop / ".codemem/memories"):
        outputs |= {file.name: file.read_bytes() for file in folder.rglob("*") if file.is_file()}
    assert "[redacted]" in outputs[f"show {memory.id} "]
    assert leaks(outputs) == {}


def test_a_note_written_by_hand_takes_no_secret_to_the_hub(cli, shop, tmp_path, monkeypatch):
    monkeypatch.setenv("CODEMEM_HUB", str(tmp_path / "hub.db"))
    write(shop, {".codemem/memories/db.md": "Staging's password is marmalade9."})
    assert cli("publish").code == 0
    stored = b"".join(file.read_bytes() for file in tmp_path.glob("hub.db*"))
    assert b"Staging" in stored and b"marmalade" not in stored


def test_a_secret_is_seen_to_change(project, shop):
    links = project.memories.show(pin_and_rotate(project, shop).id).links
    unchanged = {link.stored_as for link in links if link.status != "changed"}
    assert unchanged == {
        *("settings.py", "client.ts", "Db.java", "db.go"),
        *("settings.py::hook", "settings.py::POST /hook/{secret}"),
    }


def test_no_anchor_confirms_a_guess(project, shop, monkeypatch):
    """With the eight bits of the check held still, nothing in an anchor tells secrets apart."""
    monkeypatch.setattr("codemem.text.masking.crc32", lambda secret: 0)

    def anchors(ending):
        plant(shop, ending)
        memory = project.remember(f"Ask Ada, {ending}.", at=[*PARTS, *FILES])
        (file,) = (shop / ".codemem/memories").iterdir()
        written = re.findall(r"\bat: .*|v1 .*", re.sub(r" commit=\w+", "", file.read_text()))
        project.memories.forget(memory.id)
        return written

    first = anchors("one")
    assert len(first) >= 2 * (len(PARTS) + len(FILES))
    assert first == anchors("another")


def test_a_random_part_of_a_route_is_hidden_though_nothing_names_it(cli, shop):
    route = '@app.post("/v1/{}/oauth2Callback")\ndef hook(): ...\n'.format("9f8a7b6c5d4e3f2a1b0c")
    write(shop, {"web.py": f"from fastapi import FastAPI\napp = FastAPI()\n{route}"})
    assert "POST /v1/{secret}/oauth2Callback" in cli("callers", "hook").out


def test_a_search_confirms_no_guess(cli, shop):
    files = {"db.py": 'PASSWORD = "marmalade"\n', "run.sh": "export DB_PASSWORD=marmalade\n"}
    write(shop, {**files, ".env.test": "SEED=marmalade\n", "secrets/db": "marmalade\n"})
    for right, wrong in (("marmalade", "tangerine"), ("marmalode", "tangerone")):
        for question in ("{}", "password {}", 'PASSWORD = "{}"'):
            answers = [str(cli("search", question.format(it), "--json")) for it in (right, wrong)]
            assert answers[0].replace(right, wrong) == answers[1]


def test_a_secret_below_its_definition_is_neither_shown_nor_hashed(cli, project, shop, monkeypatch):
    def plant_below(ending):
        write(shop, {"db.rb": f"PASSWORD = <<~TEXT\n  {SECRET}{ending}\nTEXT\n"})

    plant_below("one")
    memory = project.remember("Ask Ada.", at="db.rb::PASSWORD")
    commit(shop)
    plant_below("another")
    outputs = {"check": cli("check", "--all", "--json").out, "show": cli("show", memory.id).out}
    assert "changed" in outputs["show"] and leaks(outputs) == {}
    monkeypatch.setattr("codemem.text.masking.crc32", lambda secret: 0)
    plant_below("third")
    cli("confirm", memory.id)
    plant_below("fourth")
    assert "changed" not in cli("show", memory.id).out


def test_dialects_that_share_cached_facts_are_masked_alike():
    """The facts say whether a content may hold secrets, whichever dialect read it first."""
    ways = {(content_digest(each, b""), each.is_masked_as_text, each.strings) for each in DIALECTS}
    assert len(ways) == len({digest for digest, *_ in ways})
