"""What a branch did to each definition, found by comparing the two versions of each file.

Hunks cannot say it: git may show the end of a deleted function as the end of its neighbour.
"""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from codemem.code.own_text import OwnText
from codemem.code.source_file import SourceFile
from codemem.code.view import CodeView, place_of
from codemem.git.blobs import read_versions
from codemem.git.diffs import merge_base, paths_changed_outside, paths_changed_since
from codemem.schema.code import CLASS, FUNCTION, Definition
from codemem.schema.memory import Place
from codemem.workspace.root import DATA_FOLDER

ADDED, REMOVED, SIGNATURE, BODY, MOVED = "added", "removed", "signature", "body", "moved"


class Change(NamedTuple):
    """A definition that changed, or a file of which something else did."""

    place: Place  # Where it is now or, if it was removed, where it was.
    change: str
    before: Definition | None = None
    old_path: str = ""  # Of what was moved.
    is_inert: bool = False  # Only a file's remarks, layout or imports differ, or it only defines.
    rebound: frozenset[str] = frozenset()  # What a file imported or exported, and no longer does.

    @property
    def can_be_followed(self) -> bool:
        """Whether what depends on its place is affected. No edge leads to a removed definition."""
        return not (self.is_inert or (self.change == REMOVED and self.place.key))


class Diff(NamedTuple):
    changes: Sequence[Change]
    outside: Sequence[str]  # The changed paths of the repository that are not the project's.
    base: str  # The commit that it is against.


def diff_since(revision: str, code: CodeView) -> Diff:
    """Compare the working tree with its merge base with a revision."""
    workspace = code.workspace
    base = merge_base(workspace, revision)
    paths = _without_our_own(paths_changed_since(workspace, base))
    sources = [path for path in paths if code.dialect(path)]
    old = dict(zip(sources, read_versions(workspace, [(base, p) for p in sources]), strict=True))
    changes = [change for path in paths for change in _of_file(path, old.get(path), code)]
    outside = _without_our_own(paths_changed_outside(workspace, base))
    return Diff(_with_moves(changes), outside, base)


def _without_our_own(paths: set[str]) -> list[str]:
    return sorted(path for path in paths if DATA_FOLDER not in path.split("/"))


def _of_file(path: str, old_content: bytes | None, code: CodeView) -> Iterator[Change]:
    exists = code.listed_at(path) is not None
    old = SourceFile.of(path, old_content, code.memos)
    new = code.source_file(path) if exists else None
    if old and new:
        has_broken = bool(new.problem) and new.problem != old.problem
        yield from _compared(OwnText(old), OwnText(new), has_broken=has_broken)
    elif new:
        only_defines = bool(new.definitions) and not (OwnText(new).statements or new.problem)
        yield Change(Place(path), ADDED, is_inert=only_defines)
        yield from (Change(place_of(path, each), ADDED) for each in new.definitions)
    elif code.content(path, 0) is not None:
        yield Change(Place(path), BODY)
    else:
        yield Change(Place(path), REMOVED)
        for each in old.definitions if old else ():
            yield Change(place_of(path, each), REMOVED, each)


def _compared(old: OwnText, new: OwnText, *, has_broken: bool) -> Iterator[Change]:
    path = new.file.path
    came, went = new.bindings - old.bindings, old.bindings - new.bindings
    rebound = frozenset(name for binding in went for name in binding.names)
    # What is imported anew may take the place of a builtin, or of a name from a wildcard.
    shifted = rebound.union(*(binding.names for binding in came))
    pairs = _paired(old, new)
    in_order = _in_the_same_order(pairs)
    changes = []
    for before, now in pairs:
        if before and now:
            if change := _change_of(before, now, old, new, shifted):
                changes.append(Change(place_of(path, now), change, before))
            elif now.key not in in_order:
                changes.append(Change(place_of(path, now), MOVED, before, path))
        elif definition := now or before:
            changes.append(Change(place_of(path, definition), ADDED if now else REMOVED, before))
    behaves_anew = (
        has_broken
        or old.file.source == new.file.source  # Its mode or its encoding changed.
        or old.statements != new.statements
        or any(binding.is_for_effect for binding in came)
        or not all(binding.names for binding in went)
        or _spells(new.statements, shifted)
    )
    if behaves_anew or came or went or not changes:
        yield Change(Place(path), BODY, is_inert=not behaves_anew, rebound=rebound)
    yield from changes


def _paired(old: OwnText, new: OwnText) -> list[tuple[Definition | None, Definition | None]]:
    """Pair the versions of each definition. Of overloads, those that look the same come first."""
    unpaired = {symbol: list(found) for symbol, found in old.file.by_symbol.items()}
    earlier: dict[str, Definition] = {}
    for must_match in (True, False):
        for now in new.file.definitions:
            candidates = [] if now.key in earlier else unpaired.get(now.symbol, [])
            fitting = (c for c in candidates if not must_match or c.signature == now.signature)
            if before := next(fitting, None):
                candidates.remove(before)
                earlier[now.key] = before
    return [
        *((earlier.get(now.key), now) for now in new.file.definitions),
        *((before, None) for left in unpaired.values() for before in left),
    ]


def _in_the_same_order(pairs: list[tuple[Definition | None, Definition | None]]) -> set[str]:
    kept = [(before.start_byte, now.key) for before, now in pairs if before and now]
    blocks = SequenceMatcher(None, sorted(kept), kept, autojunk=False).get_matching_blocks()
    return {key for _, start, size in blocks for _, key in kept[start : start + size]}


def _change_of(
    before: Definition, now: Definition, old: OwnText, new: OwnText, shifted: frozenset[str]
) -> str:
    old_text, text = old.of(before), new.of(now)
    if old_text == text:
        return BODY if _spells(text, shifted) else ""
    return BODY if _header(before, old_text) == _header(now, text) else SIGNATURE


def _header(definition: Definition, text: str) -> tuple[object, ...]:
    """Return what its users rely on. The words before its name, such as `export`, are part."""
    before_name = re.split(rf"(?<!\w){re.escape(definition.name)}(?!\w)", text, maxsplit=1)[0]
    bases = re.split(r"[{\n]", text[len(before_name) :])[0] if definition.kind == CLASS else ""
    signature = definition.signature if definition.kind == FUNCTION else ""
    written = (before_name, bases, signature, definition.return_type, *definition.decorators)
    return definition.kind, definition.access, ["".join(each.split()) for each in written]


def _spells(text: str, names: frozenset[str]) -> bool:
    return bool(names) and not names.isdisjoint(re.findall(r"(?<![\w.$])[\w$]+", text))


def _with_moves(changes: list[Change]) -> list[Change]:
    """What went from one file and came to one other, under the same name, was moved."""
    ends: dict[tuple[str, str], list[Change]] = {}
    for each in changes:
        if each.place.key and each.change in (ADDED, REMOVED):
            ends.setdefault((each.place.key, each.place.kind), []).append(each)
    moved: dict[Change, Change | None] = {}
    for found in ends.values():
        if sorted(each.change for each in found) == [ADDED, REMOVED]:
            came, went = sorted(found, key=lambda each: each.change)
            moved[came], moved[went] = Change(came.place, MOVED, went.before, went.place.path), None
    return list(filter(None, (moved.get(each, each) for each in changes)))
