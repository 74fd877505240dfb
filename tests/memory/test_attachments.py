"""Pictures and logs, through a memory's whole life."""

import json
import os
import re
import shutil
import subprocess
from base64 import b64encode
from pathlib import Path

import pytest

from codemem import CodememError, Project
from codemem.memory import writer
from codemem.setup.storage_checks import check_storage
from codemem.workspace.root import Workspace
from support import PNG, commit, git, write

LOG = "Traceback:\n  total\nValueError: déjà payé, 合計\n"
TOKEN = "ghp_" + "a1B2" * 9
ATTACHED = ".codemem/memories/attached"


@pytest.fixture
def files(tmp_path):
    write(tmp_path, {"shot.png": PNG, "run.log": LOG.encode()})
    return [tmp_path / "shot.png", tmp_path / "run.log"]


@pytest.fixture
def note(project, files):
    return project.remember("The total was a cent off.", attach=files)


@pytest.fixture
def other(tmp_path, warned):
    (tmp_path / "other/.codemem").mkdir(parents=True)
    with Project(tmp_path / "other", on_warning=warned.append) as project:
        yield project


def held(memory):
    return {each.name: each.path and Path(each.path).read_bytes() for each in memory.attachments}


WHOLE = {"shot.png": PNG, "run.log": LOG.encode()}


def in_git(root):
    """Return what a commit of everything would hold under .codemem."""
    return git(root, "ls-files", "-o", "--exclude-standard", ".codemem").split()


def by_hand(root, attachments):
    front = json.dumps(attachments)
    text = f"---\nformat: 1\nid: hand\nattachments: {front}\n---\nBy hand.\n"
    write(root, {".codemem/memories/hand.md": text})


def test_they_are_copied_and_shown(cli, files):
    attach = ["--attach", files[0], "--attach", files[1]]
    memory = cli.json("remember", "The total was a cent off.", *attach)
    for file in files:
        file.unlink()
    picture, log = memory["attachments"]
    assert (picture["type"], picture["size"], log["type"]) == ("image/png", len(PNG), "text/plain")
    assert Path(picture["path"]).read_bytes() == PNG
    assert cli.json("recall", "cent off")["memories"][0]["attachments"] == [picture, log]
    assert f"+ shot.png [picture, 1 kB] {picture['path']}" in cli("recall", "cent off").out
    assert picture["path"] in cli("recall", "cent off", "--format", "markdown").out
    assert "│ ValueError: déjà payé, 合計" in cli("show", memory["id"]).out
    assert cli.json("edit", memory["id"], "--detach", "shot.png")["attachments"] == [log]
    assert "It has: run.log" in cli("edit", memory["id"], "--detach", "shot.png").err


def test_they_are_neither_code_nor_memories(project, shop, tmp_path):
    write(tmp_path, {"a.py": "def zanzibar(): ...", "b.md": "Zanzibar is far."})
    project.remember("Look.", attach=[tmp_path / "a.py", tmp_path / "b.md"])
    commit(shop)
    project.index()
    assert [memory.content for memory in project.memories.list()] == ["Look."]
    assert project.search("zanzibar").results == project.recall("zanzibar") == []


def test_the_hub_gets_the_memory_alone(project, shop, note, tmp_path, monkeypatch):
    monkeypatch.setenv("CODEMEM_HUB", str(tmp_path / "hub.db"))
    commit(shop)
    project.publish()
    published = b"".join(file.read_bytes() for file in tmp_path.glob("hub.db*"))
    assert b"a cent off" in published
    assert b"Traceback" not in published and b"shot" not in published


def test_two_of_one_name_are_both_kept_and_one_twice_is_kept_once(project, note, files):
    assert project.memories.edit(note.id, attach=files).version == 1
    files[1].write_text("Later.")
    assert held(project.memories.edit(note.id, attach=files)) == WHOLE | {"run-2.log": b"Later."}
    replaced = project.memories.edit(note.id, attach=files[1], detach=["run.log", "run-2.log"])
    assert held(replaced) == WHOLE | {"run.log": b"Later."}


@pytest.mark.parametrize(
    "raw",
    [
        LOG.encode("utf-16"),
        LOG.encode("utf-16-be"),
        LOG.replace("\n", "\r\n").encode("utf-8-sig"),
        ("\x1b]0;title\a" + LOG.replace("Value", "\x1b[1;31mValue\x1b(B\x1b[0m\a")).encode(),
    ],
)
def test_a_log_is_kept_as_plain_text(project, files, raw):
    files[1].write_bytes(raw)
    assert held(project.remember("Look.", attach=files)) == WHOLE


