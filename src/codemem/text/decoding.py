"""Reads text as editors really save it."""

import codecs
from pathlib import Path
from typing import BinaryIO

from codemem.schema.errors import CodememError

_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(raw: bytes, declared: str | None = None) -> str:
    """Return text with LF line ends. What is not Unicode is read as Windows-1252."""
    marked = next((encoding for mark, encoding in _MARKS if raw.startswith(mark)), None)
    for encoding in (marked, _unmarked_utf16(raw), declared, "utf-8", "cp1252"):
        try:
            if encoding:
                text = raw.decode(encoding)
                break
        except (UnicodeError, LookupError):
            continue
    else:
        text = raw.decode("latin-1")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _unmarked_utf16(raw: bytes) -> str | None:
    even, odd = raw[0:64:2], raw[1:64:2]
    if odd and not any(odd) and all(even):
        return "utf-16-le"
    return "utf-16-be" if odd and not any(even) and all(odd) else None


def read_text(path: Path, largest: int) -> str:
    """Read a file that the user named. It may be a pipe."""
    try:
        with open(path, "rb") as file:
            return read_stream(file, largest)
    except OSError as error:
        raise CodememError(f"{path} cannot be read: {error.strerror}.") from None


def read_stream(stream: BinaryIO, largest: int) -> str:
    raw = stream.read(largest + 1)
    if len(raw) > largest:
        raise CodememError(f"The input is larger than {largest // 10**6} MB. Split it.")
    return decode(raw)
