"""Candidates in the code as it is now, found with the anchor alone.

Nothing dates them, so each is doubted by how likely it is to have been there all along.
"""

from typing import Any

from codemem.code.likeness import LEAD, WORTH_OFFERING, Clues, ranked
from codemem.code.sketches import name_likeness
from codemem.code.source_file import SourceFile
from codemem.code.view import CodeView
from codemem.linker.following.sought import Sought
from codemem.linker.marks import MOST_LOOK_ALIKES, MOST_NAMESAKES, tail_of
from codemem.linker.nearness import files_around, nearest
from codemem.schema.code import Definition, symbol_of
from codemem.schema.memory import Place

_FILES_READ_WHOLE = 12
_FILES_READ_BY_NAME = 60
_MOST_NAMESAKES_READ = 12
_LIKE_NAME = 0.2
_LIKE_OWNER = 0.5
_BEST_OF_A_FILE = 3

_ANCHOR_WOULD_KNOW = 0.03  # Had it been there, the anchor would hold its mark.
_ANCHOR_MAY_KNOW = 0.12
_STRANGER = 0.28
_UNLIKELY = 0.5
_ONE_OF_MANY = 0.8


def under_same_symbol(sought: Sought, code: CodeView) -> list[Clues]:
    """Weigh the definitions with its symbol in other files."""
    namesakes = _namesakes(sought, code)
    paths = {place.path for place in namesakes if symbol_of(place.key) == sought.symbol}
    found = []
    for path in nearest(sought.path, paths - {sought.path}, MOST_NAMESAKES):
        if file := code.source_file(path):
            found += _weighed(sought, file, file.by_symbol.get(sought.symbol, []))
    return _with_common_names_doubted(found, sought, namesakes, code)


def in_own_file(sought: Sought, file: SourceFile) -> list[Clues]:
    return _weighed(sought, file, file.definitions)


def in_project(sought: Sought, code: CodeView) -> list[Clues]:
    """Weigh all of the nearest files, and like names in more. Each file's part is kept."""
    namesakes = _namesakes(sought, code)
    files = files_around(sought.path, code, _FILES_READ_BY_NAME)
    files += nearest(sought.path, {place.path for place in namesakes}, _MOST_NAMESAKES_READ)
    digests = code.catalog.files.digests(files)
    known = code.memos.get(f"nearby {sought.identity}") or {}
    parts: dict[tuple[str, str, bool], list[Any]] = {}
    for rank, path in enumerate(dict.fromkeys(files)):
        whole = rank < _FILES_READ_WHOLE
        inputs = (path, digests.get(path, ""), whole)
        is_known = inputs in known
        parts[inputs] = (
            known[inputs] if is_known else [*map(tuple, _in_file(sought, path, whole, code))]
        )
    if parts != known:
        code.memos.put(f"nearby {sought.identity}", parts)
    found = [Clues(*row) for part in parts.values() for row in part]
    return _with_common_names_doubted(found, sought, namesakes, code)


def _in_file(sought: Sought, path: str, whole: bool, code: CodeView) -> list[Clues]:
    def wanted(definitions: list[Definition]) -> list[Definition]:
        return [d for d in definitions if whole or name_likeness(sought.name, d.name) >= _LIKE_NAME]

    file = code.source_file(path) if whole or wanted(code.outline(path)) else None
    return _weighed(sought, file, wanted(file.definitions)) if file else []


def _weighed(sought: Sought, file: SourceFile, definitions: list[Definition]) -> list[Clues]:
    unknown: list[Clues] = []
    known: list[Clues] = []
    for definition in definitions:
        if definition.kind == sought.anchor.kind:
            group = known if sought.stood_beside(file.path, definition) else unknown
            group.append(sought.evidence(file, definition))
    # With its marks used up, the anchor cannot vouch for what is less alike than those it knows.
    rivals = sorted(one._replace(position=0).score for one in known if one.name < 1)
    bar = rivals[len(rivals) // 2] if len(rivals) >= MOST_LOOK_ALIKES - 1 else 0
    best = [one for one in ranked(unknown)[:_BEST_OF_A_FILE] if one.score >= WORTH_OFFERING]
    return [
        sought.made_exact(one, file)._replace(doubt=_doubt(one, sought, file, bar)) for one in best
    ]


def _doubt(candidate: Clues, sought: Sought, file: SourceFile, bar: float) -> float:
    if candidate.name == 1 or (candidate.position == 1 and candidate.home == 1):
        return _ANCHOR_WOULD_KNOW
    if tail_of(candidate.path) != tail_of(sought.path):
        is_other_class = sought.owner and candidate.home < 0.5
        return _UNLIKELY if is_other_class else _STRANGER
    if candidate._replace(position=0).score < bar + LEAD:
        return _ONE_OF_MANY
    if bar and sought.left_no_gap_in(file):
        return _UNLIKELY
    is_vouched_for = candidate.home == 1 and (candidate.position or not bar)
    return _ANCHOR_WOULD_KNOW if is_vouched_for else _ANCHOR_MAY_KNOW


def _with_common_names_doubted(
    found: list[Clues], sought: Sought, namesakes: list[Place], code: CodeView
) -> list[Clues]:
    """An anchor cannot mark all that bear a common name, but it has counted them."""
    if not sought.anchor.namesakes:
        return found
    doubt = _STRANGER if len(namesakes) > int(sought.anchor.namesakes) else _ONE_OF_MANY
    is_rare = sum(symbol_of(place.key) == sought.symbol for place in namesakes) < MOST_NAMESAKES
    is_owner_there = code.definition(sought.path, sought.owner)

    def is_chance(one: Clues) -> bool:
        owner = symbol_of(one.key).rpartition(".")[0]
        if owner == sought.owner:
            has_followed_file = tail_of(one.path) == tail_of(sought.path) and one.content >= 0.5
            return not (is_rare or has_followed_file)
        is_akin = one.path == sought.path or name_likeness(owner, sought.owner) >= _LIKE_OWNER
        return bool(is_owner_there) or not (is_akin and one.position)

    return [
        one._replace(name=0, doubt=doubt) if one.name == 1 and is_chance(one) else one
        for one in found
    ]


def _namesakes(sought: Sought, code: CodeView) -> list[Place]:
    return [place for place in code.named(sought.name) if place.kind == sought.anchor.kind]
