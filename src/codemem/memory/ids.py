"""Memory ids, and the file names made from them."""

import os
import re
import unicodedata

from codemem.text.hashing import blake2b

_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
_LENGTH = 10
_LONGEST_SLUG = 48


def new_id() -> str:
    return _spell(os.urandom(_LENGTH))


def derived_id(*parts: str) -> str:
    """Return the id that these parts always give."""
    return _spell(blake2b("\0".join(parts).encode(errors="replace"), digest_size=_LENGTH).digest())


def file_name(text: str, memory_id: str, suffix: str = ".md") -> str:
    """Return a name that is readable in a diff, and valid on every file system."""
    plain = unicodedata.normalize("NFKD", text[:200]).encode("ascii", "ignore").decode().lower()
    slug = "-".join(re.findall("[a-z0-9]+", plain))
    if len(slug) > _LONGEST_SLUG:
        slug = slug[: _LONGEST_SLUG + 1].rpartition("-")[0]
    return f"{slug or 'memory'}-{memory_id}{suffix}"


def _spell(data: bytes) -> str:
    # Starting with a letter keeps YAML and shells from taking an id for a number.
    return _ALPHABET[10 + data[0] % 22] + "".join(_ALPHABET[byte % 32] for byte in data[1:])
