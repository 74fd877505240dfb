"""Finds where code was before a commit renamed or moved it."""

from dataclasses import replace

from codemem.code.likeness import NEEDED, winner
from codemem.code.memos import Memos
from codemem.code.sketches import code_features, overlap
from codemem.code.spans import says_something, squeezed
from codemem.git.blobs import read_blobs
from codemem.git.file_log import diffs_that_remove
from codemem.git.patches import FileDiff, split_lines
from codemem.history.version import Version
from codemem.indexer.registry import DIALECTS, dialect_of
from codemem.linker.following.sought import SoughtFromHistory
from codemem.linker.following.step import Changeset
from codemem.workspace.root import Workspace

_MOST_FILES_TRIED = 3
_STILL_ITSELF = 0.25  # What bears the name and shares so much of the code has no rival.
_SHORTEST_BLOCK = 12  # In characters. Shorter ones are alike by chance.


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
    is_same_file = newer is version
    # Under the path that it has now, so that a renamed file still counts as the same place.
    file = replace(older, path=newer.path).parsed(memos)
    if not file:
        return None
    namesakes = file.by_symbol.get(version.symbol, []) if is_same_file else []
    ours = code_features(b"\n".join(version.text), file.dialect.language, version.name)
    if len(namesakes) == 1 and overlap(ours, file.features(namesakes[0])) >= _STILL_ITSELF:
        return older.narrowed_to(namesakes[0], file.definitions)
    own = version.parsed(memos)
    definitions = own.by_symbol.get(version.symbol, []) if own else []
    definition = next((one for one in definitions if one.line == version.name_lines[-1] + 1), None)
    if not (own and definition):
        return None
    sought = SoughtFromHistory(own, definition)
    found = sought.holder_in(file) if is_same_file else None
    if not found or sought.likeness(file, found) < _STILL_ITSELF:
        later = {own.path: own, newer.path: own if is_same_file else newer.parsed(memos)}
        backwards = Changeset(later, {own.path: None, newer.path: file})
        if best := winner(backwards.weigh(sought), NEEDED):
            found = file.definition(best.key)
    return older.narrowed_to(found, file.definitions) if found else None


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
