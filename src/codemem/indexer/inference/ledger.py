"""Remembers, between runs, who read which answer.

A file is stale when it was edited, or when an answer that it read has changed. Only stale files are
resolved again, and only their answers are checked, so an edit stops spreading as soon as the
answers come out as before.
"""

import json
from collections.abc import Iterator
from itertools import chain
from typing import Any

from codemem.indexer.inference.engine import Engine
from codemem.indexer.inference.memo import ANY_ROUND, PATHS, TABLES, Answer, Asked
from codemem.indexer.inference.records import Flattener, revived
from codemem.indexer.inference.tables import FileEntries, Tables
from codemem.indexer.language import SourceTree
from codemem.text.hashing import blake2b

_Answers = dict[Asked, Answer]  # Each with a digest in the place of its value.
_MOST_ANSWERS_HELD = 250_000  # About 150 MB.
_encoded = json.JSONEncoder(default=sorted, check_circular=False).encode


class Ledger:
    """An owner's answers are two notes. A run that only adds readers writes the small one."""

    def __init__(self, tree: SourceTree, tables: Tables) -> None:
        self.stale = set(tree.shard if tree.changed is None else tree.changed)
        self._removed = {path for path in self.stale if path not in tree.languages}
        if tree.paths_differ:
            self.stale.add(PATHS)
        self._tree, self._tables = tree, tables
        self._answers: dict[str, _Answers] = {}  # Of the owners whose answers are checked.
        self._altered: set[str] = set()  # Those of them whose answers must be saved.

    def replace_rows(self, stage: int, fresh: FileEntries) -> None:
        if self._tree.changed is None:
            self._tables.fill(stage, fresh)
        else:
            self._tables.replace(stage, chain(((path, []) for path in self._removed), fresh))
            self.stale.update(map(self._tables.owner, self._tables.changed))

    def make_room(self, engine: Engine) -> None:
        """In a run with no past, save and free the answers if there are many. None may be open."""
        if self._tree.changed is None and engine.size > _MOST_ANSWERS_HELD:
            self._add_answers(engine)
            engine.forget()
            self._tables.pack_up()

    def spread(self, engine: Engine) -> None:
        """Check what stale files answered in this round, and mark whoever read a changed answer."""
        rounds = (ANY_ROUND, 1) if engine.round == 1 else (engine.round,)
        pending = list(self.stale) if self._tree.changed is not None else []
        while pending:
            owner = pending.pop()
            answers, is_table = self._answers_of(owner), owner.startswith(TABLES)
            for asked, (*before, known_readers) in list(answers.items()):
                question, budget, asked_in = asked
                if asked_in not in rounds or (
                    is_table and question[-1] not in self._tables.changed
                ):
                    continue
                readers = set(known_readers) - self.stale
                if readers and owner not in self._removed:
                    value, height, provisional, _ = engine.ask_again(revived(question), budget)
                    if [_digest(value), height, provisional] == before:
                        continue
                # Stale readers will ask again if they still need to.
                del answers[asked]
                self._altered.add(owner)
                self.stale |= readers
                pending += readers

    def save(self, engine: Engine) -> None:
        if self._tree.changed is None:
            self._add_answers(engine)
        else:
            self._update_answers(engine)
        self._tables.save()

    def _add_answers(self, engine: Engine) -> None:
        for owner, answers in _answers_given(engine):
            self._tree.add_note(f"answers {owner}", answers)

    def _update_answers(self, engine: Engine) -> None:
        for owner, given in _answers_given(engine):
            if owner in self._answers:
                if _take_in(self._answers[owner], given):
                    self._altered.add(owner)
            elif _take_in(lately := _merged(self._tree.notes(f"lately {owner}")), given):
                self._tree.set_note(f"lately {owner}", lately)
        for owner in self._altered:
            self._tree.set_note(f"answers {owner}", self._answers[owner])
            self._tree.set_note(f"lately {owner}", {})

    def _answers_of(self, owner: str) -> _Answers:
        if owner not in self._answers:
            notes = (self._tree.notes(f"{kind} {owner}") for kind in ("answers", "lately"))
            self._answers[owner] = _merged([shard for note in notes for shard in note])
        return self._answers[owner]


def _answers_given(engine: Engine) -> Iterator[tuple[str, _Answers]]:
    """Yield each owner with the answers that others read, as they are stored."""
    by_owner: dict[str, list[tuple[Asked, Answer]]] = {}
    for given in engine.history():
        (question, _, _), _ = given
        by_owner.setdefault(question[1], []).append(given)
    for owner, history in by_owner.items():
        flat, answers = Flattener(), _Answers()
        for (question, budget, asked_in), (value, height, provisional, readers) in history:
            stored = _digest(value), height, provisional, list(dict.fromkeys(readers))
            _add(answers, (flat(question), budget, asked_in), stored)
        yield owner, answers


def _digest(value: Any) -> Any:
    """An old answer is only ever compared. JSON's encoder is the quickest that takes records."""
    if not value:
        return repr(value)
    return blake2b(_encoded(value).encode(), digest_size=8).digest()


def _add(answers: _Answers, asked: Asked, answer: Answer) -> bool:
    """Store an answer, with the readers that it had. Say whether it has new ones."""
    known = answers.setdefault(asked, answer)
    if known is answer:
        return True
    (*_, readers_before), (value, height, provisional, new_readers) = known, answer
    readers = list(dict.fromkeys(readers_before + new_readers))
    answers[asked] = value, height, provisional, readers
    return len(readers) > len(readers_before)


def _take_in(answers: _Answers, more: _Answers) -> bool:
    """Say whether that added a reader."""
    added = [_add(answers, asked, answer) for asked, answer in more.items()]
    return any(added)


def _merged(pieces: list[_Answers]) -> _Answers:
    """Pieces agree on an answer, and differ in who read it."""
    merged, *others = pieces or [{}]
    for piece in others:
        _take_in(merged, piece)
    return merged
