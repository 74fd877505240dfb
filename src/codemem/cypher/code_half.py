"""A copy of the last snapshot as it was before its memories were loaded.

Memories change far more often than code, and take a fraction of the time to load.
"""

import gzip
import shutil
import zlib
from hashlib import blake2b
from pathlib import Path

# Kuzu takes megabytes for each table, however few its rows. A larger database is mostly data.
_LARGEST_COMPRESSED = 32_000_000


class CodeHalf:
    """`inputs` must differ whenever the code's rows would. Its user holds the build lock."""

    def __init__(self, folder: Path, inputs: str) -> None:
        self._kept = folder / f"code-{blake2b(inputs.encode(), digest_size=8).hexdigest()}.gz"

    def restore(self, database: Path) -> bool:
        """Start a database from the copy. Any copy that is outdated or damaged is removed."""
        try:
            with gzip.open(self._kept) as packed, open(database, "wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
                if unpacked.tell():
                    return True
        except (OSError, EOFError, zlib.error):
            pass
        for path in (database, *self._kept.parent.glob("code-*")):
            path.unlink(missing_ok=True)
        return False

    def keep(self, copy: Path) -> None:
        copy.replace(self._kept)


def pack_copy(database: str, copy: str) -> None:
    """The format's checksum tells of damage, also where nothing is compressed."""
    level = int(Path(database).stat().st_size <= _LARGEST_COMPRESSED)
    with open(database, "rb") as unpacked, gzip.open(copy, "wb", level) as packed:
        shutil.copyfileobj(unpacked, packed)
