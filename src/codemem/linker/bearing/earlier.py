"""Definitions as they were when a link was anchored. Git is asked once, and its answer is kept."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from codemem.code.view import CodeView
from codemem.git.versions import depth_token
from codemem.linker.anchor_text import Anchor
from codemem.linker.bearing.tokenised import Line, Version, of_definition
from codemem.schema.targets import Target
from codemem.store.catalog_tables.link_rows import ANY_CHANGE


class Earlier(NamedTuple):
    commit: str
    version: Version


def search_history(
    targets: Sequence[Target], anchor: Anchor, is_anchored: Callable[[str], bool], code: CodeView
) -> Earlier | None:
    """Return the version whose hash the anchor knows, from any of the places it may have been."""

    def search() -> Any:
        found = (one for target in targets for one in _matching(target, anchor, is_anchored, code))
        return next(found, ())

    name = f"earlier {' '.join(map(str, targets))} {anchor}"
    found = code.memos.get(name) or code.memos.once(f"{name} {_history(code)}", search)
    if not found:
        code.watch(ANY_CHANGE)  # History may be fetched.
        return None
    if not code.memos.get(name):
        code.memos.put(name, found)
    commit, lines, hints = found
    return Earlier(commit[:10], Version(list(map(Line._make, lines)), frozenset(hints)))


def _matching(
    target: Target, anchor: Anchor, is_anchored: Callable[[str], bool], code: CodeView
) -> Iterator[Any]:
    """Yield builtin values, which the catalog can keep."""
    for commit in code.likely_commits(target.path, anchor.commit):
        if file := code.source_file_at(commit, target.path):
            for definition in file.with_symbol(target.symbol):
                if any(map(is_anchored, file.hashes(definition))):
                    version = of_definition(file, definition)
                    yield commit, list(map(tuple, version.lines)), sorted(version.hints)


def _history(code: CodeView) -> str:
    return f"{code.workspace.head()} {depth_token(code.workspace)}"
