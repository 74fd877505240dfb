"""The order in which a definition is looked for, from the cheapest evidence to the dearest."""

import re
from functools import partial

from codemem.code.likeness import (
    BEYOND_DOUBT,
    MOST_OFFERED,
    NEEDED,
    NEEDED_AGAINST_HISTORY,
    Clues,
    Verdict,
    offered,
    winner,
)
from codemem.code.source_file import SourceFile
from codemem.code.view import CodeView
from codemem.linker.following import nearby
from codemem.linker.following.deferral import when_current
from codemem.linker.following.history import History
from codemem.linker.following.sought import Sought
from codemem.schema.code import Definition, symbol_of
from codemem.schema.targets import Target
from codemem.text.words import is_part_of

_STILL_ITSELF = 0.75
_REWRITTEN = 0.4
_MUCH_MORE_ALIKE = 0.25
_NEARLY_THE_SAME = 0.7


def follow(
    sought: Sought, file: SourceFile | None, holder: Definition | None, code: CodeView
) -> Verdict:
    """Find a definition that is not in its place unchanged. `holder` is what bears its name."""
    if file and holder:
        choose = partial(_holder_or_heir, sought, file, holder, code)
        if sought.likeness(file, holder) >= _REWRITTEN:
            return choose()
        in_place = Verdict(file.path, holder.key, True)
        return when_current(f"held {sought.identity}", choose, lambda: in_place, code)
    # As when a package moves: this needs neither history nor a scan.
    if best := winner(nearby.under_same_symbol(sought, code), BEYOND_DOUBT):
        return Verdict(best.path, best.key, True)
    search = partial(_search, sought, code)
    return when_current(f"gone {sought.identity}", search, partial(_renamed, sought, file), code)


def _renamed(sought: Sought, file: SourceFile | None) -> Verdict:
    """All that a hook can tell, straight after an edit."""
    best = file and winner(nearby.in_own_file(sought, file), NEEDED_AGAINST_HISTORY)
    return Verdict(best.path, best.key, True) if best else Verdict(sought.path, sought.key, False)


def _search(sought: Sought, code: CodeView) -> Verdict:
    """Find code whose place is empty."""
    history = code.shared(History)
    traced = history.trace(sought)
    if traced and traced.is_found:
        return traced
    found = history.new_since(sought, nearby.in_project(sought, code))
    best = winner(found, NEEDED_AGAINST_HISTORY if traced else NEEDED)
    if best and (not traced or best.name == 1 or best.content >= _NEARLY_THE_SAME):
        return Verdict(best.path, best.key, True)
    last = traced or Verdict(sought.path, sought.key, False)
    still_there = (one for one in last.candidates if code.definition(*Target.parse(one)))
    candidates = dict.fromkeys([*still_there, *offered(found)])
    return last._replace(candidates=tuple(candidates)[:MOST_OFFERED])


def _holder_or_heir(
    sought: Sought, file: SourceFile, holder: Definition, code: CodeView
) -> Verdict:
    """Choose between what bears the name now, and new code that is much more like the old.

    A holder that has become a wrapper round the new code keeps the link. Only one that is
    rewritten is worth a search of other files.
    """
    likeness = sought.likeness(file, holder)
    found = []
    if likeness < _REWRITTEN:
        found = nearby.in_project(sought, code)
    elif likeness < _STILL_ITSELF:
        found = nearby.in_own_file(sought, file)
    enough = max(_NEARLY_THE_SAME, likeness + _MUCH_MORE_ALIKE)
    has_shrunk = len(file.features(holder)) < sought.size * _STILL_ITSELF
    heirs = [
        one
        for one in found
        if one.content >= enough
        and not _is_within(one, file, holder)
        and not (has_shrunk and _is_used_by(one, file, holder))
    ]
    best = heirs and winner(code.shared(History).new_since(sought, heirs), NEEDED)
    return Verdict(best.path, best.key, True) if best else Verdict(file.path, holder.key, True)


def _is_within(candidate: Clues, file: SourceFile, holder: Definition) -> bool:
    return candidate.path == file.path and is_part_of(symbol_of(candidate.key), holder.symbol)


def _is_used_by(candidate: Clues, file: SourceFile, holder: Definition) -> bool:
    name = symbol_of(candidate.key).rpartition(".")[2]
    uses = re.findall(rb"\b%s\b" % re.escape(name.encode()), file.text(holder))
    return len(uses) > (name == holder.name)
