"""Remembers, between runs, who read which answer.

A file is stale when it was edited, or when an answer that it read has changed. Only stale files are
resolved again, and only their answers are checked, so an edit stops spreading as soon as the
answers come out as before.
"""

import json
from hashlib import blake2b
from typing import Any

from codemem.indexer.inference.engine import Engine
from codemem.indexer.inference.memo import ANY_ROUND, PATHS, TABLES, Answer, Asked
from codemem.indexer.inference.records import Flattener, revived
from codemem.indexer.inference.tables import Entry, Tables
from codemem.indexer.language import SourceTree

_Answers = dict[Asked, Answer]  # Each with a digest in the place of its value.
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

    def replace_rows(self, stage: int, fresh: dict[str, list[Entry]]) -> None:
        self._tables.replace(stage, {path: [] for path in self._removed} | fresh)
        if self._tree.changed is not None:
            self.stale.update(map(self._tables.owner, self._tables.changed))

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
        flat, is_first = Flattener(), self._tree.changed is None
        lately: dict[str, _Answers] = {}
        for (question, budget, asked_in), (value, height, provisional, new) in engine.history():
            if not new:
                continue
            owner, asked = question[1], (flat(question), budget, asked_in)
            answers = self._answers.setdefault(owner, {}) if is_first else self._answers.get(owner)
            if answers is None and (answers := lately.get(owner)) is None:
                answers = lately[owner] = _merged(self._tree.notes(f"lately {owner}"))
            known = _readers(answers[asked]) if asked in answers else []
            readers = list(dict.fromkeys(known + new))
            if len(readers) > len(known):
                answers[asked] = _digest(value), height, provisional, readers
                self._altered.add(owner)
        for owner in self._altered:
            if owner in self._answers:
                self._tree.set_note(f"answers {owner}", self._answers[owner])
            if not is_first:
                self._tree.set_note(f"lately {owner}", lately.get(owner, {}))
        self._tables.save()

    def _answers_of(self, owner: str) -> _Answers:
        if owner not in self._answers:
            notes = (self._tree.notes(f"{kind} {owner}") for kind in ("answers", "lately"))
            self._answers[owner] = _merged([shard for note in notes for shard in note])
        return self._answers[owner]


def _digest(value: Any) -> Any:
    """An old answer is only ever compared. JSON's encoder is the quickest that takes records."""
    if not value:
        return repr(value)
    return blake2b(_encoded(value).encode(), digest_size=8).digest()


def _readers(answer: Answer) -> list[str]:
    _, _, _, readers = answer
    return readers


def _merged(shards: list[_Answers]) -> _Answers:
    """Shards agree on an answer, and differ in who read it."""
    merged, *others = shards or [{}]
    for shard in others:
        for asked, answer in shard.items():
            if (known := merged.setdefault(asked, answer)) is not answer:
                _readers(known)[:] = dict.fromkeys(_readers(known) + _readers(answer))
    return merged
