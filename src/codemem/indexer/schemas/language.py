"""The base of a schema's language."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from posixpath import basename, commonpath, dirname, splitext
from typing import NamedTuple, cast

from codemem.indexer.language import SourceTree
from codemem.indexer.registry import Dialect, load
from codemem.indexer.schemas.mention import Meaning, Mention
from codemem.indexer.schemas.outline import Outline
from codemem.schema import code
from codemem.schema.code import Definition, Edge, FileFacts, Request, ResolvedFile
from codemem.text.words import is_part_of

READ, AS_TYPE = "read", "annotation"  # Labels of uses.
FILES = "*"


class Offer(NamedTuple):
    path: str
    key: str  # "" for a file, which is offered under its own name and under `FILES`.
    leads_to: str = ""


Offers = Mapping[str, list[Offer]]


class SchemaLanguage:
    # A statement that changes a definition from afar is named by one of these and that name.
    amending_verbs: tuple[str, ...] = ()
    unseen_users = ""  # What may use a definition without spelling its name.

    def outline(self, source: bytes) -> Outline:
        raise NotImplementedError

    def targets(self, path: str, wanted: Sequence[str], offers: Offers) -> list[Offer]:
        """Return what a use in a file leads to."""
        raise NotImplementedError

    def meaning(self, definition: Definition, mention: Mention) -> Meaning:
        """Say whether a spelling that has no edge means a definition."""
        raise NotImplementedError

    def other_names(self, definition: Definition) -> list[str]:
        """Return what else other languages call it, in any casing."""
        return []

    def amends(self, statement: bytes, member: str) -> bool:
        """Say whether a statement about a definition changes it, or else the member if given."""
        return False

    def is_amendment(self, definition: Definition) -> bool:
        verb, _, name = definition.name.partition(" ")
        return bool(name) and verb in self.amending_verbs

    def extract(self, source: bytes) -> FileFacts:
        return self.outline(source).facts()

    def is_test(self, path: str) -> bool:
        return not {"test", "tests", "testdata", "__tests__"}.isdisjoint(path.split("/"))

    def resolve(self, tree: SourceTree) -> Iterator[tuple[str, ResolvedFile]]:
        """It is only a look-up for each use, so nothing is kept from one run to the next."""
        offers, uses = defaultdict(list), {}
        for path in tree.languages:
            offered, uses[path] = tree.facts(path).code
            for name, key, leads_to in (*offered, (basename(path), "", ""), (FILES, "", "")):
                for under in (name, in_folder(dirname(path), name)):
                    offers[under].append(Offer(path, key, leads_to))
        for path in tree.shard:
            module = splitext(path)[0].replace("/", ".")
            edges = sorted(self._edges(path, uses[path], offers))
            requests = [
                Request(source, wanted[0], label, line)
                for source, wanted, label, lines in uses[path]
                for line in (lines if label == code.REQUEST else ())
            ]
            yield path, ResolvedFile(module, module, edges, {}, requests=requests)

    def _edges(
        self, path: str, uses: Iterable[tuple[str, Sequence[str], str, list[int]]], offers: Offers
    ) -> Iterator[Edge]:
        lines_of: dict[tuple[str, str, str, str], set[int]] = defaultdict(set)
        for source, wanted, label, lines in uses:
            for target in self.targets(path, wanted, offers) if label != code.REQUEST else ():
                is_own = target.key == source or (label == READ and is_part_of(target.key, source))
                if not (source and target.path == path and is_own):
                    lines_of[source, target.path, target.key, label].update(lines)
        for (source, other, key, label), used_on in lines_of.items():
            if key:
                yield Edge(code.USES, source, other, key, label, tuple(sorted(used_on)))
            else:
                yield Edge(code.IMPORTS, "", other, "", "module")


def schema_language(dialect: Dialect | None) -> SchemaLanguage | None:
    return cast(SchemaLanguage, load(dialect)) if dialect and dialect.is_schema else None


def in_folder(folder: str, name: str) -> str:
    """Return the name under which only one folder's offers are found."""
    return f"{folder}/{name}"


def nearest(path: str, offers: Sequence[Offer]) -> list[Offer]:
    """A project may hold a schema once for each database or service, each in a folder."""
    if len(offers) < 2:
        return list(offers)
    shared = [len(commonpath((path, each.path))) for each in offers]
    most = max(shared)
    return [each for each, length in zip(offers, shared, strict=True) if length == most]
