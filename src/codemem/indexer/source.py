"""Turns a file's bytes into the source that parsers see: UTF-8, LF line ends, no BOM."""

import re
from codecs import BOM_UTF8
from contextlib import suppress

from codemem.indexer.registry import Dialect, from_folder, load
from codemem.schema.code import Definition, FileFacts
from codemem.text.decoding import decode, decode_as_first, is_binary
from codemem.text.hashing import blake2b
from codemem.text.masking import blotted, masked, without_blots

LARGEST_SOURCE = 5_000_000
LONGEST_AVERAGE_LINE = 400
_CODING = re.compile(rb"\A(?:[^\n]*\n)?[ \t\f]*#[^\n]*?coding[:=][ \t]*([-\w.]+)")


class UnreadableSourceError(Exception):
    """The file is not something to parse. The message is the reason shown to users."""


def normalise(raw: bytes, dialect: Dialect | None = None, *, as_first: bool = False) -> bytes:
    """Return the source to parse. Line numbers are those of the file on disk."""
    if len(raw) > LARGEST_SOURCE:
        raise UnreadableSourceError(f"larger than {LARGEST_SOURCE // 10**6} MB")
    if not raw.startswith(BOM_UTF8) and (declared := _CODING.match(raw[:400])):
        with suppress(UnicodeError, LookupError):
            raw = raw.decode(declared[1].decode()).encode()
    text = decode_as_first(raw) if as_first else decode(raw)
    if dialect and dialect.unwrapper:
        try:
            text = from_folder(dialect.family, dialect.unwrapper)(text)
        except ValueError as error:
            raise UnreadableSourceError(str(error)) from None
    if is_binary(text):
        raise UnreadableSourceError("binary content")
    if len(text) > 10_000 and len(text) > LONGEST_AVERAGE_LINE * (text.count("\n") + 1):
        raise UnreadableSourceError("minified or generated: its lines are very long")
    source = text.replace("\0", "\x1a").encode(errors="replace")  # A parser may stop at a NUL.
    return _keep_our_side(source) if b"<<<<<<< " in source else source


def _keep_our_side(source: bytes) -> bytes:
    """Blank the markers and the other side of each merge conflict."""
    kept, inside, ours = [], False, True
    lines = source.split(b"\n")
    last_close = max((n for n, line in enumerate(lines) if line.startswith(b">>>>>>> ")), default=0)
    for number, line in enumerate(lines):
        if line.startswith(b"<<<<<<< ") and number < last_close:
            inside, ours, line = True, True, b""
        elif inside and line.startswith(b">>>>>>> "):
            inside, ours, line = False, True, b""
        elif inside and (line == b"=======" or line.startswith(b"||||||| ")):
            ours = False
        kept.append(line if ours else b"")
    return b"\n".join(kept)


def blotted_source(dialect: Dialect | None, source: bytes) -> bytes:
    if not dialect:
        return blotted(source)
    return blotted(source, is_code=not dialect.is_masked_as_text, strings=dialect.strings)


def masked_source(dialect: Dialect | None, text: str) -> str:
    if not dialect:
        return masked(text, is_code=True)
    return masked(text, is_code=not dialect.is_masked_as_text, strings=dialect.strings)


def shown_source(dialect: Dialect | None, source: bytes, may_hold_secrets: bool) -> str:
    """What its facts say holds only for ASCII: they were read from bytes, and not from letters."""
    text = source.decode(errors="replace")
    return masked_source(dialect, text) if may_hold_secrets or not text.isascii() else text


def facts_of(dialect: Dialect, source: bytes) -> FileFacts:
    """The parser never sees a secret, so none gets into a signature, a route or the catalog."""
    safe = blotted_source(dialect, source)
    facts = load(dialect).extract(safe)
    if safe == source:
        return facts._replace(may_hold_secrets=False)
    return facts._replace(
        definitions=list(map(_fit_to_show, facts.definitions)),
        fields=list(map(_fit_to_show, facts.fields)),
        reminders=[(line, without_blots(text)) for line, text in facts.reminders],
    )


def _fit_to_show(definition: Definition) -> Definition:
    return definition._replace(
        docstring=without_blots(definition.docstring),
        signature=without_blots(definition.signature),
        decorators=tuple(map(without_blots, definition.decorators)),
    )


def content_digest(dialect: Dialect, source: bytes) -> str:
    """Return the key under which a normalised source's facts are cached."""
    reader = f"{dialect.family}.{dialect.reader}\0".encode()
    return blake2b(reader + source, digest_size=12).hexdigest()
