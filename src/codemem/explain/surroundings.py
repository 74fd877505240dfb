"""Takes what is said around the source: as much as fits, and nothing that was said before."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence

from codemem.explain.room import Item, Room, size_of
from codemem.explain.source import Source
from codemem.graph.reader import GraphReader, Step
from codemem.graph.unseen.telling import Told
from codemem.memory.review import doubt_of
from codemem.recall.render import item, within_budget
from codemem.schema.answers import Code, Unresolved
from codemem.schema.explanations import MOST_STARTS, CallingLine, Way
from codemem.schema.memory import Place
from codemem.schema.results import Memory
from codemem.text.display import shortened
from codemem.text.use_verbs import verb_of

_MOST_LINES, _MOST_TESTS = 60, 6
_LONGEST_LINE = 160
_NOTE_TOKENS, _COMMIT_TOKENS = 300, 90
_VERB, _COUNT = 12, 20  # In bytes, for "may mean" and "and 12 more".
_NOTES, _BLIND_SPOTS = 0.3, 0.1  # Shares of the budget.
_LINES, _WAYS, _TESTS = 0.55, 0.25, 0.2  # Parts of the share for links.


class Surroundings:
    def __init__(
        self, reader: GraphReader, room: Room, source: Source, told: set[Hashable], share: float
    ) -> None:
        """`share` is of the budget, for the links: lines, ways and tests."""
        self._reader, self._room, self._source = reader, room, source
        self._told, self._share = told, share
        self._met_memories: set[str] = set()
        self.keys: list[Hashable] = []  # Of what was taken.
        self.told_before: Counter[str] = Counter()

    def blind_spots(self, sentences: list[str]) -> list[str]:
        """They qualify the answer that they are in, so they are the one thing that is repeated."""
        return self._room.take("blind spots", sentences, size_of, _BLIND_SPOTS)

    def notes(self, notes: list[Memory]) -> list[Memory]:
        return self._memories("notes", notes, _NOTE_TOKENS)

    def commits(self, commits: list[Memory]) -> list[Memory]:
        return self._memories("commits", commits, _COMMIT_TOKENS)

    def lines(
        self, uses: list[tuple[Step, int]], unseen: Told
    ) -> tuple[list[CallingLine], list[Unresolved]]:
        """Take the lines that use some code, and those that may. Neither crowds the other out."""
        has, left_out = self._source.has, self._room.left_out
        uses = [(step, number) for step, number in uses if not has(step.place.path, number)]
        unresolved = [each for each in unseen.unresolved if not has(each.path, each.line or 0)]
        left_out["calling lines"] += len(uses[_MOST_LINES:])
        left_out["unresolved lines"] += unseen.unresolved_count - len(unseen.unresolved)
        calling = [self._calling_line(step, number) for step, number in uses[:_MOST_LINES]]
        share = self._share * _LINES / (2 if calling and unresolved else 1)
        return (
            self._take("calling lines", calling, self._key_of_line, _size_of_line, share),
            self._take("unresolved lines", unresolved, self._key_of_line, _size_of_line, share),
        )

    def ways(self, ways: list[Way]) -> list[Way]:
        return self._take("ways", ways, repr, _size_of_way, self._share * _WAYS)

    def tests(self, tests: list[Place]) -> list[Code]:
        self._room.left_out["tests"] += len(tests[_MOST_TESTS:])
        share = self._share * _TESTS
        taken = self._take("tests", tests[:_MOST_TESTS], str, lambda t: size_of(t.target), share)
        return [Code(**self._reader.describe(test)) for test in taken]

    def _memories(self, what: str, memories: list[Memory], most_tokens: int) -> list[Memory]:
        new = [memory for memory in memories if memory.id not in self._met_memories]
        self._met_memories.update(memory.id for memory in new)
        short = [next(iter(within_budget([memory], most_tokens)), memory) for memory in new]
        return self._take(what, short, self._key_of_memory, lambda m: size_of(item(m)), _NOTES)

    def _take(
        self,
        what: str,
        items: Sequence[Item],
        key: Callable[[Item], Hashable],
        size: Callable[[Item], int],
        share: float,
    ) -> list[Item]:
        new = [each for each in items if key(each) not in self._told]
        self.told_before[what] += len(items) - len(new)
        taken = self._room.take(what, new, size, share)
        self.keys += map(key, taken)
        return taken

    def _key_of_memory(self, memory: Memory) -> Hashable:
        """A hook keeps of what it told only the id, and whether it was stale."""
        by_hook = memory.id, bool(doubt_of(memory.links))
        return by_hook if by_hook in self._told else item(memory)

    def _key_of_line(self, code: Code) -> Hashable:
        return self._source.key(code.path, code.line or 0)

    def _calling_line(self, step: Step, number: int) -> CallingLine:
        return CallingLine(
            **self._reader.describe(step.place._replace(line=number)),
            text=shortened(self._source.text(step.place.path, number).strip(), _LONGEST_LINE),
            why=f"{verb_of(step.edge, step.relation)} {step.origin.name}",
        )


def _size_of_line(line: CallingLine | Unresolved) -> int:
    why = line.why if isinstance(line, CallingLine) else line.may_mean
    return size_of(line.symbol, line.path, line.line, line.text, why) + _VERB


def _size_of_way(way: Way) -> int:
    return size_of(*way.starts[:MOST_STARTS], *way.through) + len(way.through) + _COUNT + _VERB
