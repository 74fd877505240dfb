"""Checks each field of a memory, whether it comes from a file, an import or a caller."""

import json
import os
import re
from collections.abc import Callable, Mapping
from typing import Any

from codemem.memory.front_matter import DEEPEST_NESTING, typed
from codemem.memory.rule_field import check_rule
from codemem.memory.scalars import check_count, check_flag, check_line, check_text
from codemem.schema.errors import CodememError
from codemem.schema.memory import ATTACHMENTS, CATEGORY_TYPES, TYPES, StoredLink
from codemem.text.display import choose
from codemem.text.times import parse_time

LONGEST_CONTENT = 100_000
_ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")


def check_content(value: Any) -> str:
    content = check_text(value, LONGEST_CONTENT).replace("\r\n", "\n").replace("\r", "\n")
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


def _lines(value: Any) -> tuple[str, ...]:
    items = value if isinstance(value, list | tuple) else check_line(value).split(",")
    return tuple(
        dict.fromkeys(filter(None, (check_line(item) for item in items if item is not None)))
    )


def _id(value: Any) -> str:
    if not _ID.fullmatch(memory_id := check_line(value).lower()):
        raise CodememError(f"{memory_id!r} is not an id: use up to 64 letters, digits, - and _")
    return memory_id


def _ids(value: Any) -> tuple[str, ...]:
    return tuple(map(_id, _lines(value)))


def _relation(value: Any) -> tuple[str, ...]:
    parts = tuple(map(check_line, value if isinstance(value, list | tuple) else [value]))
    if parts and (len(parts) != 3 or not all(parts)):
        raise CodememError("expected a subject, a verb and an object, as [Alice, works_at, Acme]")
    return parts


def _fraction(value: Any) -> float:
    try:
        if 0 <= (number := float(check_line(value).replace(",", "."))) <= 1:
            return number
    except ValueError:
        pass
    raise CodememError(f"{value} is not a number from 0 to 1")


def _time(value: Any) -> str:
    return parse_time(check_line(value))


def _pairs(value: Any) -> dict[str, str]:
    if not isinstance(value, Mapping):
        raise CodememError("expected `name: value` pairs")
    return {
        check_line(name): check_line("" if item is None else item) for name, item in value.items()
    }


def _json_object(value: Any) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        raise CodememError("expected `name: value` pairs")
    try:
        text = json.dumps(
            typed(dict(value)), allow_nan=False, ensure_ascii=False, default=os.fspath
        )
    except (TypeError, ValueError, RecursionError) as error:
        raise CodememError(f"only JSON values can be kept ({error})") from None
    checked: dict[str, Any] = json.loads(check_text(text, LONGEST_CONTENT))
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
        check_line(given.pop(name, None) or "") for name in ("at", "anchor", "mention", "why")
    )
    if not at:
        raise CodememError("each link needs a target, as `- at: src/cart.py::Cart.total`")
    try:
        relevance = None if relevance is None else _fraction(relevance)
    except CodememError as error:
        raise CodememError(f"relevance: {error}") from None
    files = _lines(given.pop("files", None) or ())
    return StoredLink(at, anchor, mention, relevance, why, files, given and _json_object(given))


def _links(value: Any) -> tuple[StoredLink, ...]:
    return tuple(map(check_link, value if isinstance(value, list | tuple) else [value]))


# In the order in which a file shows them.
FIELDS: dict[str, Callable[[Any], Any]] = {
    "id": _id,
    "type": lambda value: choose("memory type", check_line(value), (*TYPES, *CATEGORY_TYPES)),
    "category": lambda value: check_line(value).lower(),
    "title": check_line,
    "key": check_line,
    "tags": _lines,
    "importance": _fraction,
    "context": _pairs,
    "metadata": _json_object,
    "author": check_line,
    "agent": check_line,
    "created_at": _time,
    "updated_at": _time,
    "version": check_count,
    "confirmed_at": _time,
    "confirmed_by": check_line,
    "due_at": _time,
    "expires_at": _time,
    "done": check_flag,
    "captured": check_flag,
    "supersedes": _ids,
    "derives_from": _ids,
    "builds_on": _ids,
    "relation": _relation,
    "project": check_line,
    "project_id": check_line,
    "project_signs": _lines,
    "imported_as": check_line,
    "unlinked": _lines,
    "links": _links,
    "rule": check_rule,
    ATTACHMENTS: lambda value: _pairs(value or {}),  # 1.1 writes out the `[]` of an export.
}
