"""Finds a field, a key or a section whose place is empty.

Small things are alike by chance, so each way of going has a rule of its own, and whatever leaves a
doubt is only offered.
"""

from collections.abc import Iterator
from typing import NamedTuple

from codemem.code.likeness import MOST_OFFERED, Verdict
from codemem.code.sketches import name_likeness
from codemem.code.view import CodeView
from codemem.linker.following.deferral import when_current
from codemem.linker.following.paths import renamed_in_history
from codemem.linker.nearness import base_name
from codemem.linker.parts.part import Part, PartFile
from codemem.linker.parts.sought import FILES_NEAR, SoughtPart
from codemem.text.stems import stem
from codemem.text.words import name_words

_LIKE_NAME = 0.6
_MOSTLY_ALIKE = 0.6
_NEARLY_THE_SAME = 0.8


class _Candidate(NamedTuple):
    file: PartFile
    part: Part
    is_sure: bool


def follow(sought: SoughtPart, own: PartFile | None, code: CodeView) -> Verdict:
    def search() -> Verdict:
        paths = sought.reader.files_near(sought.path, sought.name, FILES_NEAR, code)
        if not own and (renamed := renamed_in_history(sought.path, sought.anchor, code)):
            heir = sought.reader.on_disk(renamed, code)
            if heir and (part := sought.holder_in(heir)):
                return Verdict(renamed, part.key, True)
            paths = list(dict.fromkeys([renamed, *paths]))
        files = [own, *(sought.reader.on_disk(path, code) for path in paths)]
        return _decide(sought, own, [file for file in files if file], code)

    def guess() -> Verdict:
        return _decide(sought, own, [own] if own else [], code)

    return when_current(f"gone {sought.path} {sought.key} {sought.anchor}", search, guess, code)


def _decide(
    sought: SoughtPart, own: PartFile | None, files: list[PartFile], code: CodeView
) -> Verdict:
    has_home = bool(own and any(map(sought.is_at_home, own.parts)))
    found = [one for file in files for one in _candidates(sought, file, own, has_home)]
    found = _new_since_anchored(sought, found, code)
    sure = [one for one in found if one.is_sure]
    if len(sure) > 1:
        sure = [one for one in sure if sought.is_same(one.file, one.part)]
    if len(sure) == 1:
        return Verdict(sure[0].file.path, sure[0].part.key, True)
    found.sort(key=lambda one: not one.is_sure)
    offered = (one.file.place(one.part).target for one in found[:MOST_OFFERED])
    return Verdict(sought.path, sought.key, False, tuple(offered))


def _candidates(
    sought: SoughtPart, file: PartFile, own: PartFile | None, has_home: bool
) -> Iterator[_Candidate]:
    for part in file.parts:
        if part.name == sought.name:
            judge = _is_moved
        elif sought.is_at_home(part) and (file is own or not has_home):
            judge = _is_renamed
        else:
            continue
        is_sure = None if sought.stood_beside(file, part) else judge(sought, file, part, has_home)
        if is_sure is not None:
            yield _Candidate(file, part, is_sure)


def _is_renamed(sought: SoughtPart, file: PartFile, part: Part, has_home: bool) -> bool | None:
    """Return None for a part that is not even worth offering."""
    names, edges = sought.neighbours_kept(file, part)
    is_in_the_gap = names + edges == 2
    has_like_name = _has_like_name(sought, file, part)
    if sought.is_same(file, part):
        signs = sought.is_telling + has_like_name + is_in_the_gap
        is_long = sought.is_telling and sought.reader.content_is_its_own
        return (is_long or signs >= 2) if signs or names else None
    likeness = sought.likeness(file, part) if sought.is_telling else 0
    if sought.reader.content_is_its_own and likeness >= _MOSTLY_ALIKE:
        return likeness >= _NEARLY_THE_SAME or is_in_the_gap or has_like_name
    if is_in_the_gap or (has_like_name and names):
        return is_in_the_gap and has_like_name and likeness >= _MOSTLY_ALIKE
    return None


def _has_like_name(sought: SoughtPart, file: PartFile, part: Part) -> bool:
    """A word that its neighbours have too, as in `DB_HOST` and `DB_PORT`, says nothing."""
    shared = _stems(sought.name) & _stems(part.name)
    if shared.difference(*map(_stems, file.neighbours[part.key])):
        return True
    return not shared and name_likeness(sought.name, part.name) >= _LIKE_NAME


def _stems(name: str) -> set[str]:
    return {stem(word) for word in name_words(name) if len(word) > 2}


def _is_moved(sought: SoughtPart, file: PartFile, part: Part, has_home: bool) -> bool | None:
    """It went alone to another owner, or with its owner to another name or file."""
    names, edges = sought.neighbours_kept(file, part)
    is_same = sought.is_same(file, part)
    is_alike = is_same or (sought.is_telling and sought.likeness(file, part) >= _MOSTLY_ALIKE)
    is_rare = not sought.anchor.namesakes
    is_item = not sought.reader.is_known_by_key(sought.key)
    is_known = sought.is_telling or sought.is_at_home(part)
    if is_item and not (is_known and base_name(file.path) == base_name(sought.path)):
        return False if is_same else None  # Many items and files have the same entry.
    if not has_home and sought.is_at_home(part) and part.owner:
        return bool(is_alike or names)
    if not has_home and names and (is_alike or names == 2):
        return is_rare or names + edges == 2
    if is_alike:
        return is_rare and (sought.is_telling or file.path == sought.path or not has_home)
    return False if is_rare else None


def _new_since_anchored(
    sought: SoughtPart, found: list[_Candidate], code: CodeView
) -> list[_Candidate]:
    """Drop what stood beside it in the anchor's commit, where git still has that.

    If it was not committed itself, what is sure may be its former self, with a rename taken back.
    """
    commit, paths = sought.anchor.commit, {sought.path, *(one.file.path for one in found)}
    then = {path: sought.reader.of(path, code.content_at(commit, path), code) for path in paths}
    held = {(f.path, part.owner, part.name) for f in then.values() if f for part in f.parts}
    was_committed = (own := then[sought.path]) and sought.holder_in(own)
    return [
        one
        for one in found
        if (one.file.path, one.part.owner, one.part.name) not in held
        or (one.is_sure and not was_committed)
    ]
