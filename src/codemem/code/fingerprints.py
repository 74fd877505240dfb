"""Hashes that change when code does, and not when it is only laid out or commented anew."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import BinaryIO

from codemem.text.decoding import decode_as_first
from codemem.text.masking import check_of, without_blots

NormalForm = list[list[bytes]]  # A definition's own tokens, then each method signature's.

MOST_BYTES = 20_000_000  # Of a file, that are read at once.
_LENGTH = 12
_MOST_PLACES_FOR_A_NAME = 4


def of_definition(form: NormalForm) -> str:
    """The order of a class's methods does not count."""
    own, *signatures = (b"\x1f".join(tokens) for tokens in form)
    return _hash(b"\x1e".join([own, *sorted(signatures)]))


def under_old_names(form: NormalForm, old_names: Mapping[str, str]) -> Iterator[str]:
    """Yield the hashes that a definition may have had before it or its owner was renamed."""
    yield of_definition(form)
    old = {now.encode(): then.encode() for now, then in old_names.items() if now != then}
    if not old:
        return
    yield of_definition([[old.get(token, token) for token in tokens] for tokens in form])
    # The new name may also be that of something else that the code has always used.
    own = form[0]
    for at in [at for at, token in enumerate(own) if token in old][:_MOST_PLACES_FOR_A_NAME]:
        yield of_definition([[*own[:at], old[own[at]], *own[at + 1 :]], *form[1:]])


def with_check(blotted: NormalForm, whole: NormalForm) -> NormalForm:
    """Put a mark in the place of each run of blots, and one check of what they hide at the end."""
    secrets = sorted({*chain(*whole)} - {*chain(*blotted)})
    own, *signatures = (
        [without_blots(token.decode(errors="replace")).encode() for token in tokens]
        for tokens in blotted
    )
    return [[*own, check_of(repr(secrets)).encode()], *signatures]


def of_masked(lines: Sequence[str], plain_lines: Sequence[str]) -> str:
    """Hash lines that had their secrets masked, with one check of all those."""
    pairs = zip(lines, plain_lines, strict=True)
    secrets = "\n".join(plain.strip() for line, plain in pairs if line != plain)
    text = "\n".join(lines).rstrip()
    return of_text(text + check_of(secrets) if secrets else text)


def of_content(raw: bytes) -> str:
    """A checkout's line ends and encoding do not count, unless the file is binary."""
    text = decode_as_first(raw)
    return _hash(raw if "\0" in text else text.rstrip().encode(errors="replace"))


def with_rest(hash_of_start: str, rest: BinaryIO) -> str:
    """Add what is too much to decode and mask."""
    pieces = iter(lambda: rest.read(MOST_BYTES), b"")
    return of_text(" ".join([hash_of_start, *map(_hash, pieces)]))


def of_text(text: str) -> str:
    return _hash(text.encode(errors="replace"))


def _hash(data: bytes) -> str:
    from hashlib import sha256

    return sha256(data).hexdigest()[:_LENGTH]
