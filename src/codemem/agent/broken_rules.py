"""Tells an agent at once which rules its edit breaks."""

from codemem.agent.lessons import Lessons
from codemem.api.core import Core
from codemem.api.lookups.rule_checks import check_edits, current_rules
from codemem.schema.findings import Breach
from codemem.schema.rules import KINDS, QUERY
from codemem.sync.need import CURRENT, NAMED_CODE, NOTHING, Need
from codemem.text.display import inert, sentence, shortened

_MOST_BREACHES = 6
_LONGEST_NOTE = 300
_TOO_LATE = "codemem's rules could not be checked in time after this edit. `codemem check` does."


def broken_by_edit(core: Core, paths: list[str], lessons: Lessons) -> str:
    rules = (entry.record.rule for entry in current_rules(core.view(NOTHING)))
    if not any(kind in rule for rule in rules for kind in KINDS if kind != QUERY):
        return ""
    view = core.view(Need(NAMED_CODE, paths, memories=False))
    if any(map(view.code.dialect, paths)) and not view.has_current_edges:
        view = core.view(Need(NAMED_CODE, memories=False, edges=CURRENT))
        if not view.has_current_edges:
            return _TOO_LATE
    verdict = check_edits(view, paths)
    for breach in verdict.breaches:
        lessons.note_breach(breach.memory_id)
    if not (breaches := verdict.every_breach):
        return ""
    lines = ["After this edit, rules that codemem keeps for this project are not met:"]
    lines += map(_item, breaches[:_MOST_BREACHES])
    if len(breaches) > _MOST_BREACHES:
        lines.append(f"`codemem check` lists {len(breaches) - _MOST_BREACHES} more.")
    return inert("\n".join(lines)) + "\n"


def _item(breach: Breach) -> str:
    text = f" The line: `{breach.text}`" if breach.text else ""
    note = shortened(" ".join(breach.note.split()), _LONGEST_NOTE)
    return f"- {breach.where}: {sentence(breach.reason)}{text}\n  Rule {breach.memory_id}: {note}"
