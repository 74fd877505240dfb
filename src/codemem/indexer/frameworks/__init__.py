"""The known frameworks. Each is one module with a `FRAMEWORK`, loaded only if it is used."""

import re
from collections.abc import Iterable

# By family of languages: each module here, and the imports that show it to be in use.
_SIGNS = {
    "python": {"pytest": r"_?pytest(_asyncio)?"},
}
_PATTERNS = {
    family: {name: re.compile(rf"(?:{sign})(?:$|[./])") for name, sign in signs.items()}
    for family, signs in _SIGNS.items()
}


def frameworks_shown(family: str, imports: Iterable[str]) -> list[str]:
    """Return the module of each framework that a file with these imports uses."""
    patterns, distinct = _PATTERNS.get(family, {}), set(imports)
    shown = [name for name, pattern in patterns.items() if any(map(pattern.match, distinct))]
    return [f"{__name__}.{name}" for name in shown]
