"""Ranks the files that are not source: docs, settings, styles, and code in other languages."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from codemem.indexer.terms import terms_of
from codemem.search.corpus import Index
from codemem.search.lines import terms_by_line
from codemem.search.question import Question
from codemem.search.topic import telling_terms
from codemem.search.weights import FOR_QUESTIONS
from codemem.search.wording import Wording
from codemem.workspace.root import Workspace
from codemem.workspace.text_files import text_of

_MOST_READ, _MOST_READ_FOR_WHOLE = 100, 10
_LEAST_SHARE = 0.5
_TERMS_ENOUGH = 4  # Of a long question, in one line.


class TextHit(NamedTuple):
    path: str
    terms: list[str]  # Those of the question that it holds, the rarest first.


class TextRanking:
    """A long text has any few words somewhere, so it must have them together: in one line."""

    def __init__(self, question: Question, index: Index, workspace: Workspace) -> None:
        self._index, self._workspace = index, workspace
        self._wording = Wording(question, index)

    def with_whole(self, is_wanted: Callable[[str], bool]) -> Iterator[TextHit]:
        """Yield the texts that have all the question's words in one line, the best first."""
        having_all = self._wording.holders_of_all()
        ranked = filter(having_all.__contains__, self._ranked(is_wanted) if having_all else ())
        for number in list(ranked)[:_MOST_READ_FOR_WHOLE]:
            if any(len(terms) == len(self._wording.held) for terms in self._lines(number)):
                yield self._hit(number)

    def relevant(self, is_wanted: Callable[[str], bool]) -> Iterator[TextHit]:
        """Yield those that have much of it in one line and their own name."""
        telling = telling_terms(self._wording)
        for number in self._ranked(is_wanted)[:_MOST_READ]:
            name = self._index.paths[number].rpartition("/")[2]
            in_name = telling.intersection(terms_of(name.encode()))
            if self._is_enough(in_name.union(self._wording.terms_in(number)), telling) and any(
                self._is_enough(in_name | terms, telling) for terms in (set(), *self._lines(number))
            ):
                yield self._hit(number)

    def _is_enough(self, terms: set[str], telling: set[str]) -> bool:
        count = len(terms & telling)
        is_much = self._wording.share_of(sorted(terms)) >= _LEAST_SHARE or count >= _TERMS_ENOUGH
        return count == len(telling) or (count >= 2 and is_much)

    def _ranked(self, is_wanted: Callable[[str], bool]) -> list[int]:
        wording, paths = self._wording, self._index.paths
        texts, names, file_names = wording.of_texts(), wording.of_names(), wording.of_file_names()

        def score(number: int) -> float:
            by_name = FOR_QUESTIONS.file_name * file_names.get(paths[number], 0)
            return (FOR_QUESTIONS.text + FOR_QUESTIONS.file) * texts.get(number, 0) + by_name

        wanted = (n for n in {*texts, *names} if self._index.lengths[n] and is_wanted(paths[n]))
        return sorted(wanted, key=lambda number: (-score(number), paths[number]))

    def _lines(self, number: int) -> list[set[str]]:
        lines = text_of(self._workspace, self._index.paths[number]).decode().split("\n")
        return list(terms_by_line(enumerate(lines), self._wording.terms_in(number)).values())

    def _hit(self, number: int) -> TextHit:
        return TextHit(self._index.paths[number], self._wording.terms_in(number))
