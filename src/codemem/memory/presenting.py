"""Turns a stored memory and its links into what the library returns."""

from collections.abc import Sequence

from codemem.memory.review import memory_status
from codemem.schema.code import symbol_of
from codemem.schema.memory import MISSING, Record, ResolvedLink
from codemem.schema.results import Link, Memory, plain

_SHOWN_AS_STORED = [name for name in Record._fields if name in Memory.__annotations__]


def present(
    record: Record,
    links: Sequence[ResolvedLink],
    score: float | None = None,
    why: str | None = None,
) -> Memory:
    """Return the public view of a stored memory, with what recall has to say of it."""
    fields = {name: getattr(record, name) for name in _SHOWN_AS_STORED}
    fields["links"] = [_present(link) for link in links]
    fields |= {name: plain(value) for name, value in fields.items() if type(value) in (tuple, dict)}
    fields["rule"] = fields["rule"] or None
    fields["attachments"] = []
    if record.attachments:
        from codemem.memory.attached_files import described

        fields["attachments"] = described(record)
    return Memory(**fields, status=memory_status(links), score=score and round(score, 4), why=why)


def _present(link: ResolvedLink) -> Link:
    return Link(
        path=link.place.path,
        symbol=symbol_of(link.place.key) or None,
        line=None if link.status == MISSING else link.place.line or None,
        status=link.status,
        explicit=link.explicit,
        relevance=link.relevance,
        why=link.why,
        stored_as=link.stored.at,
        candidates=list(link.candidates),
        doubtful=link.doubtful,
        reason=link.grade.reason if link.grade else None,
        fingerprint=link.fingerprint or None,
    )
