"""The normal form of a language that is read without a syntax tree."""

from collections.abc import Callable, Iterable, Sequence

from codemem.indexer.normal_form.modifiers import Reader
from codemem.indexer.normal_form.tokens import SLASH_COMMENTS, NormalForm, Span
from codemem.indexer.registry import Dialect
from codemem.indexer.schemas.tokens import COMMENT, Token


class LexedForm(NormalForm):
    def __init__(
        self,
        tokens_of: Callable[[bytes], Iterable[Token]],
        spell: Callable[[Token], str],
        modifiers: Sequence[Reader] = (),
    ) -> None:
        """`spell` gives a token's one form, or "" if it counts for nothing."""
        super().__init__({}, SLASH_COMMENTS, has_hints=False, modifiers=modifiers)
        self._tokens_of, self._spell = tokens_of, spell

    def placed_tokens(self, code: bytes) -> list[tuple[int, bytes]]:
        """Return each with its offset."""
        tokens = (each for each in self._tokens_of(code) if each.kind != COMMENT)
        return [(each.start, word.encode()) for each in tokens if (word := self._spell(each))]

    def tokens(
        self, dialect: Dialect, source: bytes, whole: Span, methods: list[Span]
    ) -> list[list[bytes]]:
        return [[token for _, token in self.placed_tokens(source[slice(*whole)])]]

    def without_comments(self, code: bytes) -> bytes:
        return " ".join(t.text for t in self._tokens_of(code) if t.kind != COMMENT).encode()
