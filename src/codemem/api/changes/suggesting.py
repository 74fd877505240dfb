"""Offers notes and rules, and stores those that are accepted."""

from collections.abc import Iterable
from functools import cache

from codemem.api.arguments import positive
from codemem.api.changes.remembering import draft, linked, store
from codemem.api.changes.ruling import linked_rule
from codemem.api.core import Core
from codemem.api.lookups.rule_checks import RULES_NEED, current_rules
from codemem.code.view import ROOT_FOLDER
from codemem.linker.targets import candidates
from codemem.memory.presenting import present
from codemem.rules.suggesting.promoting import promoted
from codemem.rules.suggesting.ranking import is_said_by, suggestions_for
from codemem.schema.errors import CodememError, NotFoundError
from codemem.schema.frozen import replace
from codemem.schema.memory import DERIVED, PRIVATE, TEAM, WRITTEN_SCOPES, Filters
from codemem.schema.results import Memory
from codemem.schema.rules import ONLY_FROM
from codemem.schema.suggestions import Suggestion, Suggestions
from codemem.store.state_tables import rejections
from codemem.sync.need import ALL_CODE, MAY_LAG, MEMORY_FILES, Need
from codemem.sync.view import View

_Given = str | Iterable[str | Suggestion]
_SUGGESTED = "suggested"  # The metadata key for the suggestion that a memory was accepted from.


def suggest(core: Core, folder: tuple[str, ...], limit: int) -> Suggestions:
    limit = positive("limit", limit)
    core.workspace.require_project()
    view = core.view(RULES_NEED._replace(targets=folder))
    within = tuple(place.path.removeprefix(ROOT_FOLDER) for place in view.places) or ("",)
    found = unsettled(core, view, (one for one in suggestions_for(view) if _is_within(one, within)))
    return Suggestions(suggestions=found[:limit], more=len(found[limit:]))


def unsettled(core: Core, view: View, suggestions: Iterable[Suggestion]) -> list[Suggestion]:
    """Leave out what was accepted or rejected, and what a rule says already."""
    settled, rules = {*rejections.rejected(core.state), *_accepted(view)}, current_rules(view)
    return [
        each
        for each in suggestions
        if each.id not in settled and not any(is_said_by(each, entry) for entry in rules)
    ]


def decide(core: Core, accept: _Given, reject: _Given, text: str | None) -> Suggestions:
    """Every id is looked up before anything is stored."""
    core.workspace.require_project()
    offered = cache(lambda: suggestions_for(core.view(RULES_NEED)))

    def named(given: _Given) -> list[Suggestion]:
        every = [given] if isinstance(given, str) else given
        return [_named(core, each, offered()) if isinstance(each, str) else each for each in every]

    accepted, rejected = named(accept), named(reject)
    if text is not None:
        if len(accepted) != 1:
            raise CodememError("A new text needs exactly one suggestion to accept.")
        accepted = [replace(accepted[0], text=text)]
    memories = [_store(core, each) for each in accepted]
    if rejected:
        rejections.reject(core.state, (each.id for each in rejected))
    return Suggestions(memories=memories, rejected=[each.id for each in rejected])


def _named(core: Core, given: str, offered: list[Suggestion]) -> Suggestion:
    start = given.strip().lower()
    found = [each for each in offered if start and each.id.startswith(start)]
    if not found and start:
        view = core.view(Need(ALL_CODE, derived=MAY_LAG))
        entries = view.catalog.memories.starting_with(start, 2)
        found = [promoted(entry) for entry in entries if entry.record.scope == DERIVED]
    if len(found) != 1:
        raise NotFoundError(
            f"{'More than one' if found else 'No'} suggestion or derived memory has an id that "
            f"starts with {given!r}. `codemem suggest` lists what is on offer."
        )
    return found[0]


def _store(core: Core, suggestion: Suggestion) -> Memory:
    view = core.view(MEMORY_FILES)
    if earlier := _accepted(view).get(suggestion.id):
        core.warn(f"Suggestion {suggestion.id} was accepted before, as memory {earlier.id}.")
        return earlier
    metadata = {_SUGGESTED: suggestion.id}
    metadata |= {"source": suggestion.source} if suggestion.source else {}
    category = "rule" if suggestion.rule else "lesson"
    options = {"type": "semantic", "category": category, "metadata": metadata}
    record = draft(core, suggestion.text, PRIVATE if core.agent else TEAM, options)
    targets = tuple(_from_root(view, target) for target in suggestion.at)
    if not suggestion.rule:
        return store(core, linked(core, record, targets))
    rule = {
        key: [_from_root(view, name) for name in value] if isinstance(value, list) else value
        for key, value in suggestion.rule.items()
    }
    return store(core, linked_rule(core, record, targets, rule))


def _from_root(view: View, target: str) -> str:
    """A typed path is read from the current folder first, and these were not typed."""
    found = candidates(target, view.code, from_root=True)
    is_path = found and target.startswith(found[0].path)
    return f"{view.workspace.root}/{target}" if is_path else target


def _accepted(view: View) -> dict[str, Memory]:
    rows = view.catalog.memories
    entries = rows.entries(rows.newest(Filters(scopes=WRITTEN_SCOPES), None))
    return {
        str(entry.record.metadata[_SUGGESTED]): present(entry.record, entry.links)
        for entry in entries
        if _SUGGESTED in entry.record.metadata
    }


def _is_within(suggestion: Suggestion, folders: tuple[str, ...]) -> bool:
    """A rule on a folder above is about the code here too."""
    names = [*suggestion.at, *(suggestion.rule or {}).get(ONLY_FROM, ())]
    above = tuple(name for name in names if name.endswith("/"))
    return any(name.startswith(folders) for name in names) or folders[0].startswith(above)
