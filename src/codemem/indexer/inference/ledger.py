"""Remembers, between runs, what each file added to the project's tables and who read what from it.

A file is stale when it was edited, or when an answer that it read has changed. Only stale files are
resolved again, and only their answers are checked, so an edit stops spreading as soon as the
answers come out as before.
"""

import json
from collections.abc import Iterable
from hashlib import blake2b
from typing import Any

from codemem.indexer.inference.engine import Engine, Entry, Topic
from codemem.indexer.inference.memo import ANY_ROUND, PATHS, TABLES, Answer, Asked
from codemem.indexer.inference.records import Flattener, revived
from codemem.indexer.language import SourceTree

_Answers = dict[Asked, Answer]  # Each with a digest in the place of its value.
_encoded = json.JSONEncoder(default=sorted, check_circular=False).encode


class Ledger:
    def __init__(self, tree: SourceTree) -> None:
        self.stale = set(tree.shard if tree.changed is None else tree.changed)
        self._removed = self.stale - tree.languages.keys()
        if tree.paths_differ:
            self.stale.add(PATHS)
        self._tree = tree
        self._answers: dict[str, _Answers] = {}
        self._altered: set[str] = set()  # Owners whose answers must be saved.
        self._topics: set[Topic] = set()  # Those whose rows have changed.

    def rows(self, stage: int, fresh: dict[str, list[Entry]]) -> Iterable[Entry]:
        """Replace the rows that some files added in a round, and return those of all files."""
        name = f"rows {stage}"
        rows = {path: added for note in self._tree.notes(name) for path, added in note.items()}
        replaced: dict[str, list[Entry]] = {path: [] for path in self._removed}
        flat = Flattener()
        replaced |= {
            path: [(topic, flat(row)) for topic, row in added] for path, added in fresh.items()
        }
        differing = [path for path, added in replaced.items() if rows.get(path, []) != added]
        for path in differing:
            if self._tree.changed is not None:
                altered = set(rows.get(path, ())).symmetric_difference(replaced[path])
                self._topics.update(topic for topic, _ in altered)
            rows[path] = replaced[path]
        if differing:
            self._tree.set_note(name, rows)
            self.stale.add(TABLES)
        shards = rows, *self._tree.others_notes(name)
        return (row for shard in shards for added in shard.values() for row in added)

    def spread(self, engine: Engine) -> None:
        """Check what stale files answered in this round, and mark whoever read a changed answer."""
        rounds = (ANY_ROUND, 1) if engine.round == 1 else (engine.round,)
        pending = list(self.stale)
        while pending:
            owner = pending.pop()
            answers = self._answers_of(owner)
            for asked, (*before, known_readers) in list(answers.items()):
                question, budget, asked_in = asked
                if asked_in not in rounds or (owner == TABLES and question[-1] not in self._topics):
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
        flat = Flattener()
        for (question, budget, asked_in), (value, height, provisional, new) in engine.history():
            if new:
                _, owner, *_ = question
                answers, asked = self._answers_of(owner), (flat(question), budget, asked_in)
                known = _readers(answers[asked]) if asked in answers else []
                readers = list(dict.fromkeys(known + new))
                if len(readers) > len(known):
                    answers[asked] = _digest(value), height, provisional, readers
                    self._altered.add(owner)
        for owner in self._altered:
            self._tree.set_note(f"answers {owner}", self._answers[owner])

    def _answers_of(self, owner: str) -> _Answers:
        if owner not in self._answers:
            self._answers[owner] = _merged(self._tree.notes(f"answers {owner}"))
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