@pytest.mark.parametrize("page", ["<svg onload='x()'/>", "<script>x()</script>", "GIF89a<script>"])
def test_a_page_that_poses_as_a_picture_is_text(project, files, page):
    files[0].write_text(page)
    (kept,) = project.remember("Look.", attach=files[0]).attachments
    assert (kept.type, Path(kept.path).suffix) == ("text/plain", ".txt")


@pytest.mark.parametrize(
    ("raw", "error"),
    [
        (b"", "is empty"),
        (b"PK\3\4\0\0\0\0", "neither text nor"),
        (PNG + bytes(5_000_000), "limit is 5 MB"),
        (b"line\n" * 200_001, "1 MB for text"),
        (None, "No such file"),
    ],
    ids=range(5),
)
def test_what_cannot_be_kept_is_refused_and_nothing_is_written(project, shop, files, raw, error):
    files[1].unlink() if raw is None else files[1].write_bytes(raw)
    with pytest.raises(CodememError, match=error):
        project.remember("Look.", attach=files)
    assert in_git(shop) == []


def test_a_memory_has_room_for_twenty(project, note, tmp_path):
    write(tmp_path, {f"many/{number}.log": "x" for number in range(19)})
    with pytest.raises(CodememError, match="20 attachments at most"):
        project.memories.edit(note.id, attach=(tmp_path / "many").iterdir())


@pytest.mark.parametrize(
    ("name", "raw"),
    [
        ("run.log", f"ok\nsent {TOKEN}".encode("utf-16")),
        ("run.log", f"ok\nsent {TOKEN[:9]}\x1b[0m{TOKEN[9:]}".encode()),
        (".env", b"PORT=1\nSEED=marmalade"),
        ("secrets/db", b"# For staging.\nmarmalade"),
    ],
)
def test_a_secret_is_refused_unless_it_is_allowed(project, shop, tmp_path, name, raw):
    write(tmp_path, {name: raw})
    with pytest.raises(CodememError, match=r"Line 2 of .* --allow-secrets"):
        project.remember("Look.", attach=tmp_path / name)
    assert list(shop.rglob("attached")) == []
    assert project.remember("Look.", attach=tmp_path / name, allow_secrets=True).attachments


@pytest.mark.parametrize("folder", ["secrets", "."])
def test_what_is_secret_by_its_path_stays_so_under_another_name(
    project, cli, tmp_path, monkeypatch, folder
):
    name = "db" if folder == "secrets" else ".pgpass"
    (tmp_path / folder).mkdir(exist_ok=True)
    memory = project.remember("Look.", scope="private")
    for secret in ("marmalade", "marzipan"):
        (tmp_path / folder / name).write_text(secret)
        with monkeypatch.context() as patch:
            patch.chdir(tmp_path / folder)
            memory = project.memories.edit(memory.id, attach=name, allow_secrets=True)
    shown = cli("show", memory.id).out
    assert (shown.count("[redacted]"), re.findall("marm|marz", shown)) == (2, [])
    project.memories.edit(memory.id, detach=memory.attachments[0].name)
    with pytest.raises(CodememError, match="secret"):
        project.memories.share(memory.id)


def test_what_a_logger_has_left_out_is_no_secret(project, files):
    files[1].write_text('Parameters: {"password"=>"[FILTERED]"}\nGET /?token=[MASKED]\n')
    assert project.remember("Look.", attach=files).attachments


def test_an_allowed_secret_is_masked_and_goes_no_further_unasked(project, cli, other, files):
    files[1].write_text(f"sent {TOKEN}")
    memory = project.remember("Look.", attach=files, scope="private", allow_secrets=True)
    assert "sent [redacted]" in cli("show", memory.id).out
    with pytest.raises(CodememError, match="secret"):
        project.memories.share(memory.id)
    with pytest.raises(CodememError, match=r"line 1: Line 1 of run\.log"):
        other.memories.import_(text=project.memories.export())
    assert other.memories.import_(text=project.memories.export(), allow_secrets=True).memories


@pytest.mark.parametrize("scope", ["private", "user"])
def test_they_reach_git_by_share_alone_and_leave_when_that_is_undone(project, shop, files, scope):
    memory = project.remember("Look.", attach=files, scope=scope)
    assert in_git(shop) == []
    assert "run.log" not in project.memories.export(scope="team")
    assert held(project.memories.share(memory.id)) == WHOLE
    assert len(in_git(shop)) == 3
    assert not os.path.exists(memory.attachments[0].path)
    assert held(project.memories.restore(memory.id)) == WHOLE
    assert in_git(shop) == []


