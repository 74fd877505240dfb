"""The known frameworks. Each is one module with a `FRAMEWORK`, which its family registers."""

import re
from collections.abc import Iterable
from importlib.util import resolve_name

from codemem.indexer.family import Family


def frameworks_shown(family: Family, imports: Iterable[str]) -> list[str]:
    """Return the module of each framework that a file with these imports uses."""
    listed = "\n".join(imports) + "\n"
    return [
        resolve_name(known.module, __name__)
        for known in family.frameworks
        if re.search(rf"(?m)^(?:{known.imports})[./\n]", listed)
    ]
