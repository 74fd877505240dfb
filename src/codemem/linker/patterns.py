"""Links to the files that a glob matches: to their folder, which can be followed, with the rest."""

from codemem.code.view import ROOT_FOLDER, CodeView
from codemem.linker.links import new_link
from codemem.schema.memory import Place, StoredLink

_EVERYTHING = ("", "/**", "/**/*")


def links_to_patterns(patterns: list[str], code: CodeView) -> tuple[StoredLink, ...]:
    """Patterns are read as git reads those of `.gitignore`."""
    by_place: dict[Place, list[str]] = {}
    for pattern in patterns:
        place, rest = _nearest_place(pattern, code)
        by_place.setdefault(place, []).append(rest)
    return tuple(
        new_link(place, code)._replace(files=() if set(_EVERYTHING) & set(rests) else tuple(rests))
        for place, rests in by_place.items()
    )


def _nearest_place(pattern: str, code: CodeView) -> tuple[Place, str]:
    """Return the longest start of a pattern that is a file or a folder here, and what is left."""
    start = pattern.rstrip("/")
    while start:
        if "*" not in start and (place := code.at_path(start)):
            return place, pattern[len(start) :].rstrip("/")
        start = start.rpartition("/")[0]
    root = code.at_path(ROOT_FOLDER)
    assert root
    return root, pattern
