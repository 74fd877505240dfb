"""Recovery copies are bounded, and no wording is given up."""

from codemem.memory.recovery import MOST_COPIES


def test_rewrites_add_no_files_and_lose_no_wording(project, shop):
    forgotten = project.remember("Gone, but not lost.")
    project.memories.forget(forgotten.id)
    wordings = [f"Wording number {number}." for number in range(2 * MOST_COPIES)]
    for wording in wordings * 2:
        memory = project.remember(wording, key="one")
    kept = [file.read_text() for file in (shop / ".git/codemem/root/recovery").iterdir()]
    assert len(kept) == MOST_COPIES + 3  # With the newest text, the older wordings, the forgotten.
    assert all(1 <= "".join(kept).count(wording) <= 2 for wording in wordings)
    assert project.memories.restore(memory.id).content == wordings[-2]
    assert project.memories.restore(forgotten.id).content == "Gone, but not lost."
