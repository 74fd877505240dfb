"""What a piece of linking depended on, so that only a change to that repeats it."""

from codemem.store.catalog_tables.link_rows import AWAITS_SCAN, WANTS_SCAN


class Lookups:
    """A file's path is watched for any change to it. A name, a file name or a folder is watched
    for one that comes or goes.
    """

    def __init__(self) -> None:
        self.watches: set[str] = set()
        # The stamps of paths that a scan does not list: ignored files, or those that are gone.
        self.unlisted: dict[str, int] = {}
        self.wants_scan = False  # Whether a scan would improve the answer, and is worth making.
        self.awaits_scan = False  # The same, where it can wait for whoever scans next.

    @property
    def when_to_repeat(self) -> int | None:
        """Return the answer's place in the queue of links, or None if it is settled."""
        return WANTS_SCAN if self.wants_scan else AWAITS_SCAN if self.awaits_scan else None
