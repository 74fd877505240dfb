"""The people, places and things that memories speak of, and how they are related."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from codemem.schema.errors import CodememError
from codemem.schema.memory import Record
from codemem.text.words import STOP_WORDS

PERSON, ORGANIZATION, PLACE = "person", "organization", "place"
_READ = 4_000


class Standard(NamedTuple):
    """A relation's wordings, and the kinds of its ends where it tells them."""

    wordings: tuple[str, ...]
    subject_kind: str | None = None
    object_kind: str | None = None


STANDARD_RELATIONS = {
    "works_at": Standard(("works at", "works for", "is employed by"), PERSON, ORGANIZATION),
    "works_on": Standard(("works on", "contributes to")),
    "reports_to": Standard(("reports to",), PERSON, PERSON),
    "manages": Standard(("manages", "leads")),
    "knows": Standard(("knows",), PERSON),
    "lives_in": Standard(("lives in",), PERSON, PLACE),
    "located_in": Standard(("is located in", "is based in"), None, PLACE),
    "member_of": Standard(("is a member of",)),
    "part_of": Standard(("is part of", "belongs to")),
    "owns": Standard(("owns", "is responsible for")),
    "maintains": Standard(("maintains",)),
    "uses": Standard(("uses",)),
    "depends_on": Standard(("depends on", "relies on")),
}
_NAME_OF = {
    wording: name for name, standard in STANDARD_RELATIONS.items() for wording in standard.wordings
}
_OPENERS = "always never nobody everyone everything someone nothing each one only still now often"
_NOT_NAMES = STOP_WORDS | frozenset(_OPENERS.split())
_WORD = r"[^\W\d_a-z][\w+#&-]*(?:\.\w+)*"
_NAME = rf"{_WORD}(?: {_WORD}){{0,3}}"
_END = rf"{_NAME}|`[^`\n]{{1,80}}`"
_STATEMENT = (
    rf"(?m)(?:^[-* ]*|(?<=[.!;] )|(?<=, and ))(?:The )?(?P<subject>{_END}) "
    rf"(?P<wording>{'|'.join(_NAME_OF)}) (?:the )?(?P<object>{_END})(?![\w'\u2019])(?![^.!\n]*\?)"
)
_INTRODUCTION = rf"\b[Mm]y name is ({_NAME})"
_FIRST_PERSON = r"(?:\band )?\bI (work|live|report|maintain|manage|own)\b"


class Relation(NamedTuple):
    subject: str
    name: str
    object: str

    @property
    def sentence(self) -> str:
        standard = STANDARD_RELATIONS.get(self.name)
        wording = standard.wordings[0] if standard else self.name.replace("_", " ")
        return f"{self.subject} {wording} {self.object}".removesuffix(".") + "."

    def is_stated_in(self, text: str) -> bool:
        """Say whether one of a text's sentences or lines is this relation's, or goes on from it."""
        words = re.escape(self.sentence.removesuffix("."))
        return bool(re.search(rf"(?m)(?:^|[.!?;:*-] ){words}(?![\w?]| [A-Z])", text))


class Entity(NamedTuple):
    name: str
    kind: str | None
    role: str  # In the memory that names it.


def spelled_relation(subject: str, name: str, object: str) -> Relation:
    """Spell `WorksAt`, `works-at` and "works at" alike."""
    words = re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower())
    made = Relation(" ".join(subject.split()), "_".join(words), " ".join(object.split()))
    if not all(made):
        raise CodememError("A relation needs two names and a verb, as in: Alice works_at Acme.")
    return made


def standard_name_for(name: str) -> str | None:
    """Return the standard relation that another name probably means."""
    from difflib import get_close_matches

    close = get_close_matches(name.replace("_", " "), _NAME_OF, n=1, cutoff=0.75)
    return _NAME_OF[close[0]] if close else None


def relations_in(text: str) -> list[Relation]:
    """Return what plain statements such as "Alice works at Acme" say."""
    text = text[:_READ]
    if "y name is" in text and (speaker := re.search(_INTRODUCTION, text)):
        text = re.sub(_FIRST_PERSON, lambda said: f"\n{speaker[1]} {said[1]}s", text)
    if not any(wording in text for wording in _NAME_OF):
        return []
    return [
        Relation(
            found["subject"].strip("`"), _NAME_OF[found["wording"]], found["object"].strip("`")
        )
        for found in re.finditer(_STATEMENT, text)
        if _is_name(found["subject"]) and _is_name(found["object"])
    ]


def relations_of(record: Record) -> list[Relation]:
    if not record.relation:
        return relations_in(record.content)
    given = Relation(*record.relation)
    return [given, *relations_in(record.content.replace(given.sentence.removesuffix("."), ""))]


def entities_of(record: Record) -> Iterator[Entity]:
    """Yield what is an entity beyond doubt: the ends of relations, a person, a place."""
    for subject, name, object in relations_of(record):
        standard = STANDARD_RELATIONS.get(name, Standard(()))
        yield Entity(subject, standard.subject_kind, "subject")
        yield Entity(object, standard.object_kind, "object")
    for key, value in record.context.items():
        if key.lower() in (PERSON, ORGANIZATION, PLACE) and value:
            yield Entity(value, key.lower(), key.lower())


def known_entities(records: Iterable[Record]) -> dict[str, Entity]:
    """Return the entities by casefolded name, each with the first spelling and kind given."""
    known: dict[str, Entity] = {}
    for entity in (entity for record in records for entity in entities_of(record)):
        first = known.setdefault(entity.name.casefold(), entity)
        known[entity.name.casefold()] = first._replace(kind=first.kind or entity.kind)
    return known


def names_in(record: Record) -> set[str]:
    """Return, casefolded, every name that a memory can be asked for by."""
    names = {entity.name for entity in entities_of(record)}
    for run in re.findall(rf"(?<!\w){_NAME}", f"{record.title or ''}\n{record.content[:_READ]}"):
        words = run.split()
        spans = ((start, end + 1) for end in range(len(words)) for start in range(end + 1))
        names.update(filter(_is_name, (" ".join(words[start:end]) for start, end in spans)))
    return {name.casefold() for name in names}


def _is_name(text: str) -> bool:
    return (text[0].isupper() or text[0] == "`") and text.split()[0].lower() not in _NOT_NAMES
