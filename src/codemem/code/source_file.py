"""One version of a source file: on disk now, or in a commit."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from codemem.code import fingerprints
from codemem.code.memos import Memos
from codemem.code.sketches import Features, code_features
from codemem.indexer.recognising import recognise
from codemem.indexer.registry import Dialect
from codemem.indexer.source import (
    UnreadableSourceError,
    blotted_source,
    content_digest,
    facts_of,
    normalise,
    shown_source,
)
from codemem.schema.code import Definition, FileFacts
from codemem.store.catalog import LANGUAGES

UNMODIFIED = "0"
_MARK_LENGTH = 6


class SourceFile:
    def __init__(
        self, path: str, dialect: Dialect, source: bytes, memos: Memos, raw: bytes = b""
    ) -> None:
        self.path = path
        self.dialect = dialect
        self.source = source
        self.digest = content_digest(dialect, source)
        self._memos, self._raw = memos, raw
        self._features: dict[str, Features] = {}
        self._identities: dict[str, str] = {}

    @staticmethod
    def of(path: str, raw: bytes | None, memos: Memos) -> "SourceFile | None":
        dialect = recognise(path, raw or b"", memos.catalog.note(LANGUAGES, {}))
        try:
            return (
                SourceFile(path, dialect, normalise(raw, dialect), memos, raw)
                if dialect and raw is not None
                else None
            )
        except UnreadableSourceError:
            return None

    @cached_property
    def definitions(self) -> list[Definition]:
        files = self._memos.catalog.files
        if files.has_facts(self.digest):
            return files.outline(self.digest).definitions
        rows = self._memos.once(
            f"outline {self.digest}", lambda: [*map(tuple, self.facts.definitions)]
        )
        return list(map(Definition._make, rows))

    @cached_property
    def fields(self) -> Sequence[Definition]:
        files = self._memos.catalog.files
        if files.has_facts(self.digest):
            return files.outline(self.digest).fields
        rows = self._memos.once(f"fields {self.digest}", lambda: [*map(tuple, self.facts.fields)])
        return list(map(Definition._make, rows))

    @cached_property
    def problem(self) -> str:
        """Why part of it could not be read, or ""."""
        files = self._memos.catalog.files
        return (files.outline(self.digest) if files.has_facts(self.digest) else self.facts).problem

    @cached_property
    def by_symbol(self) -> dict[str, list[Definition]]:
        found: dict[str, list[Definition]] = {}
        for definition in self.definitions:
            found.setdefault(definition.symbol, []).append(definition)
        return found

    @cached_property
    def first_definition_byte(self) -> int:
        return min((definition.start_byte for definition in self.definitions), default=0)

    @cached_property
    def neighbours(self) -> dict[str, tuple[str, str]]:
        """The names before and after each definition, among those with the same parent."""
        families: dict[int, list[Definition]] = {}
        for definition in self.definitions:
            families.setdefault(definition.parent, []).append(definition)
        found: dict[str, tuple[str, str]] = {}
        for family in families.values():
            names = ["", *(definition.name for definition in family), ""]
            found |= {one.key: (names[at], names[at + 2]) for at, one in enumerate(family)}
        return found

    def definition(self, key: str) -> Definition | None:
        return self._by_key.get(key)

    @cached_property
    def _by_key(self) -> dict[str, Definition]:
        return {definition.key: definition for definition in self.definitions}

    @cached_property
    def _fields_by_key(self) -> dict[str, Definition]:
        return {field.key: field for field in self.fields}

    def named(self, key: str) -> Definition | None:
        """Return the definition or field with a key."""
        return self.definition(key) or self._fields_by_key.get(key)

    def with_symbol(self, symbol: str) -> list[Definition]:
        return self.by_symbol.get(symbol) or [one for one in self.fields if one.symbol == symbol]

    def features(self, definition: Definition) -> Features:
        if definition.key not in self._features:
            safe = blotted_source(self.dialect, self.text(definition))
            features = code_features(safe, self.dialect.language, definition.name)
            self._features[definition.key] = features
        return self._features[definition.key]

    @cached_property
    def shown_lines(self) -> list[str]:
        """The source without its secrets. Line 1 is at index 0."""
        files = self._memos.catalog.files
        may_hold = not files.has_facts(self.digest) or files.outline(self.digest).may_hold_secrets
        return shown_source(self.dialect, self.source, may_hold).split("\n")

    def text(self, definition: Definition) -> bytes:
        return self.source[definition.start_byte : definition.end_byte]

    def hashes(self, definition: Definition, old_names: Mapping[str, str] = {}) -> list[str]:
        """Return a definition's hash, and then others that an anchor may have for it.

        Those are from before it was renamed, and from before anchors left out secrets.
        """

        def compute() -> list[str]:
            forms = self.normal_forms(definition, self.definitions)
            return [
                hash for form in forms for hash in fingerprints.under_old_names(form, old_names)
            ]

        return self._memos.once(f"hashes {self._identity(definition)} {old_names!a}", compute)

    def _identity(self, definition: Definition) -> str:
        """Return a text that changes with all that a definition's hashes depend on."""
        if definition.key not in self._identities:
            content = content_digest(self.dialect, self.text(definition))
            self._identities[definition.key] = f"{content} {definition.kind}"
        return self._identities[definition.key]

    def whole_hashes(self, definition: Definition) -> list[str]:
        """Return what an anchor's `whole_hash` may be. Early anchors know of no modifiers."""
        hashes, mark = self.hashes(definition), self.modifiers_mark(definition)
        return [*(hash + mark for hash in hashes), *hashes]

    def modifiers_mark(self, definition: Definition) -> str:
        """It holds neither the definition's name nor its owners', so that they can be renamed."""

        def compute() -> str:
            names = definition.symbol.encode().split(b".")
            found = (token for tokens, _ in self.modifiers(definition) for token in tokens)
            tokens = [b"_" if token in names else token for token in found]
            return fingerprints.of_definition([tokens])[:_MARK_LENGTH] if tokens else UNMODIFIED

        name = f"modifiers {self.digest} {definition.kind} {definition.key}"
        return self._memos.once(name, compute)

    def modifiers(self, definition: Definition) -> list[tuple[list[bytes], range]]:
        """Return the tokens and lines of what else bears on it, with only a check of secrets."""
        from codemem.indexer.normal_form.modifiers import modifiers_of

        if not (whole := modifiers_of(self.dialect, self.source, definition, self.definitions)):
            return []
        safe = modifiers_of(self.dialect, self._blotted, definition, self.definitions)
        if safe != whole:
            forms = ([modifier.tokens for modifier in each] or [[]] for each in (safe, whole))
            checked = fingerprints.with_check(*forms)
            safe = [m._replace(tokens=t) for m, t in zip(safe or whole, checked, strict=False)]
        return [(tokens, self._lines_of(*span)) for tokens, span in safe]

    def among_modifiers(self, definition: Definition, own: str) -> str:
        """Put the lines of its modifiers above and below a definition's text, to be shown."""
        numbers = sorted({number for _, lines in self.modifiers(definition) for number in lines})
        above = [self.shown_lines[n - 1].strip() for n in numbers if n < definition.first_line]
        below = [self.shown_lines[n - 1] for n in numbers if n > definition.last_line]
        return "\n".join([*above, own, *below])

    def _lines_of(self, start: int, end: int) -> range:
        first = self.source.count(b"\n", 0, start) + 1
        return range(first, first + self.source.count(b"\n", start, end - 1) + 1)

    @cached_property
    def _blotted(self) -> bytes:
        return blotted_source(self.dialect, self.source)

    def normal_forms(
        self, definition: Definition, outline: Sequence[Definition] = ()
    ) -> list[fingerprints.NormalForm]:
        """The first holds only a check of its secrets. The last is that of stored anchors."""
        from codemem.indexer.facets.normal_form import NORMAL_FORM
        from codemem.indexer.normal_form.tokens import normal_form

        whole = normal_form(self.dialect, self.source, definition, outline)
        text = self.text(definition)
        first = None if text.isascii() else self._as_first_decoded
        twin = first.named(definition.key) if first else None
        stored = (
            first.normal_forms(twin, first.definitions if outline else ())[-1:]
            if first and twin
            else []
        )
        if not stored and NORMAL_FORM.of_language(self.dialect.language).first:
            stored = [normal_form(self.dialect, self.source, definition, outline, as_first=True)]
        if (safe := blotted_source(self.dialect, text)) == text:
            return [whole, *stored]
        source = self.source[: definition.start_byte] + safe + self.source[definition.end_byte :]
        form = normal_form(self.dialect, source, definition, outline)
        guarded = [] if form == whole else [fingerprints.with_check(form, whole)]
        return [*guarded, whole, *stored]

    @cached_property
    def _as_first_decoded(self) -> "SourceFile | None":
        source = normalise(self._raw, self.dialect, as_first=True) if self._raw else self.source
        return (
            None
            if source == self.source
            else SourceFile(self.path, self.dialect, source, self._memos)
        )

    @cached_property
    def facts(self) -> FileFacts:
        try:
            return facts_of(self.dialect, self.source)
        except Exception:  # The index lists such a file as skipped.
            return FileFacts([], [], "", "", None)


def innermost(definitions: list[Definition], line: int) -> Definition | None:
    """Return the innermost definition at a line; of several named on it, the outermost."""
    around = [d for d in definitions if d.first_line <= line <= d.last_line]
    return next((d for d in around if d.line == line), around[-1] if around else None)
