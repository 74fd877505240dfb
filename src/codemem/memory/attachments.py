"""What a memory can carry: pictures and text. The bytes decide which, and never the name."""

import re
from collections.abc import Container
from itertools import count
from pathlib import PurePosixPath

from codemem.memory.ids import derived_id, file_name
from codemem.schema.errors import CodememError
from codemem.schema.memory import TEXT, Attached
from codemem.workspace.text_files import as_text

LARGEST_PICTURE = 5_000_000
LARGEST_TEXT = 1_000_000
MOST_ATTACHMENTS = 20
_LONGEST_NAME = 100
# Not SVG, which is a page that can hold scripts. It is kept as text.
_PICTURES = {
    "image/png": rb"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "image/jpeg": rb"\xff\xd8\xff[^\0]{1,300}\0",
    "image/gif": rb"GIF8[79]a[^\0]{0,800}\0",
    "image/webp": rb"(?s)RIFF.{3}\0WEBPVP8",
}
# Colours, titles and the like, then any other character that a terminal obeys.
_ESCAPES = r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(?:\a|\x1b\\)|[ -/]*[0-~])"
_CONTROLS = "[\0-\b\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"


def check_attached(path: str, raw: bytes) -> Attached:
    """Return a file as it is kept: a picture as it is, and text as plain UTF-8."""
    name = _plain_name(path)
    if len(raw) > LARGEST_PICTURE:
        raise _too_large(name)
    for media_type, start in _PICTURES.items():
        if re.match(start, raw):
            return Attached(name, media_type, raw)
    if not raw:
        raise CodememError(f"{name} is empty, so it cannot be attached.")
    if not (text := re.sub(f"{_ESCAPES}|{_CONTROLS}", "", as_text(raw))):
        raise CodememError(f"{name} is neither text nor a PNG, JPEG, GIF or WebP picture.")
    if len(data := text.encode(errors="replace")) > LARGEST_TEXT:
        raise _too_large(name)
    return Attached(name, TEXT, data)


def stored_name(attached: Attached, memory_id: str) -> str:
    """Return a name that other content never gets, so that no branch or edit overwrites a file.

    Text ends in `.txt`: nothing runs that or reads it as a memory, and git seldom ignores it.
    """
    mark = derived_id(memory_id, attached.name, attached.data.hex())
    suffix = ".txt" if attached.type == TEXT else "." + attached.type.removeprefix("image/")
    return file_name(PurePosixPath(attached.name).stem, mark, suffix)


def free_name(name: str, taken: Container[str]) -> str:
    """A second `out.log` becomes `out-2.log`."""
    path = PurePosixPath(name)
    numbered = (f"{path.stem}-{number}{path.suffix}" for number in count(2))
    return next(each for each in numbered if each not in taken) if name in taken else name


def _plain_name(path: str) -> str:
    last = re.split(r"[/\\]", path)[-1]
    name = "".join(each if each.isprintable() else " " for each in last)
    return name[-_LONGEST_NAME:].strip() if name.strip(". ") else "attachment"


def _too_large(name: str) -> CodememError:
    return CodememError(
        f"{name} is too large to attach. The limit is {LARGEST_PICTURE // 10**6} MB for a picture "
        f"and {LARGEST_TEXT // 10**6} MB for text, so keep the part that matters."
    )
