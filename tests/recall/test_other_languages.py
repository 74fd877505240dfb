"""Function words make no match and hide none, and the forms of a word meet."""

import subprocess
import sys

import pytest

NOTES = {
    "invoices": "Die Rechnungen werden in der Nacht erzeugt.",
    "cache": "Der Cache ist nach einer Stunde leer.",
    "password": "Das Passwort ist in der Konfiguration und nicht in der Datenbank.",
    "refunds": "Los reembolsos se aprueban en la oficina central.",
    "backups": "Les sauvegardes sont chiffrées avec une clé locale.",
    "queues": "Очереди очищаются каждую ночь.",
    "upgrade": "ต้องสำรองฐานข้อมูลก่อนอัปเกรดทุกครั้ง",
    "payment": "भुगतान रात में होता है",
    "english": "Workers die when the heap is full.",
}
QUESTIONS = {
    "Wann werden die Rechnungen erzeugt?": ["invoices"],
    "Rechnung": ["invoices"],
    "Was muss ich eigentlich über unseren Cache wissen?": ["cache"],
    "Wie ist das Wetter in der Stadt?": [],
    "¿Quién aprueba un reembolso?": ["refunds"],
    "¿Cómo está el tiempo en la ciudad?": [],
    "Où est la sauvegarde ?": ["backups"],
    "когда очищается очередь?": ["queues"],
    "ฐานข้อมูล": ["upgrade"],
    "ทุก": ["upgrade"],
    "อากาศวันนี้": [],
    "भुगतान कब": ["payment"],
    "why do workers die?": ["english"],
}


def test_questions_get_their_own_notes(project):
    for key, text in NOTES.items():
        project.remember(text, key=key)
    found = {q: [m.key for m in project.recall(q, scope="team")] for q in QUESTIONS}
    assert found == QUESTIONS


@pytest.mark.parametrize(("text", "loads"), [(NOTES["english"], False), (NOTES["cache"], True)])
def test_stop_lists_load_only_for_another_language(shop, text, loads):
    program = (
        "import sys, codemem; p = codemem.Project(); p.remember(sys.argv[1]); p.recall(sys.argv[1])"
        "; print('stop_words' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", program, text], cwd=shop, text=True)
    assert printed == f"{loads}\n"


@pytest.mark.parametrize("word", ["os", "del", "du", "az"])
def test_a_name_in_code_is_not_taken_for_a_foreign_function_word(project, word):
    note = project.remember(f"Avoid {word} in scripts.")
    assert [memory.id for memory in project.recall(word, scope="team")] == [note.id]
