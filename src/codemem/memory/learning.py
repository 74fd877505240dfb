"""Picks the few sentences worth keeping from prose or a conversation."""

import re
from collections.abc import Iterable, Iterator, Mapping
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from codemem.memory.english.clauses import Form, main_clause
from codemem.memory.english.lasting import ENOUGH, is_request, points
from codemem.memory.english.words import words_of
from codemem.memory.entities import relations_in
from codemem.memory.fields import check_fields
from codemem.memory.kinds import Kind, lasting_kind, telling_kind
from codemem.memory.prose import USER, Turn, paragraphs, sentences_of
from codemem.schema.errors import CodememError
from codemem.schema.memory import PROCEDURAL
from codemem.text.secrets import redact
from codemem.workspace.settings import SETTINGS_FILE

Patterns = list[tuple[str, Kind]]
_SHORTEST, _LONGEST = 3, 50  # Words.
_READ = 600  # Characters.
_LEAD_IN = re.compile(
    r"(?:(?:ok(?:ay)?|also|and|but|so|oh|well|please|hi|hello|hey|yes|(?:thanks|sorry)(?=,)),? )+",
    re.IGNORECASE,
)
# A correction, or a call for attention. Both stress what follows, and are no part of it.
_STRESS = re.compile(
    r"(?:(?:(?:no+|no no|wrong|again|careful|important|note|i (?:told you|said)|not \S+"
    r"|(?:that|this)(?:'s| is) (?:wrong|incorrect|not[\w ']{1,30}))(?=[,:]| -)"
    r"|no(?= (?:we|i|it|that|the|use|don't) )|nope|nah|actually|btw|by the way|fyi|heads[ -]up"
    r"|for (?:context|the record)"
    r"|just so you know|(?:keep|bear) in mind(?: that)?|be aware(?: that)?|note that"
    r"|(?:it )?turns out(?: that)?|you keep forgetting(?: that)?)(?:[,:]| -)? )+",
    re.IGNORECASE,
)
_ASKED_TO_KEEP = re.compile(
    r"(?:remember|don't forget|for future reference)"
    r"(?: that\b|[:,]|(?= (?:we|i|our|my) )) *",
    re.IGNORECASE,
)
# Where a request may go on to say something general: "Fix the import, we never use `*`."
_ASIDE = re.compile(r"(?:[,:;]| -) (?:but |and )?(?=(?:we|remember that|(?:keep|bear) in mind) )")
# Such a sentence means nothing away from the one before it.
_POINTS_ELSEWHERE = re.compile(
    r"\b(?:this(?! project| repo| codebase| team| morning)|these|those|here|above|below)\b"
    r"|\bthe (?:former|latter|following|same)\b"
    r"|^(?:\S+ ){0,4}(?:it|them|that one)\b|\b(?:that|to|like|instead)\W*$"
    r"|\bthe (?:old|new|existing|current) |\bthat way\b",
    re.IGNORECASE,
)
_NOT_MEANT = re.compile(
    r"\b(?:lol|lmao|haha+|jk|kidding|joking|maybe|perhaps|probably|might|not sure)\b"
    r"|\bi (?:guess|think|hope)\b|[:;]-?[)DP](?!\w)|/s$|[\U0001f600-\U0001f64f\U0001f923]",
    re.IGNORECASE,
)
_CODE_SPAN = re.compile(r"`[^`]*`")
_UNQUOTED_CODE = re.compile(r"[{}|]|</|=\"|\([-+]\)| \.\./")
_PERSONAL = ("works_at", "reports_to", "lives_in", "maintains")


class Learned(NamedTuple):
    content: str
    kind: Kind


def own_patterns(table: Mapping[str, Any]) -> Patterns:
    """Read the `learn` setting: lists of patterns, under `type` or `type/category`."""
    patterns = []
    for name, given in table.items():
        listed = [given] if isinstance(given, str) else given
        try:
            if not isinstance(listed, list) or not all(isinstance(item, str) for item in listed):
                raise CodememError('give a list of patterns, such as ["gotcha: *"].')
            type, _, category = name.partition("/")
            fields = check_fields({"type": type or name, "category": category})
        except CodememError as error:
            raise CodememError(f"{SETTINGS_FILE}: learn.{name}: {error}") from None
        patterns += [(pattern.casefold(), Kind(**fields)) for pattern in listed]
    return patterns


def findings(turns: Iterable[Turn], patterns: Patterns) -> Iterator[Learned]:
    """Yield what the user said that is worth keeping, with its secrets redacted."""
    for turn in turns:
        if turn.speaker == USER:
            for paragraph in paragraphs(redact(turn.text)):
                yield from _findings_among(list(sentences_of(paragraph)), patterns)


def _findings_among(said: list[str], patterns: Patterns) -> Iterator[Learned]:
    has_request = len(said) > 1 and any(
        is_request(words_of(_without(_LEAD_IN, sentence[:_READ]))) for sentence in said
    )
    for sentence in said:
        finding = _matched(sentence, patterns) or _learned_from(sentence, has_request)
        if not finding and _is_statement(sentence) and (aside := _ASIDE.search(sentence)):
            finding = _learned_from(sentence[aside.end() :], is_beside_request=False)
        if finding:
            yield finding


def _matched(sentence: str, patterns: Patterns) -> Learned | None:
    # Wildcards, because a repository's regular expression could keep a hook busy for ever.
    kinds = (kind for pattern, kind in patterns if fnmatchcase(sentence.casefold(), pattern))
    return next((Learned(sentence, kind) for kind in kinds), None)


def _learned_from(sentence: str, is_beside_request: bool) -> Learned | None:
    opened = _without(_LEAD_IN, sentence)
    unstressed = _without(_LEAD_IN, _without(_STRESS, opened))
    statement = _without(_ASKED_TO_KEEP, unstressed)
    if not _is_statement(statement):
        return None
    if statement != unstressed:
        return Learned(statement, lasting_kind(statement))
    if not _POINTS_ELSEWHERE.search(statement):
        if kind := telling_kind(statement):
            return Learned(statement, kind)
        if any(said.name in _PERSONAL for said in relations_in(statement)):
            return Learned(statement, Kind())
    if _UNQUOTED_CODE.search(_CODE_SPAN.sub("", statement)):
        return None
    words = words_of(statement)
    earned = points(words, is_stressed=unstressed != opened, is_beside_request=is_beside_request)
    if earned < ENOUGH:
        return None
    kind = lasting_kind(statement)
    is_rule = kind == Kind() and main_clause(words).form is Form.ORDER
    return Learned(statement, Kind(PROCEDURAL) if is_rule else kind)


def _is_statement(sentence: str) -> bool:
    is_open = sentence.rstrip("\"')!*_").endswith(("?", ":", ",", "..."))
    is_cut = sentence.count("(") != sentence.count(")") or sentence.count('"') % 2 == 1
    fits = _SHORTEST <= len(sentence.split()) <= _LONGEST and len(sentence) <= _READ
    return fits and not (is_open or is_cut) and not _NOT_MEANT.search(sentence)


def _without(opening: re.Pattern[str], sentence: str) -> str:
    found = opening.match(sentence)
    return sentence[found.end() :] if found else sentence
