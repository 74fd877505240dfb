"""Checks each field of a memory, whether it comes from a file, an import or a caller."""

import json
import os
import re
from collections.abc import Callable, Mapping
from typing import Any

from codemem.memory.front_matter import DEEPEST_NESTING, typed
from codemem.schema.errors import CodememError
from codemem.schema.memory import CATEGORY_TYPES, TYPES, StoredLink
from codemem.text.display import choose
from codemem.text.times import parse_time

LONGEST_CONTENT = 100_000
LONGEST_FIELD = 4_000
_ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def check_content(value: Any) -> str:
    content = _checked_text(value, LONGEST_CONTENT).replace("\r\n", "\n").replace("\r", "\n")
    # Leading spaces on the first line may be Markdown's code block.
    content = re.sub(r"\A\s*\n", "", content.rstrip())
    if not content:
        raise CodememError("there is no text to remember")
    return content


def check_fields(given: Mapping[str, Any]) -> dict[str, Any]:
    """Return the known fields that have a value, as a Record holds them."""
    fields = {}
    for name, value in given.items():
        if name in FIELDS and value is not None and value != "":
            try:
                fields[name] = FIELDS[name](value)
            except CodememError as error:
                raise CodememError(f"{name}: {error}") from None
    if fields.get("type") in CATEGORY_TYPES:
        fields.setdefault("category", fields["type"])
        fields["type"] = CATEGORY_TYPES[fields["type"]]
    return fields


def _checked_text(value: Any, longest: int) -> str:
    if not isinstance(value, str | int | float):
        raise CodememError("expected text")
    text = str(value)
    if len(text) > longest:
        raise CodememError(f"the text is longer than {longest:,} characters; split or shorten it")
    if _NOT_TEXT.search(text):
        raise CodememError("the text holds a NUL or bytes that are not Unicode")
    return text


def _line(value: Any) -> str:
    return _checked_text(value, LONGEST_FIELD).strip()


def _lines(value: Any) -> tuple[str, ...]:
    items = value if isinstance(value, list | tuple) else _line(value).split(",")
    return tuple(dict.fromkeys(filter(None, (_line(item) for item in items if item is not None))))


def _id(value: Any) -> str:
    if not _ID.fullmatch(memory_id := _line(value).lower()):
        raise CodememError(f"{memory_id!r} is not an id: use up to 64 letters, digits, - and _")
    return memory_id


def _ids(value: Any) -> tuple[str, ...]:
    return tuple(map(_id, _lines(value)))


def _relation(value: Any) -> tuple[str, ...]:
    parts = tuple(map(_line, value if isinstance(value, list | tuple) else [value]))
    if parts and (len(parts) != 3 or not all(parts)):
        raise CodememError("expected a subject, a verb and an object, as [Alice, works_at, Acme]")
    return parts


def _fraction(value: Any) -> float:
    try:
        if 0 <= (number := float(_line(value).replace(",", "."))) <= 1:
            return number
    except ValueError:
        pass
    raise CodememError(f"{value} is not a number from 0 to 1")


def _count(value: Any) -> int:
    if not re.fullmatch("[0-9]{1,9}", _line(value)):
        raise CodememError(f"{value} is not a whole number")
    return int(value)


def _flag(value: Any) -> bool:
    return _FLAGS[choose("yes or no", _line(value), list(_FLAGS))]


def _time(value: Any) -> str:
    return parse_time(_line(value))


def _pairs(value: Any) -> dict[str, str]:
    if not isinstance(value, Mapping):
        raise CodememError("expected `name: value` pairs")
    return {_line(name): _line("" if item is None else item) for name, item in value.items()}


def _json_object(value: Any) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        raise CodememError("expected `name: value` pairs")
    try:
        text = json.dumps(
            typed(dict(value)), allow_nan=False, ensure_ascii=False, default=os.fspath
        )
    except (TypeError, ValueError, RecursionError) as error:
        raise CodememError(f"only JSON values can be kept ({error})") from None
    checked: dict[str, Any] = json.loads(_checked_text(text, LONGEST_CONTENT))
    if _depth(checked) > DEEPEST_NESTING // 2:
        raise CodememError(f"it nests more than {DEEPEST_NESTING // 2} deep")
    return checked


def _depth(value: Any) -> int:
    if not isinstance(value, dict | list):
        return 0
    return 1 + max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)


def check_link(value: Any) -> StoredLink:
    given = dict(value) if isinstance(value, Mapping) else {"at": value}
    relevance = given.pop("relevance", None)
    at, anchor, mention, why = (
        _line(given.pop(name, None) or "") for name in ("at", "anchor", "mention", "why")
    )
    if not at:
        raise CodememError("each link needs a target, as `- at: src/cart.py::Cart.total`")
    try:
        relevance = None if relevance is None else _fraction(relevance)
    except CodememError as error:
        raise CodememError(f"relevance: {error}") from None
    return StoredLink(at, anchor, mention, relevance, why, _json_object(given))


def _links(value: Any) -> tuple[StoredLink, ...]:
    return tuple(map(check_link, value if isinstance(value, list | tuple) else [value]))


# In the order in which a file shows them.
FIELDS: dict[str, Callable[[Any], Any]] = {
    "id": _id,
    "type": lambda value: choose("memory type", _line(value), (*TYPES, *CATEGORY_TYPES)),
    "category": lambda value: _line(value).lower(),
    "title": _line,
    "key": _line,
    "tags": _lines,
    "importance": _fraction,
    "context": _pairs,
    "metadata": _json_object,
    "author": _line,
    "agent": _line,
    "created_at": _time,
    "updated_at": _time,
    "version": _count,
    "confirmed_at": _time,
    "confirmed_by": _line,
    "due_at": _time,
    "expires_at": _time,
    "done": _flag,
    "captured": _flag,
    "supersedes": _ids,
    "derives_from": _ids,
    "builds_on": _ids,
    "relation": _relation,
    "project": _line,
    "project_id": _line,
    "project_signs": _lines,
    "imported_as": _line,
    "unlinked": _lines,
    "links": _links,
}
