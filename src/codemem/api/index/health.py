"""What `doctor` needs beyond the public operations, which mend a damaged cache without a word."""

from codemem.api.core import Operations, operation
from codemem.schema.errors import DamagedCacheError
from codemem.sync.need import NOTHING


class Health(Operations):
    @operation
    def catalog_is_sound(self) -> bool:
        try:
            return self._core.view(NOTHING).catalog.database.is_sound()
        except DamagedCacheError:
            return False

    @operation
    def discard_cache(self) -> None:
        self._core.freshness.discard_cache()
