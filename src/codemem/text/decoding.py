"""Reads text as editors really save it."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from codemem.schema.errors import CodememError

# Those that code is found in. Given all that it knows, the library errs more on a few words.
_ENCODINGS = (
    *("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251", "cp1252", "cp1253"),
    *("cp1255", "cp1256", "cp874", "koi8-r", "gb18030", "big5", "cp932", "euc_jp", "cp949"),
)
_FOREIGN_WORDS = rb"[\x80-\xff]{3}"  # A Western accent stands alone, and tells too little.
_CONTROLS = "".join(map(chr, (*range(9), *range(14, 27))))
_MOST_CONTROLS = 0.02  # Of a text. Compressed data has over 0.03.


def decode(raw: bytes) -> str:
    """Return text with LF line ends."""
    try:
        text = raw.decode(_detected(raw) if _is_wide(raw) else "utf-8")
    except UnicodeError:
        text = raw.decode(_detected(raw), errors="backslashreplace")
    return _with_lf(text.removeprefix("\ufeff"))


def is_binary(text: str) -> bool:
    """Text may hold a stray NUL, as a test's string does. Binary is full of control characters."""
    return "\0" in text and sum(map(text.count, _CONTROLS)) > _MOST_CONTROLS * len(text)


def _is_wide(raw: bytes) -> bool:
    """UTF-16 and UTF-32 have a mark at the start, or zeros beside their line ends."""
    has_zeros = b"\0" in raw and (b"\n\0" in raw or b"\0\n" in raw)  # One byte is quick to seek.
    return has_zeros or raw.startswith((BOM_UTF16_LE, BOM_UTF16_BE))


def _detected(raw: bytes) -> str:
    """In a long file, the code would drown out the few lines that tell."""
    from chardet import detect

    telling = (line for line in raw.splitlines() if re.search(_FOREIGN_WORDS, line))
    sample = raw if _is_wide(raw) else b"\n".join(telling)
    found = detect(
        sample, include_encodings=_ENCODINGS, prefer_superset=True, empty_input_encoding="cp1252"
    )
    return found["encoding"] or "utf-8"


def decode_as_first(raw: bytes) -> str:
    """Return the text that stored anchors were made from, when all else was taken for Western."""
    for encoding in () if b"\0" in raw else ("utf-8-sig", "cp1252", "latin-1"):
        with suppress(UnicodeError):
            return _with_lf(raw.decode(encoding))
    return decode(raw)


def _with_lf(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def read_text(path: Path, largest: int) -> str:
    """Read a file that the user named. It may be a pipe."""
    try:
        with open(path, "rb") as file:
            return read_stream(file, largest)
    except OSError as error:
        raise CodememError(f"{path} cannot be read: {error.strerror}.") from None


def read_stream(stream: BinaryIO, largest: int) -> str:
    return decode(read_bytes(stream, largest))


def read_bytes(stream: BinaryIO, largest: int) -> bytes:
    raw = stream.read(largest + 1)
    if len(raw) > largest:
        raise CodememError(f"The input is larger than {largest // 10**6} MB. Split it.")
    return raw
