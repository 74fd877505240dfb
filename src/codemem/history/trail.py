"""Says what the code that a commit changed is called today."""

from collections.abc import Iterable, Iterator

from codemem.history.facts import CommitFacts
from codemem.history.touches import Move, Symbol
from codemem.text.words import is_part_of


def changed_today(commits: Iterable[CommitFacts]) -> Iterator[list[Symbol]]:
    """Take commits from the newest back. Yield what each changed, the most changed first."""
    trail = _Trail()
    for facts in commits:
        most_changed = sorted(facts.changed, key=lambda symbol: (-facts.changed[symbol], symbol))
        yield list(dict.fromkeys(map(trail.today, most_changed)))
        trail.add_earlier(facts.moves)


class _Trail:
    """The moves of a history, taken in from the newest commit back."""

    def __init__(self) -> None:
        self._leaving: dict[str, list[tuple[int, str, Symbol]]] = {}
        self._age = 0

    def add_earlier(self, moves: list[Move]) -> None:
        """Take in one commit's moves. Where several fit, the first is followed."""
        self._age += 1
        for (path, name), destination in reversed(moves):
            self._leaving.setdefault(path, []).insert(0, (self._age, name, destination))

    def today(self, symbol: Symbol) -> Symbol:
        """Return what became of a name that is older than every move so far."""
        (path, name), since = symbol, self._age + 1
        while True:
            for age, old, (new_path, new) in self._leaving.get(path, ()):
                if age < since and (not old or is_part_of(name, old)):
                    path, name, since = new_path, new + name[len(old) :], age
                    break
            else:
                return path, name
