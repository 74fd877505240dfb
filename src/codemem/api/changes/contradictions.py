"""Finds the memories that a new one contradicts."""

from collections.abc import Collection

from codemem.memory.english.opposites import contradicts, rivals_in
from codemem.schema.memory import EPISODIC, PROSPECTIVE, WORKING, WRITTEN_SCOPES, Filters, Record
from codemem.sync.view import View
from codemem.text.display import shortened
from codemem.text.times import timestamp
from codemem.text.words import search_words

_PASSING = (EPISODIC, PROSPECTIVE, WORKING)  # These record events and tasks, and lay down nothing.
_MOST_WORDS, _MOST_COMPARED, _MOST_NAMED = 16, 25, 3
_LONGEST_QUOTE = 100


def contradicted_by(view: View, record: Record) -> list[Record]:
    if record.type in _PASSING:
        return []
    words = [*search_words(record.content)[:_MOST_WORDS], *rivals_in(record.content)]
    current = Filters(scopes=WRITTEN_SCOPES, current_at=timestamp())
    own, found = {link.at for link in record.links if not link.mention}, []
    for entry in view.catalog.memories.most_like(words, current, _MOST_COMPARED):
        other, theirs = entry.record, {link.place.target for link in entry.links if link.explicit}
        is_apart = (own and theirs and not own & theirs) or _differ_in_context(record, other)
        if is_apart or other.type in _PASSING or other.id in (record.id, *record.supersedes):
            continue
        if contradicts(record.content, other.content, same_subject=bool(own & theirs)):
            found.append(other)
    return found


def settled(view: View, record: Record, apart_from: Collection[str] = ()) -> Record:
    """Let what was captured replace what was captured. Whatever a person wrote is only named."""
    others = [other for other in contradicted_by(view, record) if other.id not in apart_from]
    replaced = [other.id for other in others if record.captured and other.captured]
    for other in [other for other in others if other.id not in replaced][:_MOST_NAMED]:
        quote = shortened(" ".join(other.content.split()), _LONGEST_QUOTE)
        view.workspace.warn(
            f'Memory {other.id} seems to say otherwise: "{quote}" Both are kept. If this one '
            f"replaces it: `codemem edit {record.id} --supersedes {other.id}`."
        )
    return record._replace(supersedes=(*record.supersedes, *replaced))


def _differ_in_context(one: Record, other: Record) -> bool:
    return any(other.context.get(name, value) != value for name, value in one.context.items())
