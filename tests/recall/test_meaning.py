"""These run the real model, which is downloaded once into Hugging Face's own cache."""

import shutil
import sys
from contextlib import closing

import pytest

from codemem import CodememError, Project
from codemem.agent.conversation import Conversation
from codemem.api.lookups.semantic_model import choose_model
from codemem.search.embedding import DEFAULT_MODEL, Encoder, fetch_model

QUESTION = "how are login credentials protected"
ANSWER = "Passwords are hashed with argon2."


@pytest.fixture(scope="session")
def model():
    try:
        return fetch_model(DEFAULT_MODEL)
    except CodememError as error:
        pytest.skip(str(error))


def test_a_question_finds_an_answer_that_shares_no_word(model, project, cli):
    project.remember(ANSWER)
    project.remember("Parcels over 30 kg go by freight.")
    assert project.recall(QUESTION) == []
    assert cli("index", "--model", model).code == 0
    assert [(m.content, m.why) for m in project.recall(QUESTION)] == [(ANSWER, "close in meaning")]
    assert project.recall("recipe for chocolate cake") == []
    assert project.recall(QUESTION, scope="private") == []
    assert cli("index", "--no-semantic").code == 0
    assert project.recall(QUESTION) == []


def test_each_memory_is_encoded_once_and_never_by_a_hook(model, shop, project, monkeypatch):
    choose_model(project._core, True, model)
    project.remember(ANSWER)
    project.recall(QUESTION)
    encoded, encode = [], Encoder.encode
    monkeypatch.setattr(
        Encoder, "encode", lambda on, text: encoded.append(text) or encode(on, text)
    )
    project.remember("Parcels go by freight.")
    project._core.run(project._core.freshness.discard_cache)
    project.recall(QUESTION)
    assert [text.strip() for text in encoded] == ["Parcels go by freight.", QUESTION]
    project.remember("Pallets go by rail.")
    with closing(Conversation(shop, "codex", "first")) as conversation:
        assert "Pallets go by rail." in conversation.on_prompt("do pallets go by rail?")
    assert len(encoded) == 2


def test_without_its_model_recall_warns_and_matches_words(model, shop, project, tmp_path):
    choose_model(project._core, True, shutil.copytree(model, tmp_path / "model"))
    project.remember(ANSWER)
    (tmp_path / "model/tokenizer.json").write_text("{}")
    warned = []
    with Project(shop, on_warning=warned.append) as later:
        assert len(later.recall("passwords")) == 1
    assert "Only words are matched" in warned[0]


def test_a_wrong_folder_or_a_missing_extra_is_explained(project, tmp_path, monkeypatch):
    with pytest.raises(CodememError, match=r"must hold tokenizer\.json"):
        project.index(model=tmp_path)
    monkeypatch.delitem(sys.modules, "codemem.search.embedding")
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(CodememError, match=r"codemem-graph\[semantic\]"):
        project.index(semantic=True)


def test_code_is_found_by_meaning_and_encoded_once(model, shop, project, monkeypatch):
    source = "def hash_password(password, salt):\n    return argon2(password, salt)\n"
    (shop / "auth.py").write_text(source)
    assert project.search(QUESTION).results == []
    choose_model(project._core, True, model)
    assert project.search(QUESTION).results[0].symbol == "hash_password"
    encoded, encode = [], Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda self, t: encoded.append(t) or encode(self, t))
    (shop / "auth.py").write_text(source + "def log_out(): ...\n")
    project.search(QUESTION)
    assert [text for text in encoded if text != QUESTION] == ["log out log out"]
