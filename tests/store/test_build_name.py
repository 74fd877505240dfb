import os

import pytest

from codemem.store import build_name
from support import write


@pytest.fixture
def name_of(tmp_path, monkeypatch):
    """Names an installation of one module and one grammar, as a new process would."""
    write(tmp_path, {"package/indexer/rules.py": "LIMIT = 1", "package/cli/app.py": "x = 1"})
    (tmp_path / "site/tree_sitter_go-0.25.0.dist-info").mkdir(parents=True)
    monkeypatch.setattr(build_name, "PACKAGE", tmp_path / "package")
    monkeypatch.syspath_prepend(tmp_path / "site")
    return lambda: build_name.build_name.__wrapped__(tmp_path)


def test_an_upgrade_that_keeps_every_size_gets_a_new_cache(tmp_path, name_of):
    before = name_of()
    write(tmp_path, {"package/indexer/rules.py": "LIMIT = 2"})
    os.utime(tmp_path / "package/indexer/rules.py", (1, 1))
    assert name_of() != before


def test_a_new_grammar_gets_a_new_cache(tmp_path, name_of):
    before = name_of()
    (tmp_path / "site/tree_sitter_go-0.25.0.dist-info").rename(
        tmp_path / "site/tree_sitter_go-0.25.1.dist-info"
    )
    assert name_of() != before


def test_the_same_code_installed_again_keeps_its_cache(tmp_path, name_of):
    before = name_of()
    os.utime(tmp_path / "package/indexer/rules.py", (1, 1))
    write(tmp_path, {"package/cli/app.py": "x = 22"})
    assert name_of() == before


def test_the_code_is_read_only_when_it_may_have_changed(name_of, monkeypatch):
    before = name_of()
    monkeypatch.setattr("pathlib.Path.read_bytes", lambda path: pytest.fail(f"read {path}"))
    assert name_of() == before
