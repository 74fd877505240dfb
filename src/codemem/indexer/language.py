"""What a language gives the indexer, and what it may ask of the project."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, Protocol

from tree_sitter import Tree

from codemem.schema.code import FileFacts, ResolvedFile


class SourceTree(Protocol):
    """The files of one language family, as a resolver sees them."""

    @property
    def languages(self) -> Mapping[str, str]:
        """The language of each indexed file of the family, by path, in path order."""

    @property
    def shard(self) -> Collection[str]:
        """The files to resolve when there are no notes. Other processes take the rest."""

    @property
    def manifests(self) -> Mapping[str, str]:
        """The text of each file that matches the family's `manifests` patterns, by path."""

    @property
    def changed(self) -> Collection[str] | None:
        """The files edited, added or removed since the notes were written. None: no notes."""

    @property
    def has_borders(self) -> bool:
        """Whether to write down what each file takes from other projects, and offers them."""

    @property
    def paths_differ(self) -> bool:
        """Whether files were added or removed since then."""

    def drop_notes(self) -> None:
        """Start afresh, as happens by itself when a manifest changes."""

    def notes(self, name: str) -> list[Any]:
        """Return what the last run to use a name kept under it, in every shard."""

    def set_note(self, name: str, value: Any) -> None:
        """Keep builtin values for the next run."""

    def add_note(self, name: str, value: Any) -> None:
        """The same, beside what this run has already kept under the name."""

    def exchange(self, value: Any) -> list[Any]:
        """Wait until every shard of this run gives a value, and return those of the others."""

    def facts(self, path: str) -> FileFacts:
        """Load one file's `code`, `namespace` and `spans`."""


class Language(Protocol):
    """What `Dialect.reader` leads to."""

    def parse(self, source: bytes) -> Tree:
        """Parse normalised source. A schema whose normal form is lexed is never asked to."""

    def extract(self, source: bytes) -> FileFacts:
        """Read a file's facts from its normalised source alone."""

    def is_test(self, path: str) -> bool:
        """Say whether the language's habits make this a test file."""

    def resolve(self, tree: SourceTree) -> Iterator[tuple[str, ResolvedFile]]:
        """Yield files with their edges. The result ignores iteration order.

        A file may be left out if the tree's notes show that its edges are as they were. New notes
        are kept before the first file is yielded.
        """
