"""The known frameworks. Each is one module with a `FRAMEWORK`, which its family registers."""

import re
from collections.abc import Iterable
from importlib.util import resolve_name

from codemem.indexer.registry import FAMILIES


def frameworks_shown(family: str, imports: Iterable[str]) -> list[str]:
    """Return the module of each framework that a file with these imports uses."""
    listed = "\n".join(imports) + "\n"
    return [
        resolve_name(known.module, __name__)
        for known in FAMILIES[family].frameworks
        if re.search(rf"(?m)^(?:{known.imports})[./\n]", listed)
    ]
