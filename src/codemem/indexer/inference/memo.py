"""Caches answers so that they never depend on the order in which questions were asked.

Code is cyclic, and the usual cure (give up on meeting a question that is already open) makes an
answer depend on where the cycle was entered. Here each question has a budget of nested questions
instead, so an answer is a pure function of the question, the budget and the round. An answer
that needed `height` levels is reused under any budget that large; one that ran out is reused only
under the same budget. One that consulted what earlier rounds learned lasts for its round only.
"""

from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any, Final, TypeVar, cast

BUDGET = 18

# Owners of questions that belong to no file. No path starts with a slash.
PROJECT = "/project "
PATHS = "/paths"  # Which files there are.
TABLES = "/tables"  # With a number: the rows of the topics in one bucket.

# A cold index makes millions of these three, so they are plain tuples.
Question = tuple[Any, ...]  # The name of a query, the file that owns it, further arguments
Asked = tuple[Question, int, int]  # With its budget, and its round or ANY_ROUND
Answer = tuple[Any, int, bool, list[str]]  # value, height, is provisional, the files that read it
_HEIGHT: Final = 1
_IS_PROVISIONAL: Final = 2
_READERS: Final = 3
ANY_ROUND = 0

Memoised = TypeVar("Memoised", bound=Callable[..., Any])

_QUERIES: dict[str, Callable[..., Any]] = {}
_FALLBACKS: dict[str, Any] = {}


def owner_for_name(name: str) -> str:
    """Spread questions over many owners, so that few are checked again after an edit."""
    return PROJECT + name[-2:]


class Memo:
    def __init__(self) -> None:
        self.round = 0
        self.reader = PROJECT  # The file on whose behalf questions are being asked.
        self.budget = BUDGET
        self.lowest = BUDGET  # The least budget that the open question has needed; -1: ran out.
        self.provisional = False  # Whether it has consulted what earlier rounds learned.
        self.answers: dict[Question, Answer] = {}
        self._cut_short: dict[tuple[Question, int], Answer] = {}
        self._expired: list[tuple[Asked, Answer]] = []

    def answer(self, question: Question) -> Answer:
        """Work out an answer that `answers` does not hold for the present budget."""
        budget, name, owner = self.budget, question[0], question[1]
        if budget == 0:
            return _FALLBACKS[name], 1, False, []
        if known := self._cut_short.get((question, budget)):
            return known
        outer = self.reader, self.lowest, self.provisional
        self.reader, self.provisional = owner, False
        self.budget = self.lowest = budget - 1
        value = _QUERIES[name](self, *question[1:])
        answer: Answer = value, budget - self.lowest, self.provisional, []
        if self.lowest < 0:
            self._cut_short[question, budget] = answer
        else:
            self.answers[question] = answer
        self.budget = budget
        self.reader, self.lowest, self.provisional = outer
        return answer

    def ask_again(self, question: Question, budget: int) -> Answer:
        """Repeat a question of an earlier run."""
        self.budget = budget
        known = self.answers.get(question)
        answer = known if known and known[_HEIGHT] <= budget else self.answer(question)
        self.budget = BUDGET
        return answer

    def next_round(self) -> None:
        for question in _provisional(self.answers):
            self._expire(question, BUDGET, self.answers.pop(question))
        for question, budget in _provisional(self._cut_short):
            self._expire(question, budget, self._cut_short.pop((question, budget)))
        self.round += 1

    def _expire(self, question: Question, budget: int, answer: Answer) -> None:
        if answer[_READERS]:
            self._expired.append(((question, budget, self.round), answer))

    @property
    def size(self) -> int:
        return len(self.answers) + len(self._cut_short) + len(self._expired)

    def history(self) -> Iterator[tuple[Asked, Answer]]:
        """Yield every answer that another file has read, since the last `forget`."""
        yield from self._expired
        for question, answer in self.answers.items():
            if answer[_READERS]:
                yield (question, BUDGET, self._round_of(answer)), answer
        for (question, budget), answer in self._cut_short.items():
            if answer[_READERS]:
                yield (question, budget, self._round_of(answer)), answer

    def forget(self) -> None:
        """Free every answer. One that is needed again comes out the same. None may be open."""
        self.answers, self._cut_short, self._expired = {}, {}, []

    def _round_of(self, answer: Answer) -> int:
        return self.round if answer[_IS_PROVISIONAL] else ANY_ROUND


def _provisional(answers: dict[Any, Answer]) -> list[Any]:
    return [key for key, answer in answers.items() if answer[_IS_PROVISIONAL]]


def query_or(fallback: Any) -> Callable[[Memoised], Memoised]:
    """Make a `query` that has another answer than `()` when the budget has run out."""
    return lambda function: query(function, fallback)


def query(function: Memoised, fallback: Any = (), name: str = "") -> Memoised:
    """Memoise `function(engine, path, ...)`, and record which files use its answer.

    The function may read the code of the file at `path` only: it learns of other files through
    other queries. It takes and returns builtin values and tuples of records. Its callers must
    accept `()`, which is the answer when the budget has run out.
    """
    name = name or function.__name__
    if _QUERIES.setdefault(name, function).__module__ != function.__module__:
        raise ValueError(f"two queries are called {name}")
    _FALLBACKS[name] = fallback

    @wraps(function)
    def ask(memo: Memo, *arguments: Any) -> Any:
        question = (name,) + arguments  # noqa: RUF005 (unpacking builds a list first)
        answer = memo.answers.get(question)
        if answer is None or answer[_HEIGHT] > memo.budget:
            answer = memo.answer(question)
        value, height, provisional, readers = answer
        if memo.budget - height < memo.lowest:
            memo.lowest = memo.budget - height
        if provisional:
            memo.provisional = True
        reader = memo.reader
        if reader != arguments[0] and (not readers or readers[-1] != reader):
            readers.append(reader)
        return value

    return cast(Memoised, ask)
