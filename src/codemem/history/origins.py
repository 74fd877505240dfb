"""Finds where code was before a commit renamed or moved it."""

from dataclasses import replace

from codemem.code.memos import Memos
from codemem.code.sketches import Features, code_features, overlap
from codemem.code.source_file import SourceFile
from codemem.code.spans import says_something, squeezed
from codemem.git.blobs import read_blobs
from codemem.git.file_log import diffs_that_remove
from codemem.git.patches import FileDiff, split_lines
from codemem.history.version import Version
from codemem.indexer.registry import DIALECTS, dialect_of
from codemem.schema.code import Definition
from codemem.workspace.root import Workspace

_MOST_FILES_TRIED = 3
_ALIKE, _ALIKE_IF_NAMESAKE = 0.5, 0.25  # The share of their features that two versions must have.
_FEWEST_FEATURES = 16  # Smaller definitions are alike by chance, so a new name stays in its file.
_SHORTEST_BLOCK = 12  # In characters, for the same reason.


def from_another_file(
    version: Version, workspace: Workspace, parent: str, commit: str, memos: Memos
) -> Version | None:
    """Look among the lines that the commit took out of other files."""
    wanted = _telling_lines(version)
    diffs = diffs_that_remove(workspace, parent, commit, _related_suffixes(version.path))
    name = version.name.encode()

    def evidence(diff: FileDiff) -> int:
        removed = {squeezed(line) for each in diff.hunks for line in each.removed}
        return len(wanted & removed) + bool(name and any(name in line for line in removed))

    scored = [(evidence(diff), diff) for diff in diffs if diff.old_path != version.path]
    scored.sort(key=lambda pair: -pair[0])
    for score, diff in scored[:_MOST_FILES_TRIED]:
        if not score:
            break
        older = _whole(workspace, diff.old_path, diff.old_blob)
        if version.name_lines:
            newer = _whole(workspace, diff.old_path, diff.blob)
            found = likest_definition(version, older, newer, memos)
        else:
            found = likest_block(version, older, diff)
        if found:
            return found
    return None


def likest_definition(
    version: Version, older: Version, newer: Version, memos: Memos
) -> Version | None:
    """Return the definition in `older` that became `version`. `newer` is what that file became."""
    file = older.parsed(memos)
    if not file:
        return None
    ours = code_features(b"\n".join(version.text), file.dialect.language, version.name)
    is_same_file = newer is version

    def likeness(definition: Definition) -> float:
        return overlap(ours, file.features(definition))

    namesakes = file.by_symbol.get(version.symbol, []) if is_same_file else []
    if len(namesakes) == 1 and likeness(namesakes[0]) >= _ALIKE_IF_NAMESAKE:
        return older.narrowed_to(namesakes[0], file.definitions)
    may_be_renamed = is_same_file or len(ours) >= _FEWEST_FEATURES
    size = sum(map(len, version.text))
    candidates = [
        definition
        for definition in file.definitions
        if (definition.name == version.name and likeness(definition) >= _ALIKE_IF_NAMESAKE)
        or (may_be_renamed and _is_about(size, definition) and likeness(definition) >= _ALIKE)
    ]
    candidates.sort(key=lambda each: (each.name != version.name, -likeness(each)))
    later = newer.parsed(memos) if candidates else None
    for definition in [*candidates, *namesakes]:
        if definition in namesakes or not _stayed(definition, file, later, ours):
            return older.narrowed_to(definition, file.definitions)
    return None


def likest_block(version: Version, older: Version, diff: FileDiff) -> Version | None:
    """Return the run of removed lines that holds most of the version's, if that is half of them."""
    wanted = _telling_lines(version)
    best: list[int] = []
    for hunk in diff.hunks:
        numbered = zip(hunk.old, map(squeezed, hunk.removed), strict=True)
        found = [position for position, line in numbered if line in wanted]
        best = max(best, _densest(found, 2 * len(version.text)), key=len)
    matched = {squeezed(older.lines[position]) for position in best}
    if 2 * len(matched) < len(wanted) or sum(map(len, matched)) < _SHORTEST_BLOCK:
        return None
    return replace(older, span=range(best[0], best[-1] + 1), symbol=version.symbol)


def _stayed(
    definition: Definition, file: SourceFile, later: SourceFile | None, ours: Features
) -> bool:
    """Say whether it lives on under its own name, so that ours is a copy or a part of it."""
    features = file.features(definition)
    return later is not None and any(
        overlap(features, later.features(heir)) >= overlap(features, ours)
        for heir in later.by_symbol.get(definition.symbol, ())
    )


def _is_about(size: int, definition: Definition) -> bool:
    return size / 4 <= definition.end_byte - definition.start_byte <= size * 4


def _densest(positions: list[int], width: int) -> list[int]:
    best_start = best_end = start = 0
    for end, position in enumerate(positions, 1):
        while position - positions[start] >= width:
            start += 1
        if end - start > best_end - best_start:
            best_start, best_end = start, end
    return positions[best_start:best_end]


def _telling_lines(version: Version) -> set[bytes]:
    return {squeezed(line) for line in version.text if says_something(line)}


def _whole(workspace: Workspace, path: str, blob: str) -> Version:
    [found] = read_blobs(workspace, [blob])
    return Version(path, blob, split_lines(found.content if found else b""))


def _related_suffixes(path: str) -> list[str]:
    if dialect := dialect_of(path):
        return [s for other in DIALECTS if other.family == dialect.family for s in other.suffixes]
    return ["." + path.rpartition("/")[2].rpartition(".")[2]]
