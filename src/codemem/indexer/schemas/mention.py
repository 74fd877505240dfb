"""A place where a schema's name is spelled, as its language sees it."""

from collections.abc import Iterator
from typing import Literal, Protocol

Meaning = Literal["no", "maybe", "likely"]


class Mention(Protocol):
    path: str
    word: str  # As it is spelled there.
    before: str  # On its line.
    after: str
    is_in_same_language: bool

    @property
    def is_text(self) -> bool:
        """It is in a string, or in a file that is not a program."""

    @property
    def file_text(self) -> str:
        """In lower case."""

    def passages(self) -> Iterator[str]:
        """Yield the string or paragraph that holds it, and then its function or file."""
