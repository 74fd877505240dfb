"""Keeps the paths of this machine out of a page's calls, and out of an exported page."""

from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any

from codemem.schema.errors import CodememError
from codemem.schema.results import Attachment, Memory

_MOST_EXPORTED_BYTES = 50_000_000
_KEYS = set(Attachment.__annotations__)


def without_attach(call: Callable[..., Any]) -> Callable[..., Any]:
    """`attach=` would let a page read any file, though it is shown only the project's."""

    @wraps(call)
    def guarded(*given: Any, **arguments: Any) -> Any:
        if arguments.get("attach"):
            raise CodememError("The viewer attaches what it is sent, and reads no file by name.")
        return call(*given, **arguments)

    return guarded


def to_export(memories: list[Memory]) -> Iterator[tuple[str, str]]:
    """Yield the ids and names of attachments, the most important first, while they fit."""
    room = _MOST_EXPORTED_BYTES
    for memory in sorted(memories, key=lambda memory: -memory.importance):
        for attachment in memory.attachments:
            if attachment.size and attachment.size <= room:
                room -= attachment.size
                yield memory.id, attachment.name


def without_paths(answer: Any) -> Any:
    if isinstance(answer, list):
        return list(map(without_paths, answer))
    if not isinstance(answer, dict):
        return answer
    if answer.keys() == _KEYS:
        return answer | {"path": None}
    return {key: without_paths(value) for key, value in answer.items()}
