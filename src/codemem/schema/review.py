"""Which links ask for a person's attention. Every command, editor and hook decides it here."""

from typing import Protocol

from codemem.schema.memory import EPISODIC, STALE


class _Typed(Protocol):
    @property
    def type(self) -> str: ...


class _Followed(Protocol):
    @property
    def status(self) -> str: ...

    @property
    def explicit(self) -> bool: ...


def needs_review(memory: _Typed, link: _Followed) -> bool:
    """An episode stays true whatever becomes of its code, and a mention was never a promise.

    It takes a `Record` and a `ResolvedLink`, or a `Memory` and a `Link`.
    """
    return link.status in STALE and link.explicit and memory.type != EPISODIC