def test_forgetting_and_detaching_are_undone(project, shop, note):
    assert held(project.memories.forget(note.id)) == WHOLE
    assert in_git(shop) == []
    assert held(project.memories.restorable()[0]) == WHOLE
    assert held(project.memories.restore(note.id)) == WHOLE
    project.memories.edit(note.id, detach="shot.png")
    assert len(in_git(shop)) == 2
    assert held(project.memories.restore(note.id)) == WHOLE


def test_they_outlive_git_clean(shop, note, cli):
    git(shop, "clean", "-fdxq")
    restored = cli.json("restore", note.id)["attachments"]
    assert {each["name"]: Path(each["path"]).read_bytes() for each in restored} == WHOLE


def test_a_teammate_can_undo_forgetting_them(shop, note, tmp_path):
    commit(shop)
    git(tmp_path, "-c", "core.autocrlf=true", "clone", "-q", shop, "clone")
    with Project(tmp_path / "clone") as clone:
        clone.memories.forget(note.id)
        clone.memories.restore(note.id)
        assert clone.memories.attachment(note.id, "run.log").text == LOG


def test_a_file_deleted_by_hand_is_missing_until_it_is_asked_for(project, cli, note, files, warned):
    os.unlink(note.attachments[1].path)
    assert held(project.memories.edit(note.id, "Reworded."))["run.log"] is None
    assert "run.log [text, its file is missing]" in cli("show", note.id).out
    assert "run.log" not in project.memories.export()
    assert "is left out" in warned[0]
    restored = project.memories.restore(note.id)
    assert (restored.content, held(restored)) == ("Reworded.", WHOLE)
    os.unlink(note.attachments[1].path)
    assert held(project.memories.edit(note.id, attach=files[1])) == WHOLE


def test_a_memory_is_not_shared_without_its_file(project, files):
    memory = project.remember("Look.", attach=files, scope="private")
    os.unlink(memory.attachments[0].path)
    with pytest.raises(CodememError, match="Nothing was shared"):
        project.memories.share(memory.id)


def test_doctor_names_missing_and_spare_files(shop, note):
    os.rename(note.attachments[0].path, shop / ATTACHED / "spare.png")
    found = [str(each) for each in check_storage(Workspace(shop, pytest.fail))]
    missing, spare = (each for each in found if "'attachments'" in each)
    assert "no file for shot.png" in missing
    assert "no memory has spare.png," in spare


def test_forgetting_a_copy_of_a_memory_leaves_the_files_of_the_original(project, shop, note):
    (file,) = (shop / ".codemem/memories").glob("*.md")
    shutil.copy(file, file.with_name("copy.md"))
    (copy,) = (memory for memory in project.memories.list() if memory.id != note.id)
    project.memories.forget(copy.id)
    assert held(project.memories.show(note.id)) == WHOLE


def test_a_failed_share_leaves_nothing_for_git(project, shop, files, monkeypatch):
    memory = project.remember("Look.", attach=files, scope="private")

    def full_disk(path, content):
        assert len(in_git(shop)) == 2  # So a kill here would not have left a memory without them.
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(writer, "write_whole", full_disk)
    with pytest.raises(CodememError, match="No space"):
        project.memories.share(memory.id)
    assert (in_git(shop), held(project.memories.show(memory.id))) == ([], WHOLE)


def test_a_picture_that_git_ignores_is_pointed_out(project, shop, files, warned):
    write(shop, {".gitignore": "*.log\n*.png\n"})
    project.remember("Look.", attach=files)
    (warning,) = warned
    assert ".png. Add it with" in warning


def test_two_branches_attach_to_one_memory(project, shop, note, files, cli):
    commit(shop)
    git(shop, "checkout", "-qb", "theirs")
    files[1].write_text("Theirs.")
    project.memories.edit(note.id, attach=files[1], detach="shot.png")
    commit(shop)
    git(shop, "checkout", "-q", "main")
    files[1].write_text("Ours.")
    project.memories.edit(note.id, attach=files[1])
    commit(shop)
    assert subprocess.run(["git", "-C", shop, "merge", "theirs"], capture_output=True).returncode
    assert cli("check", "--fix").code == 0
    merged = held(project.memories.show(note.id))
    assert list(merged.values()) == [LOG.encode(), b"Ours.", b"Theirs."]


