"""Gathers what one file defines, what it offers to others, and what it uses."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate

from codemem.indexer.reminders import find_reminders
from codemem.indexer.schemas.tokens import COMMENT, Token, unbalanced
from codemem.schema.code import FIELD, FUNCTION, Definition, FileFacts
from codemem.text.masking import masked

_COMMENT_MARKS = re.compile(
    r'^[ \t]*(?:--+|#+|//+|/\*+|\*+(?!/)|"+)[ \t]?|[ \t]*(?:\*/|"+)\Z', re.MULTILINE
)
_LONGEST_SIGNATURE = 500


class Outline:
    def __init__(self, source: bytes, comments: Iterable[Token]) -> None:
        self._source = source
        self._line_starts = [0, *accumulate(len(line) + 1 for line in source.split(b"\n"))]
        self._comments = list(comments)
        self._comments_above = {
            self.line(each.end - 1) + 1: each for each in self._comments if self._starts_line(each)
        }
        self._definitions: list[Definition] = []
        self._fields: list[Definition] = []
        self._indexes: dict[str, int] = {}
        self._seen: Counter[str] = Counter()
        self._offers: list[tuple[str, str, str]] = []
        self._uses: dict[tuple[str, tuple[str, ...], str], set[int]] = {}
        self.namespace = ""
        self.error: Token | None = None

    @staticmethod
    def of_tokens(source: bytes, every: Iterable[Token]) -> tuple["Outline", list[Token]]:
        """Return an empty one, and the tokens that are no comments."""
        every = list(every)
        tokens = [each for each in every if each.kind != COMMENT]
        outline = Outline(source, (each for each in every if each.kind == COMMENT))
        outline.error = unbalanced(tokens)
        return outline, tokens

    def line(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def define(
        self,
        kind: str,
        symbol: str,
        tokens: Sequence[Token],
        name: Token,
        parent: Definition | None = None,
        *,
        flags: int = 0,
        heading: Sequence[Token] = (),
    ) -> Definition:
        """It runs from the first of the tokens to the last. A function's heading is shown."""
        self._seen[symbol] += 1
        start, end = tokens[0].start, tokens[-1].end
        signature = self._source[heading[0].start : heading[-1].end] if heading else b""
        definition = Definition(
            kind=kind,
            name=symbol.rpartition(".")[2],
            symbol=symbol,
            key=symbol if self._seen[symbol] == 1 else f"{symbol}#{self._seen[symbol]}",
            parent=self._indexes[parent.key] if parent else -1,
            line=self.line(name.start),
            first_line=self.line(start),
            last_line=self.line(end - 1),
            start_byte=start,
            end_byte=end,
            flags=flags,
            docstring=self._doc_of(tokens[0]),
            signature=" ".join(signature.decode(errors="replace").split())[:_LONGEST_SIGNATURE],
            complexity=1 if kind == FUNCTION else 0,
        )
        if kind == FIELD:
            self._fields.append(definition)
        else:
            self._indexes[definition.key] = len(self._definitions)
            self._definitions.append(definition)
        return definition

    def offer(self, name: str, definition: Definition, leads_to: str = "") -> None:
        """Let uses find a definition under a name. `leads_to` may be a field's type, say."""
        self._offers.append((name, definition.key, leads_to))

    def use(self, user: Definition | None, wanted: Iterable[str], label: str, at: Token) -> None:
        """What the names in `wanted` stand for is up to the language's `targets`."""
        key = user.key if user else "", tuple(wanted), label
        self._uses.setdefault(key, set()).add(self.line(at.start))

    def facts(self) -> FileFacts:
        comments = ((self.line(each.start), _plain(each)) for each in self._comments)
        problem = f"syntax error at line {self.line(self.error.start)}" if self.error else ""
        code = self._offers, [(*use, sorted(lines)) for use, lines in self._uses.items()]
        reminders = find_reminders(comments)
        return FileFacts(self._definitions, reminders, self.namespace, problem, code, self._fields)

    def _starts_line(self, token: Token) -> bool:
        return not self._source[self._line_starts[self.line(token.start) - 1] : token.start].strip()

    def _doc_of(self, first: Token) -> str:
        above = []
        line = self.line(first.start)
        while comment := self._comments_above.get(line):
            above.append(_plain(comment))
            line = self.line(comment.start)
        return "\n".join(reversed(above)).strip() if above and self._starts_line(first) else ""


def _plain(comment: Token) -> str:
    """Blotting does not know every language's comments, so they are masked as prose is."""
    return masked(_COMMENT_MARKS.sub("", comment.text))
