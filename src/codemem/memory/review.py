"""Which links ask for a person's attention. Every command, editor and hook decides it here."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from codemem.schema.memory import CHANGED, EPISODIC, FRESH, IMPORTED_FROM, MISSING, STATUSES
from codemem.schema.results import Link


class _Typed(Protocol):
    @property
    def type(self) -> str: ...

    @property
    def metadata(self) -> Mapping[str, object]: ...


class _Followed(Protocol):
    @property
    def status(self) -> str: ...

    @property
    def explicit(self) -> bool: ...

    @property
    def doubtful(self) -> bool: ...


def needs_review(memory: _Typed, link: _Followed) -> bool:
    """Say whether a link's code went, or changed in a way that bears on the memory.

    It takes a `Record` and a `ResolvedLink`, or a `Memory` and a `Link`.
    """
    return link.doubtful and _is_a_promise(memory, link)


def is_minor_change(memory: _Typed, link: _Followed) -> bool:
    return link.status == CHANGED and not link.doubtful and _is_a_promise(memory, link)


def memory_status(links: Iterable[_Followed]) -> str:
    """Return the worst status of the links that decide."""
    return max((link.status for link in _deciding(links)), key=STATUSES.index, default=FRESH)


def doubt_of(links: Iterable[_Followed]) -> str:
    """Return MISSING, CHANGED or nothing, for a reader."""
    statuses = {link.status for link in _deciding(links) if link.doubtful}
    return MISSING if MISSING in statuses else CHANGED if statuses else ""


def _deciding(links: Iterable[_Followed]) -> list[_Followed]:
    """Mentions count if they are all there is."""
    links = list(links)
    return [link for link in links if link.explicit] or links


def _is_a_promise(memory: _Typed, link: _Followed) -> bool:
    """An episode stays true whatever becomes of its code, and a mention was never a promise.

    But a guide's rule has only mentions, and is outdated when the code that it names is gone.
    """
    is_named_by_a_rule = link.status == MISSING and IMPORTED_FROM in memory.metadata
    return (link.explicit or is_named_by_a_rule) and memory.type != EPISODIC


def settling_command(memory_id: str, link: Link, holder: str = "NEW_TARGET") -> str:
    """Return what to run if the memory still holds. Code without an heir leaves it to a holder."""
    from shlex import quote

    if link.status != MISSING:
        return f"codemem confirm {memory_id}" + (f"@{link.fingerprint}" if link.fingerprint else "")
    if link.candidates:
        return f"codemem link {memory_id} {quote(link.candidates[0])}"
    return f"codemem link {memory_id} {quote(holder)} --instead-of {quote(link.stored_as)}"