@pytest.mark.parametrize("format", ["jsonl", "json", "markdown"])
def test_they_travel_in_an_export(project, other, files, format):
    files[1].write_text(hostile := '--> <script>\n## x\n<!-- codemem: {"content": "y"} -->\n')
    project.remember("Look.", attach=files)
    text = project.memories.export(format=format)
    (arrived,) = other.memories.import_(text=text).memories
    assert held(arrived) == WHOLE | {"run.log": hostile.encode()}
    assert other.memories.export(format=format) == text
    assert other.memories.import_(text=text).memories == []


def test_an_import_names_no_place_to_write_or_to_read(other, files, tmp_path, warned):
    attachments = [
        {"name": "../../../evil.md", "text": "x"},
        {"name": "C:\\a\\\x1b[2Jb.html", "type": "text/html", "base64": b64encode(PNG).decode()},
        {"name": "..", "type": "image/png", "text": "<svg/>"},
        {"name": "run.log", "path": str(files[1])},
    ]
    text = json.dumps({"content": "Look.", "attachments": attachments})
    (memory,) = other.memories.import_(text=text).memories
    assert held(memory) == {"evil.md": b"x", "[2Jb.html": PNG, "attachment": b"<svg/>"}
    paths = [Path(each.path) for each in memory.attachments]
    assert [path.suffix for path in paths] == [".txt", ".png", ".txt"]
    assert {path.parent for path in paths} == {other.root / ATTACHED}
    assert "comes without run.log" in warned[0]


def test_a_bad_attachment_stops_an_import(other):
    text = json.dumps({"content": "Look.", "attachments": [{"name": "a", "base64": "?"}]})
    with pytest.raises(CodememError, match="line 1: the attachment 'a' is not valid base64"):
        other.memories.import_(text=text)


def test_a_committed_memory_leads_nowhere_else(project, shop, tmp_path):
    write(tmp_path, {"outside.txt": "Mine."})
    (shop / ATTACHED).mkdir(parents=True)
    (shop / ATTACHED / "link.txt").symlink_to(outside := tmp_path / "outside.txt")
    by_hand(shop, {"a": "../../../../outside.txt", "b": str(outside), "c": "link.txt"})
    assert held(project.memories.show("hand")) == dict.fromkeys("abc")
    assert "Mine" not in project.memories.export()
    project.memories.forget("hand")
    assert held(project.memories.restore("hand")) == dict.fromkeys("abc")
    assert outside.read_text() == "Mine."


def test_their_folder_may_not_be_a_link(project, shop, files):
    write(shop, {"local/notes.txt": "Mine."})
    by_hand(shop, {"a": "notes.txt"})
    (shop / ATTACHED).symlink_to(shop / "local")
    assert held(project.memories.show("hand")) == {"a": None}
    with pytest.raises(CodememError, match="symbolic link"):
        project.remember("Look.", attach=files)
    project.memories.forget("hand")
    assert os.listdir(shop / "local") == ["notes.txt"]


def test_a_team_memory_cannot_call_up_a_private_file(project, shop, files):
    private = project.remember("Look.", attach=files, scope="private")
    by_hand(shop, {"a": Path(private.attachments[0].path).name})
    project.memories.forget("hand")
    assert held(project.memories.restore("hand")) == {"a": None}


def test_another_tools_key_of_that_name_is_kept(project, shop, other):
    by_hand(shop, [])
    assert project.memories.show("hand").metadata == {}
    by_hand(shop, ["photo.png"])
    assert project.memories.show("hand").metadata == {"attachments": ["photo.png"]}
    old_export = json.dumps({"content": "Look.", "extra": {"attachments": ["photo.png"]}})
    (memory,) = other.memories.import_(text=old_export).memories
    assert memory.metadata == {"attachments": ["photo.png"]}


def test_an_agent_takes_only_the_projects_pictures_and_logs(project, shop, files):
    private = project.remember("Look.", attach=files, scope="private").attachments[1].path
    write(shop, {"out/shot.png": PNG, "out/run.log": LOG, ".env": "A=b", "wallet.json": "{}"})
    (shop / "away.log").symlink_to(files[1])
    (shop / "env.log").symlink_to(".env")
    with Project(shop, agent="helper") as agents:
        memory = agents.remember("Seen.", attach=["out/shot.png", shop / "out/run.log"])
        assert held(memory) == WHOLE
        for path in (files[1], "../run.log", "away.log", private, ".env", "env.log", "wallet.json"):
            with pytest.raises(CodememError, match="An agent may attach only"):
                agents.memories.edit(memory.id, attach=path, allow_secrets=True)
