"""Gathers the ideas, and puts the best first."""

from codemem.git.running import GitError
from codemem.memory.rule_field import name_of
from codemem.rules.suggesting.guards import guard_ideas
from codemem.rules.suggesting.layers import layer_ideas
from codemem.rules.suggesting.lessons import lesson_ideas
from codemem.rules.suggesting.survey import Survey
from codemem.rules.suggesting.twins import twin_ideas
from codemem.rules.suggesting.wrappers import wrapper_ideas
from codemem.schema.rules import AT, CHANGES_WITH, KINDS
from codemem.schema.suggestions import Suggestion
from codemem.store.catalog_tables.memory_rows import Entry
from codemem.sync.view import View

# Each source, with how much of its worth an idea keeps for each better one from that source.
_SOURCES = (
    (guard_ideas, 0.97),
    (wrapper_ideas, 0.95),
    (layer_ideas, 0.85),
    (twin_ideas, 0.92),
    (lesson_ideas, 0.98),
)


def suggestions_for(view: View) -> list[Suggestion]:
    survey = Survey(view)
    ranked = []
    for source, fading in _SOURCES:
        try:
            ideas = sorted(source(survey), key=lambda idea: (-idea.worth, idea.suggestion.id))
        except GitError as error:  # As in a partial clone, which lacks old files.
            view.workspace.warn(f"Some of the history cannot be read, and is left out: {error}")
            continue
        ranked += [(idea.worth * fading**rank, idea.suggestion) for rank, idea in enumerate(ideas)]
    return [suggestion for _, suggestion in sorted(ranked, key=lambda pair: -pair[0])]


def is_said_by(suggestion: Suggestion, entry: Entry) -> bool:
    """Say whether a written rule is of the same kind, about the same code, with the same name."""
    rule = entry.record.rule
    now = {link.stored.at: link.place.target for link in entry.links}
    about = {link.place.target for link in entry.links if link.explicit}
    about.update(map(name_of, rule.get(AT, ())))
    for kind, names in (suggestion.rule or {}).items():
        if kind in KINDS:
            written = {now.get(name_of(each), name_of(each)) for each in rule.get(kind, ())}
            if kind == CHANGES_WITH:
                return bool(written) and {*about, *written} >= {*suggestion.at, *names}
            return not written.isdisjoint(names) and not about.isdisjoint(suggestion.at)
    return False
