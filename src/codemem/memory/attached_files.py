"""Finds and reads the files of attachments. Whoever wrote the memory chose their names."""

import os
import re
import stat
from contextlib import suppress
from pathlib import Path

from codemem.memory.attachments import LARGEST_PICTURE, check_attached
from codemem.schema.errors import CodememError, NotFoundError
from codemem.schema.memory import TEXT, Attached, Record
from codemem.schema.results import Attachment

_STORED_NAME = r"(?a)\w[\w.-]{0,200}\.(png|jpe?g|gif|webp|txt)"


def size_of(folder: str | Path, file: str) -> int | None:
    """Return None for anything but a regular file that is right in the folder."""
    if folder and re.fullmatch(_STORED_NAME, file) and not os.path.islink(folder):
        with suppress(OSError):
            found = os.lstat(os.path.join(folder, file))
            return found.st_size if stat.S_ISREG(found.st_mode) else None
    return None


def bytes_of(folder: str | Path, file: str) -> bytes | None:
    size = size_of(folder, file)
    return None if size is None or size > LARGEST_PICTURE else Path(folder, file).read_bytes()


def missing_files(record: Record) -> dict[str, str]:
    """Return those of a record's attachments whose files are not there."""
    files = record.attachments.items()
    return {name: file for name, file in files if size_of(record.attached_in, file) is None}


def read_attached(record: Record, name: str) -> Attached:
    """The file is checked again, since it may have come by git or been changed by hand."""
    if (raw := bytes_of(record.attached_in, file_of(record, name))) is None:
        raise NotFoundError(f"The file of {name}, in memory {record.id}, is missing or too large.")
    return check_attached(name, raw)


def read_all_attached(record: Record) -> tuple[list[Attached], list[str]]:
    """Return the attachments that can be read, and what is wrong with each of the others."""
    found, problems = [], []
    for name in record.attachments:
        try:
            found.append(read_attached(record, name))
        except CodememError as error:
            problems.append(str(error))
    return found, problems


def file_of(record: Record, name: str) -> str:
    if name not in record.attachments:
        names = ", ".join(record.attachments) or "none"
        raise NotFoundError(f"Memory {record.id} has no attachment {name!r}. It has: {names}.")
    return record.attachments[name]


def described(record: Record) -> list[Attachment]:
    attachments = []
    for name, file in record.attachments.items():
        size = size_of(record.attached_in, file)
        path = None if size is None else os.path.join(record.attached_in, file)
        attachments.append(Attachment(name=name, type=_type_of(file), size=size, path=path))
    return attachments


def _type_of(file: str) -> str:
    suffix = found[1] if (found := re.fullmatch(_STORED_NAME, file)) else "txt"
    return TEXT if suffix == "txt" else f"image/{suffix.replace('jpg', 'jpeg')}"
