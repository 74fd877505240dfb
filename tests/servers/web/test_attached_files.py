from codemem.servers.web import attachments
from codemem.servers.web.export import export_html
from support import write


def test_a_page_cannot_have_a_file_read_by_its_name(ask, project, tmp_path):
    write(tmp_path, {"mine.txt": "Mine."})
    memory, path = project.remember("Look."), str(tmp_path / "mine.txt")
    assert "reads no file" in ask("remember", 400, text="Again.", attach=path)["error"]
    assert "reads no file" in ask("edit", 400, id=memory.id, attach=[path])["error"]


def test_an_exported_page_holds_what_is_in_its_scope_and_fits(project, tmp_path, monkeypatch):
    write(tmp_path, {"ours.log": "Tangerine.", "mine.log": "Quince.", "long.log": "Medlar. " * 9})
    project.remember("Ours.", attach=[tmp_path / "long.log", tmp_path / "ours.log"])
    project.remember("Mine.", attach=tmp_path / "mine.log", scope="private")
    monkeypatch.setattr(attachments, "_MOST_EXPORTED_BYTES", 50)
    page = export_html(project, output=None, scope=None)
    assert "Tangerine" in page
    assert [it for it in ("Quince", "mine.log", "Medlar", str(project.root)) if it in page] == []
