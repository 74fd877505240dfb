"""Tells from its wording what kind of memory a text is."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from codemem.schema.memory import EPISODIC, PROCEDURAL, PROSPECTIVE, SEMANTIC, WORKING

_READ = 400  # The opening of a text says what it is.


class Kind(NamedTuple):
    type: str = SEMANTIC
    category: str | None = None


_INTENTION = Kind(PROSPECTIVE)
_RULE = Kind(PROCEDURAL)
_PREFERENCE = Kind(SEMANTIC, "preference")
_DECISION = Kind(SEMANTIC, "decision")
_LESSON = Kind(EPISODIC, "lesson")
_INCIDENT = Kind(EPISODIC, "error")

_WE = r"(?:i|we|the team|our team)"
_I_AM = r"(?:i'm|i am|we're|we are)"
_DECIDED = r"(?: have|'ve| has)? (?:decided|agreed|chose|chosen|settled on|opted)\b"
_TROUBLE = r"\b(?:outage|incident|broke|crashed|went down|failed)\b"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"
)
_PAST = (
    r"(?:yesterday|today|last (?:night|week|month|year|\w+day)|this morning|on \w+day"
    rf"|(?:on|in) (?:\d{{4}}\b[-\d]*|{_MONTH} \d+))\b"
)
_FUTURE = (
    r"\b(?:(?:after|before|once|when|by|until) (?:the |we |next |the next )?(?:v?\d|\w+day\b"
    r"|release|launch|freeze|upgrade|migrat|ship|drop|deploy|rollout|sprint|week|month|end of)"
    rf"|(?:after|before|by|until|in) (?:{_MONTH}|q[1-4]\b|20\d\d\b|the new year|christmas)"
    r"|tomorrow|at some point|next (?:week|month|sprint|quarter|year|release|version))"
)
_BUSY = (
    r"(?:working on|debugging|investigating|fixing|refactoring|implementing|reviewing|migrating"
    r"|rewriting|profiling|writing|building|looking into)"
)

# Wordings, matched at the start of a text whatever its case. These show that a sentence is worth
# keeping although it states nothing general: a plan, an event, or who is speaking.
_TELLING = {
    _INTENTION: (
        r"(?:todo|fixme): [a-z]+(?:\W+\w+){3}|remind (?:me|us) to|(?:remember|don't forget) to ",
        rf"{_WE}(?: still| will|'ll)? (?:need|have|plan|ought) to .*{_FUTURE}",
    ),
    _PREFERENCE: (r"my (?:preferred|favou?rite) \w+(?: \w+)? is ",),
    _DECISION: ("decision:",),
    _LESSON: (r"lessons?(?: learn\w+)?:|(?:i|we) learn(?:ed|t) (?:that|the hard way)",),
    _INCIDENT: (rf"(?:incident|outage|post-?mortem)(?::| on | of )|{_PAST}.*{_TROUBLE}",),
    Kind(WORKING, "context"): (
        rf"(?:currently|(?:currently|right now),? {_I_AM}|{_I_AM} currently) {_BUSY} ",
        rf"{_I_AM} (?:working on|debugging|investigating|refactoring) ",
    ),
    Kind(WORKING, "sensory"): (
        r"(?:the|our|my) (?:[\w-]+ ){1,3}(?:feels|looks|sounds|seems) (?:\w+ |a bit )?"
        r"(?:slow|sluggish|laggy|snappy|fast|clunky|cluttered|cramped|blurry|janky|noisy|dark)\b",
    ),
    Kind(SEMANTIC, "context"): (
        r"my (?:name|role|title|team|manager|time ?zone|editor) is |call me (?-i:[A-Z])",
        r"i (?:work (?:at|for|as|on)|live in|maintain) ",
        r"i(?:'m| am) (?:an?|the) (?:[\w-]+ ){0,3}(?:developer|engineer|designer|scientist"
        r"|manager|student|maintainer|architect|analyst|researcher|lead)\b",
    ),
}
# These only say what kind a text is, once someone wants it kept.
_HINTS = {
    _INTENTION: (
        rf"(?:todo|fixme)\b|{_WE} (?:still )?(?:need|plan|intend) to (?!always|never)",
        rf"{_WE} (?:should|will|must) .*\b(?:tomorrow|later|eventually|next \w+)",
    ),
    _LESSON: (r"(?s:action:.*\boutcome:)",),
    _PREFERENCE: (
        rf"{_WE}(?: \w+ly| much| always)? prefers? |\w+ prefers |prefer |i(?:'d| would) rather ",
        r"i (?:really )?(?:like|love|hate|dislike|don't like) ",
    ),
    _DECISION: (
        rf"{_WE}{_DECIDED}|(?:decided|chose) |we (?:use|picked|went with) .* (?:because|over) ",
    ),
    _RULE: (
        r"(?:(?:we|you) (?:should |must )?)?(?:always|never) |make sure |run |how to ",
        r"don't ever |from now on\b|(?:before|after|when\w*) [^,]{3,60}, (?:always|never) ",
        r"steps?\b.{0,60}:|to (?!be )\w+[^,:.]{0,60}[,:]|first\b.*\bthen ",
        r"(?:before|after) [^,]{3,60}, (?:run|call|check) |(?s:(?:.*[\n:])?\s*1[.)] .*\s2[.)] )",
    ),
    _INCIDENT: (rf".*{_TROUBLE}.*\b{_PAST}",),
    Kind(EPISODIC): (
        rf"{_PAST}.*\b(?<!is )(?<!are )(?:\w{{2,}}[^e]ed|was|were|had|took|went)\b",
        r"(?:(?:we|i) )?(?:fixed|reverted|rolled back|deployed|migrated) (?:the|an?|to) ",
    ),
}


def telling_kind(sentence: str) -> Kind | None:
    """Return the kind of a sentence whose wording alone makes it worth keeping."""
    return next(_matching(_TELLING, sentence), None)


def lasting_kind(text: str) -> Kind:
    """Return the kind of a text that someone wants kept. It is never one that expires."""
    kinds = (kind for table in (_TELLING, _HINTS) for kind in _matching(table, text))
    return next((kind for kind in kinds if kind.type != WORKING), Kind())


def with_kind(fields: dict[str, Any]) -> dict[str, Any]:
    """Give a memory's fields a type, unless they have one."""
    if "type" in fields:
        return fields
    kind = _INTENTION if "due_at" in fields else lasting_kind(fields["content"])
    return kind._asdict() | fields


def _matching(table: Mapping[Kind, tuple[str, ...]], text: str) -> Iterator[Kind]:
    opening = text[:_READ].lstrip("#*- \n").replace("\u2019", "'")
    for kind, wordings in table.items():
        if re.match("|".join(wordings), opening, re.IGNORECASE):
            yield kind
